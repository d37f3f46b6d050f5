package mpi

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/topology"
)

// GraphCreate returns a communicator whose ranks form a graph that each of them
// knows whole (MPI 5.0, section 8.5.3). It is a collective. Edges lists the
// neighbours of one node after another, and those of node i end at index[i].
// Ranks beyond the graph get nil. Reorder is as in [Comm.CartCreate].
func (c *Comm) GraphCreate(index, edges []int, reorder bool, opts ...Option) (*Comm, error) {
	return c.construct("GraphCreate", opts, func(call string, info Info) (*comm.Comm, error) {
		return c.core().GraphCreate(call, index, edges, info)
	})
}

// GraphMap returns the rank that [Comm.GraphCreate] would give the caller, or [Undefined].
func (c *Comm) GraphMap(index, edges []int) (int, error) {
	return c.core().GraphMap("GraphMap", index, edges)
}

// GraphdimsGet returns the numbers of the graph's nodes and edges.
func (c *Comm) GraphdimsGet() (nodes, edges int, err error) {
	index, all, err := c.core().GraphGet("GraphdimsGet")
	return len(index), len(all), err
}

// GraphGet returns the graph as [Comm.GraphCreate] took it.
func (c *Comm) GraphGet() (index, edges []int, err error) {
	index, edges, err = c.core().GraphGet("GraphGet")
	return slices.Clone(index), slices.Clone(edges), err
}

// GraphNeighborsCount returns the length of [Comm.GraphNeighbors].
func (c *Comm) GraphNeighborsCount(rank int) (int, error) {
	neighbors, err := c.core().GraphNeighbors("GraphNeighborsCount", rank)
	return len(neighbors), err
}

// GraphNeighbors returns the neighbours of a rank, in the order given and with any repeats.
func (c *Comm) GraphNeighbors(rank int) ([]int, error) {
	neighbors, err := c.core().GraphNeighbors("GraphNeighbors", rank)
	return slices.Clone(neighbors), err
}

// DistGraphCreateAdjacent returns a communicator whose ranks form a directed
// graph, of which each names its own edges (MPI 5.0, section 8.5.4). It is a
// collective, and both ends must name an edge. If both lists of weights are nil
// the graph is unweighted. Reorder is as in [Comm.CartCreate].
func (c *Comm) DistGraphCreateAdjacent(sources, sourceWeights, destinations, destWeights []int, reorder bool, opts ...Option) (*Comm, error) {
	own := topology.Adjacency{
		Sources: sources, SourceWeights: sourceWeights, Destinations: destinations, DestWeights: destWeights,
		Weighted: sourceWeights != nil || destWeights != nil,
	}
	return c.construct("DistGraphCreateAdjacent", opts, func(call string, info Info) (*comm.Comm, error) {
		return c.core().DistGraphCreateAdjacent(call, own, info)
	})
}

// DistGraphCreate is [Comm.DistGraphCreateAdjacent] where any rank may name any
// edge, once. Edges lead from sources[i] to the next degrees[i] of destinations.
// Weights has one for each destination, or is nil on all ranks that name an edge.
// A rank's neighbours come in the order of the ranks that named them, and then of their lists.
func (c *Comm) DistGraphCreate(sources, degrees, destinations, weights []int, reorder bool, opts ...Option) (*Comm, error) {
	part := topology.EdgeList{Sources: sources, Degrees: degrees, Destinations: destinations, Weights: weights}
	return c.construct("DistGraphCreate", opts, func(call string, info Info) (*comm.Comm, error) {
		return c.core().DistGraphCreate(call, part, info)
	})
}

// DistGraphNeighborsCount returns the numbers of edges to and from the caller, and whether they have weights.
func (c *Comm) DistGraphNeighborsCount() (indegree, outdegree int, weighted bool, err error) {
	own, err := c.core().DistGraphNeighbors("DistGraphNeighborsCount")
	return len(own.Sources), len(own.Destinations), own.Weighted, err
}

// DistGraphNeighbors returns the caller's edges, in the order of the blocks of
// a neighbourhood collective. The weights of an unweighted graph are nil.
func (c *Comm) DistGraphNeighbors() (sources, sourceWeights, destinations, destWeights []int, err error) {
	own, err := c.core().DistGraphNeighbors("DistGraphNeighbors")
	own = own.Clone()
	return own.Sources, own.SourceWeights, own.Destinations, own.DestWeights, err
}
