package engine

import (
	"sync"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
)

// Exchange starts a send and a receive as one operation, whose status is the
// receive's. Either may be nil, and the status then stays as given.
func (e *Engine) Exchange(origin *Origin, send, recv *Op, synchronous bool, status Status) Handle {
	e.mu.Lock()
	defer e.mu.Unlock()
	r := e.startExchange(origin, send, recv, synchronous, send != nil && !synchronous && e.sendAtOnce(send), status)
	e.leftPending(r)
	return r.handle()
}

// Sendrecv is Exchange, and then waits. A send that leaves at once leaves a plain receive.
func (e *Engine) Sendrecv(origin *Origin, send, recv *Op, synchronous bool, status *Status) {
	e.mu.Lock()
	sent := send != nil && !synchronous && e.sendAtOnce(send)
	if (sent || send == nil) && recv != nil && recv.Watch == nil {
		e.recv(recv, status)
	} else {
		r := e.startExchange(origin, send, recv, synchronous, sent, *status)
		e.await(r)
		e.deliver(r, status)
	}
	e.mu.Unlock()
}

func (e *Engine) startExchange(origin *Origin, send, recv *Op, synchronous, sent bool, status Status) *Request {
	x := exchanges.Get().(*exchange)
	r := e.newRequest()
	r.origin, r.peer, r.task, r.stage, r.status = *origin, NoPeer, x, stepping, status
	r.origin.Watch = bothWatches(send, recv)
	r.entry.Key.Context, r.left = RecoveryContext, 1 // as in step
	e.track(r, e.own)
	startSend := func() {
		child := r.child(send)
		x.send, sent = child.handle(), true
		e.startSend(child, synchronous)
	}
	if send != nil && !sent && send.Peer != e.config.Self { // first, as its frame may have begun
		startSend()
	}
	if recv != nil {
		child := r.child(recv)
		child.reports = true
		x.recv = child.handle()
		e.startReceive(child)
	}
	if send != nil && !sent { // last, so that it needs no copy in between
		startSend()
	}
	r.left--
	e.step(r)
	return r
}

// halves follows a combined operation. Each half completes by itself, but the program waits for the whole.
type halves []*Watch

func bothWatches(ops ...*Op) *Watch {
	var both halves
	for _, op := range ops {
		if op != nil && op.Watch != nil {
			both = append(both, op.Watch)
		}
	}
	if both == nil {
		return nil
	}
	return &Watch{Follower: both}
}

func (halves) Matched(match.Key, int, []byte, bool) {}
func (halves) Completed(*Status)                    {}

func (both halves) Delivered(freed bool) {
	for _, w := range both {
		w.Delivered(freed)
	}
}

func (both halves) Waiting(starts bool) {
	for _, w := range both {
		w.Waiting(starts)
	}
}

var exchanges = sync.Pool{New: func() any { return new(exchange) }}

// exchange is the task of a combined send and receive.
type exchange struct{ send, recv Handle }

func (x *exchange) Step(*Request) bool {
	*x = exchange{}
	exchanges.Put(x)
	return true
}

func (x *exchange) Cancel(r *Request, cause error) error {
	if cause == nil {
		return errs.New(errs.Request, "a combined send and receive cannot be cancelled; use a context")
	}
	for _, child := range [...]Handle{x.recv, x.send} {
		if child.request != nil && child.pending() {
			r.engine.withdraw(child.request, cause)
		}
	}
	return nil
}

func (*exchange) Buffers(func(datatype.Buffer)) {}
