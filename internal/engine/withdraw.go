package engine

import (
	"context"
	"errors"
	"slices"
)

// Cancel withdraws the operation if it has not matched. It completes either
// way, and its status says which.
func (h Handle) Cancel() error {
	if h.request == nil {
		return nil
	}
	e := h.request.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if h.owed() && h.request.task == nil {
		h.request.expose()
	}
	if !h.owedLater() {
		return nil
	}
	if r := h.request; r.stage == stepping {
		return r.origin.Explain(r.task.Cancel(r, nil))
	}
	e.withdraw(h.request, nil)
	return nil
}

// leftPending follows the start of an operation for which the caller does not wait.
func (e *Engine) leftPending(r *Request) {
	if r.origin.Ctx != nil && r.stage != complete {
		e.unwatched = true
		e.mu.Need()
	}
}

// heedContext withdraws r, which is pending, if its context.Context has ended.
func (e *Engine) heedContext(r *Request) {
	if r.origin.Ctx != nil && !r.contextEnded {
		e.withdrawIfEnded(r)
	}
}

func (e *Engine) withdrawIfEnded(r *Request) {
	ctx := r.origin.Ctx
	if ctx.Err() == nil {
		return
	}
	r.contextEnded = true
	if r.stage == stepping {
		_ = r.task.Cancel(r, contextError(ctx)) // only the program is refused
	} else {
		e.withdraw(r, contextError(ctx))
	}
}

func (e *Engine) afterContext(ctx context.Context, h Handle) {
	h.request.needRare().stopCtx = context.AfterFunc(ctx, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		if h.pending() {
			e.heedContext(h.request)
		}
	})
}

// contextError matches both the context's error and its cause.
func contextError(ctx context.Context) error {
	if cause := context.Cause(ctx); !errors.Is(cause, ctx.Err()) {
		return errors.Join(ctx.Err(), cause)
	}
	return context.Cause(ctx)
}

// withdraw takes back a send, receive or probe that has not matched. It then
// completes as cancelled, with cause as its error.
func (e *Engine) withdraw(r *Request, cause error) {
	if r.isDelayed() { // it is too late
		e.finish(r)
		return
	}
	switch r.stage {
	case posted, stalled, probing, queued, unwanted:
		e.unlist(r)
		e.withdrawn(r, cause)
	case offered:
		if r.withdrawing {
			return
		}
		r.withdrawing, r.needRare().cause = true, cause
		if r.peer != e.config.Self {
			e.signal(e.peer(r.peer), frameWithdraw, r.name, 0)
		} else if e.forgetOffer(e.peer(r.peer), r.name) {
			e.withdrawn(r, cause)
		}
	}
}

// unlist takes r out of the queue in which it waits. A parcel notices by itself.
func (e *Engine) unlist(r *Request) {
	switch c := r.context; r.stage {
	case posted, stalled:
		c.posted.Withdraw(&r.entry)
	case probing:
		i := slices.Index(c.probes, r)
		c.probes = slices.Delete(c.probes, i, i+1)
	}
}

func (e *Engine) withdrawn(r *Request, cause error) {
	r.status.Cancelled = true
	e.fail(r, cause)
}

// forgetOffer reports whether the offer was still waiting for a receive.
func (e *Engine) forgetOffer(p *peer, name uint64) bool {
	m := p.offers[name]
	if m == nil {
		return false
	}
	c := e.find(m.Key.Context)
	e.dequeue(c, m)
	e.freeMessage(m)
	e.tidy(c)
	return true
}

// onWithdraw answers only if the offer has not matched; otherwise the transfer is the answer.
func (e *Engine) onWithdraw(p *peer, name uint64) {
	if e.forgetOffer(p, name) {
		e.signal(p, frameDropped, name, offerWithdrawn)
	}
}

func (e *Engine) onDropped(p *peer, name, why uint64) {
	r := e.named(name, p)
	switch {
	case r == nil || r.stage != offered:
	case r.withdrawing:
		e.withdrawn(r, r.rare.cause)
	case uint8(why) == offerRevoked || r.context.isRevoked(r.entry.Key.Context):
		cause := e.revocationIn(why>>8, p.number, r.context)
		e.revoke(r.context, cause) // this can overtake the revocation itself
		e.fail(r, cause)
	case r.synchronous && !r.detached: // it has not matched, and the program may yet cancel it
		r.stage = unwanted
		e.names.takeBack(r)
	default: // as if it had been short enough to go at once
		e.finish(r)
	}
}
