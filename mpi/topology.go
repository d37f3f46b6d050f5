package mpi

import "github.com/tutti-mpi/tutti/internal/comm"

// Topology is the kind of shape that a communicator has (MPI 5.0, chapter 8).
type Topology int

// The results of [Comm.TopoTest].
const (
	NoTopology = Topology(comm.NoTopology) // equal to Undefined
	Cart       = Topology(comm.Cart)       // from CartCreate or CartSub
	Graph      = Topology(comm.Graph)      // from GraphCreate
	DistGraph  = Topology(comm.DistGraph)  // from DistGraphCreate or DistGraphCreateAdjacent
)

// String describes the kind.
func (t Topology) String() string { return comm.TopologyKind(t).String() }

// TopoTest returns the kind of c's topology.
func (c *Comm) TopoTest() (Topology, error) {
	kind, err := c.core().TopoTest("TopoTest")
	return Topology(kind), err
}
