package shmem

import (
	"math"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Padding returns how many bytes of mem lie before its first address that is a multiple of alignment, a power of two.
func Padding(mem []byte, alignment int) int { return int(-address(mem) & uintptr(alignment-1)) }

// AllocAligned is Alloc for a block whose Aligned part has the size, and starts at a multiple of alignment.
func (a *Arena) AllocAligned(size, alignment int, inUse func(mem []byte) bool) (*Block, error) {
	b, err := a.Alloc(size, inUse)
	if err != nil || Padding(b.Mem, alignment) == 0 {
		return b, err
	}
	if err := b.Free(); err != nil {
		return nil, err
	}
	if size > math.MaxInt-alignment {
		return nil, errs.New(errs.NoMem, "%d bytes asked for, at a multiple of %d", size, alignment)
	}
	b, err = a.Alloc(size+alignment, inUse)
	if err != nil {
		return nil, err
	}
	b.aligned = b.Mem[Padding(b.Mem, alignment):][:size:size]
	return b, nil
}

// Aligned returns the part of Mem that was asked for.
func (b *Block) Aligned() []byte {
	if b.aligned == nil {
		return b.Mem
	}
	return b.aligned
}
