package window

import (
	"encoding/binary"
	"math"

	"github.com/tutti-mpi/tutti/internal/reduce"
)

// A request to a window's server is a head and a body. Most get a reply with
// the head's tag: a verdict, and then any bytes that were fetched. The data of
// a long Put or Get goes in a message of its own, with the same tag and ahead
// of the reply, so that the engine moves it with no copy in between.

type requestKind uint8

// The kinds of request, with their bodies. A range is two varints: where it starts, and its length.
const (
	askUpdate  requestKind = iota // the number of ranges; each, starting from the end of the last; the operand; the bytes to compare
	askLongPut                    // one range
	askLongGet                    // one range
	askFlush
	askLock // if the verdict is busy, an empty message follows in the origin's turn
	askHurry
	askWithdraw
	askUnlock      // which is a flush too
	askStopAtomics // likewise; see atomics.go
	tellHandedOver // which gets no reply
)

// The flags of a head.
const (
	flagFetch = 1 << iota
	flagCompare
	flagExclusive
	flagLent // only in a ring
)

// The verdicts.
const (
	granted = iota
	outside // the access, or one before this flush, did not lie within the window
	busy    // the lock is taken
)

type head struct {
	kind  requestKind
	flags uint8
	op    reduce.Packed
	// The origin's rank, and its number for the request.
	origin, tag int32
}

const (
	headSize = 2 + len(reduce.Packed{}) + 4 + 4
	// fromOrigin marks the source of a long Put's data, so that it never matches a reply.
	fromOrigin = 1 << 30
)

func flagIf(set bool, flag uint8) uint8 {
	if set {
		return flag
	}
	return 0
}

// encode returns a request with room for a body.
func (h head) encode(room int) []byte {
	b := append(make([]byte, 0, headSize+room), uint8(h.kind), h.flags, h.op[0], h.op[1], h.op[2])
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(b, uint32(h.origin)), uint32(h.tag))
}

func decodeHead(request []byte) (h head, rest body, ok bool) {
	if len(request) < headSize {
		return h, nil, false
	}
	number := func(at int) int32 { return int32(binary.LittleEndian.Uint32(request[at:]) & math.MaxInt32) }
	return head{requestKind(request[0]), request[1], reduce.Packed(request[2:]), number(headSize - 8), number(headSize - 4)}, request[headSize:], true
}

func appendRange(b []byte, start, length int) []byte {
	return binary.AppendVarint(binary.AppendVarint(b, int64(start)), int64(length))
}

// body is what is left to read of a request. Past its end, or a malformed number, it is empty and gives zeros.
type body []byte

func (b *body) next() int {
	value, n := binary.Varint(*b)
	if n <= 0 {
		n = len(*b)
	}
	*b = (*b)[n:]
	return int(value)
}
