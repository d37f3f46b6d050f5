package engine

import (
	"math/bits"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/match"
)

// message is one that arrived before its receive.
type message = match.Entry[arrival]

type arrival struct {
	data    *byte // the payload, or the encoded offer; a slice would make the record longer
	size    int
	peer    int32
	stamp   Stamp
	offered bool
	early   bool // it came before its context was opened
}

func (a *arrival) stored() int {
	if a.offered {
		return controlSize
	}
	return a.size
}

// bytes is sound because newMessage allocated at least so many.
func (a *arrival) bytes() []byte { return unsafe.Slice(a.data, a.stored()) }

func (a *arrival) offer() control {
	c, _ := decodeControl(a.bytes())
	return c
}

const (
	// maxSpareBytes of used messages are kept, so that steady traffic allocates nothing.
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
	pool := &e.messages
	class, room := sizeClass(size)
	var m *message
	if class < len(pool.spare) {
		m = takeLast(&pool.spare[class])
	}
	if m != nil {
		pool.bytes -= room + messageSize
	} else {
		m = &message{Value: arrival{data: unsafe.SliceData(make([]byte, room))}}
	}
	m.Key, m.Value.size, m.Value.peer, m.Value.stamp, m.Value.offered = envelope, size, int32(from), stamp, false
	return m
}

func (e *Engine) newOffer(envelope match.Key, stamp Stamp, from int, offer control) *message {
	m := e.newMessage(envelope, stamp, from, controlSize)
	offer.encode((*[controlSize]byte)(m.Value.bytes()))
	m.Value.size, m.Value.offered = offer.length, true
	return m
}

func (e *Engine) freeMessage(m *message) {
	if e.notes != nil {
		delete(e.notes, m)
	}
	pool := &e.messages
	class, room := sizeClass(m.Value.stored())
	if pool.bytes+room+messageSize > maxSpareBytes {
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
	m.Value.early = !c.opened
	if m.Value.offered {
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
	if p := e.peers[m.Value.peer]; m.Value.offered {
		delete(p.offers, m.Value.offer().name)
		if p.manyOffers && len(p.offers) == 0 {
			p.offers, p.manyOffers = nil, false
		}
	}
	if int(m.Value.peer) != e.config.Self {
		e.refund(m)
	}
}

// drop discards a message that is in no queue, and tells its send if that waits.
func (e *Engine) drop(c *Context, m *message) {
	if m.Value.offered {
		why := uint64(offerAbandoned)
		if c.isRevoked(m.Key.Context) {
			why = offerRevoked
		}
		if p := e.peer(int(m.Value.peer)); p.number == e.config.Self {
			e.onDropped(p, m.Value.offer().name, why)
		} else {
			e.signal(p, frameDropped, m.Value.offer().name, why)
		}
	}
	e.freeMessage(m)
}
