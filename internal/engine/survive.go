package engine

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// In a job that outlives its ranks, a death must also end operations that do
// not name the dead rank: a receive from any source, and a collective, whose
// live partner may have given up. So there the engine knows each context's members.

// RecoveryContext is that of the service that hears of deaths, as empty requests from the dead.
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
	for _, peer := range e.dead {
		e.noteDeath(c, peer)
	}
}

// Dismiss undoes Enroll.
func (c *Context) Dismiss() {
	c.engine.mu.Lock()
	defer c.engine.mu.Unlock()
	c.membership = nil
}

func (e *Engine) membersOf(context uint64) *membership {
	if c := e.find(context); c != nil {
		return c.membership
	}
	return nil
}

// Dead returns the peers of a context that are known to have died, in that order, and how many are acknowledged.
func (e *Held) Dead(context uint64) (peers []int, acked int) {
	if c := (*Engine)(e).membersOf(context); c != nil {
		return slices.Clone(c.dead), c.acked
	}
	return nil, 0
}

// Acknowledge lets receives from any source go on after the first n deaths, and returns how many that now holds for.
func (e *Held) Acknowledge(context uint64, n int) (acked int) {
	if c := (*Engine)(e).membersOf(context); c != nil {
		c.acked = max(c.acked, min(n, len(c.dead)))
		return c.acked
	}
	return 0
}

// IsLost reports whether a peer is known to be dead.
func (e *Held) IsLost(peer int) bool { return (*Engine)(e).lostPeer(peer) != nil }

// FirstLoss returns the earliest loss of one of the peers, which later ones may follow from, or nil.
func (e *Held) FirstLoss(peers []int) error {
	for _, peer := range e.dead {
		if slices.Contains(peers, peer) {
			return (*Engine)(e).lostPeer(peer)
		}
	}
	return nil
}

// Bury takes the word of another that a peer has died.
func (e *Held) Bury(number int, cause error) {
	engine := (*Engine)(e)
	if e.halted != nil || number == e.config.Self || e.IsLost(number) {
		return
	}
	p := engine.peer(number)
	engine.poll() // for what it had sent
	if link, ok := p.link.(transport.Mortal); ok {
		link.Bury(cause)
	}
	engine.lose(p, cause)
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
		default:
			e.unlist(r)
			e.fail(r, err)
		}
	}
}

func (e *Engine) noteDeath(c *Context, peer int) {
	if c.membership != nil && slices.Contains(c.members, peer) {
		c.dead, c.troubled = append(c.dead, peer), true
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
