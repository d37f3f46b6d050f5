package check

import (
	"cmp"
	"math/rand/v2"
)

// A node is a range of addresses or offsets, in a treap that is ordered by their starts. The nil node is the empty tree.
type node[T any] struct {
	item   T
	lo, hi uint64

	priority    uint64 // random; it also orders nodes that start at one place
	reach       uint64
	left, right *node[T]
}

func newNode[T any](item T, lo, hi uint64) node[T] {
	return node[T]{item: item, lo: lo, hi: hi, priority: rand.Uint64()}
}

func (t *node[T]) before(n *node[T]) bool {
	return t.lo < n.lo || t.lo == n.lo && t.priority < n.priority
}

// measured brings reach, the highest end in the subtree, up to date.
func (t *node[T]) measured() *node[T] {
	t.reach = t.hi
	if t.left != nil {
		t.reach = max(t.reach, t.left.reach)
	}
	if t.right != nil {
		t.reach = max(t.reach, t.right.reach)
	}
	return t
}

func (t *node[T]) split(at *node[T]) (before, after *node[T]) {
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

// weight is independent of the order among equal starts, which would otherwise make a list of them.
func (t *node[T]) weight() uint32 { return uint32(t.priority) }

func (t *node[T]) join(after *node[T]) *node[T] {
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

func (t *node[T]) with(n *node[T]) *node[T] {
	before, after := t.split(n)
	return before.join(n.measured()).join(after)
}

func (t *node[T]) without(n *node[T]) *node[T] {
	switch {
	case t == nil:
		return nil
	case t == n:
		return t.left.join(t.right)
	case t.before(n):
		t.right = t.right.without(n)
	default:
		t.left = t.left.without(n)
	}
	return t.measured()
}

// find returns the first node that meets n's range and is wanted, or nil.
func (t *node[T]) find(n *node[T], wanted func(T) bool) *node[T] {
	if t == nil || t.reach <= n.lo {
		return nil
	}
	if found := t.left.find(n, wanted); found != nil || t.lo >= n.hi {
		return found
	}
	if t.hi > n.lo && wanted(t.item) {
		return t
	}
	return t.right.find(n, wanted)
}
