//go:build linux && (amd64 || arm64)

package ofi

import (
	"encoding/binary"
	"errors"
)

// window is how many packets may be on their way to a peer. It confirms them with
// its own, or else with a receipt once half of them have come.
const window = 128

type packetKind uint8

// Only data has a number of its own, and needs credit.
const (
	packetData    packetKind = 1 + iota // frames, of which no header is split
	packetReceipt                       // nothing
	packetProbe                         // asks for a receipt
)

type packetHeader struct {
	cookie         uint64
	from           uint32
	sent, received uint16 // by its sender, before this one
	kind           packetKind
}

const packetHeaderSize = 8 + 4 + 2 + 2 + 1

func (h packetHeader) encode(b []byte) {
	le := binary.LittleEndian
	le.PutUint64(b, h.cookie)
	le.PutUint64(b[8:], uint64(h.from)|uint64(h.sent)<<32|uint64(h.received)<<48)
	b[16] = uint8(h.kind)
}

func decodePacketHeader(b []byte) packetHeader {
	le := binary.LittleEndian
	return packetHeader{le.Uint64(b), le.Uint32(b[8:]), le.Uint16(b[12:]), le.Uint16(b[14:]), packetKind(b[16])}
}

var errMalformed = errors.New("it sent a malformed packet")

// receive drops what is not from this job.
func (t *Transport) receive(packet []byte) {
	if len(packet) < packetHeaderSize {
		return
	}
	h := decodePacketHeader(packet)
	if h.cookie != t.cookie || int(h.from) >= t.config.Size {
		return
	}
	if t.latest == nil || t.latest.peer != int(h.from) {
		t.latest = t.link(int(h.from))
	}
	if !t.latest.lost {
		t.latest.receive(h, packet[packetHeaderSize:])
	}
}

func (l *link) receive(h packetHeader, frames []byte) {
	l.acquaintance = met
	if h.received-l.confirmed <= l.sent-l.confirmed { // or a later one has overtaken it
		l.confirmed = h.received
	}
	ahead := h.sent - l.received
	if ahead <= window && ahead > 0 {
		l.announced = h.sent
		l.needInspection()
	}
	switch {
	case h.kind == packetProbe:
		l.owe(packetReceipt)
	case h.kind != packetData:
	case ahead >= window:
		l.fail(errMalformed)
	case ahead > 0: // it is copied, since the one that it has overtaken may need its buffer
		if l.early == nil {
			l.early = map[uint16][]byte{}
		}
		l.early[h.sent] = l.transport.copies.of(frames)
	default:
		l.deliver(frames)
		for len(l.early) > 0 && l.early[l.received] != nil {
			frames = l.early[l.received]
			delete(l.early, l.received)
			l.deliver(frames)
			l.transport.copies.put(frames)
		}
		if l.received-l.reported >= window/2 {
			l.owe(packetReceipt)
		}
	}
}

// deliver makes no pause when the sink wishes for one, as the packet's buffer is soon needed.
func (l *link) deliver(frames []byte) {
	l.received++
	for len(frames) > 0 {
		rest, _, err := l.reader.Deliver(l.transport.sink, l.peer, frames)
		if err == nil && len(rest) == len(frames) {
			err = errMalformed
		}
		if err != nil {
			l.fail(err)
			l.received += 2 * window // so that nothing more is delivered
			return
		}
		frames = rest
	}
}

func (l *link) owe(kind packetKind) {
	l.owed = max(l.owed, kind) // a probe is a receipt too
	l.transport.markBusy(l)
}

// sendReceipt sends what is owed, unless a packet of data is waiting to leave.
func (l *link) sendReceipt() {
	if l.failure == nil && l.out.mem == nil && l.openPacket() && !l.sendPacket(l.owed) {
		l.transport.buffers.put(&l.out)
	}
}
