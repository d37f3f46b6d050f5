package comm

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// This file is what the packages that build on communicators may do to one, beyond what a program can.
// Only CheckIntra and PrepareFree take a communicator that may be nil.

// Process returns the rank that c belongs to.
func (c *Comm) Process() *Process { return c.session.process }

// Context identifies the communicator on all its ranks.
func (c *Comm) Context() uint64 { return c.state.context }

// Members returns the peer numbers of the local and the remote group, which the caller must not change.
func (c *Comm) Members() (local, remote []int) { return c.state.party.Local, c.state.party.Remote }

// Peers returns the peer numbers of both groups, which the caller must not change.
func (c *Comm) Peers() []int { return c.state.party.Peers() }

// Spans reports whether c has members in other jobs.
func (c *Comm) Spans() bool { return c.state.spans }

// Record returns the engine's record of c.
func (c *Comm) Record() *engine.Context { return c.state.record }

// CheckIntra is Check that also refuses an intercommunicator.
func (c *Comm) CheckIntra() error { return cmp.Or(c.Check(), c.checkIntra()) }

// NextAgreement takes the next place in the order of c's agreements, from 1.
func (c *Comm) NextAgreement() uint64 { return c.state.agreements.Add(1) }

// Child returns a new communicator of c's session, on whose context and members the ranks have agreed.
// It keeps info, and shares c's lists of members where they are equal.
func (c *Comm) Child(context uint64, party sched.Party, info map[string]string) *Comm {
	if sameMembers(party.Local, c.state.party.Local) {
		party.Local = c.state.party.Local
	}
	if sameMembers(party.Remote, c.state.party.Remote) {
		party.Remote = c.state.party.Remote
	}
	made := c.session.newComm(context, party)
	made.state.labels.info = info
	made.inherit(c)
	return made
}

// sameMembers takes no time for one list, as that of a duplicate is.
func sameMembers(a, b []int) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}

// inherit makes c, which is new, part of the attempt that its parent belongs to, if any.
func (c *Comm) inherit(parent *Comm) { c.state.record.Inherit(parent.state.record, c.Peers) }

// TakeAfter gives c, which is new and has the ranks of its parent, the topology and attributes of a duplicate.
func (c *Comm) TakeAfter(parent *Comm) error {
	c.state.topology, c.state.group.Neighbors = parent.state.topology, parent.state.group.Neighbors
	return parent.copyAttributes(c)
}

// Hide keeps c's calls from the observers. It is for a communicator that nothing has used yet.
func (c *Comm) Hide() { c.state.observed = false }

// PrepareFree is the part of Free that may refuse: it checks c and deletes its attributes. The error names no call.
func (c *Comm) PrepareFree() error {
	if err := c.Check(); err != nil {
		return err
	}
	if c.state.predefined {
		return errs.New(errs.Comm, "World and Self cannot be freed")
	}
	return c.deleteAttributes()
}

// Untie lets c's members in other jobs exit.
func (c *Comm) Untie() {
	if s := c.state; s.spans {
		s.engine.Tie(s.party.Peers(), -1)
		s.record.Dismiss()
	}
}

// Unopen gives back the context of a communicator that was never used, so that another may have it.
func (c *Comm) Unopen() {
	c.state.cleanup.Stop()
	c.state.record.Unopen()
}

// DiscardAttributes deletes all attributes of a communicator that ends whatever their callbacks say.
func (c *Comm) DiscardAttributes() (err error) {
	for a := c.state.labels.takeLast(); a.key != nil; a = c.state.labels.takeLast() {
		err = errors.Join(err, a.delete(c))
	}
	return err
}
