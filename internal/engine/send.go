package engine

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// MaxEagerLimit is the largest message that any rank sends or accepts unasked.
const MaxEagerLimit = 16 << 20

// Send is a blocking send. A synchronous one returns only once it has matched.
func (e *Engine) Send(op *Op, synchronous bool) (err error) {
	e.mu.Lock()
	if synchronous || !e.sendAtOnce(op) {
		err = e.sendAndWait(op, synchronous)
	}
	e.mu.Unlock()
	return err
}

func (e *Engine) sendAndWait(op *Op, synchronous bool) error {
	r := e.requestFor(op)
	e.startSend(r, synchronous)
	e.await(r)
	return e.deliverErr(r)
}

// Isend starts a send.
func (e *Engine) Isend(op *Op, synchronous bool) Handle {
	e.mu.Lock()
	if e.batches {
		e.gatherBurst(e.peer(op.Peer), op.Buf.Size())
	}
	r := e.sent
	switch {
	case synchronous || !e.sendAtOnce(op):
		r = e.requestFor(op)
		e.startSend(r, synchronous)
		e.leftPending(r)
	case !op.SharesResult:
		r = e.newRequest()
		r.stage = complete
	}
	h := r.handle()
	e.mu.Unlock()
	return h
}

// Sent returns a handle that is complete, with an empty status, however often its result is taken.
func (e *Engine) Sent() Handle { return e.sent.handle() }

// sendAtOnce is pushEager for an operation, unless anything refuses or watches that.
func (e *Engine) sendAtOnce(op *Op) bool {
	c := op.Context
	if c == nil {
		c = e.cached(op.Key.Context)
	}
	if !op.usualOn(c) || !op.live() {
		return false
	}
	e.setFrame(op.Key, op.Buf)
	return e.pushEager(op.Peer)
}

func (e *Engine) setFrame(key match.Key, buf datatype.Buffer) {
	f := &e.frame // its kind is frameEager
	f.A, f.B, f.Size, f.Body = key.Context, sourceAndTag(key), buf.Size(), buf
}

// pushEager sends e.frame if that has nothing ahead of it, and so needs no request.
// If it fails, startSend must follow, to carry on with a frame that has begun.
func (e *Engine) pushEager(number int) bool {
	if uint(number) >= uint(len(e.peers)) {
		return false
	}
	p, f := e.peers[number], &e.frame
	if p == nil || f.Size > p.eagerLimit || p.inBacklog || p.room <= 0 || p.throttlesUs != 0 && !p.takesEager(f.A, f.Size) || !p.link.Push(f) {
		return false
	}
	f.Body.Base, f.Begun, f.Sent = nil, false, 0
	e.lastSentTo = number
	p.room -= flightCost(f.Size)
	e.countSent(f.Size)
	return true
}

func (e *Engine) startSend(r *Request, synchronous bool) {
	r.synchronous, r.left = synchronous, r.buf.Size()
	if e.frame.Begun {
		item := e.newParcel(parcelEager)
		item.frame, item.send, r.stage = e.frame, r.handle(), moving
		e.frame = transport.Frame{}
		e.post(e.peer(r.peer), item)
		return
	}
	e.frame.Body.Base = nil
	if err := e.refusal(r); err != nil {
		e.fail(r, err)
		return
	}
	if r.peer == e.config.Self {
		e.sendToSelf(r)
		return
	}
	p := e.peer(r.peer)
	if p.lost != nil {
		e.fail(r, p.lost)
		return
	}
	if r.origin.Watch != nil {
		e.sendNote(p, r)
	}
	item := e.newParcel(parcelSend)
	item.send, r.stage = r.handle(), queued
	size := r.left
	e.post(p, item)
	e.countSent(min(size, p.eagerLimit))
}

// chooseProtocol makes the frame of a send whose turn has come, unless it has been withdrawn.
func (e *Engine) chooseProtocol(p *peer, item *parcel) bool {
	if !item.send.pending() {
		return false
	}
	r := item.send.request
	if !r.synchronous && p.takesEager(r.entry.Key.Context, r.left) {
		item.kind, r.stage = parcelEager, moving
		item.frame = transport.Frame{Header: envelopeHeader(frameEager, r.entry.Key, r.left), Body: r.buf}
		return true
	}
	r.stage, p.lastOffer = offered, item.send
	item.setControl(envelopeHeader(frameOffer, r.entry.Key, 0), control{name: e.names.give(r), length: r.left, region: e.exposeSend(p, r)})
	return true
}

// sendToSelf never waits, unless the send is synchronous.
func (e *Engine) sendToSelf(r *Request) {
	key, c, self := r.entry.Key, r.context, e.peer(r.peer)
	if w := r.origin.Watch; w != nil {
		self.note, self.noteKey = w.Note, key
	}
	receive := c.posted.Take(key)
	if receive != nil && !receive.Value.Owner.claims {
		e.noteMatch(receive.Value.Owner, self, key, r.left)
		e.copyFromSelf(receive.Value.Owner, r)
		return
	}
	if r.synchronous {
		r.stage = offered
		e.arrive(c, self, e.newOffer(key, 0, r.peer, control{name: e.names.give(r), length: r.left}), receive)
		return
	}
	m := e.newMessage(key, 0, r.peer, r.left)
	r.buf.Pack(m.Value.bytes(), 0)
	e.arrive(c, self, m, receive)
	e.finishUnlessDelayed(r)
}
