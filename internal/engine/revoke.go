package engine

func (c *Context) isRevoked(context uint64) bool {
	return c.revoked.Load() && (context%Lanes != RecoveryLane || c.lineage != nil && c.lineage.calledOff)
}

func (e *Engine) isRevoked(context uint64) bool {
	c := e.find(context)
	return c != nil && c.isRevoked(context)
}

// Revocation returns why c is revoked, or nil if this rank does not know it to be. It needs no lock.
func (c *Context) Revocation() error {
	if c.revoked.Load() {
		return c.revocation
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
func (e *Engine) Revoke(context uint64, peers []int) { e.revokeFor(calledRevoke, context, peers) }

// Abandon is Revoke for a rank that gives up a collective call with cause.
func (e *Engine) Abandon(context uint64, peers []int, cause error) {
	e.revokeFor(reasonFor(cause), context, peers)
}

func (e *Engine) revokeFor(why reason, context uint64, peers []int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.revokeAll(context, peers, e.newRevocation(why, e.config.Self))
	if e.halted == nil {
		e.flushBacklog() // or a loop of revocations would pile them up
	}
}

func (e *Engine) revokeAll(context uint64, peers []int, why *revocation) {
	if e.halted != nil {
		return
	}
	c := e.record(context)
	news := !c.revoked.Load()
	if news && c.membership != nil {
		c.relayed = true
	}
	e.revoke(c, why)
	if news {
		e.announceRevocation(c, peers)
	}
}

func (e *Engine) announceRevocation(c *Context, peers []int) {
	for _, number := range peers {
		if number != e.config.Self {
			e.signal(e.peer(number), frameRevoke, c.id, e.revocationWord(c.revocation, number))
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
// The first cause stays.
func (e *Engine) revoke(c *Context, why *revocation) {
	if c.revoked.Load() {
		e.tidy(c)
		return
	}
	c.revocation = why
	c.revoked.Store(true)
	e.markTroubled(c)
	e.counts.revocations++
	e.applyRevocation(c)
}

// applyRevocation acts on that of c. It is called again when an attempt has come to cover c's agreements too.
func (e *Engine) applyRevocation(c *Context) {
	if c.lineage != nil {
		e.revokeFollowers(c)
	}
	e.dropWhere(c, c.isRevoked)
	for h := range e.pendingOn(c) {
		if r := h.request; r.isLocal() && c.isRevoked(r.entry.Key.Context) {
			e.unlist(r)
			e.fail(r, c.revocation)
		}
	}
	e.tidy(c)
}
