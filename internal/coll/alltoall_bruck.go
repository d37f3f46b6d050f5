package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// bruckAlltoall keeps in slot i the block that has to travel i ranks on. Round
// k moves the slots with bit k set by 2^k ranks, in one message.
// Cost: log p rounds of up to p/2 blocks each, so it suits very short blocks.
func bruckAlltoall(s *sched.Builder, t *team, out, in *blocks) {
	size := in.buf.Size()
	slots := split(s.Scratch(t.size*size, datatype.Byte), t.size)
	outgoing := s.Scratch(t.size/2*size, datatype.Byte)
	incoming := s.Scratch(t.size/2*size, datatype.Byte)
	move(s, slots.run(0, t.size-t.me), out.run(t.me, t.size))
	move(s, slots.run(t.size-t.me, t.size), out.run(0, t.me))
	for bit := 1; bit < t.size; bit *= 2 {
		n := shuttle(s, &slots, t.size, bit, outgoing, true)
		s.Send(outgoing.Slice(0, n), t.peer(t.wrap(t.me+bit)))
		s.Recv(incoming.Slice(0, n), t.peer(t.wrap(t.me-bit)))
		s.Fence()
		shuttle(s, &slots, t.size, bit, incoming, false)
	}
	for i := range t.size {
		move(s, in.at(t.wrap(t.me-i)), slots.at(i))
	}
}

// shuttle copies the slots that have the bit set to or from a message, and returns its bytes.
func shuttle(s *sched.Builder, slots *blocks, count, bit int, message datatype.Buffer, packing bool) int {
	n := 0
	for first := bit; first < count; first += 2 * bit {
		run := slots.run(first, min(first+bit, count))
		if part := message.Slice(n, run.Count); packing {
			move(s, part, run)
		} else {
			move(s, run, part)
		}
		n += run.Count
	}
	return n
}
