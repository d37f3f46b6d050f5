package topology

import (
	"math"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
)

var cylinder = Grid{Dims: []int{2, 3}, Periods: []bool{false, true}}

func expectRanks(t *testing.T, what string, got []int, want ...int) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: %v, want %v", what, got, want)
	}
}

func errOf[T any](_ T, err error) error { return err }

func TestGrid(t *testing.T) {
	for rank := range cylinder.Size() {
		coords := cylinder.Coords(rank)
		expectRanks(t, "coordinates", coords, rank/3, rank%3)
		coords[1] -= 6
		if got, err := cylinder.Rank(coords); got != rank {
			t.Errorf("%v is rank %d (%v), want %d", coords, got, err, rank)
		}
	}
	expectRanks(t, "neighbours", cylinder.Topology(0).Neighbors.Out, coll.ProcNull, 3, 2, 1)
	source, dest, _ := cylinder.Shift(0, 1, math.MinInt) // which is 1 modulo 3
	expectRanks(t, "the longest shift", []int{source, dest}, 2, 1)
	column, members, _ := cylinder.Sub(4, []bool{true, false})
	expectRanks(t, "a column's shape", column.Dims, 2)
	expectRanks(t, "its members", members, 1, 4)
}

func TestGraphSendsMeetReceives(t *testing.T) {
	g := Graph{Index: []int{2, 3, 3}, Edges: []int{2, 1, 2}}
	expectRanks(t, "out of 0", g.Topology(0).Neighbors.Out, 2, 1)
	expectRanks(t, "into 2", g.Topology(2).Neighbors.In, 0, 1)
	both := Graph{Index: []int{2, 3, 4}, Edges: []int{2, 1, 0, 0}}
	expectRanks(t, "into 0, in the listed order", both.Topology(0).Neighbors.In, 2, 1)
}

func TestRepeatedEdgesPairUp(t *testing.T) {
	parts := []EdgeList{
		{Sources: []int{0}, Degrees: []int{2}, Destinations: []int{1, 0}, Weights: []int{5, 6}},
		{Sources: []int{0}, Degrees: []int{1}, Destinations: []int{1}, Weights: []int{7}},
	}
	at := func(rank int) Adjacency {
		return Assemble(rank, map[int][]Edge{0: parts[0].ByEnd()[rank], 1: parts[1].ByEnd()[rank]}, true)
	}
	expectRanks(t, "out of 0", at(0).DestWeights, 5, 6, 7)
	expectRanks(t, "into 0", at(0).SourceWeights, 6)
	expectRanks(t, "into 1", at(1).SourceWeights, 5, 7)
}

func TestRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		err  error
		want errs.Class
	}{
		"a grid that overflows": {errOf(NewGrid([]int{math.MaxInt, math.MaxInt}, nil, 4)), errs.Dims},
		"an empty dimension":    {errOf(NewGrid([]int{0}, nil, 4)), errs.Dims},
		"too few periods":       {errOf(NewGrid([]int{2, 2}, []bool{true}, 4)), errs.Dims},
		"a place off the edge":  {errOf(cylinder.Rank([]int{2, 0})), errs.Arg},
		"a falling index":       {CheckGraph([]int{1, 0}, nil, 2), errs.Arg},
		"an edge to no node":    {CheckGraph([]int{1}, []int{1}, 2), errs.Rank},
		"a negative weight":     {Adjacency{Sources: []int{0}, SourceWeights: []int{-1}, Weighted: true}.Check(1), errs.Arg},
		"a degree too many":     {EdgeList{Sources: []int{0}, Degrees: []int{1}}.Check(1), errs.Arg},
	} {
		if errs.ClassOf(c.err) != c.want {
			t.Errorf("%s: %v, want %v", name, c.err, c.want)
		}
	}
}
