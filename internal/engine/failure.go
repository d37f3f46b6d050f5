package engine

import (
	"fmt"

	"github.com/tutti-mpi/tutti/internal/errs"
)

var errNoEngine = errs.New(errs.Comm, "no communicator")

// usualOn reports whether nothing but its context.Context could refuse an operation on c, which may be nil, and nobody watches it.
func (o *Origin) usualOn(c *Context) bool { return c != nil && c.usual && o.Watch == nil }

// live reports whether the operation's context.Context has not ended.
func (o *Origin) live() bool { return o.Ctx == nil || o.Ctx.Err() == nil }

// refusal returns why r, which is tracked, may not start, or nil.
func (e *Engine) refusal(r *Request) error {
	switch {
	case e.halted != nil:
		return e.halted
	case r.origin.Ctx != nil && r.origin.Ctx.Err() != nil:
		r.status.Cancelled = true
		return contextError(r.origin.Ctx)
	case r.context.isRevoked(r.entry.Key.Context):
		return r.context.revocation
	}
	return e.deadMember(r, false)
}

func (e *Engine) lostPeer(number int) error {
	if number >= 0 && number < len(e.peers) && e.peers[number] != nil {
		return e.peers[number].lost
	}
	return nil
}

// lose fails everything that needs p. Its messages that arrived whole can still be received.
func (e *Engine) lose(p *peer, cause error) {
	if p.lost != nil {
		return
	}
	onLost, describe := e.lossHooks(p.number)
	if onLost != nil {
		onLost(p.number, cause)
	}
	name := fmt.Sprint("rank ", p.number)
	if describe != nil {
		name = describe(p.number)
	}
	p.lost = errs.New(errs.ProcFailed, "lost %s: %w", name, cause)
	e.health.update(func() { e.health.lost[p.number] = true })
	p.outbox, p.eagerLimit = queue[*parcel]{}, -1
	for h := range e.allPending() {
		// The transport may still be filling a landing or a read, whose end deals with that.
		if r := h.request; r.peer == p.number && r.isMessage() && r != p.landingIn && !r.reading {
			e.unlist(r)
			e.fail(r, p.lost)
		}
	}
	e.recordDeath(p)
}

// isMessage reports whether r is a pending send, receive or probe.
func (r *Request) isMessage() bool {
	return r.stage >= posted && r.stage <= moving || r.stage == stalled
}

// isLocal reports whether r is one of those, and no peer knows of it.
func (r *Request) isLocal() bool { return r.stage >= posted && r.stage < offered || r.stage == stalled }

// Halt stops all movement of data, for good. Ranks that copy to each other's
// memory must all halt before any of them calls FailAll.
func (e *Engine) Halt(cause error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.halted == nil {
		e.halted = cause
		for _, c := range e.contexts {
			c.review()
		}
		e.health.update(func() { e.health.halted = true })
		e.mu.Wake()
	}
}

// FailAll completes the pending operations of a halted engine with its error.
func (e *Engine) FailAll() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for a := range e.accesses {
		e.endAccess(a, e.halted)
	}
	for h := range e.allPending() {
		if r := h.request; r.isMessage() {
			e.unlist(r)
			e.fail(r, e.halted)
		}
	}
	e.runHandlers()
	e.runTasks()
	e.runDeferred(nil) // the background goroutine no longer does
}
