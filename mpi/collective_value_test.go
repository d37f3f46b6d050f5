package mpi_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func ExampleAllgatherAlloc() {
	err := mpi.Local(3, func(world *mpi.Comm) error {
		parts, err := mpi.AllgatherAlloc(world, slices.Repeat([]int{world.Rank()}, world.Rank()))
		if world.Rank() == 0 {
			fmt.Println(parts)
		}
		return err
	})
	fmt.Println(err)
	// Output:
	// [[] [1] [2 2]]
	// <nil>
}

func TestReductionsOfOneElement(t *testing.T) {
	ranktest.Run(t, 4, func(c *mpi.Comm) {
		me := c.Rank()
		equal(must(mpi.AllreduceOne(c, me+1, mpi.Sum)), 10)
		equal(must(mpi.ReduceOne(c, me+1, mpi.Prod, 2)), []int{0, 0, 24, 0}[me])
		equal(must(mpi.ScanOne(c, me+1, mpi.Sum)), []int{1, 3, 6, 10}[me])
		equal(must(mpi.ExscanOne(c, me+1, mpi.Sum)), []int{0, 1, 3, 6}[me])
		equal(must(mpi.AllreduceOne(c, me == 3, mpi.Lor)), true)
		equal(must(mpi.AllreduceOne(c, mpi.ValueIndex[float64]{Value: float64(me % 3), Index: me}, mpi.MaxLoc)).Index, 2)
		equal(must(mpi.AllreduceOne(c, [100]int{99: me}, mpi.Sum)), [100]int{99: 6})
		if me == 1 {
			fails(errOf(mpi.AllreduceOne(c, "text", mpi.Max)), mpi.ErrType, "AllreduceOne")
			fails(errOf(mpi.ScanOne(c, 1.5, mpi.Band)), mpi.ErrOp, "ScanOne")
			fails(errOf(mpi.ReduceOne(c, 1, mpi.Sum, 4)), mpi.ErrRoot, "ReduceOne")
			fails(errOf(mpi.ExscanOne(nil, 1, mpi.Sum)), mpi.ErrComm)
		}
		equal(must(mpi.AllreduceOne(c, int8(me), mpi.Max)), 3)
	})
}

func TestAllreduceOneAllocatesNothing(t *testing.T) {
	if ranktest.Race() {
		t.Skip("the race detector empties pools")
	}
	ranktest.Processes(t, 2, func(c *mpi.Comm) {
		equal(testing.AllocsPerRun(1000, func() { must(mpi.AllreduceOne(c, 1.5, mpi.Sum)) }), 0)
	}, unchecked, unencrypted)
}

func TestExactSumOnAnyNumberOfRanks(t *testing.T) {
	inf, negativeZero := math.Inf(1), math.Copysign(0, -1)
	for _, ranks := range []int{1, 2, 3, 7} {
		ranktest.Goroutines(t, ranks, func(c *mpi.Comm) {
			for _, sum := range []struct {
				terms []float64
				want  float64
			}{
				{nil, 0},
				{[]float64{1e16, 1, -1e16}, 1},
				{[]float64{1, 0x1p-53, 0x1p-1074}, 1 + 0x1p-52},
				{[]float64{math.MaxFloat64, math.MaxFloat64, -math.MaxFloat64}, math.MaxFloat64},
				{slices.Repeat([]float64{-0.1}, 1000), -100},
				{[]float64{negativeZero, negativeZero}, negativeZero},
				{[]float64{1, -inf}, -inf},
				{[]float64{inf, 1, -inf}, math.NaN()},
				{[]float64{1, math.NaN()}, math.NaN()},
			} {
				n := len(sum.terms)
				got := must(mpi.ExactSum(c, sum.terms[n*c.Rank()/ranks:n*(c.Rank()+1)/ranks]))
				equal(fmt.Sprint(got), fmt.Sprint(sum.want))
			}
			fails(errOf(mpi.ExactSum(nil, nil)), mpi.ErrComm, "ExactSum")
		})
	}
}

