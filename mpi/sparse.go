package mpi

import "github.com/tutti-mpi/tutti/internal/comm"

// SparseExchange sends each slice of out to the rank that is its key, and
// returns the slices that were sent to the caller, by sender. It is a
// collective, but no rank needs to know who sends to it: the cost is that of the
// traffic and one barrier, and nothing is kept for each rank of c.
//
// An empty slice arrives as an empty slice, one for the caller as a copy, and
// one for [ProcNull] nowhere. If the exchange is cancelled or loses a rank, it revokes c.
func SparseExchange[T any](c *Comm, out map[int][]T) (map[int][]T, error) {
	return comm.SparseExchangeOf(c.core(), "SparseExchange", out)
}
