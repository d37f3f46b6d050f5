package mpi

import (
	"iter"
	"maps"
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
)

// SparseExchange sends each slice of out to the rank that is its key, and
// returns the slices that were sent to the caller, by sender. It is a
// collective, but no rank needs to know who sends to it: the cost is that of the
// traffic and one barrier, and nothing is kept for each rank of c. Loop over the
// result with [InRankOrder], and use [AlltoallValue] for elements with pointers.
//
// An empty slice arrives as an empty slice, one for the caller as a copy, and
// one for [ProcNull] nowhere. If the exchange is cancelled or loses a rank, it revokes c.
func SparseExchange[T any](c *Comm, out map[int][]T) (map[int][]T, error) {
	return comm.SparseExchangeOf(c.core(), "SparseExchange", out)
}

// InRankOrder yields the entries of a map by rank, such as [SparseExchange] returns,
// lowest rank first. A loop over the map itself has another order in each run.
func InRankOrder[T any](byRank map[int]T) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for _, rank := range slices.Sorted(maps.Keys(byRank)) {
			if !yield(rank, byRank[rank]) {
				return
			}
		}
	}
}
