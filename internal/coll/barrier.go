package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// disseminationBarrier doubles, each round, the number of ranks that each is known to have heard from.
// Cost: log p rounds of empty messages.
func disseminationBarrier(s *sched.Builder, t *team) {
	for distance := 1; distance < t.size; distance *= 2 {
		s.Fence()
		s.Send(datatype.Buffer{}, t.peer(t.wrap(t.me+distance)))
		s.Recv(datatype.Buffer{}, t.peer(t.wrap(t.me-distance)))
	}
}

func barrier(s *sched.Builder, t *team) {
	if t.choose(Barrier, 0, true) == linear {
		linearBarrier(s, t)
	} else {
		disseminationBarrier(s, t)
	}
}
