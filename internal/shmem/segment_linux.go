package shmem

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// A System V segment is as sparse as the file, and the kernel sizes it with no
// regard to `ulimit -f`. But a host has only a few thousand, and they are mapped
// whole. So they hold only what must be shared and does not fit in the file.

// shmNoReserve is SHM_NORESERVE: untouched pages do not count as committed.
const shmNoReserve = 0o10000

var errOtherIPCSpace = errors.New("the ranks are in different IPC namespaces")

// newSegment makes and maps a segment, and returns its name.
func (a *Arena) newSegment(size int) ([]byte, uint64, error) {
	if ipcSpace() != a.IPCSpace {
		return nil, 0, segmentError(size, errOtherIPCSpace)
	}
	id, err := unix.SysvShmGet(unix.IPC_PRIVATE, size, unix.IPC_CREAT|shmNoReserve|0o600)
	if err != nil {
		return nil, 0, segmentError(size, os.NewSyscallError("shmget", err))
	}
	// Once removed it goes with its last mapping, and until then Linux lets others attach it.
	defer func() { _, _ = unix.SysvShmCtl(id, unix.IPC_RMID, nil) }()
	mem, err := a.attachSegment(id, size)
	return mem, segmentMark | uint64(id), err
}

func (a *Arena) attachSegment(id, size int) ([]byte, error) {
	if ipcSpace() != a.IPCSpace { // the id would name a stranger's
		return nil, segmentError(size, errOtherIPCSpace)
	}
	mem, err := unix.SysvShmAttach(id, 0, 0)
	if err != nil {
		return nil, mappingError(size, os.NewSyscallError("shmat", err))
	}
	if len(mem) != size {
		return nil, errors.Join(errs.New(errs.ProcFailed, "the rank that made the shared memory has gone"), Unmap(mem))
	}
	return undumped(mem), nil
}

func segmentError(size int, cause error) error {
	return errs.New(errs.NoMem, "`ulimit -f` leaves no room for %d bytes of shared memory, and System V has none either (%w): "+
		"raise that limit, or kernel.shmmax, shmall and shmmni", size, cause)
}

// ipcSpace identifies this process's IPC namespace, or is 0.
func ipcSpace() uint64 {
	var st unix.Stat_t
	_ = unix.Stat("/proc/self/ns/ipc", &st)
	return st.Ino
}
