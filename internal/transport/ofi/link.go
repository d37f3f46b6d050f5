//go:build linux && (amd64 || arm64)

package ofi

import (
	"fmt"
	"time"

	"github.com/tutti-mpi/tutti/internal/libfabric"
	"github.com/tutti-mpi/tutti/internal/transport"
)

const (
	eagerLimit = 64 << 10
	batchLimit = 2 << 10
	// maxPending operations to one peer leave the others some, should that one stop.
	maxPending = 16
)

// link is the frames to and from one peer, and the accesses to its memory.
type link struct {
	transport *Transport
	peer      int
	address   libfabric.Address
	inserted  bool // the address is valid
	isBusy    bool
	pending   int   // operations
	failure   error // once set, nothing more starts
	lost      bool  // the sink has been told

	acquaintance acquaintance
	greeted      libfabric.Status // how the last greeting has ended

	// The numbers of packets wrap around.
	sent, confirmed uint16
	out             buffer // the packet that is being filled, or that the provider has refused
	outSize         int

	received, reported uint16
	announced          uint16 // the peer has sent at least so many
	early              map[uint16][]byte
	reader             transport.Reader
	owed               packetKind // a receipt or a probe that has yet to leave, or 0

	accesses []*access     // in the order in which they were started
	nudged   time.Duration // when keepAwake last sent a packet

	health
}

// EagerLimit implements transport.Link.
func (*link) EagerLimit() int { return eagerLimit }

// BatchLimit implements transport.Batching.
func (*link) BatchLimit() int { return batchLimit }

// Push implements transport.Link.
func (l *link) Push(f *transport.Frame) bool {
	for l.failure == nil && (l.out.mem != nil || l.sent-l.confirmed < window && l.meet() && l.openPacket()) {
		if !f.Begun { // a packet is left open only with room for this
			transport.AppendHeader(l.out.mem[:l.outSize], &f.Header)
			f.Begun, l.outSize = true, l.outSize+transport.HeaderSize
		}
		if n := min(f.Size-f.Sent, len(l.out.mem)-l.outSize); n > 0 {
			f.Body.Pack(l.out.mem[l.outSize:][:n], f.Offset+f.Sent)
			f.Sent, l.outSize = f.Sent+n, l.outSize+n
		}
		whole := f.Sent == f.Size
		if whole && f.Followed && len(l.out.mem)-l.outSize >= transport.HeaderSize {
			return true
		}
		if !l.sendPacket(packetData) {
			return false
		}
		if whole {
			return true
		}
	}
	return false
}

func (l *link) openPacket() bool {
	t := l.transport
	l.out, l.outSize = t.buffers.take(), t.endpoint.Prefix+packetHeaderSize
	if l.out.mem == nil {
		t.refuse()
	}
	return l.out.mem != nil
}

// sendPacket hands l.out to the provider, and reports whether that has taken it.
func (l *link) sendPacket(kind packetKind) bool {
	t := l.transport
	if !l.inserted && !l.introduce() {
		return false
	}
	packet := l.out.mem[:l.outSize]
	packetHeader{t.cookie, uint32(t.config.Self), l.sent, l.received, kind}.encode(packet[t.endpoint.Prefix:])
	var status libfabric.Status
	// A probe's failure should be seen, but a greeting must not wait for operations that stopped peers hold.
	if len(packet) <= t.endpoint.MaxInject && (kind != packetProbe || l.acquaintance == greeting && l.nextOperation() == nil) {
		if status = t.endpoint.Inject(packet, l.address); status == libfabric.OK {
			t.buffers.put(&l.out)
		}
	} else if op := l.nextOperation(); op == nil {
		return false
	} else if status = t.endpoint.Send(packet, l.out.descriptor, l.address, &op.context); status == libfabric.OK {
		l.commit(op)
		op.buffer, l.out, op.mayFail = l.out, buffer{}, l.acquaintance == greeting
	}
	if !l.accepted(status) {
		return false
	}
	if l.reported = l.received; l.owed == packetReceipt || kind == packetProbe {
		l.owed = 0
	}
	if kind == packetData {
		l.sent++
		l.needInspection()
	}
	return true
}

// introduce comes before the first operation.
func (l *link) introduce() bool {
	t := l.transport
	address, err := t.endpoint.Insert(t.names[l.peer])
	if err != nil {
		l.fail(err)
		return false
	}
	l.address, l.inserted = address, true
	if t.tied < promptLifelines {
		l.tie()
	}
	return true
}

// accepted takes the provider's answer to an operation.
func (l *link) accepted(status libfabric.Status) bool {
	l.isRefused = status == libfabric.Again
	switch {
	case l.isRefused:
		l.transport.refuse()
		l.needInspection()
	case status != libfabric.OK:
		l.fail(fmt.Errorf("libfabric cannot send to it: %w", status))
	}
	return status == libfabric.OK
}

// nextOperation returns one that stays idle until commit, or nil if there is none until another ends.
func (l *link) nextOperation() *operation {
	if idle := l.transport.idle; len(idle) > 0 && l.pending < maxPending {
		return idle[len(idle)-1]
	}
	return nil
}

func (l *link) commit(op *operation) {
	t := l.transport
	t.idle, op.link = t.idle[:len(t.idle)-1], l
	l.pending++
}

func (l *link) finish(op *operation, status libfabric.Status) {
	t := l.transport
	if op.access != nil {
		op.access.finishPiece(op, status)
		l.answers = 0
		l.keepAwake()
	}
	if op.mayFail {
		l.greeted = status
	} else if status != libfabric.OK {
		l.fail(fmt.Errorf("libfabric has failed to reach it: %w", status))
	}
	t.buffers.put(&op.buffer)
	t.idle, op.piece, op.mayFail = append(t.idle, op), piece{}, false
	l.pending--
}

// fail has the next Poll tell the sink.
func (l *link) fail(cause error) {
	if l.failure == nil {
		l.failure = cause
		l.transport.markBusy(l)
		l.transport.wake()
	}
}

// lose follows fail.
func (l *link) lose() {
	t := l.transport
	t.drain() // its last messages can still be received
	l.lost, l.owed, l.early, l.reader = true, 0, nil, transport.Reader{}
	t.buffers.put(&l.out)
	l.quietTicks = 0
	l.needInspection()
	t.sink.Lost(l.peer, l.failure)
}

// Bury implements transport.Mortal.
func (l *link) Bury(cause error) {
	if l.fail(cause); !l.lost {
		l.lose()
	}
}
