package engine

import (
	"fmt"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
)

var (
	// ErrRevoked is the error of an operation on a revoked context.
	ErrRevoked  = errs.New(errs.Revoked, "a rank called Revoke, or cancelled a collective")
	errNoEngine = errs.New(errs.Comm, "no communicator")
)

// untroubled is the quick test that refusal would find nothing, and that nobody is watching.
func (e *Engine) untroubled(o *Origin) bool {
	return e.halted == nil && e.revoked == nil && o.Watch == nil && (o.Ctx == nil || o.Ctx.Err() == nil)
}

// refusal returns why r may not start, or nil.
func (e *Engine) refusal(r *Request) error {
	switch {
	case e.halted != nil:
		return e.halted
	case r.origin.Ctx != nil && r.origin.Ctx.Err() != nil:
		r.status.Cancelled = true
		return contextError(r.origin.Ctx)
	case e.isRevoked(r.entry.Key.Context):
		return ErrRevoked
	}
	return e.bereft(r, false)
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
	p.outbox, p.quick = queue[*parcel]{}, nil
	for _, r := range e.requests.all {
		// The transport may still be filling a landing; End deals with that.
		if r.peer == p.number && r.isMessage() && r != p.landingIn {
			e.unlist(r)
			e.fail(r, p.lost)
		}
	}
	e.mourn(p)
}

// isMessage reports whether r is a pending send, receive or probe.
func (r *Request) isMessage() bool { return r.stage >= posted && r.stage <= moving }

// Halt stops all movement of data, for good. Ranks that copy to each other's
// memory must all halt before any of them calls FailAll.
func (e *Engine) Halt(cause error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.halted == nil {
		e.halted = cause
		e.wake()
	}
}

// FailAll completes the pending operations of a halted engine with its error.
func (e *Engine) FailAll() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, r := range e.requests.all {
		if r.isMessage() {
			e.unlist(r)
			e.fail(r, e.halted)
		}
	}
	e.runTasks()
}

func baseContext(context uint64) uint64 { return context &^ (Lanes - 1) }

func (e *Engine) isRevoked(context uint64) bool {
	return e.revoked != nil && context%Lanes != RecoveryLane && e.revoked[baseContext(context)]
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
}

func (e *Engine) revokeAll(context uint64, peers []int) {
	if e.halted == nil && e.revoke(context) {
		e.announceRevocation(context, peers)
	}
}

func (e *Engine) announceRevocation(context uint64, peers []int) {
	if c := e.circles[baseContext(context)]; c != nil {
		c.relayed = true
	}
	for _, number := range peers {
		if number != e.config.Self {
			e.signal(e.peer(number), frameRevoke, context, 0)
		}
	}
}

// revoke reports whether that is news. An offer stays pending until its
// receiver, which hears of the revocation too, drops it or has matched it.
func (e *Engine) revoke(context uint64) bool {
	if e.revoked[baseContext(context)] {
		return false
	}
	if e.revoked == nil {
		e.revoked = map[uint64]bool{}
	}
	e.revoked[baseContext(context)] = true
	for _, r := range e.requests.all {
		if (r.stage == posted || r.stage == probing || r.stage == queued) && e.isRevoked(r.entry.Key.Context) {
			e.unlist(r)
			e.fail(r, ErrRevoked)
		}
	}
	for _, m := range slices.Collect(e.unexpected.All()) {
		if e.isRevoked(m.Key.Context) {
			e.unexpected.Remove(m)
			e.drop(m)
		}
	}
	return true
}

// drop discards a message of a revoked context, and fails its send if that waits.
func (e *Engine) drop(m *message) {
	if m.Value.offered {
		if p := e.peer(int(m.Value.peer)); p.number == e.config.Self {
			e.onWithdrawn(p, m.Value.offer().id, true)
		} else {
			e.signal(p, frameWithdrawn, m.Value.offer().id, flag(true))
		}
	}
	e.freeMessage(m)
}
