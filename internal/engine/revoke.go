package engine

import "github.com/tutti-mpi/tutti/internal/errs"

// ErrRevoked is the error of an operation on a revoked context.
var ErrRevoked = errs.New(errs.Revoked, "a rank called Revoke, or cancelled a collective")

func (c *Context) isRevoked(context uint64) bool {
	return c.revoked.Load() && context%Lanes != RecoveryLane
}

func (e *Engine) isRevoked(context uint64) bool {
	c := e.find(context)
	return c != nil && c.isRevoked(context)
}

// Revocation returns ErrRevoked if this rank knows c to be revoked, and else nil. It needs no lock.
func (c *Context) Revocation() error {
	if c.revoked.Load() {
		return ErrRevoked
	}
	return nil
}

// Revoked reports whether this rank knows the context to be revoked.
func (e *Engine) Revoked(context uint64) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.isRevoked(context)
}

// Revoke fails, here and on the peers, every operation on the context that has
// not matched, and all later ones.
func (e *Engine) Revoke(context uint64, peers []int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.revokeAll(context, peers)
	if e.halted == nil {
		e.flushBacklog() // or a loop of revocations would pile them up
	}
}

func (e *Engine) revokeAll(context uint64, peers []int) {
	if e.halted != nil {
		return
	}
	c := e.record(context)
	news := !c.revoked.Load()
	if news && c.membership != nil {
		c.relayed = true
	}
	e.revoke(c)
	if news {
		e.announceRevocation(c, peers)
	}
}

func (e *Engine) announceRevocation(c *Context, peers []int) {
	for _, number := range peers {
		if number != e.config.Self {
			e.signal(e.peer(number), frameRevoke, c.id, 0)
		}
	}
}

// relayRevocation tells all members, in case the rank that began it dies before it has.
func (e *Engine) relayRevocation(c *Context) {
	if c.revoked.Load() && c.membership != nil && !c.relayed && e.halted == nil {
		c.relayed = true
		e.announceRevocation(c, c.members)
	}
}

// revoke leaves an offer pending until its receiver, which hears of the revocation too, drops it or has matched it.
func (e *Engine) revoke(c *Context) {
	if c.revoked.Load() {
		e.tidy(c)
		return
	}
	c.revoked.Store(true)
	e.markTroubled(c)
	e.counts.revocations++
	e.dropWhere(c, c.isRevoked)
	for h := range e.pendingOn(c) {
		if r := h.request; r.isLocal() && c.isRevoked(r.entry.Key.Context) {
			e.unlist(r)
			e.fail(r, ErrRevoked)
		}
	}
	e.tidy(c)
}
