package mpi_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestDimsCreate(t *testing.T) {
	for _, c := range []struct {
		nodes      int
		dims, want []int
	}{
		{1, nil, nil},
		{7, []int{0, 0}, []int{7, 1}},
		{6, []int{0, 3, 0}, []int{2, 3, 1}},
		{72, []int{0, 0}, []int{9, 8}},                  // dealing out primes gives 12 and 6
		{98784, make([]int, 5), []int{14, 14, 9, 8, 7}}, // 14, 12, 12, 7 and 7 are as close
		{1 << 30, []int{0, 0, 0}, []int{1024, 1024, 1024}},
	} {
		ok(mpi.DimsCreate(c.nodes, c.dims))
		same(c.dims, c.want)
	}
	dims := []int{0, 3, 0}
	fails(mpi.DimsCreate(7, dims), mpi.ErrDims, "DimsCreate", "7")
	same(dims, []int{0, 3, 0})
	fails(mpi.DimsCreate(6, []int{0, -1}), mpi.ErrDims, "-1")
	fails(mpi.DimsCreate(6, []int{3, 1}), mpi.ErrDims, "[3 1]")
	fails(mpi.DimsCreate(0, dims), mpi.ErrArg, "0 nodes")
	fails(mpi.DimsCreate(math.MaxInt, dims), mpi.ErrArg)
}

// worldRanksOf returns the world's rank of each rank of c.
func worldRanksOf(world, c *mpi.Comm) []int {
	ranks := make([]int, c.Size())
	ok(mpi.Allgather(c, []int{world.Rank()}, ranks))
	return ranks
}

func TestCartQueries(t *testing.T) {
	ranktest.Run(t, 7, func(world *mpi.Comm) {
		me := world.Rank()
		dims, periods := []int{2, 3}, []bool{false, true}
		mapped := must(world.CartMap(dims, periods))
		grid := must(world.CartCreate(dims, periods, true, mpi.WithInfo(mpi.Info{"a": "b"})))
		clear(dims)
		clear(periods)
		equal(mapped, grid.Rank())
		equal(grid == nil, me == 6)
		ok(world.Barrier()) // the rank left out keeps its place in the order
		if grid == nil {
			return
		}
		equal(must(grid.TopoTest()), mpi.Cart)
		equal(must(grid.CartdimGet()), 2)
		for range 2 {
			dims, periods, coords, err := grid.CartGet()
			ok(err)
			same(dims, []int{2, 3})
			same(periods, []bool{false, true})
			same(coords, []int{me / 3, me % 3})
			clear(dims)
		}
		for rank := range 6 {
			same(must(grid.CartCoords(rank)), []int{rank / 3, rank % 3})
			equal(must(grid.CartRank([]int{rank / 3, rank%3 - 30})), rank)
		}
		shifts := func(direction, disp, wantSource, wantDest int) {
			source, dest, err := grid.CartShift(direction, disp)
			ok(err)
			same([]int{source, dest}, []int{wantSource, wantDest})
		}
		along := func(by int) int { return me/3*3 + (me+by)%3 }
		shifts(0, 0, me, me)
		shifts(0, 1, []int{mpi.ProcNull, me - 3}[me/3], []int{me + 3, mpi.ProcNull}[me/3])
		shifts(0, math.MaxInt, mpi.ProcNull, mpi.ProcNull)
		shifts(0, math.MinInt, mpi.ProcNull, mpi.ProcNull)
		shifts(1, -7, along(1), along(2))
		shifts(1, math.MinInt, along(2), along(1))

		fails(errOf(grid.CartRank([]int{2, 0})), mpi.ErrArg, "coords[0] is 2")
		fails(errOf(grid.CartRank([]int{0})), mpi.ErrDims)
		fails(errOf(grid.CartCoords(6)), mpi.ErrRank, "CartCoords", "6")
		fails(errOf(grid.CartSub([]bool{true})), mpi.ErrDims)
		fails(errOf(grid.GraphNeighbors(0)), mpi.ErrTopology)
		_, _, err := grid.CartShift(2, 1)
		fails(err, mpi.ErrDims, "direction 2")
	})
}

