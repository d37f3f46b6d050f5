package comm

import (
	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// TopologyKind says which shape a Topology has.
type TopologyKind int

// The kinds, as in the standard ABI.
const (
	NoTopology TopologyKind = Undefined
	Cart       TopologyKind = 211
	Graph      TopologyKind = 212
	DistGraph  TopologyKind = 213
)

func (k TopologyKind) String() string {
	switch k {
	case Cart:
		return "Cartesian topology"
	case Graph:
		return "graph topology"
	case DistGraph:
		return "distributed graph topology"
	}
	return "no topology"
}

// Topology is the immutable shape of a communicator. Ranks are never
// reordered, so most constructors need no message.
type Topology struct {
	kind      TopologyKind
	neighbors coll.Neighbors

	grid                  grid  // of a Cart
	graph                 graph // of a Graph
	weighted              bool  // of a DistGraph, like the weights
	inWeights, outWeights []int
}

// TopoTest returns the kind of c's topology.
func (c *Comm) TopoTest(call string) (TopologyKind, error) {
	if err := c.Check(); err != nil || c.state.topology == nil {
		return NoTopology, c.Explain(call, err)
	}
	return c.state.topology.kind, nil
}

// topologyOf returns c's topology if it is of that kind. Its error names the call.
func (c *Comm) topologyOf(call string, kind TopologyKind) (*Topology, error) {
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
func (c *Comm) shapeFirst(call string, size int, info map[string]string, shape func() *Topology) (*Comm, error) {
	if err := c.admit(call); err != nil {
		return nil, err
	}
	context := c.nextContext(0)
	if c.Rank() >= size {
		return nil, nil
	}
	return c.shaped(context, sched.Party{Rank: c.Rank(), Local: c.state.party.Local[:size:size]}, info, shape()), nil
}

func (c *Comm) shaped(context uint64, party sched.Party, info map[string]string, t *Topology) *Comm {
	made := c.hintedChild(context, party, info)
	made.state.topology, made.state.group.Neighbors = t, &t.neighbors
	return made
}

// checkRanks returns an error unless all of the named list are from 0 to size-1.
func checkRanks(name string, ranks []int, size int) error {
	for i, rank := range ranks {
		if uint(rank) >= uint(size) {
			return errs.New(errs.Rank, "%s[%d] is %d, which is not from 0 to %d", name, i, rank, size-1)
		}
	}
	return nil
}

// checkMember returns an error that names the call unless c has the rank.
func (c *Comm) checkMember(call string, rank int) error {
	if uint(rank) >= uint(c.Size()) {
		return c.Explain(call, errs.New(errs.Rank, "rank %d is not from 0 to %d", rank, c.Size()-1))
	}
	return nil
}
