package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// binomialBcast doubles the set of ranks that hold the data each round.
// Cost: log p rounds and n log p bytes, so it suits short messages.
func binomialBcast(s *sched.Builder, t tree, buf datatype.Buffer) {
	if t.place > 0 {
		s.Recv(buf, t.peerAt(t.parent()))
	}
	if t.firstChild() > 0 {
		s.Fence()
	}
	for distance := t.firstChild(); distance > 0; distance /= 2 {
		s.Send(buf, t.peerAt(t.place+distance))
	}
}

// linearBcast has every rank copy from the root. Ranks that share a cache then fetch the data into it only once.
// Cost: 1 round, and (p-1)n bytes at the root, so it suits a host on which each receiver does its own copy.
func linearBcast(s *sched.Builder, t tree, buf datatype.Buffer) {
	if t.place > 0 {
		s.Recv(buf, t.peerAt(0))
		return
	}
	for place := 1; place < t.size; place++ {
		s.Send(buf, t.peerAt(place))
	}
}

func bcast(s *sched.Builder, t *team, buf datatype.Buffer, root int) {
	use := t.choose(Bcast, buf.Size(), true)
	if use == binomial || t.size == 1 {
		binomialBcast(s, t.tree(root), buf)
		return
	}
	if use == linear {
		linearBcast(s, t.tree(root), buf)
		return
	}
	// The others cut the message at bytes, since the ranks' items may differ.
	bytes, contiguous := asBytes(buf)
	if !contiguous {
		bytes = s.Scratch(buf.Size(), datatype.Byte)
		if t.me == root {
			s.Copy(bytes, buf)
		}
	}
	if use == pipeline {
		pipelineBcast(s, t.tree(root), bytes)
	} else {
		scatterAllgatherBcast(s, t.tree(root), bytes)
	}
	if !contiguous && t.me != root {
		s.Fence()
		s.Copy(buf, bytes)
	}
}
