//go:build !unix

package trace

import (
	"errors"
	"os"
)

// BorrowSpool returns nil, as no launcher runs here.
func BorrowSpool() *os.File { return nil }

func mapFile(*os.File, int) ([]byte, error) { return nil, errors.ErrUnsupported }
func unmapFile([]byte) error                { return errors.ErrUnsupported }
func lockFile(*os.File)                     {}
