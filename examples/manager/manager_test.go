package main

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestCountsOnAnyNumberOfRanks(t *testing.T) {
	for limit, want := range map[int]int{0: 0, 2: 0, 3: 1, taskSize: 1229, 104_730: 10_000} {
		if got := sieve(limit); got != want {
			t.Errorf("the sieve finds %d primes below %d, want %d", got, limit, want)
		}
		for _, ranks := range []int{1, 2, 5} {
			got := make([]int, ranks)
			err := mpi.Local(ranks, func(world *mpi.Comm) (err error) {
				got[world.Rank()], err = countPrimes(world, limit)
				return err
			})
			if err != nil || got[managerRank] != want {
				t.Errorf("%d ranks find %d primes below %d, want %d; error %v", ranks, got[managerRank], limit, want, err)
			}
		}
	}
}
