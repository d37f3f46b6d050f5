package window

import (
	"encoding/binary"
	"sync/atomic"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/reduce"
)

// The kernel takes longer to copy 8 bytes from another process than two cores take for a
// round trip. So short accesses to such a part go into a ring in shared memory, one for each
// pair. Whoever holds the part's latch applies them, in order: the target with plain stores
// if it is inside a call, and otherwise the origin through the kernel.

// cursors is the shared state of one ring. Its positions count bytes, and wrap.
type cursors struct {
	tail atomic.Uint32 // the origin stores it after the records, which that publishes
	head atomic.Uint32 // the latch's holder stores it after their effects and results, which that publishes
	// These are set under the latch, before head.
	failure  atomic.Uint32 // why a record was not applied, or 0; the origin clears it
	polled   atomic.Bool   // the target is likely to find the next records with no call
	applying atomic.Bool   // the origin is at work, or has died at it
	// called says that the origin has sent a request, and the target's handler has not begun on it.
	called atomic.Bool
	// prompt says that the origin's last wait for the target did not run out.
	prompt atomic.Bool
	_      [cacheLine - 28]byte
}

// The failures.
const (
	failedOutside = 1 + iota
	failedToRead  // the kernel did not give the target a lent operand
)

// record starts each step in a ring. Its spans follow, and then its operand, the bytes to compare, and room for
// the old bytes. An operand that is lent stays in the origin's memory, and its address follows instead.
// A record with no spans is padding: up to the next cache line or, with padToEnd as its flags, to the end of the ring.
type record struct {
	op          reduce.Packed
	flags       uint8
	last, spans uint16 // last is one less than the step's size
}

const padToEnd = 1

const (
	recordSize = int(unsafe.Sizeof(record{}))
	spanSize   = int(unsafe.Sizeof(span{}))

	// The rings to one target take about ringsSize bytes, of which only those in use cost memory.
	ringsSize        = 2 << 20
	minRing, maxRing = 8 << 10, 128 << 10
)

// ringSize returns a power of two.
func ringSize(ranks int) int {
	size := maxRing
	for size > minRing && size*ranks > ringsSize {
		size /= 2
	}
	return size
}

// ring is the shared memory of one pair.
type ring struct {
	*cursors
	data []byte
}

// at returns the ring from a position to its end.
func (g ring) at(position uint32) []byte { return g.data[int(position)&(len(g.data)-1):] }

// recordAt is sound because positions are multiples of its size.
func (g ring) recordAt(position uint32) *record {
	return (*record)(unsafe.Pointer(&g.at(position)[0]))
}

// touch loads the line at a position. A rank that polls a cursor does so for
// the line that it will need next, so that the two cache misses overlap.
func (g ring) touch(position uint32) {
	(*atomic.Uint32)(unsafe.Pointer(g.recordAt(position))).Load()
}

// recordBytes returns the length of a record with all that follows it.
func recordBytes(flags uint8, writes bool, size, spans int) int {
	data := 0
	switch {
	case flags&flagLent != 0:
		data = 8
	case flags&flagCompare != 0:
		data = 2 * size
	case writes:
		data = size
	}
	if flags&flagFetch != 0 {
		data += size
	}
	return recordSize + spans*spanSize + roundUp(data, recordSize)
}

// read makes st the step at a position, with no spans if that is padding, and returns the next position.
// If the operand is lent, it returns its address in the origin instead of setting it.
func (g ring) read(position uint32, st *step) (next uint32, lent uintptr) {
	mem, rec := g.at(position), g.recordAt(position)
	st.spans, st.operand, st.compare, st.old = nil, nil, nil, nil
	switch {
	case rec.spans > 0:
	case rec.flags == padToEnd:
		return position + uint32(len(mem)), 0
	default:
		return (position + cacheLine) &^ (cacheLine - 1), 0
	}
	st.op, st.fetch, st.size = rec.op, rec.flags&flagFetch != 0, int(rec.last)+1
	st.spans = view[span](mem[recordSize:], int(rec.spans))
	at := recordSize + len(st.spans)*spanSize
	if rec.flags&flagLent != 0 {
		lent, at = uintptr(binary.NativeEndian.Uint64(mem[at:])), at+8
	} else if st.writes() {
		st.operand, at = mem[at:][:st.size], at+st.size
	}
	if rec.flags&flagCompare != 0 {
		st.compare, at = mem[at:][:st.size], at+st.size
	}
	if st.fetch {
		st.old, at = mem[at:][:st.size], at+st.size
	}
	return position + uint32(roundUp(at, recordSize)), lent
}
