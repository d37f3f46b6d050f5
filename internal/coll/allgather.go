package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// ringAllgather passes each block round the ring. Own may be this rank's block of all.
// Cost: p-1 rounds and n bytes in all, between neighbours only, so it suits long blocks.
func ringAllgather(s *sched.Builder, t *team, own datatype.Buffer, all *blocks) {
	left, right := t.peer(t.wrap(t.me-1)), t.peer(t.wrap(t.me+1))
	home, outgoing := all.at(t.me), own
	if t.size == 1 {
		move(s, home, own)
	}
	for round := 1; round < t.size; round++ {
		s.Fence()
		s.Send(outgoing, right)
		outgoing = all.at(t.wrap(t.me - round))
		s.Recv(outgoing, left)
		if round == 1 {
			move(s, home, own)
		}
	}
}

func allgather(s *sched.Builder, t *team, kind Kind, own datatype.Buffer, all *blocks) {
	bytes := all.run(0, t.size).Size()
	if all.counts != nil {
		s.AgreeOnCounts(all.counts, all.buf.Size())
	} else {
		s.AgreeOnLength(own.Size())
	}
	if bytes == 0 {
		own, all = empty, &blocks{buf: empty}
	}
	if t.size > 1 && t.choose(kind, bytes, true) == bruck {
		bruckAllgather(s, t, own, all)
	} else {
		ringAllgather(s, t, own, all)
	}
}
