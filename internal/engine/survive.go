package engine

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// In a job that outlives its ranks, a death must also end operations that do
// not name the dead rank: a receive from any source, and a collective, whose
// live partner may have given up. So there the engine knows each context's members.

// RecoveryContext is that of the handler that hears of deaths, as empty requests from the dead.
const RecoveryContext = RecoveryLane

// membership is the members of a context.
type membership struct {
	members []int
	whole   uint64 // the lanes that need every member, as bits
	dead    []int  // in the order in which they died
	acked   int    // how many of them the program has acknowledged
	relayed bool   // this rank has told all members of the revocation
}

// Enroll names the members. On the lanes in whole, any death fails every operation.
func (c *Context) Enroll(members []int, whole uint64) {
	e := c.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	c.membership = &membership{members: members, whole: whole}
	if e.keepsRecords {
		e.health.update(func() { e.health.enrolled[c.id] = true })
	}
	for _, peer := range e.dead {
		e.noteDeath(c, peer)
	}
}

// Dismiss undoes Enroll.
func (c *Context) Dismiss() {
	c.engine.mu.Lock()
	defer c.engine.mu.Unlock()
	c.membership = nil
	c.engine.resumeStalled(c)
}

// Dead returns the members that are known to have died, in that order, and how many are acknowledged.
func (c *Context) Dead() (peers []int, acked int) {
	c.engine.mu.Lock()
	defer c.engine.mu.Unlock()
	if c.membership == nil {
		return nil, 0
	}
	return slices.Clone(c.dead), c.acked
}

// Acknowledge lets receives from any source go on after the first n deaths, and returns how many that now holds for.
func (c *Context) Acknowledge(n int) (acked int) {
	c.engine.mu.Lock()
	defer c.engine.mu.Unlock()
	if c.membership == nil {
		return 0
	}
	c.acked = max(c.acked, min(n, len(c.dead)))
	if c.acked == len(c.dead) {
		c.engine.resumeStalled(c)
	}
	return c.acked
}

// FirstLoss returns the earliest loss of one of the peers, which later ones may follow from, or nil.
func (e *Engine) FirstLoss(peers []int) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, peer := range e.dead {
		if slices.Contains(peers, peer) {
			return e.lostPeer(peer)
		}
	}
	return nil
}

// Bury takes the word of another that a peer has died.
func (e *Engine) Bury(number int, cause error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.halted != nil || number == e.config.Self || e.lostPeer(number) != nil {
		return
	}
	p := e.peer(number)
	e.poll(1) // for what it had sent
	if link, ok := p.link.(transport.Mortal); ok {
		link.Bury(cause)
	}
	e.lose(p, cause)
}

// recordDeath follows the loss of a peer.
func (e *Engine) recordDeath(p *peer) {
	e.dead = append(e.dead, p.number)
	e.onRequest(p.number, RecoveryContext, nil)
	for _, c := range e.contexts {
		e.noteDeath(c, p.number)
	}
	for h := range e.allPending() {
		r := h.request
		if !r.isMessage() || r.stage == moving {
			continue
		}
		switch err := e.deadMember(r, r.stage == posted || r.stage == probing); {
		case err == nil:
		case r.stage == offered:
			e.withdraw(r, err)
		case r.staysPending:
			e.stall(r, err)
		default:
			e.unlist(r)
			e.fail(r, err)
		}
	}
	for _, c := range e.contexts { // last, so that what was pending reports the death
		e.revokeForDeath(c)
	}
}

func (e *Engine) noteDeath(c *Context, peer int) {
	if c.membership != nil && slices.Contains(c.members, peer) {
		c.dead = append(c.dead, peer)
		e.markTroubled(c)
		e.relayRevocation(c)
	}
}

// deadMember returns the death for which r fails though it names no dead peer, or
// nil. Waits is whether r is a receive or a probe that has found no message.
func (e *Engine) deadMember(r *Request, waits bool) error {
	switch c := r.context; {
	case c.membership == nil || len(c.dead) == 0:
	case c.whole>>(r.entry.Key.Context%Lanes)&1 != 0:
		return e.lostPeer(c.dead[0])
	case waits && r.peer == NoPeer && c.acked < len(c.dead):
		return e.lostPeer(c.dead[c.acked])
	}
	return nil
}

// deadSource returns the death for which r, a receive or a probe, must not wait for a message, or nil.
func (e *Engine) deadSource(r *Request) error {
	if len(e.dead) == 0 {
		return nil
	}
	if err := e.lostPeer(r.peer); err != nil {
		return err
	}
	return e.deadMember(r, true)
}