func TestCartSub(t *testing.T) {
	ranktest.Goroutines(t, 12, func(world *mpi.Comm) {
		grid := must(world.CartCreate([]int{2, 3, 2}, []bool{true, false, false}, false))
		here := must(grid.CartCoords(grid.Rank()))
		for mask := range 8 {
			remain := []bool{mask&1 != 0, mask&2 != 0, mask&4 != 0}
			var members, wantCoords []int
			var wantPeriods []bool
			for rank := range 12 {
				there, member := must(grid.CartCoords(rank)), true
				for d := range remain {
					member = member && (remain[d] || there[d] == here[d])
				}
				if member {
					members = append(members, rank)
				}
			}
			for d := range remain {
				if remain[d] {
					wantCoords, wantPeriods = append(wantCoords, here[d]), append(wantPeriods, d == 0)
				}
			}
			sub := must(grid.CartSub(remain))
			same(worldRanksOf(world, sub), members)
			_, periods, coords, err := sub.CartGet()
			ok(err)
			same(coords, wantCoords)
			same(periods, wantPeriods)
		}
		point := must(world.CartCreate(nil, nil, false))
		if equal(point != nil, world.Rank() == 0); point != nil {
			equal(must(point.CartRank(nil)), 0)
			equal(must(point.CartSub(nil)).Size(), 1)
		}
	})
}

func TestGraphQueries(t *testing.T) {
	ranktest.Goroutines(t, 5, func(world *mpi.Comm) {
		index, edges := []int{2, 3, 4, 6}, []int{3, 1, 0, 3, 0, 2}
		equal(must(world.GraphCreate(nil, nil, false)), nil)
		graph := must(world.GraphCreate(index, edges, false))
		equal(must(world.GraphMap(index, edges)), graph.Rank())
		if equal(graph == nil, world.Rank() == 4); graph == nil {
			return
		}
		equal(must(graph.TopoTest()), mpi.Graph)
		for rank, want := range [][]int{{3, 1}, {0}, {3}, {0, 2}} {
			clear(must(graph.GraphNeighbors(rank)))
			same(must(graph.GraphNeighbors(rank)), want)
			equal(must(graph.GraphNeighborsCount(rank)), len(want))
		}
		gotIndex, gotEdges, err := graph.GraphGet()
		ok(err)
		same(gotIndex, index)
		same(gotEdges, edges)
		nodes, count, err := graph.GraphdimsGet()
		ok(err)
		same([]int{nodes, count}, []int{4, 6})
		fails(errOf(graph.GraphNeighbors(4)), mpi.ErrRank)
	})
}

func hasEdges(graph *mpi.Comm, weighted bool, want ...[]int) {
	equal(must(graph.TopoTest()), mpi.DistGraph)
	in, out, gotWeighted, err := graph.DistGraphNeighborsCount()
	ok(err)
	same([]int{in, out}, []int{len(want[0]), len(want[2])})
	equal(gotWeighted, weighted)
	sources, sourceWeights, dests, destWeights, err := graph.DistGraphNeighbors()
	ok(err)
	for i, got := range [][]int{sources, sourceWeights, dests, destWeights} {
		same(got, want[i])
	}
}

func TestDistGraphQueries(t *testing.T) {
	ranktest.Run(t, 4, func(world *mpi.Comm) {
		me := world.Rank()
		before, after := []int{(me + 3) % 4}, []int{(me + 1) % 4}
		hasEdges(must(world.DistGraphCreateAdjacent(before, before, after, []int{me}, false)), true, before, before, after, []int{me})
		hasEdges(must(world.DistGraphCreateAdjacent(before, nil, after, nil, false)), false, before, nil, after, nil)
		hasEdges(must(world.DistGraphCreate(before, []int{1}, []int{me}, nil, false)), false, before, nil, after, nil)
		hasEdges(must(world.DistGraphCreate(nil, nil, nil, nil, false)), false, nil, nil, nil, nil)

		// Ranks 2 and 3 name all edges, one of them twice. The others pass no weights.
		part := [][4][]int{2: {{0, 2}, {2, 1}, {1, 0, 1}, {10, 11, 12}}, 3: {{0, 1}, {1, 0}, {1}, {13}}}[me]
		want := [][][]int{
			{{0}, {11}, {1, 0, 1}, {10, 11, 13}},
			{{0, 2, 0}, {10, 12, 13}, nil, nil},
			{nil, nil, {1}, {12}},
			{nil, nil, nil, nil},
		}[me]
		hasEdges(must(world.DistGraphCreate(part[0], part[1], part[2], part[3], false)), true, want...)

		weights := slices.Repeat([]int{1}, me%2)
		if len(weights) == 0 {
			weights = nil
		}
		fails(errOf(world.DistGraphCreate(before, []int{1}, after, weights, false)), mpi.ErrArg, "rank 3 gives weights", "rank 2")
	})
}

