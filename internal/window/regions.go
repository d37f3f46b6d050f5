package window

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// region is memory of a window, with the byte displacement at which others find it.
type region struct {
	start int
	mem   []byte
}

// regions are not empty, and overlap neither in displacements nor in memory. Both trees hold them all.
type regions struct {
	byStart   *tree[int, []byte]
	byAddress *tree[uintptr, region]
	lastDisp  int // the end of the latest that Attach has placed
}

// addressOf is stable, since memory that a region holds is on no stack.
func addressOf(mem []byte) uintptr { return datatype.Bytes(mem).Address() }

// add ignores empty memory.
func (all *regions) add(start int, mem []byte) {
	if len(mem) > 0 {
		all.byStart = all.byStart.with(start, mem)
		all.byAddress = all.byAddress.with(addressOf(mem), region{start, mem})
	}
}

// remove takes out the region that begins where mem does, if there is one.
func (all *regions) remove(mem []byte) (found bool) {
	r, _ := all.byAddress.around(addressOf(mem))
	if r == nil || r.key != addressOf(mem) {
		return false
	}
	all.byStart = all.byStart.without(r.value.start)
	all.byAddress = all.byAddress.without(r.key)
	return true
}

// find returns the memory of a range that is not empty and lies within the regions, or nil.
func (all *regions) find(start, length int) []byte {
	first, next := all.byStart.around(start)
	if first == nil || length <= 0 {
		return nil
	}
	mem, at := first.value, start-first.key
	// Regions touch only where displacements are addresses, so their memory does too.
	for length > len(mem)-at && next != nil && next.key == first.key+len(mem) {
		mem = unsafe.Slice(&mem[0], len(mem)+len(next.value))
		_, next = all.byStart.around(next.key)
	}
	if at >= len(mem) || length > len(mem)-at {
		return nil
	}
	return mem[at:][:length:length]
}

// checkApart refuses memory that shares a byte with a region. The last one to begin before its end decides.
func (all *regions) checkApart(mem []byte, unit int) error {
	if len(mem) == 0 {
		return nil
	}
	r, _ := all.byAddress.around(addressOf(mem) + uintptr(len(mem)-1))
	if r != nil && r.key+uintptr(len(r.value.mem)) > addressOf(mem) {
		return errs.New(errs.RMAAttach, "the memory overlaps what is attached at displacement %d", r.value.start/unit)
	}
	return nil
}
