package mpi_test

import (
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// Rank 1 waits for its entry to be taken, and rank 2 for the barrier.
func TestSparseExchangeSleeps(t *testing.T) {
	const late = time.Second
	ranktest.Processes(t, 3, func(world *mpi.Comm) {
		ok(world.Barrier())
		if world.Rank() == 0 {
			time.Sleep(late)
		}
		before := cpuTime()
		must(mpi.SparseExchange(world, []map[int][]int{nil, {0: {1}}, nil}[world.Rank()]))
		used := cpuTime() - before
		expect(used < late/10, "waiting took %v of processor time", used)
	})
}
