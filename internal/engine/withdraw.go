package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/tutti-mpi/tutti/internal/match"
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
	if !h.owedLater() {
		return nil
	}
	if r := h.request; r.stage == stepping {
		return r.origin.Explain(r.task.Cancel(r, nil))
	}
	e.withdraw(h.request, nil)
	return nil
}

// watchContext withdraws r when its context ends.
func (e *Engine) watchContext(r *Request) {
	if r.origin.Ctx != nil && r.stage != complete {
		e.afterContext(r.origin.Ctx, r.handle())
	}
}

func (e *Engine) afterContext(ctx context.Context, h Handle) {
	h.request.needRare().stopCtx = context.AfterFunc(ctx, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		if !h.pending() {
			return
		}
		if r := h.request; r.stage == stepping {
			_ = r.task.Cancel(r, contextError(ctx))
		} else {
			e.withdraw(r, contextError(ctx))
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
	switch r.stage {
	case posted, probing, queued:
		e.unlist(r)
		e.withdrawn(r, cause)
	case offered:
		if r.withdrawing {
			return
		}
		r.withdrawing, r.needRare().cause = true, cause
		if r.peer != e.config.Self {
			e.sendControl(e.peer(r.peer), envelopeHeader(frameWithdraw, r.entry.Key, 0), control{id: r.id})
		} else if e.forgetOffer(r.peer, r.entry.Key, r.id) {
			e.withdrawn(r, cause)
		}
	}
}

// unlist takes r out of the queue in which it waits. A parcel notices by itself.
func (e *Engine) unlist(r *Request) {
	switch r.stage {
	case posted:
		e.posted.Withdraw(&r.entry)
	case probing:
		i := slices.Index(e.probes, r)
		e.probes = slices.Delete(e.probes, i, i+1)
	}
}

func (e *Engine) withdrawn(r *Request, cause error) {
	r.status.Cancelled = true
	e.fail(r, cause)
}

func (e *Engine) forgetOffer(from int, envelope match.Key, id uint64) bool {
	for m := range e.unexpected.With(envelope) {
		if m.Value.offered && int(m.Value.peer) == from && m.Value.offer().id == id {
			e.unexpected.Remove(m)
			e.freeMessage(m)
			return true
		}
	}
	return false
}

// onWithdraw answers only if the offer has not matched; otherwise the transfer is the answer.
func (e *Engine) onWithdraw(p *peer, envelope match.Key, id uint64) {
	if e.forgetOffer(p.number, envelope, id) {
		e.signal(p, frameWithdrawn, id, flag(false))
	}
}

func (e *Engine) onWithdrawn(p *peer, id uint64, revoked bool) {
	r := e.byID(id, p)
	switch {
	case r == nil || r.stage != offered:
	case r.withdrawing:
		e.withdrawn(r, r.rare.cause)
	case revoked:
		e.revoke(r.entry.Key.Context) // this can overtake the revocation itself
		e.fail(r, ErrRevoked)
	}
}
