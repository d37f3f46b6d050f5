package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// bruckAllgather doubles, each round, the run of blocks that a rank holds from
// its own on. A run that wraps goes as two messages, which spares the usual rotation.
// Cost: log p rounds and n bytes in all, so it suits short blocks.
func bruckAllgather(s *sched.Builder, t *team, own datatype.Buffer, all *blocks) {
	packed := *all
	if all.displs != nil {
		room := s.Scratch(all.run(0, t.size).Size(), datatype.Byte)
		packed = blocks{buf: room.Slice(0, all.buf.Type.Size()), counts: all.counts}
	}
	s.Send(own, t.peer(t.wrap(t.me-1)))
	s.Recv(packed.at(t.wrap(t.me+1)), t.peer(t.wrap(t.me+1)))
	move(s, packed.at(t.me), own)
	for held := 2; held < t.size; held *= 2 {
		s.Fence()
		n, from := min(held, t.size-held), t.wrap(t.me+held)
		transferArc(s, &packed, t.me, n, t.size, t.peer(t.wrap(t.me-held)), true)
		transferArc(s, &packed, from, n, t.size, t.peer(from), false)
	}
	if all.displs != nil {
		s.Fence()
		for i := range t.size {
			if block := all.at(i); block != own {
				move(s, block, packed.at(i))
			}
		}
	}
}

// transferArc moves n packed blocks from first on, out of a ring of size. Those that wrap around to block 0 take a second message.
func transferArc(s *sched.Builder, b *blocks, first, n, size, peer int, outgoing bool) {
	transfer(s, b.run(first, min(first+n, size)), peer, outgoing)
	if first+n > size {
		transfer(s, b.run(0, first+n-size), peer, outgoing)
	}
}
