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

// circle is the members of a context.
type circle struct {
	members []int
	whole   uint64 // the lanes that need every member, as bits
	dead    []int  // in the order in which they died
	acked   int    // how many of them the program has acknowledged
	relayed bool   // this rank has told all members of the revocation
}

// Enroll names the members of a context. On the lanes in whole, any death fails every operation.
func (e *Engine) Enroll(context uint64, members []int, whole uint64) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.circles == nil {
		e.circles = map[uint64]*circle{}
	}
	c := &circle{members: members, whole: whole}
	e.circles[context] = c
	for _, peer := range e.dead {
		e.bereave(context, c, peer)
	}
}

// Dismiss undoes Enroll.
func (e *Engine) Dismiss(context uint64) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.circles, context)
}

// Dead returns the peers of a context that are known to have died, in that order, and how many are acknowledged.
func (e *Held) Dead(context uint64) (peers []int, acked int) {
	if c := e.circles[context]; c != nil {
		return slices.Clone(c.dead), c.acked
	}
	return nil, 0
}

// Acknowledge lets receives from any source go on after the first n deaths, and returns how many that now holds for.
func (e *Held) Acknowledge(context uint64, n int) (acked int) {
	if c := e.circles[context]; c != nil {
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

// mourn follows the loss of a peer.
func (e *Engine) mourn(p *peer) {
	e.dead = append(e.dead, p.number)
	e.onRequest(p.number, RecoveryContext, nil)
	if e.circles == nil {
		return
	}
	for context, c := range e.circles {
		e.bereave(context, c, p.number)
	}
	for _, r := range e.requests.all {
		if !r.isMessage() || r.stage == moving {
			continue
		}
		if err := e.bereft(r, r.stage == posted || r.stage == probing); err != nil && r.stage == offered {
			e.withdraw(r, err)
		} else if err != nil {
			e.unlist(r)
			e.fail(r, err)
		}
	}
}

func (e *Engine) bereave(context uint64, c *circle, peer int) {
	if !slices.Contains(c.members, peer) {
		return
	}
	c.dead = append(c.dead, peer)
	if e.revoked == nil {
		e.revoked = map[uint64]bool{} // which ends untroubled
	}
	// It may have died while it told the members of a revocation.
	if e.revoked[context] && !c.relayed {
		e.announceRevocation(context, c.members)
	}
}

// bereft returns the death for which r fails though it names no dead peer, or
// nil. Waits is whether r is a receive or a probe that has found no message.
func (e *Engine) bereft(r *Request, waits bool) error {
	context := r.entry.Key.Context
	switch c := e.circles[baseContext(context)]; {
	case c == nil || len(c.dead) == 0:
	case c.whole>>(context%Lanes)&1 != 0:
		return e.lostPeer(c.dead[0])
	case waits && r.peer == NoPeer && c.acked < len(c.dead):
		return e.lostPeer(c.dead[c.acked])
	}
	return nil
}

// hopeless returns why no message can be waited for by r, a receive or a probe, or nil.
func (e *Engine) hopeless(r *Request) error {
	if len(e.dead) == 0 {
		return nil
	}
	if err := e.lostPeer(r.peer); err != nil {
		return err
	}
	return e.bereft(r, true)
}
