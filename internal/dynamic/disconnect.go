package dynamic

import (
	"cmp"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/group"
	"github.com/tutti-mpi/tutti/internal/match"
)

// Every communicator that spans jobs ties its members together until
// Disconnect, whether or not it is freed. Both ends of a pair count the same
// ties, and those that have any wait for each other in Finalize.

// Disconnect is Free that first waits for c's pending transfers, and then for the other ranks.
func Disconnect(c *comm.Comm, call string) error {
	if err := c.PrepareFree(); err != nil {
		return c.Explain(call, err)
	}
	c.Engine().Drain(c.Context())
	if !c.Spans() {
		return cmp.Or(c.Collective(call, &coll.Call{Kind: coll.Barrier}), c.Free(call))
	}
	p, peers := processOf(c), c.Peers()
	trouble := c.Engine().Trouble(c.Context(), peers)
	if err := c.Free(call); err != nil {
		return err
	}
	if trouble != nil { // others may have made communicators of c that this rank has not
		p.addAbandoned(peers)
	}
	c.Untie()
	return p.exchangeClose(c.Origin(call), c.Context(), peers)
}

// abandon gives up a communicator that this rank has failed to make. Others
// may have succeeded, and would wait for this one to Disconnect or Finalize.
func abandon(c *comm.Comm) {
	p, peers := processOf(c), c.Peers()
	c.Engine().Abandon(c.Context(), peers, nil)
	c.Untie()
	for _, h := range p.sendClose(c.Context(), peers) {
		h.Free()
	}
	p.addAbandoned(peers)
}

// The occasions of Finalize. That of a Disconnect is its context.
const (
	enteredFinalize = iota
	leftFinalize
)

// AwaitConnected closes the ports, and returns when the connected processes of other jobs have
// entered Finalize. Its result, called once nothing is in flight, waits for
// them to get as far. A death among them is no failure of Finalize.
func (p *Process) AwaitConnected(origin engine.Origin) (disconnect func()) {
	p.ClosePorts()
	connected := p.rank.Engine.Tied()
	abandoned := group.Without(p.takeAbandoned(), connected)
	for _, h := range append(p.sendClose(enteredFinalize, abandoned), p.sendClose(leftFinalize, abandoned)...) {
		h.Wait()
	}
	_ = p.exchangeClose(origin, enteredFinalize, connected)
	return func() {
		p.rank.Engine.Untie()
		_ = p.exchangeClose(origin, leftFinalize, connected)
	}
}

// closeOp is the message that sender has for the occasion, as an operation with other.
// Its lane never waits for room, since some are never received.
func (p *Process) closeOp(origin engine.Origin, occasion uint64, sender, other int) *engine.Op {
	id := p.Identity(sender)
	key := match.Key{Context: comm.DeriveContext(comm.SeedDisconnect, occasion, id.Job) + engine.RecoveryLane, Source: int32(id.Rank)}
	return &engine.Op{Origin: origin, Key: key, Peer: other, Unit: 1}
}

// sendClose starts this rank's half of exchangeClose.
func (p *Process) sendClose(occasion uint64, peers []int) (sends []engine.Handle) {
	for _, peer := range peers {
		if p.rank.InOtherJob(peer) {
			sends = append(sends, p.rank.Engine.Isend(p.closeOp(engine.Origin{}, occasion, p.rank.Engine.Self(), peer), false))
		}
	}
	return sends
}

// exchangeClose swaps an empty message with each of the peers that is in another job. No
// pair depends on another, so it ends even if some have died or the occasion, a context, is revoked.
func (p *Process) exchangeClose(origin engine.Origin, occasion uint64, peers []int) error {
	var pairs [][2]*engine.Op
	for _, peer := range peers {
		if p.rank.InOtherJob(peer) {
			pairs = append(pairs, [2]*engine.Op{p.closeOp(origin, occasion, p.rank.Engine.Self(), peer), p.closeOp(origin, occasion, peer, peer)})
		}
	}
	return comm.ExchangeAll(p.rank.Engine, pairs)
}

func (p *Process) addAbandoned(peers []int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.abandoned = append(p.abandoned, group.Without(peers, p.abandoned)...)
}

func (p *Process) takeAbandoned() (peers []int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	peers, p.abandoned = p.abandoned, nil
	return peers
}
