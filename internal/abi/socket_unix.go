//go:build unix

package abi

import (
	"os"

	"golang.org/x/sys/unix"
)

// borrowSocket returns a copy of the program's descriptor, so that closing it leaves that open.
func borrowSocket(fd int) (*os.File, error) {
	own, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(own), "socket"), nil
}
