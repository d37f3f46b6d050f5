package window

import (
	"cmp"
	"math/rand/v2"
)

// tree maps keys to values, in order. It is a treap, so with n keys each
// operation takes about log n steps, whatever their order. Nil is the empty tree.
type tree[K cmp.Ordered, V any] struct {
	key         K
	value       V
	priority    uint32 // random, and not below those of its subtrees
	left, right *tree[K, V]
}

// around returns the node with the last key that is not above key, and the one after it. Either may be nil.
func (t *tree[K, V]) around(key K) (floor, next *tree[K, V]) {
	for t != nil {
		if t.key <= key {
			floor, t = t, t.right
		} else {
			next, t = t, t.left
		}
	}
	return floor, next
}

// with returns the tree with a key that it did not have.
func (t *tree[K, V]) with(key K, value V) *tree[K, V] {
	below, above := t.split(key)
	return below.join(&tree[K, V]{key: key, value: value, priority: rand.Uint32()}).join(above)
}

// without returns the tree less a key.
func (t *tree[K, V]) without(key K) *tree[K, V] {
	switch {
	case t == nil:
	case key < t.key:
		t.left = t.left.without(key)
	case key > t.key:
		t.right = t.right.without(key)
	default:
		return t.left.join(t.right)
	}
	return t
}

func (t *tree[K, V]) split(key K) (below, above *tree[K, V]) {
	switch {
	case t == nil:
		return nil, nil
	case t.key < key:
		t.right, above = t.right.split(key)
		return t, above
	}
	below, t.left = t.left.split(key)
	return below, t
}

// join needs all keys of t to be less than those of above.
func (t *tree[K, V]) join(above *tree[K, V]) *tree[K, V] {
	switch {
	case t == nil || above == nil:
		return cmp.Or(t, above)
	case t.priority > above.priority:
		t.right = t.right.join(above)
		return t
	}
	above.left = t.join(above.left)
	return above
}
