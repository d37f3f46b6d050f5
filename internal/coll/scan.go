package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// doublingScan doubles, each round, the run of ranks up to its own that a rank has reduced.
// Cost: log p rounds of n bytes.
func doublingScan(s *sched.Builder, t *team, mine, result datatype.Buffer) {
	var tmp spare
	for distance := 1; distance < t.size; distance *= 2 {
		if t.me+distance < t.size {
			s.Send(mine, t.peer(t.me+distance))
		}
		if t.me >= distance {
			tmp.absorb(s, result, mine, t.peer(t.me-distance), false)
			mine = result
		}
	}
	move(s, result, mine)
}

// doublingExscan shifts the operands up by one rank, and scans them there.
// Cost: 1 + log(p-1) rounds of n bytes.
func doublingExscan(s *sched.Builder, t *team, mine, result datatype.Buffer) {
	last := t.me == t.size-1
	if !last {
		s.Send(mine, t.peer(t.me+1))
	}
	if t.me == 0 {
		return
	}
	shifted := result
	if mine == result && !last {
		shifted = s.Scratch(mine.Count, mine.Type)
	}
	s.Recv(shifted, t.peer(t.me-1))
	s.Fence()
	rest := t.withoutFirst()
	doublingScan(s, &rest, shifted, result)
}
