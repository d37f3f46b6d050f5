package introspect

import (
	"os"

	"golang.org/x/sys/unix"
)

var self = os.Getpid()

// peek copies the process's memory through the kernel, which stops at a bad address. It returns the bytes copied.
func peek(address uintptr, into []byte) int {
	local := []unix.Iovec{{Base: &into[0]}}
	local[0].SetLen(len(into))
	n, _ := unix.ProcessVMReadv(self, local, []unix.RemoteIovec{{Base: address, Len: len(into)}}, 0)
	return max(n, 0)
}
