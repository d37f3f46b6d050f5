package mpi_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// collectiveOutcome runs a call of any form to its end.
func collectiveOutcome(c *mpi.Comm, kind coll.Kind, form callForm, args ...any) error {
	request, persistent, err := callCollective(c, kind, form, args...)
	if err != nil {
		return err
	}
	if persistent != nil {
		defer func() { ok(persistent.Free()) }()
		request = persistent.Start()
	}
	return errOf(request.Wait())
}

// Only rank 1 makes the bad calls, so one that sent anything or took a place in the order would spoil the good call after it.
func TestRefusedCollectivesTakeNoPlaceInTheOrder(t *testing.T) {
	ranktest.Run(t, 3, func(c *mpi.Comm) {
		a, b := slices.Repeat([]uint64{7}, 6), slices.Repeat([]uint64{8}, 6)
		twos, packed, word := []int{2, 2, 2}, []int(nil), mpi.TypeOf[uint64]()
		words, wide := []*mpi.Datatype{word, word, word}, must(word.Vector(2, 1, 6))
		floatOp := mpi.NewOp(func(_, _ []float64) {}, true)
		for _, bad := range []struct {
			kind  coll.Kind
			args  []any
			class error
			says  string
		}{
			{coll.Bcast, []any{a, 3}, mpi.ErrRoot, "root 3"},
			{coll.Bcast, []any{a, mpi.ProcNull}, mpi.ErrRoot, "root -3"},
			{coll.Bcast, []any{a, 1, mpi.As(wide, 1)}, mpi.ErrBuffer, "48 bytes"},
			{coll.Bcast, []any{a, 1, mpi.As(word, -1)}, mpi.ErrCount, "-1"},
			{coll.Bcast, []any{a, 1, mpi.As(nil, 1)}, mpi.ErrType, "nil"},
			{coll.Bcast, []any{a, 1, mpi.SendAs(word, 1)}, mpi.ErrArg, "SendAs"},
			{coll.Gather, []any{a[:2], b[:5], 1}, mpi.ErrBuffer, "40 bytes"},
			{coll.Gather, []any{a[:2], a, 1}, mpi.ErrBuffer, "overlap"},
			{coll.Gather, []any{a[:2], b, -1}, mpi.ErrRoot, "root -1"},
			{coll.Gatherv, []any{a[:2], b, []int{2, 2, -2}, packed, 1}, mpi.ErrCount, "-2"},
			{coll.Gatherv, []any{a[:2], b, packed, packed, 1}, mpi.ErrArg, "0 receive counts"},
			{coll.Gatherv, []any{a[:2], b, twos, []int{0, 1, 4}, 1}, mpi.ErrBuffer, "overlap"},
			{coll.Gatherv, []any{a[:3], b, twos, packed, 1}, mpi.ErrTruncate, "24 bytes"},
			{coll.Scatter, []any{a[:5], b[:2], 1}, mpi.ErrBuffer, "40 bytes"},
			{coll.Scatter, []any{a, b[:2], mpi.Root}, mpi.ErrRoot, "root -4"},
			{coll.Scatterv, []any{a, twos, []int{-1, 2, 4}, b[:2], 1}, mpi.ErrBuffer, "-8"},
			{coll.Scatterv, []any{a, twos, []int{0}, b[:2], 1}, mpi.ErrArg, "1 send displacements"},
			{coll.Allgather, []any{a[:3], b}, mpi.ErrBuffer, "48 bytes"},
			{coll.Allgather, []any{a[2:3], a, mpi.As(word, 2)}, mpi.ErrBuffer, "8 bytes"},
			{coll.Allgather, []any{a[:2], b, mpi.RecvAs(nil, 2)}, mpi.ErrType, "nil"},
			{coll.Allgather, []any{a[1:3], a}, mpi.ErrBuffer, "overlap"},
			{coll.Allgatherv, []any{a[:2], b, twos, []int{0, 2, 5}}, mpi.ErrBuffer, "48 bytes"},
			{coll.Allgatherv, []any{a[:2], b, twos, []int{0, 2, math.MaxInt}}, mpi.ErrBuffer, "overflows"},
			{coll.Alltoall, []any{a[:4], b}, mpi.ErrCount, "4 elements"},
			{coll.Alltoall, []any{a, b[:3]}, mpi.ErrBuffer, "24 bytes"},
			{coll.Alltoall, []any{a[:3], a[2:5]}, mpi.ErrBuffer, "overlap"},
			{coll.Alltoall, []any{a[:3], a[:3], mpi.As(word, 2)}, mpi.ErrBuffer, "24 bytes"},
			{coll.Alltoall, []any{a[:3], a, mpi.As(word, 2)}, mpi.ErrBuffer, "24 bytes"},
			{coll.Alltoallv, []any{a, []int{-1, 2, 2}, packed, b, twos, packed}, mpi.ErrCount, "-1"},
			{coll.Alltoallv, []any{a, twos, packed, a, twos, []int{4, 2, 0}}, mpi.ErrBuffer, "overlap"},
			{coll.Alltoallv, []any{a[:3], twos, packed, a, twos, packed}, mpi.ErrBuffer, "24 bytes"},
			{coll.Alltoallw, []any{a, twos, packed, words[:2], b, twos, packed, words}, mpi.ErrArg, "2 send datatypes"},
			{coll.Alltoallw, []any{a, twos, packed, []*mpi.Datatype{nil, word, word}, b, twos, packed, words}, mpi.ErrType, "nil"},
			{coll.Alltoallw, []any{a, twos, packed, words, b, twos, []int{0, 16, 33}, words}, mpi.ErrBuffer, "49"},
			{coll.Reduce, []any{a, b, mpi.Sum, 3}, mpi.ErrRoot, "root 3"},
			{coll.Reduce, []any{a, b[:0], mpi.Sum, 1}, mpi.ErrBuffer, "0 bytes"},
			{coll.Reduce, []any{a, b, mpi.MinLoc, 0}, mpi.ErrOp, "MinLoc"},
			{coll.Allreduce, []any{a, b, mpi.Op{}}, mpi.ErrOp, ""},
			{coll.Allreduce, []any{a[:0], b, floatOp}, mpi.ErrOp, "float64"},
			{coll.Allreduce, []any{a, a[:5], mpi.Sum}, mpi.ErrBuffer, "40 bytes"},
			{coll.Allreduce, []any{a[:5], a[1:], mpi.Sum}, mpi.ErrBuffer, "overlap"},
			{coll.Allreduce, []any{a, b, mpi.Sum, mpi.As(wide, 1)}, mpi.ErrBuffer, "48 bytes"},
			{coll.ReduceScatter, []any{a, b, []int{2, 2, 3}, mpi.Sum}, mpi.ErrBuffer, "48 bytes"},
			{coll.ReduceScatter, []any{a, b, []int{2, -2, 2}, mpi.Sum}, mpi.ErrCount, "-2"},
			{coll.ReduceScatter, []any{a, a[:1], twos, mpi.Sum}, mpi.ErrBuffer, "8 bytes"},
			{coll.ReduceScatterBlock, []any{a[:5], b, mpi.Sum}, mpi.ErrCount, "5 elements"},
			{coll.ReduceScatterBlock, []any{a, a[2:4], mpi.Sum}, mpi.ErrBuffer, "overlap"},
			{coll.Scan, []any{a, b[:1], mpi.Sum}, mpi.ErrBuffer, "8 bytes"},
			{coll.Exscan, []any{a, b, floatOp}, mpi.ErrOp, "float64"},
		} {
			for form := range callForms {
				if c.Rank() == 1 {
					fails(collectiveOutcome(c, bad.kind, form, bad.args...), bad.class, bad.kind.String()[1:], "rank 1", bad.says)
					fails(collectiveOutcome(nil, bad.kind, form, bad.args...), mpi.ErrComm)
				}
				newCollectiveTrial(c, collectivePlan{kind: bad.kind, form: form, root: 1, count: 2, strides: [2]int{1, 1}}).run()
			}
		}
		same(a, slices.Repeat([]uint64{7}, 6))
		same(b, slices.Repeat([]uint64{8}, 6))
	})
}

func TestOneSliceWithDisjointBlocksIsAnOrdinaryCall(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		me, ones := c.Rank(), []int{1, 1}
		buf := []int{10 * me, -1, 10*me + 1, -1}
		ok(mpi.Alltoallv(c, buf, ones, []int{0, 2}, buf, ones, []int{1, 3}))
		same(buf, []int{10 * me, me, 10*me + 1, 10 + me})
	})
}

func TestNilDisplacementsCoincideWithPackedOnes(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		me, ones := c.Rank(), []int{1, 1}
		buf := []int{10 * me, 10*me + 1}
		ok(mpi.Alltoallv(c, buf, ones, nil, buf, ones, []int{0, 1}))
		same(buf, []int{me, 10 + me})
	})
}

func TestGatherRowsIntoColumns(t *testing.T) {
	ranktest.Run(t, 3, func(c *mpi.Comm) {
		column := must(must(mpi.TypeOf[int32]().Vector(2, 1, 3)).Resized(0, 4))
		me, matrix := int32(c.Rank()), make([]int32, 7)
		ok(mpi.Allgather(c, []int32{me + 1, me + 11}, matrix, mpi.RecvAs(column, 1)))
		same(matrix, []int32{1, 2, 3, 11, 12, 13, 0})
	})
}
