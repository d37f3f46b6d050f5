package topology

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Adjacency is one rank's edges in a distributed graph. Without Weighted it has no weights.
type Adjacency struct {
	Sources, SourceWeights    []int
	Destinations, DestWeights []int
	Weighted                  bool
}

// Clone returns a copy that shares no memory with a.
func (a Adjacency) Clone() Adjacency {
	return Adjacency{slices.Clone(a.Sources), slices.Clone(a.SourceWeights), slices.Clone(a.Destinations), slices.Clone(a.DestWeights), a.Weighted}
}

// Topology returns the graph as the rank sees it. It keeps the lists.
func (a Adjacency) Topology() *Topology {
	return &Topology{Kind: KindDistGraph, Adjacency: a, Neighbors: coll.Neighbors{In: a.Sources, Out: a.Destinations}}
}

// Check returns why a does not fit a graph of size ranks, or nil.
func (a Adjacency) Check(size int) error {
	return cmp.Or(
		checkEdges("sources", a.Sources, a.SourceWeights, a.Weighted, size),
		checkEdges("destinations", a.Destinations, a.DestWeights, a.Weighted, size),
	)
}

// checkEdges checks the far ends of some edges, and their weights.
func checkEdges(name string, ranks, weights []int, weighted bool, size int) error {
	if weighted && len(weights) != len(ranks) {
		return errs.New(errs.Arg, "%d weights for %d %s", len(weights), len(ranks), name)
	}
	if i := slices.IndexFunc(weights, func(w int) bool { return w < 0 }); i >= 0 {
		return errs.New(errs.Arg, "%s[%d] has the negative weight %d", name, i, weights[i])
	}
	return checkRanks(name, ranks, size)
}

// EdgeList is any part of a graph: Degrees[i] of the Destinations, in turn, belong to Sources[i].
// Weights is nil if it has none.
type EdgeList struct{ Sources, Degrees, Destinations, Weights []int }

// Edge is one edge of a distributed graph.
type Edge struct{ From, To, Weight int }

// Check returns why l is no part of a graph of size ranks, or nil.
func (l EdgeList) Check(size int) error {
	return cmp.Or(
		checkRanks("sources", l.Sources, size),
		l.checkDegrees(),
		checkEdges("destinations", l.Destinations, l.Weights, l.Weights != nil, size),
	)
}

func (l EdgeList) checkDegrees() error {
	if len(l.Degrees) != len(l.Sources) {
		return errs.New(errs.Arg, "%d degrees for %d sources", len(l.Degrees), len(l.Sources))
	}
	left := len(l.Destinations)
	for i, degree := range l.Degrees {
		if degree < 0 || degree > left {
			return errs.New(errs.Arg, "degrees[%d] is %d, and %d destinations are left", i, degree, left)
		}
		left -= degree
	}
	if left > 0 {
		return errs.New(errs.Arg, "the degrees add up to %d, and there are %d destinations", len(l.Destinations)-left, len(l.Destinations))
	}
	return nil
}

// ByEnd lists each edge under the ranks at its ends.
func (l EdgeList) ByEnd() map[int][]Edge {
	ends := map[int][]Edge{}
	next := 0
	for i, from := range l.Sources {
		for range l.Degrees[i] {
			e := Edge{From: from, To: l.Destinations[next]}
			if l.Weights != nil {
				e.Weight = l.Weights[next]
			}
			ends[e.From] = append(ends[e.From], e)
			if e.To != e.From {
				ends[e.To] = append(ends[e.To], e)
			}
			next++
		}
	}
	return ends
}

// Assemble returns a rank's edges, given its entry of each rank's ByEnd. Both ends order
// them by the rank that named them and then by its list, so repeated edges pair up.
func Assemble(rank int, named map[int][]Edge, weighted bool) Adjacency {
	own := Adjacency{Weighted: weighted}
	for _, namer := range slices.Sorted(maps.Keys(named)) {
		for _, e := range named[namer] {
			if e.To == rank {
				own.Sources, own.SourceWeights = append(own.Sources, e.From), append(own.SourceWeights, e.Weight)
			}
			if e.From == rank {
				own.Destinations, own.DestWeights = append(own.Destinations, e.To), append(own.DestWeights, e.Weight)
			}
		}
	}
	if !weighted {
		own.SourceWeights, own.DestWeights = nil, nil
	}
	return own
}
