package mpi_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func ExampleFloat16() {
	sum := []mpi.Float16{mpi.ToFloat16(1.5), mpi.ToFloat16(2048.0), mpi.ToFloat16(65504.0)}
	err := mpi.ReduceLocal(slices.Repeat([]mpi.Float16{mpi.ToFloat16(16.25)}, 3), sum, mpi.Sum)
	fmt.Println(sum, err)
	// Output: [17.75 2064 +Inf] <nil>
}

func TestShortFloatConversions(t *testing.T) {
	// As a float32, each of these would be a tie, and go down.
	rt.Equal(mpi.ToFloat16(1+0x1p-11+0x1p-40).Bits(), 0x3C01)
	rt.Equal(mpi.ToBFloat16(1+0x1p-8+0x1p-40).Bits(), 0x3F81)
	rt.Equal(mpi.ToFloat16(float32(-2)), mpi.Float16FromBits(0xC000))
	rt.Equal(mpi.ToBFloat16(math.NaN()), mpi.BFloat16FromBits(0x7FC0))
	rt.Equal(mpi.BFloat16FromBits(0xBFC0).String(), "-1.5")
	if got := mpi.TypeOf[mpi.Float16]().Size(); got != 2 {
		t.Errorf("a Float16 has %d bytes", got)
	}
}

func TestShortFloatIsNotReceivedAsTheOtherKind(t *testing.T) {
	rt.Goroutines(t, 1, func(c *mpi.Comm) {
		sending := mpi.IsendValue(c, mpi.ToFloat16(1.5), 0, 0)
		_, _, err := mpi.RecvValue[mpi.BFloat16](c, 0, 0)
		rt.Fails(err, mpi.ErrType, "mpi.Float16", "mpi.BFloat16")
		rt.Must(sending.Wait())
	})
}

// sample has every kind that Avg takes, and padding. With small whole numbers, all its sums are exact.
type sample struct {
	Half   mpi.Float16
	Loss   float64
	Brain  [3]mpi.BFloat16
	Phase  complex64
	Weight float32
}

func sampleOf(x float64) sample {
	return sample{mpi.ToFloat16(x), 3 * x, [3]mpi.BFloat16{2: mpi.ToBFloat16(2 * x)}, complex(float32(x), float32(4*x)), float32(x)}
}

// checkAverages gives rank r the terms of(r + i%5), whose average over the first n ranks is of((n-1)/2 + i%5).
func checkAverages[T comparable](c *mpi.Comm, count int, of func(float64) T) {
	terms := func(middle float64) []T {
		all := make([]T, count*c.Size())
		for i := range all {
			all[i] = of(middle + float64(i%5))
		}
		return all
	}
	over := func(n int) []T { return terms(float64(n-1) / 2) }
	rank, size := c.Rank(), c.Size()
	mine, got := terms(float64(rank)), terms(0)
	for range 2 { // the second time with a plan that has been kept
		rt.OK(mpi.Allreduce(c, mine, got, mpi.Avg))
		rt.Same(got, over(size))
	}
	persistent := rt.Must(mpi.AllreduceInit(c, got, got, mpi.Avg))
	for range 2 {
		copy(got, mine)
		rt.Must(persistent.Start().Wait())
		rt.Same(got, over(size))
	}
	rt.OK(persistent.Free())

	copy(got, mine)
	rt.Must(mpi.Ireduce(c, mine, got, mpi.Avg, size-1).Wait())
	if rank == size-1 {
		rt.Same(got, over(size))
	} else {
		rt.Same(got, mine)
	}
	rt.OK(mpi.Scan(c, mine, got, mpi.Avg))
	rt.Same(got, over(rank+1))
	copy(got, mine)
	rt.OK(mpi.Exscan(c, got, got, mpi.Avg))
	rt.Same(got, over(max(rank, 1)))

	rt.OK(mpi.ReduceScatterBlock(c, mine, got[:count], mpi.Avg))
	rt.Same(got[:count], over(size)[rank*count:][:count])
	counts := make([]int, size)
	counts[0] = len(mine)
	copy(got, mine)
	rt.OK(mpi.ReduceScatter(c, got, got[:counts[rank]], counts, mpi.Avg))
	rt.Same(got[:counts[rank]], over(size)[:counts[rank]])
	rt.Same(mine, terms(float64(rank)))
}

