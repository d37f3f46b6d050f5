package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/sched"
)

const (
	// Among up to maxUnaudited ranks, an empty block is a message like any other.
	maxUnaudited = 8
	auditFanOut  = 8
)

// audit ends the call on all ranks unless each one's send counts are its partners' receive
// counts, so that the exchange may leave out empty blocks. Every rank adds up a hash of the
// blocks that it sends, and one of those that it expects. A tree sums them, and their totals must be equal.
// Cost: 2 log p / 3 rounds of 8 bytes, and a few steps a rank.
func audit(s *sched.Builder, p *partners, out, in *blocks) {
	var sent, expected uint64
	for i := range p.count {
		if p.isSelf(i) {
			continue
		}
		if !out.countsNone(i) {
			sent ^= edgeHash(p.me, i, out.at(i).Size())
		}
		if !in.countsNone(i) {
			expected ^= edgeHash(i, p.me, in.at(i).Size())
		}
	}
	word := datatype.Basic(datatype.KindUint32)
	s.Op, _ = reduce.Bxor.Bind(word) // it suits
	first, end := min(p.me*auditFanOut+1, p.size), min((p.me+1)*auditFanOut+1, p.size)
	pairs := split(s.Scratch(2*(1+end-first), word), 1+end-first)
	sums := pairs.at(0)
	s.Set(sums.Slice(0, 1), uint32(sent))
	s.Set(sums.Slice(1, 1), uint32(expected))
	for child := first; child < end; child++ {
		s.Recv(pairs.at(1+child-first), p.peer(child))
	}
	s.Fence()
	for child := first; child < end; child++ {
		s.Reduce(sums, sums, pairs.at(1+child-first))
	}
	differences := s.Scratch(2, word)
	if p.me > 0 {
		parent := p.peer((p.me - 1) / auditFanOut)
		s.Send(sums, parent)
		s.Recv(differences, parent)
		s.Fence()
	} else {
		compareSums(s, differences, sums, p.remote)
	}
	for child := first; child < end; child++ {
		s.Send(differences, p.peer(child))
	}
	s.Verify(differences)
}

// compareSums holds what the group sends and expects against what its partners expect and send.
func compareSums(s *sched.Builder, differences, sums datatype.Buffer, remote bool) {
	theirs := sums
	if remote {
		theirs = s.Scratch(2, sums.Type)
		s.Send(sums, remoteLeader())
		s.Recv(theirs, remoteLeader())
		s.Fence()
	}
	for i := range 2 {
		s.Reduce(differences.Slice(i, 1), sums.Slice(i, 1), theirs.Slice(1-i, 1))
	}
}

func edgeHash(from, to, bytes int) uint64 {
	if bytes == 0 {
		return 0
	}
	return sched.Mix(sched.Mix(uint64(from)<<32|uint64(to)) + uint64(bytes))
}
