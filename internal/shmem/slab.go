package shmem

import (
	"cmp"
	"math/bits"
	"os"
	"slices"
	"sync"
	"unsafe"
)

// A process may have about 65,000 mappings, and each takes a page at least. So
// short blocks share slabs, whose slots are all one power of two long.
const (
	minSlot     = 64 // a cache line, so that blocks share none
	maxSlot     = 1 << 20
	maxHeapSlot = 32 << 10 // lower, as the heap takes back only whole slabs
	minSlab     = 1 << 20
	minSlots    = 16
	// slabAlignment is the least that the start of a pool's slab has, also on the heap.
	slabAlignment = 4096
)

// segmentMark is set in the name of a segment, and in no offset.
const segmentMark = 1 << 63

func inFile(name uint64) bool { return name != 0 && name&segmentMark == 0 }

var pageSize = os.Getpagesize()

func wholePages(size int) int { return (size + pageSize - 1) &^ (pageSize - 1) }

// A slab is one mapping, or one object of the heap, cut into equal slots. A free slot holds zeros.
type slab struct {
	pool          // its slot is len(mem) if it was made for one block
	mem    []byte // on the heap if the arena is nil
	name   uint64 // an offset in the file, a segment's name, or 0 if no other process can map it
	pooled bool

	blocks []*Block // by slot, up to the last that was ever taken; nil is free
	free   []int32  // the free ones of those
	place  int      // in live.open, while it is there
}

// pool identifies the slabs that can stand in for each other.
type pool struct {
	arena *Arena
	slot  int
}

// live holds this process's slabs, and guards them: a slice alone must lead to its block.
var live = struct {
	sync.RWMutex
	slabs []*slab          // in order of address
	open  map[pool][]*slab // those with a free slot
}{open: map[pool][]*slab{}}

// slotFor returns the length of the slots for blocks of size bytes, or 0 if each needs a slab of its own.
func (a *Arena) slotFor(size int) int {
	if size > maxSlot || a == nil && size > maxHeapSlot {
		return 0
	}
	return max(minSlot, 1<<bits.Len(uint(size-1)))
}

// newSlab returns one with a single slot, which is not yet listed.
func (a *Arena) newSlab(size int, named bool) (s *slab, err error) {
	s = new(slab)
	if a == nil {
		words := make([]uint64, (size+7)/8)
		s.mem = unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), size) // aligned for any element
	} else if s.mem, s.name, err = a.obtain(wholePages(size), named); err != nil {
		return nil, err
	}
	s.pool = pool{a, len(s.mem)}
	return s, nil
}

// openSlabLocked returns a slab of the pool that has a free slot.
func (p pool) openSlabLocked() (*slab, error) {
	if open := live.open[p]; len(open) > 0 {
		return open[len(open)-1], nil
	}
	s, err := p.arena.newSlab(max(minSlab, minSlots*p.slot), false)
	if err != nil {
		return nil, err
	}
	s.pool, s.pooled = p, true
	s.listLocked()
	s.openLocked()
	return s, nil
}

func (s *slab) listLocked() {
	i, _ := searchLocked(address(s.mem))
	live.slabs = slices.Insert(live.slabs, i, s)
}

func (s *slab) unlistLocked() {
	i, _ := searchLocked(address(s.mem))
	live.slabs = slices.Delete(live.slabs, i, i+1)
}

func (s *slab) openLocked() {
	s.place = len(live.open[s.pool])
	live.open[s.pool] = append(live.open[s.pool], s)
}

func (s *slab) closeLocked() {
	open := live.open[s.pool]
	last := len(open) - 1
	open[s.place] = open[last]
	open[s.place].place = s.place
	open[last] = nil
	live.open[s.pool] = open[:last]
}

func (s *slab) full() bool { return len(s.free) == 0 && len(s.blocks)*s.slot == len(s.mem) }

// takeLocked gives b a free slot, and returns its memory.
func (s *slab) takeLocked(b *Block) []byte {
	i := len(s.blocks)
	if last := len(s.free) - 1; last >= 0 {
		i, s.free = int(s.free[last]), s.free[:last]
		s.blocks[i] = b
	} else {
		s.blocks = append(s.blocks, b)
	}
	if s.pooled && s.full() {
		s.closeLocked()
	}
	b.slab = s
	return s.mem[i*s.slot:][:s.slot]
}

// releaseLocked frees a slot, and reports whether the slab is unlisted and must be discarded.
// A pool keeps its last open slab, or a loop of Alloc and Free would map one each time.
func (s *slab) releaseLocked(i int) (done bool) {
	if !s.pooled {
		s.unlistLocked()
		return true
	}
	if s.full() {
		s.openLocked()
	}
	s.blocks[i], s.free = nil, append(s.free, int32(i))
	if len(s.free) == len(s.blocks) && len(live.open[s.pool]) > 1 {
		s.closeLocked()
		s.unlistLocked()
		return true
	}
	s.zeroLocked(i)
	return false
}

// zeroLocked clears a free slot. If no block is left on its pages, they go back to the system.
func (s *slab) zeroLocked(i int) {
	group := max(1, pageSize/s.slot)
	first := i - i%group
	neighbours := s.blocks[first:min(first+group, len(s.blocks))]
	unused := !slices.ContainsFunc(neighbours, func(b *Block) bool { return b != nil })
	if s.arena == nil || !unused || !removePages(s.mem[first*s.slot:][:group*s.slot]) {
		clear(s.mem[i*s.slot:][:s.slot])
	}
}

// slotOf returns the index of the slot at an address, which may be past the slab's end.
func (s *slab) slotOf(p uintptr) uintptr { return (p - address(s.mem)) / uintptr(s.slot) }

func searchLocked(p uintptr) (int, bool) {
	return slices.BinarySearchFunc(live.slabs, p, func(s *slab, p uintptr) int {
		return cmp.Compare(address(s.mem), p)
	})
}

// address is only compared, never turned back into a pointer.
func address(mem []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(mem))) }
