package rma_test

import (
	"slices"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

func TestAccumulateShortFloats(t *testing.T) {
	Goroutines(t, 3, func(world *mpi.Comm) {
		const n = 101
		w := Must(rma.Allocate[mpi.Float16](world, n))
		OK(w.Fence())
		terms := slices.Repeat([]mpi.Float16{mpi.ToFloat16(0.5)}, n)
		OK(w.Accumulate(terms, 0, 0, mpi.Sum))
		Fails(w.Accumulate(terms, 0, 0, mpi.Avg), mpi.ErrOp, "Avg is only for collectives")
		OK(w.Fence())
		if world.Rank() == 0 {
			Same(w.Local(), slices.Repeat([]mpi.Float16{mpi.ToFloat16(1.5)}, n))
		}
		OK(w.Free())
	}, "TUTTI_CHECK=off") // it is wrong on purpose
}

func TestAccumulateRefusesFieldsOfSeveralKinds(t *testing.T) {
	Goroutines(t, 1, func(world *mpi.Comm) {
		type pair = mpi.ValueIndex[float64]
		w := Must(rma.Allocate[pair](world, 1))
		OK(w.LockAll())
		Fails(w.Accumulate([]pair{{Value: 1, Index: 1}}, 0, 0, mpi.Sum), mpi.ErrOp, "one-sided Sum", "has several")
		Fails(ErrOf(w.FetchAndOp(pair{Value: 1, Index: 1}, 0, 0, mpi.Max)), mpi.ErrOp, "has several")
		OK(w.UnlockAll())
		Same(w.Local(), []pair{{}})
		OK(w.Free())
	}, "TUTTI_CHECK=off") // it is wrong on purpose
}
