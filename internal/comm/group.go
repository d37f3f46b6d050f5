package comm

import (
	"cmp"

	"github.com/tutti-mpi/tutti/internal/group"
)

// Group is a group that knows its session.
type Group = group.Group[*Scope]

// Group returns the local group.
func (c *Comm) Group(call string) (Group, error) {
	if err := c.Check(); err != nil {
		return Group{}, c.Explain(call, err)
	}
	return group.New(c.state.party.Local, c.state.party.Rank, c.session), nil
}

// RemoteGroup returns the remote group of an intercommunicator.
func (c *Comm) RemoteGroup(call string) (Group, error) {
	if err := cmp.Or(c.Check(), c.checkInter()); err != nil {
		return Group{}, c.Explain(call, err)
	}
	return group.OfOthers[*Scope](c.state.party.Remote), nil
}
