package shm

import (
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// Each line of a ring's data was last read by the consumer, so a plain store must first take it out of that
// core's cache. Between dies or sockets this costs twice as much as streaming the bytes through memory,
// and between cores that share a cache half as much. The kernel or a hypervisor may move a rank
// at any time, so the producer times both ways on a piece of its payload, now and then.
const (
	trialEvery = 1 << 20       // bytes
	trialSize  = 4 << 10       // for each way
	minStream  = 2 * trialSize // also the shortest streamed piece
	// A streamed piece ends with a wait for memory, so there are fewer of them.
	streamedPiecesWanted = 2
	// A trial can be interrupted, so it takes a few to change the way.
	maxVotes = 2
)

// streamer chooses how a link writes long payloads.
type streamer struct {
	streams bool
	votes   int    // for streaming, less those against; at most maxVotes either way
	trialAt uint64 // the count of bytes written after which the next trial is due
	fence   atomic.Uint32
}

// write fills a piece of a payload, which starts on a line.
func (l *link) write(piece []byte, body datatype.Buffer, offset int) {
	trial := l.trialDue()
	if len(piece) < minStream || !trial && !l.streams {
		body.Pack(piece, offset)
		return
	}
	data := l.endpoint.packed(body, offset, len(piece))
	if trial {
		l.vote(l.time(copyPlainly, piece, data), l.time(stream, piece[trialSize:], data[trialSize:]))
		l.trialAt = l.bytesWritten + trialEvery
		piece, data = piece[minStream:], data[minStream:]
	}
	if l.streams {
		stream(piece, data)
	} else {
		copy(piece, data)
	}
}

func (l *link) trialDue() bool {
	return canStream && l.bytesWritten >= l.trialAt && l.geometry.maxPiece() >= minStream
}

// packed returns n bytes of a body, which are valid until the next call.
func (e *Endpoint) packed(body datatype.Buffer, offset, n int) []byte {
	if mem := body.Head(offset + n); mem != nil {
		return mem[offset:]
	}
	if e.stage == nil {
		e.stage = make([]byte, e.geometry.maxPiece())
	}
	body.Pack(e.stage[:n], offset)
	return e.stage[:n]
}

func copyPlainly(dst, src []byte) { copy(dst, src) }

// stream copies past the caches, to memory that starts on a line.
func stream(dst, src []byte) {
	whole := len(dst) &^ (line - 1)
	if whole > 0 {
		streamLines(dst[:whole], src)
	}
	copy(dst[whole:], src[whole:])
}

// time measures a way of writing, up to when its last store has left the core.
func (s *streamer) time(way func(dst, src []byte), dst, src []byte) time.Duration {
	s.fence.Store(0)
	start := time.Now()
	way(dst[:trialSize], src[:trialSize])
	s.fence.Store(0)
	return time.Since(start)
}

func (s *streamer) vote(plain, streamed time.Duration) {
	if plain > streamed {
		s.votes = min(s.votes+1, maxVotes)
	} else {
		s.votes = max(s.votes-1, -maxVotes)
	}
	s.streams = s.votes == maxVotes || s.streams && s.votes > -maxVotes
}
