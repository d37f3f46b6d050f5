//go:build !unix

package pmi

import (
	"errors"
	"os"
)

func adopt(int) (*os.File, error) { return nil, errors.ErrUnsupported }
