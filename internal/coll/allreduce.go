package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// doublingAllreduce swaps whole vectors across each dimension of a hypercube.
// Both partners put the lower ranks' operand on the left, and so get the same bits.
// Cost: log p rounds of n bytes, and two more if p is no power of two, so it suits short vectors.
func doublingAllreduce(s *sched.Builder, t *team, mine, result datatype.Buffer) {
	c := t.cube(0)
	if c.rests() {
		c.rest(s, mine, result, c.twin())
		return
	}
	var tmp spare
	mine = c.fold(s, &tmp, mine, result)
	for bit := 1; bit < c.corners; bit *= 2 {
		partner := c.across(bit)
		s.Send(mine, partner)
		tmp.absorb(s, result, mine, partner, c.corner&bit == 0)
		mine = result
	}
	c.unfold(s, result)
}

// allreduce leaves the reduction in every result, which may be mine.
func allreduce(s *sched.Builder, t *team, mine, result datatype.Buffer) {
	if t.size == 1 {
		move(s, result, mine)
		return
	}
	switch t.choose(Allreduce, mine.Size(), s.Op.Commutative()) {
	case recursiveDoubling:
		doublingAllreduce(s, t, mine, result)
	case linear:
		linearAllreduce(s, t, mine, result)
	case ring:
		ringAllreduce(s, t, mine, result)
	default:
		halvingAllreduce(s, t, mine, result)
	}
}
