package comm

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/reduce"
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

func (a Adjacency) topology() *Topology {
	return &Topology{
		kind: DistGraph, neighbors: coll.Neighbors{In: a.Sources, Out: a.Destinations},
		weighted: a.Weighted, inWeights: a.SourceWeights, outWeights: a.DestWeights,
	}
}

// checkEdges checks the far ends of some edges, and their weights.
func (c *Comm) checkEdges(name string, ranks, weights []int, weighted bool) error {
	if weighted && len(weights) != len(ranks) {
		return errs.New(errs.Arg, "%d weights for %d %s", len(weights), len(ranks), name)
	}
	if i := slices.IndexFunc(weights, func(w int) bool { return w < 0 }); i >= 0 {
		return errs.New(errs.Arg, "%s[%d] has the negative weight %d", name, i, weights[i])
	}
	return checkRanks(name, ranks, c.Size())
}

// DistGraphCreateAdjacent makes a graph of which each rank knows its own edges.
func (c *Comm) DistGraphCreateAdjacent(call string, own Adjacency, info map[string]string) (*Comm, error) {
	if err := cmp.Or(
		c.checkShapeable(),
		c.checkEdges("sources", own.Sources, own.SourceWeights, own.Weighted),
		c.checkEdges("destinations", own.Destinations, own.DestWeights, own.Weighted),
	); err != nil {
		return nil, c.Explain(call, err)
	}
	return c.shapeFirst(call, c.Size(), info, own.Clone().topology)
}

// DistGraphNeighbors returns the graph's own slices, which the caller must not change.
func (c *Comm) DistGraphNeighbors(call string) (Adjacency, error) {
	t, err := c.topologyOf(call, DistGraph)
	if err != nil {
		return Adjacency{}, err
	}
	return Adjacency{t.neighbors.In, t.inWeights, t.neighbors.Out, t.outWeights, t.weighted}, nil
}

// EdgeList is any part of a graph: Degrees[i] of the Destinations, in turn, belong to Sources[i].
// Weights is nil if it has none.
type EdgeList struct{ Sources, Degrees, Destinations, Weights []int }

type edge struct{ from, to, weight int }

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

// byEnd lists each edge under the ranks at its ends.
func (l EdgeList) byEnd() map[int][]edge {
	ends := map[int][]edge{}
	next := 0
	for i, from := range l.Sources {
		for range l.Degrees[i] {
			e := edge{from: from, to: l.Destinations[next]}
			if l.Weights != nil {
				e.weight = l.Weights[next]
			}
			if ends[e.from] = append(ends[e.from], e); e.to != e.from {
				ends[e.to] = append(ends[e.to], e)
			}
			next++
		}
	}
	return ends
}

// DistGraphCreate makes the graph of all the edges that any rank names. Both
// ends order them by that rank and then by its list, so repeated edges pair up.
func (c *Comm) DistGraphCreate(call string, part EdgeList, info map[string]string) (*Comm, error) {
	if err := cmp.Or(
		c.checkShapeable(),
		checkRanks("sources", part.Sources, c.Size()),
		part.checkDegrees(),
		c.checkEdges("destinations", part.Destinations, part.Weights, part.Weights != nil),
	); err != nil {
		return nil, c.Explain(call, err)
	}
	weighted, err := c.agreeOnWeights(call, part)
	if err != nil {
		return nil, err
	}
	named, err := SparseExchangeOf(c, call, part.byEnd())
	if err != nil {
		return nil, err
	}
	own := Adjacency{Weighted: weighted}
	for _, namer := range slices.Sorted(maps.Keys(named)) {
		for _, e := range named[namer] {
			if e.to == c.Rank() {
				own.Sources, own.SourceWeights = append(own.Sources, e.from), append(own.SourceWeights, e.weight)
			}
			if e.from == c.Rank() {
				own.Destinations, own.DestWeights = append(own.Destinations, e.to), append(own.DestWeights, e.weight)
			}
		}
	}
	if !weighted {
		own.SourceWeights, own.DestWeights = nil, nil
	}
	return c.shapeFirst(call, c.Size(), info, own.topology)
}

// agreeOnWeights reports whether any rank gives weights. One that names no edge need not know.
func (c *Comm) agreeOnWeights(call string, part EdgeList) (bool, error) {
	with, without := 0, 1
	votes := []int{Undefined, Undefined} // the highest rank of each sort
	if part.Weights != nil {
		votes[with] = c.Rank()
	} else if len(part.Destinations) > 0 {
		votes[without] = c.Rank()
	}
	elem, err := datatype.Of[int]()
	if err != nil {
		return false, c.Explain(call, err)
	}
	args := coll.Call{Kind: coll.Allreduce, Op: reduce.Max, InPlace: true}
	args.Recv.Buffer, args.Recv.Limit = option.Whole(votes, elem)
	args.Send = args.Recv
	if err := c.Collective(call, &args); err != nil {
		return false, err
	}
	if votes[with] >= 0 && votes[without] >= 0 {
		return false, c.Explain(call, errs.New(errs.Arg, "rank %d gives weights, and rank %d gives edges without", votes[with], votes[without]))
	}
	return votes[with] >= 0, nil
}
