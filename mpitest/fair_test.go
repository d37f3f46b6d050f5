package mpitest_test

import (
	"os"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpitest"
)

// The checker's records of each round load a link that no round waits for, and seed 64 makes that one slow.
func TestNoSeedStarvesALink(t *testing.T) {
	const messages, mostRounds = 10, 3000
	t.Setenv("TUTTI_SEED", "64")
	if os.Getenv("TUTTI_TEST_LARGE") != "" {
		t.Setenv("TUTTI_SEED", "45-75")
	}
	mpitest.Explore(t, 3, func(t testing.TB, world *mpi.Comm) {
		var sends []mpi.Request
		var receive mpi.Request
		missing := 0
		switch world.Rank() {
		case 1:
			missing, receive = messages, mpi.Irecv(world, []int{0}, 2, 0)
		case 2:
			for i := range messages {
				sends = append(sends, mpi.Isend(world, []int{i}, 1, 0))
			}
		}
		for round, sum := 0, []int{1}; sum[0] > 0; round++ {
			if round == mostRounds {
				t.Fatalf("%d messages have not arrived in %d rounds", sum[0], round)
			}
			sum[0] = missing
			for wave := mpi.Iallreduce(world, sum, sum, mpi.Sum); ; {
				which, _, err := mpi.Waitany(wave, receive)
				if OK(err); which == 0 {
					break
				}
				if missing, receive = missing-1, (mpi.Request{}); missing > 0 {
					receive = mpi.Irecv(world, []int{0}, 2, 0)
				}
			}
		}
		OK(mpi.Waitall(sends...))
	})
}
