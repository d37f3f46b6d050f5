// Package shmem manages memory that the ranks of one host share.
//
// All of it is one sparse, nameless file that each of them holds open. A range
// of the file is known by its offset, so a peer can map it with no handshake.
// Offsets are never reused, so a peer's mapping is never stale.
package shmem

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Block is one allocation. It stays valid until Free, whatever happens to its arena.
type Block struct {
	// Mem is the memory, zeroed at first.
	Mem []byte
	// Offset is its place in the arena, or 0 for memory that only this process sees.
	Offset uint64

	arena *Arena
	inUse func(mem []byte) bool
	freed atomic.Bool

	aligned []byte // the part of Mem that AllocAligned was asked for, if that is not all
}

// live holds this process's blocks in order of address: a slice alone must lead to its block.
var live struct {
	sync.RWMutex
	blocks []*Block
}

// Alloc returns a block of size > 0 bytes. A nil arena serves ranks that share
// a process, from the heap. Free will refuse while inUse says so.
func (a *Arena) Alloc(size int, inUse func(mem []byte) bool) (*Block, error) {
	if limit := memoryLimit(); uint64(size) > limit {
		return nil, errs.New(errs.NoMem, "%d bytes asked for, and the limit on this host is %d", size, limit)
	}
	b := &Block{arena: a, inUse: inUse}
	if a == nil {
		words := make([]uint64, (size+7)/8)
		b.Mem = unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), size) // aligned for any element
	} else {
		var err error
		b.Offset = a.reserve(size)
		if b.Mem, err = a.Map(b.Offset, size); err != nil {
			return nil, err
		}
	}
	live.Lock()
	defer live.Unlock()
	i, _ := search(address(b.Mem))
	live.blocks = slices.Insert(live.blocks, i, b)
	return b, nil
}

// Find returns the block that holds the byte at p, or nil.
func Find(p unsafe.Pointer) *Block {
	live.RLock()
	defer live.RUnlock()
	i, exact := search(uintptr(p))
	if !exact {
		i--
	}
	if i < 0 || uintptr(p)-address(live.blocks[i].Mem) >= uintptr(len(live.blocks[i].Mem)) {
		return nil
	}
	return live.blocks[i]
}

// Locate returns the offset in a of mem, or 0 if it does not lie there whole.
func (a *Arena) Locate(mem []byte) uint64 {
	b := Find(unsafe.Pointer(unsafe.SliceData(mem)))
	if b == nil || b.arena != a {
		return 0
	}
	at := int(address(mem) - address(b.Mem))
	if at+len(mem) > len(b.Mem) {
		return 0
	}
	return b.Offset + uint64(at)
}

// Name is what another rank of the host passes to Attach. It is not 0.
func (b *Block) Name() uint64 {
	if b.arena == nil {
		return uint64(address(b.Mem))
	}
	return b.Offset
}

// Attach returns the first size bytes of a block that another rank has named and not freed.
func (a *Arena) Attach(name uint64, size int) (mem []byte, detach func() error, err error) {
	if a != nil {
		mem, err = a.Map(name, size)
		if err != nil {
			return nil, nil, err
		}
		return mem, func() error { return Unmap(mem) }, nil
	}
	live.RLock()
	defer live.RUnlock()
	i, found := search(uintptr(name))
	if !found {
		return nil, nil, errs.New(errs.Intern, "no shared block at %#x", name)
	}
	return live.blocks[i].Mem[:size], func() error { return nil }, nil
}

// Freed reports whether Free has succeeded.
func (b *Block) Freed() bool { return b.freed.Load() }

// Free gives the block's memory back to the system.
func (b *Block) Free() error {
	if b.inUse != nil && b.inUse(b.Mem) {
		return errs.New(errs.Buffer, "the memory is in use by a pending operation")
	}
	if b.freed.Swap(true) {
		return errs.New(errs.Base, "the memory is already freed")
	}
	live.Lock()
	i, _ := search(address(b.Mem))
	live.blocks = slices.Delete(live.blocks, i, i+1)
	live.Unlock()
	if b.arena == nil {
		return nil
	}
	return discard(b.Mem)
}

func search(p uintptr) (int, bool) {
	return slices.BinarySearchFunc(live.blocks, p, func(b *Block, p uintptr) int {
		return cmp.Compare(address(b.Mem), p)
	})
}

// address is only compared, never turned back into a pointer.
func address(mem []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(mem))) }
