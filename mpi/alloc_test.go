package mpi_test

import (
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestManyShortAllocs(t *testing.T) {
	Run(t, 2, func(c *mpi.Comm) {
		blocks := make([][]int64, 200_000)
		for i := range blocks {
			blocks[i] = Must(mpi.Alloc[int64](c, 8))
			blocks[i][7] = int64(2*i + c.Rank())
		}
		peer := 1 - c.Rank()
		for i, block := range blocks {
			if i%1000 == 0 {
				Must(mpi.Sendrecv(c, block[7:], peer, 0, block[:1], peer, 0))
				Equal(block[0], int64(2*i+peer))
			}
			Equal(block[7], int64(2*i+c.Rank()))
			OK(mpi.Free(block))
		}
	})
}

// Messages of this length are copied straight between blocks that share a slab with others.
func TestLongMessagesBetweenNeighbouringAllocs(t *testing.T) {
	Run(t, 2, func(c *mpi.Comm) {
		const n = 100_001
		peer := 1 - c.Rank()
		for round := range 40 {
			out, in := Must(mpi.Alloc[byte](c, n)), Must(mpi.Alloc[byte](c, n))
			Same(in, make([]byte, n))
			copy(out, pattern(n, round+c.Rank()))
			Must(mpi.Sendrecv(c, out, peer, 0, in, peer, 0))
			Same(in, pattern(n, round+peer))
			OK(c.Barrier())
			OK(mpi.Free(out))
		}
	}, "TUTTI_CROSS_COPY=off")
}
