package topology

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Graph holds the neighbours of all nodes in Edges. Those of node i end at Index[i].
type Graph struct{ Index, Edges []int }

// Neighbors returns a node's part of Edges.
func (g Graph) Neighbors(node int) []int {
	if node == 0 {
		return g.Edges[:g.Index[0]]
	}
	return g.Edges[g.Index[node-1]:g.Index[node]]
}

// Topology returns the graph as a rank sees it. MPI defines neighbourhood
// collectives only where all edges go both ways. Elsewhere a rank receives
// from those that list it, in rank order, so that every send has its receive.
func (g Graph) Topology(rank int) *Topology {
	var in []int
	for node := range g.Index {
		for _, to := range g.Neighbors(node) {
			if to == rank {
				in = append(in, node)
			}
		}
	}
	out := g.Neighbors(rank)
	if slices.Equal(in, slices.Sorted(slices.Values(out))) {
		in = out
	}
	return &Topology{Kind: KindGraph, Graph: g, Neighbors: coll.Neighbors{In: in, Out: out}}
}

// CheckGraph returns why the lists are no Graph for size ranks, or nil.
func CheckGraph(index, edges []int, size int) error {
	if len(index) > size {
		return errs.New(errs.Arg, "a graph of %d nodes on %d ranks", len(index), size)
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
