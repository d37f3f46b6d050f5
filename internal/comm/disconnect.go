package comm

import (
	"cmp"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/engine"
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
	if err := c.Free(call); err != nil {
		return err
	}
	c.untie()
	return c.session.process.salute(c.Origin(call), s.context, s.party.Peers())
}

// untie lets c's foreign members exit.
func (c *Comm) untie() {
	if s := c.state; s.spans {
		s.engine.Tie(s.party.Peers(), -1)
		s.engine.Dismiss(s.context)
	}
}

// salute swaps an empty message with each foreign one of the peers. No pair
// depends on another, so it ends even if some have died or the occasion, a context, is revoked.
func (p *Process) salute(origin engine.Origin, occasion uint64, peers []int) error {
	op := func(sender, other int) *engine.Op {
		id := p.Identity(sender)
		key := match.Key{Context: deriveContext(rootParting, occasion, id.Job) + laneCreation, Source: int32(id.Rank)}
		return &engine.Op{Origin: origin, Key: key, Peer: other, Unit: 1}
	}
	var pairs [][2]*engine.Op
	for _, peer := range peers {
		if p.IsForeign(peer) {
			pairs = append(pairs, [2]*engine.Op{op(p.Engine.Self(), peer), op(peer, peer)})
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
	_ = p.salute(origin, 0, connected)
	return func() {
		p.Engine.Untie()
		_ = p.salute(origin, 1, connected)
		p.parent = nil
	}
}