func TestGatherSlicesOfUnknownLengths(t *testing.T) {
	ranktest.Run(t, 4, func(c *mpi.Comm) {
		if c.Rank() == 1 {
			fails(errOf(mpi.AllgatherAlloc(c, []string{"text"})), mpi.ErrType, "AllgatherAlloc")
			fails(errOf(mpi.GatherAlloc(c, []int{1}, 4)), mpi.ErrRoot, "GatherAlloc")
			fails(errOf(mpi.GatherAlloc(nil, []int{1}, 0)), mpi.ErrComm)
		}
		for _, lengths := range [][]int{{0, 0, 0, 0}, {3, 0, 100_000, 1}} {
			mine := pattern(lengths[c.Rank()], c.Rank())
			check := func(parts [][]byte) {
				equal(len(parts), 4)
				for rank, part := range parts {
					same(part, pattern(lengths[rank], rank))
					equal(cap(part), len(part))
				}
			}
			check(must(mpi.AllgatherAlloc(c, mine)))
			if parts := must(mpi.GatherAlloc(c, mine, 3)); c.Rank() == 3 {
				check(parts)
			} else {
				expect(parts == nil, "got %v off the root", parts)
			}
		}
	})
}

func TestCollectivesOfGobValues(t *testing.T) {
	type record struct{ Names map[string][]int }
	records := []*record{{map[string][]int{"a": {1}}}, nil, {map[string][]int{strings.Repeat("long", 20_000): {2, 3}}}}
	alike := func(got, want any) { expect(reflect.DeepEqual(got, want), "got %v, want %v", got, want) }
	ranktest.Run(t, 3, func(c *mpi.Comm) {
		mine := records[c.Rank()]
		if c.Rank() == 1 {
			fails(errOf(mpi.BcastValue(c, mine, mpi.ProcNull)), mpi.ErrRoot, "BcastValue")
			fails(errOf(mpi.GatherValue(c, mine, 3)), mpi.ErrRoot, "GatherValue")
			fails(errOf(mpi.BcastValue(nil, mine, 0)), mpi.ErrComm)
			fails(errOf(mpi.AllgatherValue(nil, mine)), mpi.ErrComm)
		}
		alike(must(mpi.AllgatherValue(c, mine)), records)
		for root := range records {
			alike(must(mpi.BcastValue(c, mine, root)), records[root])
			alike(must(mpi.GatherValue(c, mine, root)), map[int][]*record{root: records}[c.Rank()])
		}
	})
}

// brittle cannot be encoded if it is true.
type brittle bool

func (b brittle) GobEncode() ([]byte, error) {
	if b {
		return nil, errors.New("too brittle")
	}
	return []byte{0}, nil
}

func (*brittle) GobDecode([]byte) error { return nil }

func TestUnencodableValueLeavesNobodyWaiting(t *testing.T) {
	ranktest.Run(t, 3, func(c *mpi.Comm) {
		mine := brittle(c.Rank() == 1)
		fails(errOf(mpi.BcastValue(c, mine, 1)), mpi.ErrType, "rank 1", "too brittle")
		fails(errOf(mpi.AllgatherValue(c, mine)), mpi.ErrType, "rank 1", "too brittle")
		if _, err := mpi.GatherValue(c, mine, 0); c.Rank() == 2 {
			ok(err)
		} else {
			fails(err, mpi.ErrType, "rank 1", "too brittle")
		}
		if c.Rank() == 0 {
			must(mpi.BcastValue(c, "text", 0))
		} else {
			fails(errOf(mpi.BcastValue(c, 0, 0)), mpi.ErrType, "the value of rank 0", "decoding int")
		}
		equal(must(mpi.BcastValue(c, mine, 2)), false)
	})
}

func TestReturningFormsOnAnIntercommunicator(t *testing.T) {
	ranktest.Run(t, 5, func(world *mpi.Comm) {
		me, side := world.Rank(), world.Rank()%2
		c := must(must(world.Split(side, 0)).IntercommCreate(0, world, 1-side, 0))
		remote := [][]int{{1, 3}, {0, 2, 4}}[side]
		root := []int{mpi.ProcNull, 1, mpi.Root, 1, mpi.ProcNull}[me]
		equal(must(mpi.AllreduceOne(c, me, mpi.Sum)), []int{4, 6}[side])
		equal(must(mpi.ExactSum(c, []float64{float64(me)})), []float64{4, 6}[side])
		equal(must(mpi.ReduceOne(c, me, mpi.Sum, root)), map[int]int{2: 4}[me])
		same(slices.Concat(must(mpi.AllgatherAlloc(c, []int{me}))...), remote)
		same(must(mpi.AllgatherValue(c, me)), remote)
		same(must(mpi.GatherValue(c, me, root)), map[int][]int{2: remote}[me])
		equal(must(mpi.BcastValue(c, me, root)), []int{0, 2, 2, 2, 4}[me])
	})
}
