package shmem

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// maxFileSize bounds the sum of all allocations of a job. Only pages in use cost memory.
const maxFileSize = 1 << 62

// Arena is the memory that the ranks of one host share.
type Arena struct {
	file *os.File
	layout
	base []byte         // a page for next, and then the range that Create has set aside
	next *atomic.Uint64 // the first offset that no rank has had

	mu    sync.Mutex
	spare map[int][]uint64 // by size, the ranges that this rank has freed in a file that could fill up
}

// layout is what the first rank tells the others of its arena.
type layout struct {
	FileSize uint64 // 0 if the file is not used
	BaseName uint64 // 0 if the base starts the file
	BaseSize uint64
	IPCSpace uint64 // the namespace in which the ids of segments hold
}

// Create makes an arena with reserved bytes set aside.
func Create(reserved int) (*Arena, error) {
	fd, err := unix.MemfdCreate("tutti", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	a := &Arena{file: os.NewFile(uintptr(fd), "shared memory")}
	if err := a.makeBase(pageSize + wholePages(reserved)); err != nil {
		return nil, errors.Join(err, a.file.Close())
	}
	a.findNext()
	a.next.Store(a.BaseSize)
	return a, nil
}

// makeBase keeps the file within `ulimit -f`, past which the kernel sends SIGXFSZ, even for a memfd.
func (a *Arena) makeBase(size int) (err error) {
	a.BaseSize, a.IPCSpace = uint64(size), ipcSpace()
	limit := min(ulimit.FileSize(), maxFileSize)
	if limit < int64(size) {
		a.base, a.BaseName, err = a.newSegment(size)
		return err
	}
	if err := a.file.Truncate(limit); err != nil {
		return err
	}
	a.FileSize = uint64(limit)
	a.base, err = a.Map(0, size)
	return err
}

// open joins the arena of another rank.
func open(fd int, l layout) (a *Arena, err error) {
	a = &Arena{file: os.NewFile(uintptr(fd), "shared memory"), layout: l}
	if a.base, err = a.attach(l.BaseName, int(l.BaseSize)); err != nil {
		return nil, errors.Join(err, a.file.Close())
	}
	a.findNext()
	return a, nil
}

func (a *Arena) findNext() {
	a.next = (*atomic.Uint64)(unsafe.Pointer(&a.base[0])) // page-aligned, and mapped for good
}

// Reserved returns the range that Create has set aside. Its user may Unmap it.
func (a *Arena) Reserved() []byte { return a.base[pageSize:] }

// reserve returns the offset of size unused bytes of the file, or 0 if it has no room.
func (a *Arena) reserve(size int) uint64 {
	a.mu.Lock()
	defer a.mu.Unlock()
	if spare := a.spare[size]; len(spare) > 0 {
		a.spare[size] = spare[:len(spare)-1]
		return spare[len(spare)-1]
	}
	for {
		offset := a.next.Load()
		if offset+uint64(size) > a.FileSize {
			return 0
		}
		if a.next.CompareAndSwap(offset, offset+uint64(size)) {
			return offset
		}
	}
}

// unreserve takes back a range of zeros.
func (a *Arena) unreserve(offset uint64, size int) {
	if a.FileSize == maxFileSize {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.spare == nil {
		a.spare = map[int][]uint64{}
	}
	a.spare[size] = append(a.spare[size], offset)
}

// obtain maps size zeroed bytes, which are whole pages. Where the file has no
// room they get a segment if they must have a name, and otherwise the name 0.
func (a *Arena) obtain(size int, named bool) (mem []byte, name uint64, err error) {
	offset := a.reserve(size)
	switch {
	case offset != 0:
		if mem, err = a.Map(offset, size); err != nil {
			a.unreserve(offset, size)
		}
		return mem, offset, err
	case named:
		return a.newSegment(size)
	}
	mem, err = mapShared(-1, 0, size, unix.MAP_ANONYMOUS|unix.MAP_NORESERVE)
	return mem, 0, err
}

// discard undoes obtain, and frees the pages for all ranks.
func (a *Arena) discard(mem []byte, name uint64) error {
	if !removePages(mem) {
		clear(mem)
	}
	if inFile(name) {
		a.unreserve(name, len(mem))
	}
	return Unmap(mem)
}

// removePages gives whole pages back to the system, after which they read as zeros. It fails for locked ones.
func removePages(mem []byte) bool { return unix.Madvise(mem, unix.MADV_REMOVE) == nil }

// attach maps what another rank has obtained.
func (a *Arena) attach(name uint64, size int) ([]byte, error) {
	if name&segmentMark != 0 {
		return a.attachSegment(int(name&^segmentMark), size)
	}
	return a.Map(name, size)
}

// Map maps a range of the file that starts on a page. Unmap undoes it.
func (a *Arena) Map(offset uint64, size int) ([]byte, error) {
	return mapShared(int(a.file.Fd()), offset, size, 0)
}

func mapShared(fd int, offset uint64, size, flags int) ([]byte, error) {
	p, err := unix.MmapPtr(fd, int64(offset), nil, uintptr(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|flags)
	if err != nil {
		return nil, mappingError(size, err)
	}
	return undumped(unsafe.Slice((*byte)(p), size)), nil // the kernel has mapped that much
}

func mappingError(size int, cause error) error {
	return errs.New(errs.NoMem, "%w", ulimit.ExplainMapping(fmt.Errorf("mapping %d bytes of shared memory: %w", size, cause)))
}

// undumped keeps mem out of a core dump, which would fill in every hole.
func undumped(mem []byte) []byte {
	_ = unix.Madvise(mem, unix.MADV_DONTDUMP)
	return mem
}

// Unmap removes a mapping, and leaves the memory to its other users.
func Unmap(mem []byte) error { return unix.MunmapPtr(unsafe.Pointer(&mem[0]), uintptr(len(mem))) }

// memoryLimit is the host's memory and swap: touching more would kill the process.
func memoryLimit() uint64 {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info)                                                     // fails only for a bad pointer
	return (uint64(info.Totalram) + uint64(info.Totalswap)) * uint64(info.Unit) //nolint:unconvert // 32 bits on some ports
}
