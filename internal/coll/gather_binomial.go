package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// binomial moves the blocks of a whole subtree in one message. The subtree that
// wraps past the last rank takes two, so that the root needs no scratch.
// Cost: log p rounds and p-1 blocks at the root, so it suits short blocks on many ranks.
func (f *fan) binomial(s *sched.Builder, t tree) {
	switch {
	case t.place == 0:
		for child := t.firstChild(); child > 0; child /= 2 {
			transferArc(s, &f.all, t.member(child), t.weight(child), t.size, t.peerAt(child), !f.inward)
		}
		f.withSelf(s, f.all.at(t.me))
	case t.firstChild() == 0:
		f.withParent(s, f.own, t.peerAt(t.parent()))
	default:
		held := split(s.Scratch(t.weight(t.place)*f.own.Size(), datatype.Byte), t.weight(t.place))
		if f.inward {
			f.subtreeWithChildren(s, t, &held)
			s.Fence()
			f.subtreeWithParent(s, t, &held)
		} else {
			f.subtreeWithParent(s, t, &held)
			s.Fence()
			f.subtreeWithChildren(s, t, &held)
		}
	}
}

func (f *fan) subtreeWithChildren(s *sched.Builder, t tree, held *blocks) {
	for distance := t.firstChild(); distance > 0; distance /= 2 {
		child := t.place + distance
		f.withChild(s, held.run(distance, distance+t.weight(child)), t.peerAt(child))
	}
	f.withSelf(s, held.at(0))
}

func (f *fan) subtreeWithParent(s *sched.Builder, t tree, held *blocks) {
	end := t.weight(t.place)
	cut := end
	if t.parent() == 0 {
		cut = min(end, t.size-t.me)
	}
	f.withParent(s, held.run(0, cut), t.peerAt(t.parent()))
	if cut < end {
		f.withParent(s, held.run(cut, end), t.peerAt(t.parent()))
	}
}
