package engine

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// The kinds of frame, with what their A, B and payload hold.
const (
	frameEager    = iota // envelope; the data
	frameOffer           // envelope; control{name of the send, length, region}
	framePull            // name of the send, ticket; control{name of the receive, offset, length, region}
	frameData            // name of the receive, offset; the data
	frameMoved           // name of the peer's request, bytes that it need not wait for any more
	frameWithdraw        // name of the send
	frameDropped         // name of the send, why its offer is gone
	frameThrottle        // the accounts for which to use only rendezvous, the number of the latest mark
	frameRevoke          // context, its revocationWord
	frameNote            // envelope of the next message; its Watch's note
	frameEcho            // name of a request that waits for one byte to be moved
	frameRequest         // context; the request to its service
	frameRetire          // name of a request, as in an echo; the context of a Reach
	frameMark            // its number
)

// The reasons in a frameDropped.
const (
	offerWithdrawn = iota
	offerRevoked   // with the revocationWord above the low byte
	offerAbandoned // the receiver has freed the communicator
)

// control is the payload of the rendezvous frames. It fits a ring's slot.
type control struct {
	name           uint64
	offset, length int
	region         transport.Region
}

const controlSize = 40

func (c *control) encode(b *[controlSize]byte) {
	for i, word := range [...]uint64{c.name, uint64(c.offset), uint64(c.length), c.region.Address, c.region.Shared} {
		binary.LittleEndian.PutUint64(b[8*i:], word)
	}
}

func decodeControl(b []byte) (c control, ok bool) {
	if len(b) != controlSize {
		return c, false
	}
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(b[8*i:]) }
	c = control{word(0), int(word(1)), int(word(2)), transport.Region{Address: word(3), Shared: word(4)}}
	return c, c.offset >= 0 && c.length >= 0
}

func envelopeHeader(kind uint8, k match.Key, size int) transport.Header {
	return transport.Header{Kind: kind, A: k.Context, B: sourceAndTag(k), Size: size}
}

func sourceAndTag(k match.Key) uint64 { return uint64(uint32(k.Source))<<32 | uint64(uint32(k.Tag)) }

func envelopeOf(h *transport.Header) match.Key {
	return match.Key{Context: h.A, Source: int32(h.B >> 32), Tag: int32(h.B)}
}

// sink is the face that the engine shows its transports.
type sink Engine

// more lets a waiter return as soon as its request is complete, which also
// leaves later messages in the transport until their receives are posted.
func (e *Engine) more() bool {
	return e.awaited == nil || e.awaited.stage != complete && e.tasks.size == 0
}

// deliverAny is Deliver for any frame, from any peer and on any context.
func (e *Engine) deliverAny(p *peer, h *transport.Header, payload []byte) bool {
	e.settleCaller()
	switch s := (*sink)(e); {
	case p.lost != nil:
	case h.Kind == frameEager:
		envelope, _ := unstamp(envelopeOf(h), p.number)
		c := e.record(h.A)
		e.onEager(c, p, h, payload, c.posted.Take(envelope))
	case h.Kind == frameData:
		landing := s.Begin(p.number, h)
		landing.Fill(payload)
		return s.End(p.number)
	case !e.onControl(p, h, payload):
		e.malformed(p, h)
	}
	return e.more()
}

func (e *Engine) onControl(p *peer, h *transport.Header, payload []byte) (valid bool) {
	c, hasControl := decodeControl(payload)
	switch {
	case h.Kind == frameOffer && hasControl:
		e.onOffer(p, h, c)
	case h.Kind == framePull && hasControl:
		return e.onPull(p, h.A, int(h.B), c)
	case h.Kind == frameMoved:
		if r := e.named(h.A, p); r != nil {
			e.moved(r, int(h.B))
		}
	case h.Kind == frameWithdraw:
		e.onWithdraw(p, h.A)
	case h.Kind == frameDropped:
		e.onDropped(p, h.A, h.B)
	case h.Kind == frameThrottle:
		e.onThrottle(p, accounts(h.A), h.B)
	case h.Kind == frameMark:
		e.onMark(p, h.A)
	case h.Kind == frameNote:
		p.note, p.noteKey = bytes.Clone(payload), envelopeOf(h)
	case h.Kind == frameEcho:
		e.answer(p, h.A)
	case h.Kind == frameRetire:
		e.onRetire(p, h.A, h.B)
	case h.Kind == frameRequest:
		e.onRequest(p.number, h.A, payload)
	case h.Kind == frameRevoke:
		revoked := e.record(h.A)
		e.revoke(revoked, e.revocationIn(h.B, p.number, revoked))
	default:
		return false
	}
	return true
}

func (e *Engine) malformed(p *peer, h *transport.Header) {
	e.lose(p, fmt.Errorf("it sent a malformed frame of kind %d and %d bytes", h.Kind, h.Size))
}

// Begin implements transport.Sink.
func (s *sink) Begin(from int, h *transport.Header) transport.Landing {
	e := (*Engine)(s)
	e.settleCaller()
	p := e.peer(from)
	switch {
	case p.lost != nil:
	case h.Kind == frameEager && h.Size <= MaxEagerLimit:
		return e.beginEager(p, h)
	case h.Kind == frameData:
		r, offset := e.named(h.A, p), int(h.B)
		// Only a matched receive has Bytes, and they lie within its buffer.
		if r != nil && offset >= 0 && h.Size <= r.left && h.Size <= r.status.Bytes-offset {
			p.landingIn, p.landingSize = r, h.Size
			return transport.Landing{Buf: r.buf, Offset: offset, Room: h.Size}
		}
		e.malformed(p, h)
	case h.Size <= controlSize || (h.Kind == frameRequest || h.Kind == frameNote) && h.Size <= MaxEagerLimit:
		p.landingHead, p.landingOther = *h, make([]byte, h.Size)
		return transport.Landing{Buf: datatype.Bytes(p.landingOther), Room: h.Size}
	default:
		e.malformed(p, h)
	}
	return transport.Landing{}
}

// End implements transport.Sink.
func (s *sink) End(from int) bool {
	e := (*Engine)(s)
	e.settleCaller()
	p := e.peer(from)
	r, m, other := p.landingIn, p.landingMsg, p.landingOther
	p.landingIn, p.landingMsg, p.landingOther = nil, nil, nil
	switch {
	case p.lost != nil:
		if r != nil {
			e.fail(r, p.lost)
		}
	case r != nil:
		e.moved(r, p.landingSize)
	case m != nil:
		c := e.record(m.Key.Context)
		e.arrive(c, p, m, c.posted.Take(m.Key))
	case other != nil:
		return s.Deliver(from, &p.landingHead, other)
	}
	return e.more()
}

// Lost implements transport.Sink.
func (s *sink) Lost(from int, cause error) {
	e := (*Engine)(s)
	e.settleCaller()
	e.lose(e.peer(from), cause)
	s.End(from) // the transport has let go of the landing
}
