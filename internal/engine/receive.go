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
	e.recv(op, status)
	e.mu.Unlock()
}

func (e *Engine) recv(op *Op, status *Status) {
	var r *Request
	if c := op.Context; op.usualOn(c) && op.live() && len(e.dead) == 0 {
		if c.unexpected.MayHold(op.Key) && e.recvUnexpected(op, status) {
			return
		}
		w := &e.caller
		w.key, w.stamp, w.peer, w.buf, w.unit, w.parent = op.Key, 0, op.Peer, op.Buf, op.Unit, nil
		if e.pollAsCaller(c) {
			status.Err, status.Cancelled = nil, false
			status.describe(w.key, w.size, op.Unit)
			if e.hasChores() { // the program may make no other call for long
				e.progress(1, nil)
			}
			return
		}
		r = w.takeRequest()
	}
	if r == nil {
		r = e.requestFor(op)
		e.startReceive(r)
	} else {
		e.resumeOrigin(r, &op.Origin)
	}
	e.await(r)
	e.deliver(r, status)
}

// recvUnexpected reports whether a message was waiting for a blocking receive, which it has then carried out.
func (e *Engine) recvUnexpected(op *Op, status *Status) bool {
	m := op.Context.unexpected.Find(op.Key)
	if m == nil {
		return false
	}
	e.dequeue(op.Context, m)
	if size := m.Value.size(); !m.Value.offered() && fits(op.Buf, 0, m.Value.stamp(), size) {
		op.Buf.Unpack(m.Value.bytes(), 0)
		status.Err, status.Cancelled = nil, false
		status.describe(m.Key, size, op.Unit)
		e.freeMessage(m)
		return true
	}
	r := e.requestFor(op)
	e.receive(r, m, false)
	e.await(r)
	e.deliver(r, status)
	return true
}

// resumeOrigin gives its origin to a request from postCaller, which may have been filed without.
func (e *Engine) resumeOrigin(r *Request, o *Origin) {
	r.setOrigin(o)
	if r.filed && o.Ctx != nil {
		e.afterContext(o.Ctx, r.handle())
	}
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
	if !c.usual || !r.origin.live() {
		if err := e.refusal(r); err != nil {
			e.fail(r, err)
			return
		}
	}
	if c.unexpected.MayHold(r.entry.Key) {
		if m := c.unexpected.Find(r.entry.Key); m != nil {
			e.dequeue(c, m)
			e.receive(r, m, false)
			return
		}
	}
	if len(e.dead) > 0 {
		if err := e.deadSource(r); err != nil {
			e.failWaiting(r, err)
			return
		}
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
	switch {
	case unit <= 1:
		s.Count = size * unit
	case unit&(unit-1) == 0:
		s.Count = size >> (bits.TrailingZeros(uint(unit)) & 63) // a division costs as much as the rest of a short receive
	default:
		s.Count = size / unit
	}
}

// moved counts n bytes of a transfer as done.
func (e *Engine) moved(r *Request, n int) {
	r.stage = moving
	if r.left -= n; r.left <= 0 {
		e.finish(r)
	}
}

// Deliver implements transport.Sink.
func (s *sink) Deliver(from int, h *transport.Header, payload []byte) bool {
	e := (*Engine)(s)
	p, c := e.peer(from), e.cached(h.A)
	if h.Kind != frameEager || c == nil || !c.usual || p.lost != nil || p.note != nil {
		return e.deliverAny(p, h, payload)
	}
	envelope, stamp := unstamp(envelopeOf(h), from)
	var receive *receiveEntry
	if !c.posted.Empty() {
		receive = c.posted.Take(envelope)
	}
	if w := &e.caller; receive == nil && w.context == c && w.key.Accepts(envelope) && fits(w.buf, w.stamp, stamp, len(payload)) {
		w.context, w.key, w.size = nil, envelope, len(payload)
		store(w.buf, payload)
		return false
	}
	if receive == nil || receive.Value.Owner.claims {
		e.onEager(c, p, h, payload, receive)
	} else {
		e.receiveBytes(receive.Value.Owner, envelope, stamp, from, payload)
	}
	return e.more()
}

// maxPlainStore bytes are too few for the way of copying them to matter.
const maxPlainStore = 32 << 10

// store unpacks a whole message that fits.
func store(buf datatype.Buffer, payload []byte) {
	if len(payload) == 0 {
		return
	}
	if mem := buf.Head(len(payload)); mem != nil && len(mem) <= maxPlainStore {
		copy(mem, payload)
	} else {
		buf.Unpack(payload, 0)
	}
}

// onEager takes a whole message, and the posted receive that it has matched or else nil.
func (e *Engine) onEager(c *Context, p *peer, h *transport.Header, payload []byte, receive *receiveEntry) {
	envelope, stamp := unstamp(envelopeOf(h), p.number)
	if w := &e.caller; receive == nil && w.context == c && w.key.Accepts(envelope) {
		e.postCaller()
		receive = c.posted.Take(envelope)
	}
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
	if fits(r.buf, r.stamp, stamp, len(payload)) {
		r.status.describe(envelope, len(payload), r.unit)
	} else {
		payload = payload[:r.matched(envelope, stamp, from, len(payload))]
	}
	store(r.buf, payload)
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
		r.origin.Watch.Matched(m.Key, m.Value.size(), e.notes[m], expected)
	}
	if r.claims && !r.makeRoom(m.Value.size()) {
		r.claimed = m
		r.status.describe(m.Key, m.Value.size(), r.unit)
		e.finish(r)
		return
	}
	from := senderOf(m)
	if !m.Value.offered() {
		e.receiveBytes(r, m.Key, m.Value.stamp(), from, m.Value.bytes())
	} else if from != e.config.Self {
		e.accept(e.peer(from), r, m.Key, m.Value.stamp(), m.Value.offer())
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
