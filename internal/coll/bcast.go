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

func bcast(s *sched.Builder, t *team, buf datatype.Buffer, root int) {
	use := t.choose(Bcast, buf.Size(), true)
	if use == binomial || t.size == 1 {
		binomialBcast(s, t.tree(root), buf)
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
