package comm

import (
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
	"github.com/tutti-mpi/tutti/internal/topology"
)

// Ranks are never reordered, so most constructors of a topology need no message.

// TopoTest returns the kind of c's topology.
func (c *Comm) TopoTest(call string) (topology.Kind, error) {
	if err := c.Check(); err != nil || c.state.topology == nil {
		return topology.KindNone, c.Explain(call, err)
	}
	return c.state.topology.Kind, nil
}

// topologyOf returns c's topology if it is of that kind. Its error names the call.
func (c *Comm) topologyOf(call string, kind topology.Kind) (*topology.Topology, error) {
	has, err := c.TopoTest(call)
	if err != nil {
		return nil, err
	}
	if has != kind {
		return nil, c.Explain(call, errs.New(errs.Topology, "the communicator has no %v", kind))
	}
	return c.state.topology, nil
}

// checkShapeable returns why no topology can be laid over c, or nil.
func (c *Comm) checkShapeable() error {
	if err := c.Check(); err != nil {
		return err
	}
	if len(c.state.party.Remote) > 0 {
		return errs.New(errs.Comm, "an intercommunicator cannot have a topology")
	}
	return nil
}

// amongFirst returns the caller's rank if it is below size, or else Undefined.
func (c *Comm) amongFirst(size int) int {
	if c.Rank() >= size {
		return Undefined
	}
	return c.Rank()
}

// shapeFirst takes a place in the order of collectives, and makes a
// communicator of c's first size ranks. It returns nil on the others, and does not call shape there.
func (c *Comm) shapeFirst(call string, size int, info map[string]string, shape func() *topology.Topology) (*Comm, error) {
	if err := c.admit(call); err != nil {
		return nil, err
	}
	context := c.nextContext(0)
	if c.Rank() >= size {
		return nil, nil
	}
	return c.shaped(context, sched.Party{Rank: c.Rank(), Local: c.state.party.Local[:size:size]}, info, shape()), nil
}

func (c *Comm) shaped(context uint64, party sched.Party, info map[string]string, t *topology.Topology) *Comm {
	made := c.Child(context, party, info)
	made.state.topology, made.state.group.Neighbors = t, &t.Neighbors
	return made
}

// checkMember returns an error that names the call unless c has the rank.
func (c *Comm) checkMember(call string, rank int) error {
	if uint(rank) >= uint(c.Size()) {
		return c.Explain(call, errs.New(errs.Rank, "rank %d is not from 0 to %d", rank, c.Size()-1))
	}
	return nil
}