func TestAvg(t *testing.T) {
	counts := []int{0, 1, 70}
	if rt.Large() {
		counts = append(counts, 100_000)
	}
	for _, ranks := range []int{1, 3, 4} {
		rt.Goroutines(t, ranks, func(world *mpi.Comm) {
			for _, count := range counts {
				checkAverages(world, count, func(x float64) float32 { return float32(x) })
				checkAverages(world, count, mpi.ToBFloat16[float64])
				checkAverages(world, count/10+1, sampleOf)
			}
			rt.Fails(rt.ErrOf(mpi.AllreduceOne(world, 3, mpi.Avg)), mpi.ErrOp, "Avg does not suit int", "divide their Sum")
			rt.Fails(rt.ErrOf(mpi.AllreduceOne(world, mpi.ValueIndex[float64]{}, mpi.Avg)), mpi.ErrOp, "the int64 in")
		})
	}
}

func TestAvgIsOverTheRemoteGroup(t *testing.T) {
	rt.Goroutines(t, 5, func(world *mpi.Comm) {
		side := world.Rank() % 2
		local := rt.Must(world.Split(side, 0))
		inter := rt.Must(local.IntercommCreate(0, world, 1-side, 7))
		mine, want := float64(world.Rank()*world.Rank()), []float64{5, 20.0 / 3}[side]
		rt.Equal(rt.Must(mpi.AllreduceOne(inter, mine, mpi.Avg)), want)

		got := make([]float64, 6/local.Size())
		rt.OK(mpi.ReduceScatterBlock(inter, slices.Repeat([]float64{mine}, 6), got, mpi.Avg))
		rt.Same(got, slices.Repeat([]float64{want}, len(got)))

		root := []int{mpi.ProcNull, 0, mpi.ProcNull, 0, mpi.ProcNull}[world.Rank()]
		if world.Rank() == 0 {
			root = mpi.Root
		} else {
			want = 0
		}
		rt.Equal(rt.Must(mpi.ReduceOne(inter, mine, mpi.Avg, root)), want)
	})
}

func TestOpsTakeAStructFieldByField(t *testing.T) {
	type stats struct {
		Steps int8
		Loss  float64
		Hits  [2]uint16
		Peak  mpi.Float16
	}
	of := func(steps int8, loss float64, hits uint16) stats {
		return stats{steps, loss, [2]uint16{hits, 1}, mpi.ToFloat16(loss)}
	}
	rt.Goroutines(t, 3, func(world *mpi.Comm) {
		mine := []stats{of(-1, 2.5, 300), of(2, -1, 2), of(3, 0.5, 1)}[world.Rank()]
		sum := of(4, 2, 303)
		sum.Hits[1] = 3
		for _, c := range []struct {
			op   mpi.Op
			want stats
		}{{mpi.Sum, sum}, {mpi.Prod, of(-6, -1.25, 600)}, {mpi.Min, of(-1, -1, 1)}, {mpi.Max, of(3, 2.5, 300)}} {
			rt.Equal(rt.Must(mpi.AllreduceOne(world, mine, c.op)), c.want)
			many := slices.Repeat([]stats{mine}, 3000)
			rt.OK(mpi.Allreduce(world, many, many, c.op))
			rt.Same(many, slices.Repeat([]stats{c.want}, 3000))
		}
		rt.Fails(rt.ErrOf(mpi.AllreduceOne(world, mine, mpi.Bor)), mpi.ErrOp, "Bor does not suit the float64 in", "stats")
		halves := map[string]mpi.Float16{"a": mpi.ToFloat16(0.5)}
		rt.Equal(rt.Must(mpi.BcastValue(world, halves, 0))["a"], halves["a"])
	})
}
