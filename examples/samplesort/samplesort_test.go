package main

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestAgreesWithSerialSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, ranks := range []int{1, 2, 5, 9} {
		for _, shape := range []struct{ keys, values int }{{1, 1}, {3, 100}, {500, 1}, {5000, 7}, {5000, 1 << 30}} {
			in, out := make([][]uint64, ranks), make([][]uint64, ranks)
			for rank := range in {
				for range random.IntN(shape.keys) {
					in[rank] = append(in[rank], uint64(random.IntN(shape.values)))
				}
			}
			want := slices.Sorted(slices.Values(slices.Concat(in...)))
			err := mpi.Local(ranks, func(world *mpi.Comm) (err error) {
				me := world.Rank()
				if out[me], err = sampleSort(world, in[me]); err != nil {
					return err
				}
				return check(world, in[me], out[me])
			})
			if err != nil || !slices.Equal(slices.Concat(out...), want) {
				t.Errorf("%+v on %d ranks: not sorted, error %v", shape, ranks, err)
			}
		}
	}
}

func TestCheckFindsFaults(t *testing.T) {
	keys := [][]uint64{{1, 4}, {2, 3}}
	for fault, sorted := range map[string][][]uint64{"out of order": keys, "lost or changed": {{1, 2}, {3, 3}}} {
		err := mpi.Local(2, func(world *mpi.Comm) error { return check(world, keys[world.Rank()], sorted[world.Rank()]) })
		if err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("got the error %v, want one that says %q", err, fault)
		}
	}
}
