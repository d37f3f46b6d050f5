package engine

import (
	"math/bits"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/transport"
)

type receiveEntry = match.Entry[match.Receive[*Request]]

// Recv is a blocking receive.
func (e *Engine) Recv(op *Op, status *Status) {
	e.mu.Lock()
	r := e.requestFor(op)
	e.startReceive(r)
	e.await(r)
	e.deliver(r, status)
	e.mu.Unlock()
}

// Irecv starts a receive.
func (e *Engine) Irecv(op *Op) Handle {
	e.mu.Lock()
	r := e.requestFor(op)
	e.startReceive(r)
	e.leftPending(r)
	h := r.handle()
	e.mu.Unlock()
	return h
}

func (e *Engine) startReceive(r *Request) {
	c := r.context
	if !e.untroubled(c, &r.origin) {
		if err := e.refusal(r); err != nil {
			e.fail(r, err)
			return
		}
	}
	if !c.unexpected.Empty() {
		if m := c.unexpected.Find(r.entry.Key); m != nil {
			e.dequeue(c, m)
			e.receive(r, m, false)
			return
		}
	}
	if err := e.deadSource(r); err != nil {
		e.fail(r, err)
		return
	}
	r.stage = posted
	c.posted.Post(&r.entry)
}

// matched records the envelope in a receive, and returns how many bytes it takes.
func (r *Request) matched(envelope match.Key, stamp Stamp, from, size int) int {
	switch room := r.buf.Size(); {
	case r.stamp != 0 && (stamp != r.stamp || size != room):
		r.status.Err = &Mismatch{Peer: from, Got: stamp, Want: r.stamp, Size: size, Room: room}
		size = 0
	case size > room:
		r.status.Err = errs.New(errs.Truncate, "the message from rank %d with tag %d has %d bytes, and the buffer holds %d",
			envelope.Source, envelope.Tag, size, room)
		size = room
	}
	r.stage, r.peer, r.left = moving, from, size
	r.status.describe(envelope, size, r.unit)
	return size
}

func (s *Status) describe(envelope match.Key, size, unit int) {
	s.Source, s.Tag, s.Bytes = int(envelope.Source), int(envelope.Tag), size
	if unit&(unit-1) != 0 {
		s.Count = size / unit
	} else if unit > 0 {
		s.Count = size >> bits.TrailingZeros(uint(unit)) // a division costs as much as the rest of a short receive
	}
}

// moved counts n bytes of a transfer as done.
func (e *Engine) moved(r *Request, n int) {
	r.stage = moving
	if r.left -= n; r.left <= 0 {
		e.finish(r)
	}
}

func (e *Engine) onEager(p *peer, h *transport.Header, payload []byte) {
	envelope, stamp := unstamp(envelopeOf(h), p.number)
	c := e.record(envelope.Context)
	receive := c.posted.Take(envelope)
	if receive != nil && !receive.Value.Owner.claims {
		if p.note != nil {
			e.noteMatch(receive.Value.Owner, p, envelope, len(payload))
		}
		e.receiveBytes(receive.Value.Owner, envelope, stamp, p.number, payload)
		return
	}
	m := e.newMessage(envelope, stamp, p.number, len(payload))
	copy(m.Value.bytes(), payload)
	e.arrive(c, p, m, receive)
}

func (e *Engine) receiveBytes(r *Request, envelope match.Key, stamp Stamp, from int, payload []byte) {
	n := r.matched(envelope, stamp, from, len(payload))
	if mem, ok := r.buf.Contiguous(); !ok {
		r.buf.Unpack(payload[:n], 0)
	} else if n == 8 {
		*(*[8]byte)(mem) = [8]byte(payload)
	} else {
		copy(mem, payload[:n])
	}
	e.finish(r)
}

// beginEager finds the place for an eager message that comes in pieces. If no
// receive takes it now, it is matched when it is whole.
func (e *Engine) beginEager(p *peer, h *transport.Header) transport.Landing {
	envelope, stamp := unstamp(envelopeOf(h), p.number)
	if c := e.find(envelope.Context); c != nil {
		if receive := c.posted.Find(envelope); receive != nil && !receive.Value.Owner.claims {
			c.posted.Withdraw(receive)
			r := receive.Value.Owner
			e.noteMatch(r, p, envelope, h.Size)
			p.landingIn, p.landingSize = r, r.matched(envelope, stamp, p.number, h.Size)
			return transport.Landing{Buf: r.buf, Room: p.landingSize}
		}
	}
	p.landingMsg = e.newMessage(envelope, stamp, p.number, h.Size)
	return transport.Landing{Buf: datatype.Bytes(p.landingMsg.Value.bytes()), Room: h.Size}
}

// arrive gives m to the receive that it matched, or queues it if that is nil.
func (e *Engine) arrive(c *Context, p *peer, m *message, receive *receiveEntry) {
	e.keepNote(m, p.takeNote(m.Key))
	switch {
	case receive != nil:
		e.receive(receive.Value.Owner, m, true)
	case c.isRevoked(m.Key.Context):
		e.drop(c, m)
		e.tidy(c)
	case len(c.probes) > 0: // which keep the record, even if the communicator has been freed meanwhile
		e.enqueue(c, p, m)
		e.answerProbes(c, m)
	case c.isAbandoned(m.Key.Context):
		e.drop(c, m)
		e.tidy(c)
	default:
		e.enqueue(c, p, m)
	}
}

// receive gives r a message that is in no queue. Expected is whether r was posted first.
func (e *Engine) receive(r *Request, m *message, expected bool) {
	if r.origin.Watch != nil {
		r.origin.Watch.Matched(m.Key, m.Value.size, e.notes[m], expected)
	}
	if r.claims {
		r.claimed = m
		r.status.describe(m.Key, m.Value.size, r.unit)
		e.finish(r)
		return
	}
	from := int(m.Value.peer)
	if !m.Value.offered {
		e.receiveBytes(r, m.Key, m.Value.stamp, from, m.Value.bytes())
	} else if from != e.config.Self {
		e.accept(e.peer(from), r, m.Key, m.Value.stamp, m.Value.offer())
	} else if send := e.named(m.Value.offer().name, e.peer(from)); send != nil {
		e.copyFromSelf(r, send)
	} else {
		e.fail(r, errs.New(errs.Other, "the send of the matched message has failed"))
	}
	e.freeMessage(m)
}

func (e *Engine) copyFromSelf(receive, send *Request) {
	receive.matched(send.entry.Key, 0, send.peer, send.left)
	datatype.Copy(receive.buf, send.buf)
	e.finish(receive)
	e.finish(send)
}
