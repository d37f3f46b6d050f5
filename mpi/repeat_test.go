package mpi_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// The sends of a burst are gathered, and must leave although their rank makes no further call.
func TestABurstOverTCPNeedsNoPolling(t *testing.T) {
	const sends, cancelled = 700, 500
	received := make(chan struct{})
	length := func(i int) int { return []int{0, 8, 8, 8, 900, 2048}[i%6] + 5000*(i%97/96) }
	ranktest.Goroutines(t, 2, func(c *mpi.Comm) {
		idle := must(c.Dup())
		ok(c.Barrier())
		if c.Rank() == 1 {
			for i := range sends {
				if i != cancelled {
					got, status, err := mpi.RecvAlloc[byte](c, 0, mpi.AnyTag)
					same(must(got, err), pattern(length(i), i))
					equal(status.Tag, i)
				}
			}
			close(received)
			return
		}
		var requests []mpi.Request
		for i := range sends {
			if i == cancelled {
				requests = append(requests, mpi.Issend(idle, pattern(8, i), 1, i))
				ok(requests[i].Cancel())
			} else {
				requests = append(requests, mpi.Isend(c, pattern(length(i), i), 1, i))
			}
		}
		<-received
		ok(mpi.Waitall(requests...))
	}, "TUTTI_TRANSPORT=tcp")
}

func TestSpacedSendsOverTCPLeaveAtOnce(t *testing.T) {
	const sends = 40
	ranktest.Goroutines(t, 2, func(c *mpi.Comm) {
		ok(c.Barrier())
		for i := range sends {
			if c.Rank() == 1 {
				must(mpi.Recv(c, []int{0}, 0, i))
				continue
			}
			// A sleep would let the background goroutine poll, which ends a burst too.
			for start := time.Now(); time.Since(start) < 100*time.Microsecond; {
			}
			r := mpi.Isend(c, []int{i}, 1, i)
			expect(!engine.Handle(r).Pending(), "send %d is held back", i)
			must(r.Wait())
		}
	}, "TUTTI_TRANSPORT=tcp", "TUTTI_TLS=off", "TUTTI_CHECK=off")
}

// Repeated nonblocking calls share schedules with each other and with blocking ones, but never at once.
func TestRepeatedCollectivesWithTheSameBuffers(t *testing.T) {
	ranktest.Run(t, 4, func(c *mpi.Comm) {
		const calls = 100
		in, out := make([]int, calls), make([]int, calls)
		for round := range 8 {
			var requests []mpi.Request
			for i := range calls {
				in[i], out[i] = round*i+c.Rank(), 0
				if (i+round)%5 == 0 {
					ok(mpi.Allreduce(c, in[i:i+1], out[i:i+1], mpi.Sum))
				} else {
					requests = append(requests, mpi.Iallreduce(c, in[i:i+1], out[i:i+1], mpi.Sum), c.Ibarrier())
				}
			}
			slices.Reverse(requests)
			ok(mpi.Waitall(requests...))
			for i, sum := range out {
				equal(sum, 4*round*i+6)
			}
		}
	})
}
