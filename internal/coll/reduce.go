package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// binomialReduce merges neighbouring groups of 1, 2, 4, ... ranks. The root holds
// the value of any group that it is in, and the first rank that of any other,
// so the operands stay in rank order for every root.
// Cost: log p rounds and n log p bytes, so it suits short vectors.
func binomialReduce(s *sched.Builder, t *team, mine, result datatype.Buffer, root int) {
	var tmp spare
	for width := 1; width < t.size; width *= 2 {
		other := (t.me ^ width) &^ (width - 1)
		if other >= t.size {
			continue
		}
		if root&^(width-1) == other {
			other = root
		}
		if t.me != root && (other == root || other < t.me) {
			s.Send(mine, t.peer(other))
			return
		}
		if result.Count == 0 {
			result = s.Scratch(mine.Count, mine.Type)
		}
		tmp.absorb(s, result, mine, t.peer(other), t.me < other)
		mine = result
	}
	move(s, result, mine)
}

// reduceTo leaves the reduction in the root's result, which may be mine. The other ranks pass an empty one.
func reduceTo(s *sched.Builder, t *team, mine, result datatype.Buffer, root int) {
	if t.size > 1 && t.choose(Reduce, mine.Size(), s.Op.Commutative()) == reduceScatterGather {
		halvingReduce(s, t, mine, result, root)
	} else {
		binomialReduce(s, t, mine, result, root)
	}
}
