package shm

import (
	"sync/atomic"
	"unsafe"
)

const (
	// line is the size of a cache line. Words that different ranks write are
	// kept two apart, since processors fetch lines in pairs.
	line       = 64
	inlineSize = 40
	tickets    = 8
)

// slot carries a frame, or one piece of it, in a single cache line. Only the
// producer writes it. A longer payload lies in the ring's data, at the place
// that geometry.place gives both sides.
type slot struct {
	// number is stored last, and loaded first: the count of slots up to this
	// one. Nothing else is ever written there, so stale bytes cannot fake it.
	number uint32
	info   uint32 // kind<<26 | flags<<24 | length of the piece
	a, b   uint64
	inline [inlineSize]byte // a short whole payload, or the size of one that comes in pieces
}

const (
	firstPiece = 1 << 24
	lastPiece  = 1 << 25
	wholeFrame = firstPiece | lastPiece
	lengthMask = 1<<24 - 1
	kindShift  = 26
)

// ringControl is the part of a ring that flows against the frames.
type ringControl struct {
	// What the consumer is done with. It publishes them once a quarter of the
	// ring, which always leaves a drained ring room for the largest piece.
	slotsRead, bytesRead atomic.Uint64
	_                    [2*line - 16]byte

	watched atomic.Uint32 // the consumer polls this ring; otherwise the producer must flag it
	starved atomic.Uint32 // the producer waits for room
	_       [2*line - 8]byte

	offers [tickets]atomic.Uint64 // see transport.Direct; 0 is free
	_      [line]byte
}

// geometry is the shape of every ring among one set of ranks. Both are powers of two.
type geometry struct{ slots, bytes int }

// geometryFor shrinks the rings as the ranks grow, since each pair may come to use one.
func geometryFor(ranks int) geometry {
	switch {
	case ranks <= 16:
		return geometry{256, 256 << 10}
	case ranks <= 64:
		return geometry{128, 64 << 10}
	default:
		return geometry{64, 16 << 10}
	}
}

func (g geometry) maxPiece() int { return g.bytes / 8 }

func (g geometry) ringSize() int {
	const page = 4096
	return (int(unsafe.Sizeof(ringControl{}))+g.slots*line+page-1)&^(page-1) + g.bytes
}

// place returns where in the data a piece of n bytes goes, and the cursor
// after it. A piece starts on a line and never wraps.
func (g geometry) place(cursor uint64, n int) (at int, next uint64) {
	size := uint64(n+line-1) &^ (line - 1)
	at = int(cursor) & (g.bytes - 1)
	if at+n > g.bytes {
		return 0, cursor + uint64(g.bytes-at) + size
	}
	return at, cursor + size
}

// ring is a queue with one producer and one consumer.
type ring struct {
	control *ringControl
	slots   []slot
	data    []byte
}

// ringIn lays a ring over zeroed memory of ringSize bytes. The casts are sound
// as mem is aligned to a line and the types hold no pointers.
func (g geometry) ringIn(mem []byte) ring {
	return ring{
		control: (*ringControl)(unsafe.Pointer(&mem[0])),
		slots:   unsafe.Slice((*slot)(unsafe.Pointer(&mem[unsafe.Sizeof(ringControl{})])), g.slots),
		data:    mem[len(mem)-g.bytes:],
	}
}

// MaxRanks is the most ranks that can share a host or a process.
const MaxRanks = 1 << 14

const mailboxSpace = 4096 // a page, which holds a mailbox and aligns the rings

var _ [mailboxSpace - unsafe.Sizeof(mailbox{})]struct{}

// mailbox is what every peer may tell a rank.
type mailbox struct {
	asleep atomic.Uint32 // whoever clears it must ring the bell
	_      [2*line - 4]byte

	yielded atomic.Uint32 // apart from asleep, which every frame's producer reads
	_       [2*line - 4]byte

	// A producer on an unwatched ring sets its bit in flags, and then the bit
	// of that word in summary. So a poll reads one word for all idle peers.
	summary atomic.Uint64
	_       [2*line - 8]byte
	flags   [MaxRanks / 64]atomic.Uint64

	// Set before the rank first sends or sleeps. A peer reads them only after it has
	// loaded a slot's number or asleep, whose stores come later and so release them.
	pid, pidSpace uint64
	bell          [32]byte
	_             [2*line - 48]byte
}
