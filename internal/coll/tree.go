package coll

import (
	"math/bits"
)

// tree is a member's place in a binomial tree. Places count on from the root,
// so that every subtree is a run of them.
type tree struct {
	*team
	root, place int
}

func (t *team) tree(root int) tree { return tree{t, root, t.wrap(t.me - root)} }

// member returns who is at a place.
func (t tree) member(place int) int { return t.wrap(place + t.root) }

func (t tree) peerAt(place int) int { return t.peer(t.member(place)) }

func (t tree) parent() int { return t.place & (t.place - 1) }

// reach is twice the distance to the furthest place that could be a child.
// The children are at each lower power of two, as far as there are places.
func (t tree) reach() int {
	if t.place == 0 {
		return 1 << bits.Len(uint(t.size-1))
	}
	return t.place & -t.place
}

// weight returns the number of places in the subtree at a place other than 0.
func (t tree) weight(place int) int { return min(place&-place, t.size-place) }

// firstChild returns the distance to the child with the deepest subtree, or 0 for a leaf.
// Halving it gives the distances to the other children.
func (t tree) firstChild() int {
	distance := t.reach() / 2
	for distance > 0 && t.place+distance >= t.size {
		distance /= 2
	}
	return distance
}
