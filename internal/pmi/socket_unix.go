//go:build unix

package pmi

import (
	"os"

	"golang.org/x/sys/unix"
)

// adopt hands an inherited socket to the runtime's poller, and hides it from
// children. It leaves alone a descriptor that is not a connected socket.
func adopt(fd int) (*os.File, error) {
	if _, err := unix.Getpeername(fd); err != nil {
		return nil, err
	}
	unix.CloseOnExec(fd)
	if err := unix.SetNonblock(fd, true); err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), "PMI_FD"), nil
}
