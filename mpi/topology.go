package mpi

import "github.com/tutti-mpi/tutti/internal/topology"

// Topology is the kind of shape that a communicator has (MPI 5.0, chapter 8).
type Topology int

// The results of [Comm.TopoTest].
const (
	NoTopology = Topology(topology.KindNone)      // equal to Undefined
	Cart       = Topology(topology.KindCart)      // from CartCreate or CartSub
	Graph      = Topology(topology.KindGraph)     // from GraphCreate
	DistGraph  = Topology(topology.KindDistGraph) // from DistGraphCreate or DistGraphCreateAdjacent
)

// String describes the kind.
func (t Topology) String() string { return topology.Kind(t).String() }

// TopoTest returns the kind of c's topology.
func (c *Comm) TopoTest() (Topology, error) {
	kind, err := c.core().TopoTest("TopoTest")
	return Topology(kind), err
}
