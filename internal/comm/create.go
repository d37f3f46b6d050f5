package comm

import (
	"cmp"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/group"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// admit stands in for the messages of a collective that needs none: it fails
// as they would if c is revoked, its context has ended or the job has.
func (c *Comm) admit(call string) error {
	if err := c.Check(); err != nil {
		return c.Explain(call, err)
	}
	s := sched.Once()
	c.address(s, laneCreation, 0)
	return c.state.engine.Run(c.operation(call, s), s)
}

// Dup returns a communicator with c's groups and topology, and copies of its
// attributes. It waits for no other rank, so it serves Idup too.
func (c *Comm) Dup(call string, info map[string]string) (*Comm, error) {
	if err := c.admit(call); err != nil {
		return nil, err
	}
	dup := c.Child(c.nextContext(0), c.state.party, info)
	if err := dup.TakeAfter(c); err != nil {
		return nil, c.Explain(call, err)
	}
	return dup, nil
}

// Create returns the communicator of g, or nil if the caller is no member. All ranks of c call it.
func (c *Comm) Create(call string, g Group, info map[string]string) (*Comm, error) {
	ranks, me, err := c.locate(g)
	if err != nil {
		return nil, c.Explain(call, err)
	}
	if c.IsInter() {
		if me < 0 {
			return c.Split(call, Undefined, 0, info)
		}
		return c.Split(call, 0, me, info)
	}
	if err := c.admit(call); err != nil {
		return nil, err
	}
	if me < 0 {
		c.nextContext(0)
		return nil, nil
	}
	// The groups of one call are disjoint, so their first members tell them apart.
	return c.Child(c.nextContext(uint64(ranks[0])), sched.Party{Rank: me, Local: g.Members()}, info), nil
}

// CreateGroup is Create that only the members of g call. Their first one draws the context.
func (c *Comm) CreateGroup(call string, g Group, tag int, info map[string]string) (*Comm, error) {
	ranks, me, err := c.locate(g)
	if err = cmp.Or(err, c.checkIntra(), checkCreationTag(tag)); err != nil || me < 0 {
		return nil, c.Explain(call, err)
	}
	if err := c.admit(call); err != nil {
		return nil, err
	}
	context := []uint64{c.session.process.FreshContext()}
	if err := (creation{c: c, call: call, ctx: c.ctx, tag: tag}).bcast(context, ranks, me); err != nil {
		return nil, err
	}
	return c.Child(context[0], sched.Party{Rank: me, Local: g.Members()}, info), nil
}

// locate checks c, and returns the ranks in it of g's members, and the caller's rank in g or -1.
func (c *Comm) locate(g Group) (ranks []int, me int, err error) {
	if err := c.Check(); err != nil {
		return nil, -1, err
	}
	inComm := group.RanksByPeer(c.state.party.Local)
	ranks = make([]int, len(g.Members()))
	for i, peer := range g.Members() {
		var found bool
		if ranks[i], found = inComm[peer]; !found {
			return nil, -1, errs.New(errs.Group, "rank %d of the group is not in the communicator", i)
		}
	}
	return ranks, slices.Index(ranks, c.Rank()), nil
}

// Free deletes c's attributes and forbids further calls. Operations that have started go on,
// and persistent ones can still be started. Messages that none of them receives are dropped.
func (c *Comm) Free(call string) error {
	if err := c.PrepareFree(); err != nil {
		return c.Explain(call, err)
	}
	if c.state.freed.Swap(true) {
		return c.Explain(call, c.whyUnusable())
	}
	c.state.buffer.take()
	c.state.record.Release()
	return nil
}

// Compare says how alike two communicators are.
func (c *Comm) Compare(call string, other *Comm) (group.Comparison, error) {
	if err := cmp.Or(c.Check(), other.Check()); err != nil {
		return group.Unequal, c.Explain(call, err)
	}
	if c.state == other.state {
		return group.Ident, nil
	}
	a, b := &c.state.party, &other.state.party
	return max(group.Congruent, group.Compare(a.Local, b.Local), group.Compare(a.Remote, b.Remote)), nil
}
