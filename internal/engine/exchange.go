package engine

import (
	"sync"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Exchange starts a send and a receive as one operation, whose status is the
// receive's. Either may be nil, and the status then stays as given.
func (e *Engine) Exchange(origin *Origin, send, recv *Op, status Status) Handle {
	x := exchanges.Get().(*exchange)
	e.mu.Lock()
	defer e.mu.Unlock()
	r := e.newRequest()
	r.origin, r.peer, r.task, r.stage, r.status = *origin, NoPeer, x, stepping, status
	r.left = 1 // as in step
	if recv != nil {
		child := r.child(recv)
		child.reports = true
		x.recv = child.handle()
		e.startReceive(child)
	}
	if send != nil && !e.sendAtOnce(send) {
		child := r.child(send)
		x.send = child.handle()
		e.startSend(child, false)
	}
	r.left--
	e.step(r)
	e.watchContext(r)
	return r.handle()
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

func (*exchange) Touches([]byte) bool { return false }
