package sched

import (
	"errors"
	"slices"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Every message of a schedule is stamped with the length that its sender takes the call to have, and
// a receiver that disagrees fails. A rank that has failed goes on with its messages, so that no peer is left
// waiting, but sends them empty and marked as failed. So a result is either right or an error.

// A stamp is a length below exactLimit, a hash from there on, or the mark of failure.
const (
	exactLimit = 1 << 30
	failedMark = 1<<31 - 1
)

var failedStamp = engine.NewStamp(failedMark)

func lengthStamp(bytes int) engine.Stamp {
	if bytes < exactLimit {
		return engine.NewStamp(uint32(bytes))
	}
	return hashStamp(uint64(bytes))
}

func hashStamp(value uint64) engine.Stamp {
	return engine.NewStamp(exactLimit + uint32(Mix(value)%(failedMark-exactLimit)))
}

// Mix scrambles a word, so that a sum of such words tells lists apart.
func Mix(h uint64) uint64 {
	h += 0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// AgreeOnLength says that all ranks of the local group must pass the same bytes, however later messages cut them.
// Without it, only the two ends of each message must agree on its length.
func (b *Builder) AgreeOnLength(bytes int) { b.length, b.stamp = bytes, lengthStamp(bytes) }

// AgreeOnCounts is AgreeOnLength for a list of counts, of items with so many bytes.
func (b *Builder) AgreeOnCounts(counts []int, itemBytes int) {
	var hash uint64
	b.length = 0
	for _, count := range counts {
		b.length += count * itemBytes
		hash = Mix(hash) + uint64(count*itemBytes)
	}
	b.stamp = hashStamp(hash)
}

// Length returns the bytes on which all ranks must agree, if there are such.
func (b *Builder) Length() (bytes int, agreed bool) { return b.length, b.stamp != 0 }

func (b *Builder) stampOf(s *Step) engine.Stamp {
	if _, isRemote := SplitPeer(s.Peer); isRemote || b.stamp == 0 {
		return lengthStamp(s.Buf.Size())
	}
	return b.stamp
}

var errCountsDiffer = errs.New(errs.Count, "the ranks disagree on the counts: some rank's send count is not the receive count of its peer")

// tainted reports whether a buffer may be scratch that no message has filled. Without a length
// to agree on, every message goes straight from its source to its destination, and none is.
func (s *Schedule) tainted(r *engine.Request) bool { return r.Err() != nil && s.stamp != 0 }

func isMismatch(err error) bool {
	_, is := errors.AsType[*engine.Mismatch](err)
	return is
}

// Explain puts a mismatch into the program's words, and returns any other error as it is.
func (s *Schedule) Explain(err error) error {
	m, ok := errors.AsType[*engine.Mismatch](err)
	if !ok {
		return err
	}
	who, rank := "rank", slices.Index(s.Party.Local, m.Peer)
	if rank < 0 {
		who, rank = "remote rank", slices.Index(s.Party.Remote, m.Peer)
	}
	theirs, mine := m.Size, m.Room
	switch got, want := m.Got.Value(), m.Want.Value(); {
	case got == failedMark:
		return errs.New(errs.Count, "the ranks disagree on the length, so %s %d had no data to pass on", who, rank)
	case got < exactLimit && want < exactLimit:
		theirs, mine = int(got), int(want)
	case theirs == mine:
		return errs.New(errs.Count, "the ranks disagree on the counts: those of %s %d differ from this rank's", who, rank)
	}
	class := errs.Count
	if theirs > mine {
		class = errs.Truncate
	}
	return errs.New(class, "the ranks disagree on the length: %s %d has %d bytes, and this rank has %d", who, rank, theirs, mine)
}
