package comm

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// graph holds the neighbours of all nodes in edges. Those of node i end at index[i].
type graph struct{ index, edges []int }

func (g graph) neighbors(node int) []int {
	if node == 0 {
		return g.edges[:g.index[0]]
	}
	return g.edges[g.index[node-1]:g.index[node]]
}

// topology returns the graph as a rank sees it. MPI defines neighbourhood
// collectives only where all edges go both ways. Elsewhere a rank receives
// from those that list it, in rank order, so that every send has its receive.
func (g graph) topology(rank int) *Topology {
	var in []int
	for node := range g.index {
		for _, to := range g.neighbors(node) {
			if to == rank {
				in = append(in, node)
			}
		}
	}
	out := g.neighbors(rank)
	if slices.Equal(in, slices.Sorted(slices.Values(out))) {
		in = out
	}
	return &Topology{kind: Graph, graph: g, neighbors: coll.Neighbors{In: in, Out: out}}
}

func (c *Comm) checkGraph(index, edges []int) error {
	if err := c.checkShapeable(); err != nil {
		return err
	}
	if len(index) > c.Size() {
		return errs.New(errs.Arg, "a graph of %d nodes on %d ranks", len(index), c.Size())
	}
	end := 0
	for i, next := range index {
		if next < end {
			return errs.New(errs.Arg, "index[%d] is %d, but a running total of edges cannot fall below %d", i, next, end)
		}
		end = next
	}
	if end != len(edges) {
		return errs.New(errs.Arg, "index counts %d edges, and there are %d", end, len(edges))
	}
	return checkRanks("edges", edges, len(index))
}

// GraphCreate lays a graph over the first ranks of c. It returns nil on the others.
func (c *Comm) GraphCreate(call string, index, edges []int, info map[string]string) (*Comm, error) {
	if err := c.checkGraph(index, edges); err != nil {
		return nil, c.Explain(call, err)
	}
	return c.shapeFirst(call, len(index), info, func() *Topology {
		return graph{slices.Clone(index), slices.Clone(edges)}.topology(c.Rank())
	})
}

// GraphMap returns the rank that GraphCreate would give the caller, or Undefined.
func (c *Comm) GraphMap(call string, index, edges []int) (int, error) {
	if err := c.checkGraph(index, edges); err != nil {
		return Undefined, c.Explain(call, err)
	}
	return c.amongFirst(len(index)), nil
}

// GraphGet returns the graph's own slices, which the caller must not change.
func (c *Comm) GraphGet(call string) (index, edges []int, err error) {
	t, err := c.topologyOf(call, Graph)
	if err != nil {
		return nil, nil, err
	}
	return t.graph.index, t.graph.edges, nil
}

// GraphNeighbors returns a rank's part of the graph's own edges, which the caller must not change.
func (c *Comm) GraphNeighbors(call string, rank int) ([]int, error) {
	t, err := c.topologyOf(call, Graph)
	if err != nil {
		return nil, err
	}
	if err := c.checkMember(call, rank); err != nil {
		return nil, err
	}
	return t.graph.neighbors(rank), nil
}
