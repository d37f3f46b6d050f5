package check

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// A region is a buffer that an operation uses, and a node of a treap that is
// ordered by address. Addresses are only compared; such a buffer is never on a stack.
type region struct {
	owner  *operation
	buf    datatype.Buffer
	writes bool
	lo, hi uintptr // the span of buf

	priority    uint64 // random; it also orders regions that start at one address
	reach       uintptr
	left, right *region
}

func origin(b datatype.Buffer) uintptr { return uintptr(b.Base) + uintptr(b.Offset) }

func newRegion(owner *operation, buf datatype.Buffer, writes bool) region {
	lo, hi := buf.Type.Span(buf.Count)
	return region{owner: owner, buf: buf, writes: writes, lo: origin(buf) + uintptr(lo), hi: origin(buf) + uintptr(hi), priority: rand.Uint64()}
}

// memory is the buffers in use on a rank. Those only read are kept apart, as any number may coincide.
type memory struct{ read, written *region }

func (m *memory) tree(r *region) **region {
	if r.writes {
		return &m.written
	}
	return &m.read
}

// add returns a region with which r conflicts, or nil.
func (m *memory) add(r *region) *region {
	other := m.written.sharing(r)
	if other == nil && r.writes {
		other = m.read.sharing(r)
	}
	root := m.tree(r)
	before, after := (*root).split(r)
	*root = before.join(r.measured()).join(after)
	return other
}

func (m *memory) remove(r *region) {
	root := m.tree(r)
	*root = (*root).without(r)
}

func (t *region) before(r *region) bool {
	return t.lo < r.lo || t.lo == r.lo && t.priority < r.priority
}

// measured brings reach, the highest end in the subtree, up to date.
func (t *region) measured() *region {
	t.reach = t.hi
	if t.left != nil {
		t.reach = max(t.reach, t.left.reach)
	}
	if t.right != nil {
		t.reach = max(t.reach, t.right.reach)
	}
	return t
}

func (t *region) split(at *region) (before, after *region) {
	switch {
	case t == nil:
		return nil, nil
	case t.before(at):
		t.right, after = t.right.split(at)
		return t.measured(), after
	}
	before, t.left = t.left.split(at)
	return before, t.measured()
}

// weight is independent of the order among equal addresses, which would otherwise make a list of them.
func (t *region) weight() uint32 { return uint32(t.priority) }

func (t *region) join(after *region) *region {
	switch {
	case t == nil || after == nil:
		return cmp.Or(t, after)
	case t.weight() > after.weight():
		t.right = t.right.join(after)
		return t.measured()
	}
	after.left = t.join(after.left)
	return after.measured()
}

func (t *region) without(r *region) *region {
	switch {
	case t == nil:
		return nil
	case t == r:
		return t.left.join(t.right)
	case t.before(r):
		t.right = t.right.without(r)
	default:
		t.left = t.left.without(r)
	}
	return t.measured()
}

// sharing returns the first region of the tree that shares a byte with r, or nil.
func (t *region) sharing(r *region) *region {
	if t == nil || t.reach <= r.lo {
		return nil
	}
	if found := t.left.sharing(r); found != nil || t.lo >= r.hi {
		return found
	}
	if t.hi > r.lo && shareBytes(t.buf, r.buf) {
		return t
	}
	return t.right.sharing(r)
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
		placements.get(placement{[2]*datatype.Type{a.Type, b.Type}, [2]int{a.Count, b.Count}, int(origin(b) - origin(a))}, placement.collides)
}

func (p placement) collides() bool {
	type stretch struct{ lo, hi, layout int }
	var all []stretch
	for i, t := range p.types {
		for at, n := range t.Runs(0, p.counts[i]*t.Size()) {
			at += i * p.distance
			all = append(all, stretch{at, at + n, i})
		}
	}
	slices.SortFunc(all, func(a, b stretch) int { return cmp.Compare(a.lo, b.lo) })
	reach := [2]int{all[0].lo, all[0].lo}
	for _, s := range all {
		if s.lo < reach[1-s.layout] {
			return true
		}
		reach[s.layout] = max(reach[s.layout], s.hi)
	}
	return false
}
