package comm

import (
	"cmp"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/group"
	"github.com/tutti-mpi/tutti/internal/match"
)

// Every communicator that spans jobs ties its members together until
// Disconnect, whether or not it is freed. Both ends of a pair count the same
// ties, and those that have any wait for each other in Finalize.

// Disconnect is Free that first waits for c's pending transfers, and then for the other ranks.
func (c *Comm) Disconnect(call string) error {
	if err := c.checkFreeable(); err != nil {
		return c.Explain(call, err)
	}
	if err := c.deleteAttributes(); err != nil {
		return c.Explain(call, err)
	}
	s := c.state
	s.engine.Drain(s.context)
	if !s.spans {
		return cmp.Or(c.Collective(call, &coll.Call{Kind: coll.Barrier}), c.Free(call))
	}
	trouble := s.engine.Trouble(s.context, s.party.Peers())
	if err := c.Free(call); err != nil {
		return err
	}
	if trouble != nil { // others may have made communicators of c that this rank has not
		c.session.process.addForsaken(s.party.Peers())
	}
	c.untie()
	return c.session.process.salute(c.Origin(call), s.context, s.party.Peers())
}

// untie lets c's foreign members exit.
func (c *Comm) untie() {
	if s := c.state; s.spans {
		s.engine.Tie(s.party.Peers(), -1)
		s.record.Dismiss()
	}
}

// forsake gives up a communicator that this rank has failed to make. Others
// may have succeeded, and would wait for this one to Disconnect or Finalize.
func (c *Comm) forsake() {
	s, p := c.state, c.session.process
	peers := s.party.Peers()
	s.engine.Revoke(s.context, peers)
	c.untie()
	for _, h := range p.wave(s.context, peers) {
		h.Free()
	}
	p.addForsaken(peers)
}

// parting is the message that sender has for the occasion, as an operation with other.
// Its lane never waits for room, since some are never received.
func (p *Process) parting(origin engine.Origin, occasion uint64, sender, other int) *engine.Op {
	id := p.Identity(sender)
	key := match.Key{Context: deriveContext(rootParting, occasion, id.Job) + engine.RecoveryLane, Source: int32(id.Rank)}
	return &engine.Op{Origin: origin, Key: key, Peer: other, Unit: 1}
}

// wave starts this rank's half of a salute.
func (p *Process) wave(occasion uint64, peers []int) (sends []engine.Handle) {
	for _, peer := range peers {
		if p.IsForeign(peer) {
			sends = append(sends, p.Engine.Isend(p.parting(engine.Origin{}, occasion, p.Engine.Self(), peer), false))
		}
	}
	return sends
}

// salute swaps an empty message with each foreign one of the peers. No pair
// depends on another, so it ends even if some have died or the occasion, a context, is revoked.
func (p *Process) salute(origin engine.Origin, occasion uint64, peers []int) error {
	var pairs [][2]*engine.Op
	for _, peer := range peers {
		if p.IsForeign(peer) {
			pairs = append(pairs, [2]*engine.Op{p.parting(origin, occasion, p.Engine.Self(), peer), p.parting(origin, occasion, peer, peer)})
		}
	}
	return swapAll(p.Engine, pairs)
}

// awaitConnected returns when the connected processes of other jobs have
// entered Finalize. Its result, called once nothing is in flight, waits for
// them to get as far. A death among them is no failure of Finalize.
func (p *Process) awaitConnected(origin engine.Origin) (part func()) {
	p.ClosePorts()
	connected := p.Engine.Tied()
	forsaken := group.Without(p.takeForsaken(), connected)
	for _, h := range append(p.wave(0, forsaken), p.wave(1, forsaken)...) {
		h.Wait()
	}
	_ = p.salute(origin, 0, connected)
	return func() {
		p.Engine.Untie()
		_ = p.salute(origin, 1, connected)
		p.parent = nil
	}
}

func (p *Process) addForsaken(peers []int) {
	f := &p.foreigners
	f.mu.Lock()
	defer f.mu.Unlock()
	f.forsaken = append(f.forsaken, group.Without(peers, f.forsaken)...)
}

func (p *Process) takeForsaken() (peers []int) {
	f := &p.foreigners
	f.mu.Lock()
	defer f.mu.Unlock()
	peers, f.forsaken = f.forsaken, nil
	return peers
}
