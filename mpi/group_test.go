package mpi_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestGroupOperations(t *testing.T) {
	ranktest.Goroutines(t, 6, func(w *mpi.Comm) {
		all, empty := must(w.Group()), mpi.Group{}
		holds := func(g mpi.Group, want ...int) {
			same(must(g.TranslateRanks([]int{0, 1, 2, 3, 4, 5}[:g.Size()], all)), want)
			rank := slices.Index(want, w.Rank())
			if rank < 0 {
				rank = mpi.Undefined
			}
			equal(g.Rank(), rank)
		}
		span := func(first, last, stride int) mpi.Range { return mpi.Range{First: first, Last: last, Stride: stride} }
		a, b := must(all.Incl(4, 1, 3)), must(all.Excl(1, 5, 2))
		holds(a, 4, 1, 3)
		holds(b, 0, 3, 4)
		holds(a.Union(b), 4, 1, 3, 0)
		holds(empty.Union(a), 4, 1, 3)
		holds(a.Intersection(b), 4, 3)
		holds(a.Difference(b), 1)
		holds(a.Difference(all))
		holds(must(a.Incl(2, 0)), 3, 4)
		holds(must(all.RangeIncl(span(5, 0, -2), span(0, 3, 2))), 5, 3, 1, 0, 2)
		holds(must(all.RangeIncl(span(1, 5, math.MaxInt), span(2, 0, math.MinInt))), 1, 2)
		holds(must(all.RangeExcl(span(0, 6, 4))), 1, 2, 3, 5)
		same(must(all.TranslateRanks([]int{3, mpi.ProcNull, 0}, a)), []int{2, mpi.ProcNull, mpi.Undefined})
		equal(must(all.Incl()).Compare(empty), mpi.Ident)
		equal(a.Union(b).Compare(b.Union(a)), mpi.Similar)
		equal(a.Compare(b).String(), "Unequal")

		fails(errOf(all.Incl(6)), mpi.ErrRank, "Incl", "rank 6")
		fails(errOf(all.Excl(2, 2)), mpi.ErrRank, "Excl", "twice")
		fails(errOf(all.RangeIncl(span(0, math.MaxInt, 1))), mpi.ErrRank, "rank 6")
		fails(errOf(all.RangeIncl(span(0, 1, 0))), mpi.ErrArg, "stride of 0")
		fails(errOf(all.RangeExcl(span(3, 1, 1))), mpi.ErrArg, "from 3 to 1")
		fails(errOf(a.TranslateRanks([]int{-1}, all)), mpi.ErrRank, "-1")
	})
}
