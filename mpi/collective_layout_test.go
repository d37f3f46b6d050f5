package mpi_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// The scratch memory of a reduction has the layout of its datatype, however odd that is.
func TestReductionsOnInterleavedAndBackwardLayouts(t *testing.T) {
	const ranks, each, length = 5, 3, 100
	word := mpi.TypeOf[uint64]()
	layouts := []struct {
		t     *mpi.Datatype
		place func(item int) [2]int
	}{
		{must(must(word.Vector(2, 1, 40)).Resized(0, 8)), func(i int) [2]int { return [2]int{i, 40 + i} }},
		{must(must(word.IndexedBlock(1, []int{90, 91})).Resized(0, -24)), func(i int) [2]int { return [2]int{90 - 3*i, 91 - 3*i} }},
		{must(word.IndexedBlock(1, []int{8, 7})), func(i int) [2]int { return [2]int{8 + 2*i, 7 + 2*i} }},
		{must(word.IndexedBlock(2, []int{5})), func(i int) [2]int { return [2]int{5 + 2*i, 6 + 2*i} }},
	}
	operands := func(rank int) []uint64 {
		words := make([]uint64, length)
		for i := range words {
			words[i] = new(collectivePlan).value(rank, 0, i, 0)
		}
		return words
	}
	check := func(c *mpi.Comm, kind coll.Kind) {
		me := c.Rank()
		for variant := range 4 * len(layouts) {
			layout, inPlace, op, combine := layouts[variant/4], variant&1 != 0, mpi.Sum, func(a, b uint64) uint64 { return a + b }
			if variant&2 != 0 {
				op, combine = chainOp, chainMaps
			}
			send, recv := operands(me), make([]uint64, length)
			if inPlace {
				recv = send
			}
			want := slices.Clone(recv)
			args, first, count, contributors := []any{send, recv, op}, 0, ranks*each, ranks
			switch kind {
			case coll.Reduce:
				if args = append(args, 3); me != 3 {
					contributors = 0
				}
			case coll.ReduceScatterBlock:
				first, count = me*each, each
			case coll.Scan:
				contributors = me + 1
			case coll.Exscan:
				contributors = me
			}
			for rank := range contributors {
				theirs := operands(rank)
				for item := range count {
					for j, to := range layout.place(item) {
						if v := theirs[layout.place(first + item)[j]]; rank == 0 {
							want[to] = v
						} else {
							want[to] = combine(want[to], v)
						}
					}
				}
			}
			ok(collectiveOutcome(c, kind, blockingForm, append(args, mpi.As(layout.t, count))...))
			expect(slices.Equal(recv, want), "variant %d: got %x, want %x", variant, recv, want)
		}
	}
	for _, choice := range coll.Algorithms() {
		for _, kind := range []coll.Kind{coll.Reduce, coll.Allreduce, coll.ReduceScatterBlock, coll.Scan, coll.Exscan} {
			if strings.EqualFold(kind.String(), choice.Collective) {
				t.Run(choice.String(), func(t *testing.T) {
					ranktest.Goroutines(t, ranks, func(c *mpi.Comm) { check(c, kind) }, fmt.Sprint("TUTTI_ALGORITHM=", choice))
				})
			}
		}
	}
}
