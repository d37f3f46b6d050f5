package shmem

import (
	"errors"
	"os"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// arenaSize bounds the sum of all allocations of a job. Only pages in use cost memory.
const arenaSize = 1 << 62

// Arena is the memory that the ranks of one host share.
type Arena struct {
	file *os.File
	next *atomic.Uint64 // the first free offset, kept in the arena's first page
}

// Start is the offset of the range that Create sets aside.
func Start() uint64 { return uint64(os.Getpagesize()) }

// Create makes an arena with reserved bytes set aside at Start.
func Create(reserved int) (*Arena, error) {
	fd, err := unix.MemfdCreate("tutti", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	if err := unix.Ftruncate(fd, arenaSize); err != nil {
		return nil, errors.Join(os.NewSyscallError("sizing shared memory (is `ulimit -f` set?)", err), unix.Close(fd))
	}
	a, err := open(fd)
	if err != nil {
		return nil, err
	}
	a.next.Store(Start())
	a.reserve(reserved)
	return a, nil
}

func open(fd int) (*Arena, error) {
	a := &Arena{file: os.NewFile(uintptr(fd), "shared memory")}
	first, err := a.Map(0, os.Getpagesize())
	if err != nil {
		return nil, errors.Join(err, a.file.Close())
	}
	a.next = (*atomic.Uint64)(unsafe.Pointer(&first[0])) // page-aligned, and mapped for good
	return a, nil
}

func (a *Arena) reserve(size int) uint64 {
	page := os.Getpagesize()
	n := uint64((size + page - 1) / page * page)
	return a.next.Add(n) - n
}

// Map maps a range that starts on a page. Unmap undoes it.
func (a *Arena) Map(offset uint64, size int) ([]byte, error) {
	mem, err := unix.Mmap(int(a.file.Fd()), int64(offset), size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return nil, errs.New(errs.NoMem, "mapping %d bytes of shared memory: %w", size, err)
	}
	// A core dump would fill in every hole of the range.
	_ = unix.Madvise(mem, unix.MADV_DONTDUMP)
	return mem, nil
}

// Unmap removes a mapping, and leaves the memory to its other users.
func Unmap(mem []byte) error { return unix.Munmap(mem) }

// discard removes a mapping and frees its pages for all ranks.
func discard(mem []byte) error {
	return errors.Join(unix.Madvise(mem, unix.MADV_REMOVE), Unmap(mem))
}

// memoryLimit is the host's memory and swap: touching more would kill the process.
func memoryLimit() uint64 {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info)                                                     // fails only for a bad pointer
	return (uint64(info.Totalram) + uint64(info.Totalswap)) * uint64(info.Unit) //nolint:unconvert // 32 bits on some ports
}
