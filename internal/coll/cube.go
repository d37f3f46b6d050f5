package coll

import (
	"math/bits"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// cube fits a team onto a hypercube, whose corners number a power of two. The
// first corners stand for two neighbouring members each, of which one works
// and the other rests. Corners are thus in rank order.
type cube struct {
	*team
	corners int
	pairs   int // the corners that stand for two
	root    int // a member that must not rest
	corner  int // this member's
}

func (t *team) cube(root int) cube {
	corners := 1 << (bits.Len(uint(t.size)) - 1)
	c := cube{team: t, corners: corners, pairs: t.size - corners, root: root}
	c.corner = c.cornerOf(t.me)
	return c
}

func (c *cube) cornerOf(member int) int { return max(member/2, member-c.pairs) }

// firstAt returns the first member that a corner stands for.
func (c *cube) firstAt(corner int) int { return corner + min(corner, c.pairs) }

// worker returns the member that works at a corner.
func (c *cube) worker(corner int) int {
	if corner == c.cornerOf(c.root) {
		return c.root
	}
	return c.firstAt(corner)
}

func (c *cube) paired() bool { return c.corner < c.pairs }

func (c *cube) rests() bool { return c.worker(c.corner) != c.me }

// twin returns the other peer at this corner, if it is paired.
func (c *cube) twin() int { return c.peer(c.me ^ 1) }

// across returns the peer at the corner that differs from this one in a bit.
func (c *cube) across(bit int) int { return c.peer(c.worker(c.corner ^ bit)) }

// fold takes in the operand of a resting twin, using work, and returns where the corner's operand is.
func (c *cube) fold(s *sched.Builder, tmp *spare, mine, work datatype.Buffer) datatype.Buffer {
	if !c.paired() {
		return mine
	}
	tmp.absorb(s, work, mine, c.twin(), c.me&1 == 0)
	return work
}

// rest hands this member's operand to its twin, and takes the result from a peer.
func (c *cube) rest(s *sched.Builder, mine, result datatype.Buffer, from int) {
	s.Send(mine, c.twin())
	s.Fence()
	s.Recv(result, from)
}

// unfold passes the result to a resting twin.
func (c *cube) unfold(s *sched.Builder, result datatype.Buffer) {
	if c.paired() {
		s.Fence()
		s.Send(result, c.twin())
	}
}
