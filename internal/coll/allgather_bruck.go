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
	send(s, own, t.peer(t.wrap(t.me-1)))
	recv(s, packed.at(t.wrap(t.me+1)), t.peer(t.wrap(t.me+1)))
	move(s, packed.at(t.me), own)
	for held := 2; held < t.size; held *= 2 {
		s.Fence()
		n, from := min(held, t.size-held), t.wrap(t.me+held)
		sendArc(s, &packed, t.me, n, t.size, t.peer(t.wrap(t.me-held)))
		recvArc(s, &packed, from, n, t.size, t.peer(from))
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

func sendArc(s *sched.Builder, b *blocks, first, n, size, peer int) {
	head, tail := b.arc(first, n, size)
	send(s, head, peer)
	send(s, tail, peer)
}

func recvArc(s *sched.Builder, b *blocks, first, n, size, peer int) {
	head, tail := b.arc(first, n, size)
	recv(s, head, peer)
	recv(s, tail, peer)
}
