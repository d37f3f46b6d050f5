package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// batch is the most partners with which a rank has messages pending.
const batch = 32

// pairwiseExchange pairs rank i with rank k-i in turn k, and the two swap their
// blocks. A rank waits after every window partners with which it has traffic.
// Ranks need not wait at the same turns: the earliest unfinished pair has
// always started. In place, out is in, and blocks leave from a copy. After an audit, empty blocks take no message.
// Cost: p/window rounds, and no byte moves twice.
func pairwiseExchange(s *sched.Builder, p *partners, out, in *blocks, window int, audited bool) {
	var copies [batch]spare
	turns := max(p.size, p.count)
	pending, ownDone := 0, p.remote || out == in
	partner := turns - p.me
	for range turns {
		if partner == turns {
			partner = 0
		}
		i := partner
		partner++
		if i >= p.count || audited && out.countsNone(i) && in.countsNone(i) || p.isSelf(i) {
			continue
		}
		outgoing, incoming := out.at(i), in.at(i)
		if audited && outgoing.Size() == 0 && incoming.Size() == 0 {
			continue
		}
		if pending == window {
			if !ownDone {
				move(s, in.at(p.me), out.at(p.me))
			}
			s.Fence()
			pending, ownDone = 0, true
		}
		if out == in {
			outgoing = copies[pending].like(s, datatype.Buffer{Count: incoming.Size(), Type: datatype.Byte})
			move(s, outgoing, incoming)
		}
		if !audited || outgoing.Size() > 0 {
			s.Send(outgoing, p.partner(i))
		}
		if !audited || incoming.Size() > 0 {
			s.Recv(incoming, p.partner(i))
		}
		pending++
	}
	if !ownDone {
		move(s, in.at(p.me), out.at(p.me))
	}
}

func alltoall(s *sched.Builder, p *partners, kind Kind, out, in *blocks) {
	use := batched
	if !p.remote {
		use = p.choose(kind, in.at(p.me).Size(), true)
	}
	audited := kind.form() != uniform && max(p.size, p.count) > maxUnaudited
	if audited {
		audit(s, p, out, in)
	} else if kind.form() == uniform && !p.remote {
		s.AgreeOnLength(in.buf.Size())
	}
	switch use {
	case bruck:
		bruckAlltoall(s, &p.team, out, in)
	case pairwise:
		pairwiseExchange(s, p, out, in, 1, audited)
	default:
		pairwiseExchange(s, p, out, in, batch, audited)
	}
}
