package shmem

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Identity returns this process's id, and the namespace in which that holds. The namespace is 0 if it is unknown.
func Identity() (pid int, namespace uint64) {
	var st unix.Stat_t
	_ = unix.Stat("/proc/self/ns/pid", &st)
	return os.Getpid(), st.Ino
}

// The call is raw, and so holds up the collector: Batch keeps each one short.
func (b *Batch) call() error {
	number := uintptr(unix.SYS_PROCESS_VM_READV)
	if b.write {
		number = unix.SYS_PROCESS_VM_WRITEV
	}
	// Both kinds of vector have the layout of struct iovec.
	n, _, errno := unix.RawSyscall6(number, uintptr(b.pid),
		uintptr(unsafe.Pointer(&b.here[0])), uintptr(len(b.here)), uintptr(unsafe.Pointer(&b.there[0])), uintptr(len(b.there)), 0)
	switch {
	case errno == unix.ESRCH:
		return ErrNoProcess
	case errno != 0:
		return errno
	case int(n) < b.size:
		return unix.EFAULT
	}
	return nil
}
