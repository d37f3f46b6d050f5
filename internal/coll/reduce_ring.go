package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// ringReduceScatter sends each block once round the ring, to end at its owner,
// and every rank adds its part. That is rank order only on two ranks. In
// place, result may lie anywhere in mine.
// Cost: p-1 rounds and n bytes for any p, so it suits long vectors.
func ringReduceScatter(s *sched.Builder, t *team, mine *blocks, result datatype.Buffer, inPlace bool) {
	left, right := t.peer(t.wrap(t.me-1)), t.peer(t.wrap(t.me+1))
	longest := mine.longest()
	var relays [2]spare // one is being sent while the other fills
	var tmp spare
	partial := mine.at(t.wrap(t.me - 1))
	for round := 1; round < t.size; round++ {
		s.Send(partial, right)
		part := mine.at(t.wrap(t.me - 1 - round))
		if round == t.size-1 && (!inPlace || part == result) {
			partial = result
		} else {
			partial = relays[round%2].like(s, longest).Slice(0, part.Count)
		}
		tmp.absorb(s, partial, part, left, t.me == 0)
	}
	move(s, result, partial)
}

// longest returns a buffer with the type and the length of the longest block.
func (b *blocks) longest() datatype.Buffer {
	longest := b.at(0)
	for _, count := range b.counts {
		longest.Count = max(longest.Count, count)
	}
	return longest
}

// ringAllreduce reduces each of p blocks on its way round the ring, and then passes the results round.
// Cost: 2(p-1) rounds and 2n bytes for any p.
func ringAllreduce(s *sched.Builder, t *team, mine, result datatype.Buffer) {
	parts, results := split(mine, t.size), split(result, t.size)
	own := results.at(t.me)
	ringReduceScatter(s, t, &parts, own, mine == result)
	ringAllgather(s, t, own, &results)
}

func reduceScatter(s *sched.Builder, t *team, kind Kind, mine *blocks, result datatype.Buffer, inPlace bool) {
	if t.size == 1 || t.choose(kind, mine.run(0, t.size).Size(), s.Op.Commutative()) == ring {
		ringReduceScatter(s, t, mine, result, inPlace)
	} else {
		halvingReduceScatter(s, t, mine, result)
	}
}
