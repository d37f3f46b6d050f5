package coll

import (
	"math/bits"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Recursive halving cuts the vector into one piece for each corner of a
// hypercube. Across each dimension in turn, partners swap halves of what they
// still hold and each reduces one half. Going from the lowest dimension up
// keeps rank order, and leaves each corner the piece whose number is its own
// with the bits reversed.
// Cost: log p rounds and n bytes. If p is no power of two, folding onto the
// cube adds a round and n bytes, and so does unfolding a whole vector.

// pieces says where the pieces of a vector begin.
type pieces struct {
	cuts  blocks
	pairs int // so many leading pieces hold two blocks
}

// of returns n pieces of vector from first on.
func (p *pieces) of(vector datatype.Buffer, first, n int) datatype.Buffer {
	end := first + n
	start := p.cuts.start(first + min(first, p.pairs))
	return vector.Slice(start, p.cuts.start(end+min(end, p.pairs))-start)
}

// halve leaves one reduced piece in work, which may be mine, and returns its number.
func (c *cube) halve(s *sched.Builder, p *pieces, mine, work datatype.Buffer) int {
	var tmp spare
	mine = c.fold(s, &tmp, mine, work)
	kept := 0
	for bit, n := 1, c.corners/2; n > 0; bit, n = bit*2, n/2 {
		lower := c.corner&bit == 0
		if !lower {
			kept += n
		}
		s.Send(p.of(mine, kept^n, n), c.across(bit))
		tmp.absorb(s, p.of(work, kept, n), p.of(mine, kept, n), c.across(bit), lower)
		mine = work
	}
	return kept
}

// halvingAllreduce retraces the halving, and doubles what each rank holds.
// Cost: 2 log p rounds and 2n bytes, so it suits long vectors.
func halvingAllreduce(s *sched.Builder, t *team, mine, result datatype.Buffer) {
	c := t.cube(0)
	if c.rests() {
		c.rest(s, mine, result, c.twin())
		return
	}
	p := pieces{cuts: split(result, c.corners)}
	held := c.halve(s, &p, mine, result)
	for bit, n := c.corners/2, 1; bit > 0; bit, n = bit/2, n*2 {
		if n > 1 {
			s.Fence()
		}
		s.Send(p.of(result, held, n), c.across(bit))
		s.Recv(p.of(result, held^n, n), c.across(bit))
		held &^= n
	}
	c.unfold(s, result)
}

// halvingReduce retraces the halving only towards the root.
// Cost: 2 log p rounds and 2n bytes, so it suits long vectors.
func halvingReduce(s *sched.Builder, t *team, mine, result datatype.Buffer, root int) {
	c := t.cube(root)
	if c.rests() {
		s.Send(mine, c.twin())
		return
	}
	if t.me != root {
		result = s.Scratch(mine.Count, mine.Type)
	}
	p := pieces{cuts: split(result, c.corners)}
	held := c.halve(s, &p, mine, result)
	for bit, n := c.corners/2, 1; bit > 0; bit, n = bit/2, n*2 {
		if (c.corner^c.cornerOf(root))&bit != 0 {
			s.Fence()
			s.Send(p.of(result, held, n), c.across(bit))
			return
		}
		s.Recv(p.of(result, held^n, n), c.across(bit))
		held &^= n
	}
}

// halvingReduceScatter makes each piece the blocks of one corner's members,
// and sends them straight to their owners at the end.
// Cost: log p + 1 rounds and n bytes; under 3n if p is no power of two, since pairs make pieces uneven.
func halvingReduceScatter(s *sched.Builder, t *team, mine *blocks, result datatype.Buffer) {
	c := t.cube(0)
	whole := mine.run(0, t.size)
	holder := c.worker(int(bits.Reverse(uint(c.corner)) >> (bits.UintSize - bits.TrailingZeros(uint(c.corners)))))
	if c.rests() {
		c.rest(s, whole, result, t.peer(holder))
		return
	}
	work := s.Scratch(whole.Count, whole.Type)
	p := pieces{*mine, c.pairs}
	held := c.halve(s, &p, whole, work)
	if holder != t.me {
		s.Recv(result, t.peer(holder))
	}
	for owner := c.firstAt(held); owner < c.firstAt(held+1); owner++ {
		if block := work.Slice(mine.start(owner), mine.at(owner).Count); owner == t.me {
			move(s, result, block)
		} else {
			s.Send(block, t.peer(owner))
		}
	}
}
