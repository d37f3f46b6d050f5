//go:build !unix

package abi

import (
	"errors"
	"os"
)

// borrowSocket needs descriptors, as the C library does.
func borrowSocket(int) (*os.File, error) { return nil, errors.ErrUnsupported }
