package mpi

import (
	"math"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/shmem"
)

// Alloc returns n zeroed elements that the other ranks of this host can copy
// without a system call, which makes large messages faster (MPI 5.0, section
// 9.2). It is local. The memory stays valid until [Free], even past Finalize,
// and the collector does not reclaim it. It starts on a multiple of 64 bytes,
// and of the hint "mpi_minimum_memory_alignment", which takes a power of two.
func Alloc[T any](c *Comm, n int, opts ...Option) ([]T, error) {
	buf, err := alloc[T](c, n, opts)
	return buf, c.core().Explain("Alloc", err)
}

func alloc[T any](c *Comm, n int, opts []Option) ([]T, error) {
	if err := c.core().Check(); err != nil {
		return nil, err
	}
	set, err := option.Parse(opts, option.WithInfo)
	if err != nil {
		return nil, err
	}
	alignment, err := comm.Alignment(set.Info)
	if err != nil {
		return nil, err
	}
	if _, err := datatype.Of[T](); err != nil {
		return nil, err
	}
	size := sizeOf[T]()
	switch {
	case n < 0:
		return nil, errs.New(errs.Count, "%d elements", n)
	case n == 0 || size == 0:
		return make([]T, n), nil
	case n > math.MaxInt/size:
		return nil, errs.New(errs.NoMem, "%d elements of %d bytes", n, size)
	}
	p := c.core().Process()
	block, err := p.Arena.AllocAligned(n*size, alignment, p.Touches)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&block.Mem[0])), n), nil // aligned, and T has no pointers
}

// Free releases a slice that [Alloc] returned, which must not be used
// afterwards. It refuses any other slice with [ErrBase], and one that a pending
// operation uses with [ErrBuffer]. A slice with no memory needs no freeing.
func Free[T any](buf []T) error {
	bytes := cap(buf) * sizeOf[T]()
	if bytes == 0 {
		return nil
	}
	block := shmem.Find(unsafe.Pointer(unsafe.SliceData(buf)))
	if block == nil || len(block.Mem) != bytes {
		return errs.In("Free", Undefined, errs.New(errs.Base, "Alloc did not return this slice, or it has been freed"))
	}
	return errs.In("Free", Undefined, block.Free())
}

func sizeOf[T any]() int {
	var zero T
	return int(unsafe.Sizeof(zero))
}
