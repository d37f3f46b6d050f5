package engine

import (
	"math/bits"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/match"
)

// message is one that arrived before its receive. It takes 64 bytes beside its payload.
type message = match.Entry[arrival]

type arrival struct {
	data    *byte // the payload, or the encoded offer; a slice would not fit
	size    int
	peer    int32
	offered bool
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

func (e *Engine) newMessage(envelope match.Key, from, size int) *message {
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
	m.Key, m.Value.size, m.Value.peer, m.Value.offered = envelope, size, int32(from), false
	if from != e.config.Self {
		e.held += size
	}
	return m
}

// markOffered turns a message that holds an encoded offer into that offer.
func (e *Engine) markOffered(m *message, size int) {
	if int(m.Value.peer) != e.config.Self {
		e.held -= controlSize
	}
	m.Value.size, m.Value.offered = size, true
}

func (e *Engine) freeMessage(m *message) {
	if e.notes != nil {
		delete(e.notes, m)
	}
	if !m.Value.offered && int(m.Value.peer) != e.config.Self {
		e.held -= m.Value.size
		if len(e.throttled) > 0 && e.held <= e.config.Budget/2 {
			e.unthrottle()
		}
	}
	pool := &e.messages
	class, room := sizeClass(m.Value.stored())
	if pool.bytes+room > maxSpareBytes {
		return
	}
	for class >= len(pool.spare) {
		pool.spare = append(pool.spare, nil)
	}
	pool.spare[class] = append(pool.spare[class], m)
	pool.bytes += room + messageSize
}

// throttle has p send by rendezvous. What it has in flight still arrives.
func (e *Engine) throttle(p *peer) {
	if !p.throttled {
		p.throttled = true
		e.throttled = append(e.throttled, p)
		e.tellBudget(p)
	}
}

func (e *Engine) unthrottle() {
	for p := takeLast(&e.throttled); p != nil; p = takeLast(&e.throttled) {
		p.throttled = false
		e.tellBudget(p)
	}
}

// tellBudget overtakes the parcels that wait for p: while they drain, p would
// go on sending. The frame takes its value as it leaves, so the last one is right.
func (e *Engine) tellBudget(p *peer) {
	e.post(p, e.newParcel(parcelBudget))
	if n := p.outbox.size; n > 2 && (*p.outbox.at(n - 1)).kind == parcelBudget {
		p.outbox.lastToSecond()
	}
}