func TestBadTopologiesAreRefused(t *testing.T) {
	ranktest.Goroutines(t, 2, func(world *mpi.Comm) {
		if one, two := []int{1}, []int{2}; world.Rank() == 0 {
			equal(must(world.TopoTest()), mpi.NoTopology)
			fails(errOf(world.CartdimGet()), mpi.ErrTopology, "CartdimGet")
			fails(mpi.NeighborAllgather(world, one, two), mpi.ErrTopology)
			fails(errOf(world.CartCreate([]int{3}, nil, false)), mpi.ErrDims, "[3]")
			fails(errOf(world.CartCreate([]int{1 << 32, 1 << 32}, nil, false)), mpi.ErrDims)
			fails(errOf(world.CartCreate([]int{0}, nil, false)), mpi.ErrDims)
			fails(errOf(world.CartCreate(two, []bool{true, true}, false)), mpi.ErrDims)
			fails(errOf(world.CartCreate(two, nil, false, mpi.As(mpi.TypeOf[int](), 1))), mpi.ErrArg, "As")
			fails(errOf(world.GraphCreate([]int{0, 0, 0}, nil, false)), mpi.ErrArg, "3 nodes")
			fails(errOf(world.GraphCreate([]int{2, 1}, one, false)), mpi.ErrArg, "index[1]")
			fails(errOf(world.GraphCreate(two, one, false)), mpi.ErrArg, "2 edges")
			fails(errOf(world.GraphCreate(one, one, false)), mpi.ErrRank, "edges[0]")
			fails(errOf(world.DistGraphCreateAdjacent(two, nil, nil, nil, false)), mpi.ErrRank, "sources[0]")
			fails(errOf(world.DistGraphCreateAdjacent(one, one, one, nil, false)), mpi.ErrArg, "0 weights")
			fails(errOf(world.DistGraphCreate(one, one, one, []int{-1}, false)), mpi.ErrArg, "-1")
			fails(errOf(world.DistGraphCreate(one, two, one, nil, false)), mpi.ErrArg, "degrees[0]")
			fails(errOf(world.DistGraphCreate(one, nil, nil, nil, false)), mpi.ErrArg, "0 degrees")
			fails(errOf(world.DistGraphCreate(nil, nil, one, nil, false)), mpi.ErrArg, "add up")
			var none *mpi.Comm
			fails(errOf(none.CartCreate(one, nil, false)), mpi.ErrComm)
			fails(errOf(none.DistGraphCreate(one, one, one, nil, false)), mpi.ErrComm)
			fails(errOf(none.TopoTest()), mpi.ErrComm)
		}
		// The refused calls took no place in the order.
		same(worldRanksOf(world, must(world.CartCreate([]int{2}, nil, false))), []int{0, 1})
	})
}

func TestTopologyKeepsHintsAndSurvivesDup(t *testing.T) {
	ranktest.Goroutines(t, 2, func(world *mpi.Comm) {
		ring := must(world.CartCreate([]int{2}, []bool{true}, false, mpi.WithInfo(mpi.Info{assertedKinds: "system"})))
		equal(must(ring.Info())[assertedKinds], "system")
		dup := must(ring.Dup())
		ok(ring.Free())
		fails(errOf(ring.CartCoords(0)), mpi.ErrComm, "freed")
		gridNeighborhood(dup).checkAll()
		equal(must(must(dup.Split(0, 0)).TopoTest()), mpi.NoTopology)
	})
}

func TestTopologiesNeedALiveParent(t *testing.T) {
	ranktest.Goroutines(t, 2, func(world *mpi.Comm) {
		grid := must(world.CartCreate([]int{2}, nil, false))
		ok(grid.Revoke())
		fails(errOf(grid.CartCreate([]int{1}, nil, false)), mpi.ErrRevoked, "CartCreate")
		fails(errOf(grid.CartSub([]bool{true})), mpi.ErrRevoked, "CartSub")
		fails(errOf(grid.GraphCreate([]int{0}, nil, false)), mpi.ErrRevoked, "GraphCreate")
		fails(errOf(grid.DistGraphCreateAdjacent(nil, nil, nil, nil, false)), mpi.ErrRevoked, "DistGraphCreateAdjacent")
	})
}
