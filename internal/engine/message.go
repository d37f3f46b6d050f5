package engine

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/match"
)

// message is one that arrived before its receive. It takes 64 bytes beside its payload, so its fields are packed.
type message = match.Entry[arrival]

type arrival struct {
	data  *byte  // the payload, or the encoded offer
	from  int32  // the sender's peer number, or else the Stamp, and the key then has that number
	shape uint32 // the size, and the flags
}

const (
	// longSize in a shape says that the size fills the first word of data instead. No eager frame is that long.
	longSize    = 2*MaxEagerLimit - 1
	offeredFlag = 1 << 30
	earlyFlag   = 1 << 31 // it came before its context was opened
)

func (a *arrival) offered() bool { return a.shape&offeredFlag != 0 }
func (a *arrival) stamp() Stamp  { return Stamp(min(a.from, 0)) }

func senderOf(m *message) int {
	if m.Value.from < 0 {
		return int(m.Key.Source)
	}
	return int(m.Value.from)
}

// size is that of the whole message, also if it is only offered.
func (a *arrival) size() int {
	if size := a.shape & longSize; size < longSize {
		return int(size)
	}
	return int(binary.NativeEndian.Uint64(unsafe.Slice(a.data, 8)))
}

// span returns where in data the payload or the offer lies.
func span(size int, offered bool) (start, end int) {
	if size >= longSize {
		start = 8
	}
	if offered {
		return start, start + controlSize
	}
	return start, start + size
}

func (a *arrival) stored() int {
	_, end := span(a.size(), a.offered())
	return end
}

// bytes is sound because allocateMessage made room for at least so many.
func (a *arrival) bytes() []byte {
	start, end := span(a.size(), a.offered())
	return unsafe.Slice(a.data, end)[start:]
}

func (a *arrival) offer() control {
	c, _ := decodeControl(a.bytes())
	return c
}

const (
	// maxSpareBytes of used messages are kept, so that steady traffic allocates nothing, but no more than the budget.
	maxSpareBytes = 16 << 20
	messageSize   = int(unsafe.Sizeof(message{}))
)

type messagePool struct {
	spare [][]*message // by size class
	bytes int
}

// sizeClass rounds n up by at most an eighth, or 16 bytes.
func sizeClass(n int) (class, size int) {
	shift := max(bits.Len(uint(max(n, 1)-1))-4, 4)
	units := (n + 1<<shift - 1) >> shift
	return (shift-4)*8 + units, units << shift
}

func (e *Engine) newMessage(envelope match.Key, stamp Stamp, from, size int) *message {
	return e.allocateMessage(envelope, stamp, from, size, 0)
}

func (e *Engine) allocateMessage(envelope match.Key, stamp Stamp, from, size int, flags uint32) *message {
	pool := &e.messages
	start, end := span(size, flags&offeredFlag != 0)
	class, room := sizeClass(end)
	var m *message
	if class < len(pool.spare) {
		m = takeLast(&pool.spare[class])
	}
	if m != nil {
		pool.bytes -= room + messageSize
	} else {
		m = &message{Value: arrival{data: unsafe.SliceData(make([]byte, room))}}
	}
	m.Key, m.Value.from, m.Value.shape = envelope, cmp.Or(int32(stamp), int32(from)), uint32(min(size, longSize))|flags
	if start > 0 {
		binary.NativeEndian.PutUint64(unsafe.Slice(m.Value.data, start), uint64(size))
	}
	return m
}

func (e *Engine) newOffer(envelope match.Key, stamp Stamp, from int, offer control) *message {
	m := e.allocateMessage(envelope, stamp, from, offer.length, offeredFlag)
	offer.encode((*[controlSize]byte)(m.Value.bytes()))
	return m
}

func (e *Engine) freeMessage(m *message) {
	if e.notes != nil {
		delete(e.notes, m)
	}
	pool := &e.messages
	class, room := sizeClass(m.Value.stored())
	if pool.bytes+room+messageSize > min(maxSpareBytes, e.config.Budget) {
		return
	}
	for class >= len(pool.spare) {
		pool.spare = append(pool.spare, nil)
	}
	pool.spare[class] = append(pool.spare[class], m)
	pool.bytes += room + messageSize
}

// enqueue makes m wait for a receive.
func (e *Engine) enqueue(c *Context, p *peer, m *message) {
	c.unexpected.Add(m)
	if !c.opened {
		m.Value.shape |= earlyFlag
	}
	if m.Value.offered() {
		if p.offers == nil {
			p.offers = map[uint64]*message{}
		}
		p.offers[m.Value.offer().name] = m
		p.manyOffers = p.manyOffers || len(p.offers) > maxIdleRoster
	}
	if p.number != e.config.Self {
		e.charge(p, m)
	}
}

func (e *Engine) dequeue(c *Context, m *message) {
	c.unexpected.Remove(m)
	if p := e.peers[senderOf(m)]; m.Value.offered() {
		delete(p.offers, m.Value.offer().name)
		if p.manyOffers && len(p.offers) == 0 {
			p.offers, p.manyOffers = nil, false
		}
	}
	if senderOf(m) != e.config.Self {
		e.refund(m)
	}
}

// drop discards a message that is in no queue, and tells its send if that waits.
func (e *Engine) drop(c *Context, m *message) {
	if m.Value.offered() {
		why := uint64(offerAbandoned)
		if c.isRevoked(m.Key.Context) {
			why = offerRevoked | e.revocationWord(c.revocation, senderOf(m))<<8
		}
		if p := e.peer(senderOf(m)); p.number == e.config.Self {
			e.onDropped(p, m.Value.offer().name, why)
		} else {
			e.signal(p, frameDropped, m.Value.offer().name, why)
		}
	}
	e.freeMessage(m)
}
