package check

import (
	"cmp"
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// A region is a buffer that an operation uses. Addresses are only compared; such a buffer is never on a stack.
type region struct {
	owner  *operation
	buf    datatype.Buffer
	writes bool
	span   node[*region]
}

// memory is the buffers in use on a rank. Those only read are kept apart, as any number may coincide.
type memory struct{ read, written *node[*region] }

func (m *memory) tree(r *region) **node[*region] {
	if r.writes {
		return &m.written
	}
	return &m.read
}

// add returns a region with which r conflicts, or nil.
func (m *memory) add(r *region) *region {
	lo, hi := r.buf.Type.Span(r.buf.Count)
	r.span = newNode(r, uint64(r.buf.Address()+uintptr(lo)), uint64(r.buf.Address()+uintptr(hi)))
	shares := func(other *region) bool { return shareBytes(other.buf, r.buf) }
	found := m.written.find(&r.span, shares)
	if found == nil && r.writes {
		found = m.read.find(&r.span, shares)
	}
	root := m.tree(r)
	*root = (*root).with(&r.span)
	if found == nil {
		return nil
	}
	return found.item
}

func (m *memory) remove(r *region) {
	root := m.tree(r)
	*root = (*root).without(&r.span)
}

// A placement is two layouts, the second so many bytes after the first.
type placement struct {
	types    [2]*datatype.Type
	counts   [2]int
	distance int
}

// placements spares a halo exchange a walk down its columns at every step.
var placements cache[placement, bool]

// shareBytes is for buffers whose spans meet.
func shareBytes(a, b datatype.Buffer) bool {
	_, denseA := a.Contiguous()
	_, denseB := b.Contiguous()
	return denseA && denseB ||
		placements.get(placement{[2]*datatype.Type{a.Type, b.Type}, [2]int{a.Count, b.Count}, int(b.Address() - a.Address())}, placement.collides)
}

func (p placement) collides() bool {
	type piece struct{ lo, hi, layout int }
	var all []piece
	for i, t := range p.types {
		for at, n := range t.Runs(0, p.counts[i]*t.Size()) {
			at += i * p.distance
			all = append(all, piece{at, at + n, i})
		}
	}
	slices.SortFunc(all, func(a, b piece) int { return cmp.Compare(a.lo, b.lo) })
	reach := [2]int{all[0].lo, all[0].lo}
	for _, s := range all {
		if s.lo < reach[1-s.layout] {
			return true
		}
		reach[s.layout] = max(reach[s.layout], s.hi)
	}
	return false
}

// A layout is so many items of a type.
type layout struct {
	item  *datatype.Type
	count int
}

var selfOverlaps cache[layout, bool]

// maxSorted bounds the runs that are compared of a layout whose displacements do not grow.
const maxSorted = 1 << 18

// overlapsItself reports whether two elements of a layout share a byte.
func overlapsItself(item *datatype.Type, count int) bool {
	if order := item.Order(count); order != datatype.Unordered {
		return order == datatype.Overlapping
	}
	return selfOverlaps.get(layout{item, count}, func(l layout) bool {
		var all []stretch
		for at, n := range l.item.Runs(0, l.count*l.item.Size()) {
			if all = append(all, stretch{int64(at), int64(at + n)}); len(all) == maxSorted {
				break
			}
		}
		return sortStretches(all)
	})
}

// A stretch is a range of bytes.
type stretch struct{ lo, hi int64 }

// sortStretches reports whether any two share a byte.
func sortStretches(all []stretch) (overlap bool) {
	slices.SortFunc(all, func(a, b stretch) int { return cmp.Compare(a.lo, b.lo) })
	for i := 1; i < len(all); i++ {
		if all[i].lo < all[i-1].hi {
			return true
		}
	}
	return false
}
