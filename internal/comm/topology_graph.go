package comm

import (
	"cmp"
	"slices"

	"github.com/tutti-mpi/tutti/internal/topology"
)

// GraphCreate lays a graph over the first ranks of c. It returns nil on the others.
func (c *Comm) GraphCreate(call string, index, edges []int, info map[string]string) (*Comm, error) {
	if err := cmp.Or(c.checkShapeable(), topology.CheckGraph(index, edges, c.Size())); err != nil {
		return nil, c.Explain(call, err)
	}
	return c.shapeFirst(call, len(index), info, func() *topology.Topology {
		return topology.Graph{Index: slices.Clone(index), Edges: slices.Clone(edges)}.Topology(c.Rank())
	})
}

// GraphMap returns the rank that GraphCreate would give the caller, or Undefined.
func (c *Comm) GraphMap(call string, index, edges []int) (int, error) {
	if err := cmp.Or(c.checkShapeable(), topology.CheckGraph(index, edges, c.Size())); err != nil {
		return Undefined, c.Explain(call, err)
	}
	return c.amongFirst(len(index)), nil
}

// GraphGet returns the graph's own slices, which the caller must not change.
func (c *Comm) GraphGet(call string) (index, edges []int, err error) {
	t, err := c.topologyOf(call, topology.KindGraph)
	if err != nil {
		return nil, nil, err
	}
	return t.Graph.Index, t.Graph.Edges, nil
}

// GraphNeighbors returns a rank's part of the graph's own edges, which the caller must not change.
func (c *Comm) GraphNeighbors(call string, rank int) ([]int, error) {
	t, err := c.topologyOf(call, topology.KindGraph)
	if err != nil {
		return nil, err
	}
	if err := c.checkMember(call, rank); err != nil {
		return nil, err
	}
	return t.Graph.Neighbors(rank), nil
}
