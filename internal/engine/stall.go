package engine

import (
	"errors"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// A receive from any source cannot tell whether a dead member was its sender. One that stays pending is
// stalled until the death is acknowledged: it keeps its place among the posted receives and may match,
// but whoever waits for it gets an error at once, and still owns the request.

// IrecvPending is Irecv for a receive from any source that a member's death stalls rather than fails.
func (e *Engine) IrecvPending(op *Op) Handle {
	e.mu.Lock()
	defer e.mu.Unlock()
	r := e.requestFor(op)
	r.staysPending = true
	e.startReceive(r)
	e.leftPending(r)
	return r.handle()
}

// failWaiting tells a request that is in no queue of a death that keeps it from waiting for a message.
func (e *Engine) failWaiting(r *Request, death error) {
	if !r.staysPending {
		e.fail(r, death)
		return
	}
	r.context.posted.Post(&r.entry)
	e.stall(r, death)
}

// stall ends the waits for r, which is posted.
func (e *Engine) stall(r *Request, death error) {
	// The death is not wrapped: its class would say that the receive is over.
	r.stage, r.status.Err = stalled, errs.New(errs.ProcFailedPending, "the receive stays pending after %v", death)
	e.mu.Completions++
	e.wake(r.needRare())
}

// endStall takes back the error of a receive that has gone on since it was stalled.
func (r *Request) endStall() {
	if r.staysPending && Stalled(r.status.Err) {
		r.status.Err = nil
	}
}

// resumeStalled lets c's stalled receives be waited for again.
func (e *Engine) resumeStalled(c *Context) {
	for h := range e.pendingOn(c) {
		if r := h.request; r.stage == stalled {
			r.stage = posted
			r.endStall()
		}
	}
}

// resumed answers a test that has seen r stalled, just before an acknowledgement or a long message ended that.
func (r *Request) resumed(status *Status) {
	status.Clear()
	status.Err = r.origin.Explain(errs.New(errs.ProcFailedPending, "the receive stays pending after a death"))
}

// Stalled reports whether a result with this error has left its request pending.
func Stalled(err error) bool { return err != nil && errors.Is(err, errs.ProcFailedPending) }
