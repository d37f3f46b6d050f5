// Package shmem manages memory that the ranks of one host share.
//
// It is one sparse, nameless file that each of them holds open. A range of the
// file is known by its offset, so a peer can map it with no handshake, and that
// mapping is never stale. Where `ulimit -f` keeps the file too short, the rest
// comes from System V, or stays in its process if it can.
package shmem

import (
	"sync/atomic"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Block is one allocation. It stays valid until Free, whatever happens to its arena.
type Block struct {
	// Mem is the memory, zeroed at first.
	Mem []byte

	slab  *slab
	inUse func(mem []byte) bool
	freed atomic.Bool
}

// Alloc returns a block of size > 0 bytes with pages of its own, which other ranks can Attach.
// A nil arena serves ranks that share a process, from the heap. Free will refuse while inUse says so.
func (a *Arena) Alloc(size int, inUse func(mem []byte) bool) (*Block, error) {
	if err := checkSize(uint64(size)); err != nil {
		return nil, err
	}
	b := &Block{inUse: inUse}
	return b, a.placeAlone(b, size, 1, true)
}

// AllocAligned is Alloc for a block that no rank will Attach, and so may share its
// pages. It starts at a multiple of 64 and of alignment, which is a power of two.
func (a *Arena) AllocAligned(size, alignment int, inUse func(mem []byte) bool) (*Block, error) {
	alignment = max(alignment, minSlot)
	if err := checkSize(uint64(size) + uint64(alignment) - 1); err != nil {
		return nil, err
	}
	b, slot := &Block{inUse: inUse}, a.slotFor(max(size, alignment))
	if alignment > slabAlignment {
		slot = a.slotFor(size + alignment - 1)
	}
	if slot == 0 {
		return b, a.placeAlone(b, size, alignment, false)
	}
	live.Lock()
	defer live.Unlock()
	s, err := pool{a, slot}.openSlabLocked()
	if err != nil {
		return nil, err
	}
	b.Mem = aligned(s.takeLocked(b), size, alignment)
	return b, nil
}

func checkSize(size uint64) error {
	if limit := memoryLimit(); size > limit {
		return errs.New(errs.NoMem, "%d bytes asked for, and the limit on this host is %d", size, limit)
	}
	return nil
}

// placeAlone gives b a slab of its own.
func (a *Arena) placeAlone(b *Block, size, alignment int, named bool) error {
	s, err := a.newSlab(size+alignment-1, named)
	if err != nil {
		return err
	}
	live.Lock()
	defer live.Unlock()
	s.listLocked()
	b.Mem = aligned(s.takeLocked(b), size, alignment)
	return nil
}

func aligned(mem []byte, size, alignment int) []byte {
	return mem[Padding(mem, alignment):][:size:size]
}

// Padding returns how many bytes of mem lie before its first address that is a multiple of alignment, a power of two.
func Padding(mem []byte, alignment int) int { return int(-address(mem) & uintptr(alignment-1)) }

// Find returns the block that holds the byte at p, or nil.
func Find(p unsafe.Pointer) *Block { return find(uintptr(p)) }

func find(p uintptr) *Block {
	live.RLock()
	defer live.RUnlock()
	i, exact := searchLocked(p)
	if !exact {
		i--
	}
	if i < 0 {
		return nil
	}
	s := live.slabs[i]
	slot := s.slotOf(p)
	if slot >= uintptr(len(s.blocks)) {
		return nil
	}
	if b := s.blocks[slot]; b != nil && p-address(b.Mem) < uintptr(len(b.Mem)) {
		return b
	}
	return nil
}

// Locate returns the offset of mem in a's file, or 0 if it does not lie whole in a block there.
func (a *Arena) Locate(mem []byte) uint64 {
	b := Find(unsafe.Pointer(unsafe.SliceData(mem)))
	if b == nil || b.slab.arena != a || !inFile(b.slab.name) || int(address(mem)-address(b.Mem))+len(mem) > len(b.Mem) {
		return 0
	}
	return b.slab.name + uint64(address(mem)-address(b.slab.mem))
}

// Name is what another rank of the host passes to Attach, for a block from Alloc. It is not 0.
func (b *Block) Name() uint64 {
	if b.slab.arena == nil {
		return uint64(address(b.Mem))
	}
	return b.slab.name
}

// Attach returns a block of size bytes that another rank has named and not freed.
func (a *Arena) Attach(name uint64, size int) (mem []byte, detach func() error, err error) {
	if a != nil {
		pages, err := a.attach(name, wholePages(size))
		if err != nil {
			return nil, nil, err
		}
		return pages[:size:size], func() error { return Unmap(pages) }, nil
	}
	b := find(uintptr(name))
	if b == nil {
		return nil, nil, errs.New(errs.Intern, "no shared block at %#x", name)
	}
	return b.Mem[:size], func() error { return nil }, nil
}

// Freed reports whether Free has succeeded.
func (b *Block) Freed() bool { return b.freed.Load() }

// Free gives the block's memory back: to the system, once no other block shares its pages.
func (b *Block) Free() error {
	if b.inUse != nil && b.inUse(b.Mem) {
		return errs.New(errs.Buffer, "the memory is in use by a pending operation")
	}
	if b.freed.Swap(true) {
		return errs.New(errs.Base, "the memory is already freed")
	}
	s := b.slab
	live.Lock()
	done := s.releaseLocked(int(s.slotOf(address(b.Mem))))
	live.Unlock()
	if !done || s.arena == nil {
		return nil
	}
	return s.arena.discard(s.mem, s.name)
}
