//go:build race

package rma_test

import (
	"testing"
	"time"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

// The target sleeps, so its background goroutine applies the access. Then it
// synchronizes with no need to wait, through words that the detector cannot see.
func TestTheRaceDetectorSeesEachSynchronization(t *testing.T) {
	const target, origin = 0, 1
	type steps struct{ open, close func() error }
	for name, epoch := range map[string]func(c *mpi.Comm, w *rma.Window[int64]) steps{
		"fence": func(_ *mpi.Comm, w *rma.Window[int64]) steps {
			fence := func() error { return w.Fence() }
			return steps{fence, fence}
		},
		"post": func(c *mpi.Comm, w *rma.Window[int64]) steps {
			other := groupOf(c, 1-c.Rank())
			if c.Rank() == target {
				return steps{func() error { return w.Post(other) }, w.Wait}
			}
			return steps{func() error { return w.Start(other) }, w.Complete}
		},
		"lock": func(c *mpi.Comm, w *rma.Window[int64]) steps {
			lock, unlock := func() error { return w.Lock(rma.LockExclusive, target) }, func() error { return w.Unlock(target) }
			if c.Rank() == target {
				OK(lock())
				return steps{unlock, lock}
			}
			return steps{lock, unlock}
		},
	} {
		t.Run(name, func(t *testing.T) {
			Processes(t, 2, func(c *mpi.Comm) {
				const rounds = 20
				mem := make([]int64, 1)
				w := Must(rma.Create(c, mem))
				s := epoch(c, w)
				for range rounds {
					OK(s.open())
					if c.Rank() == origin {
						OK(w.Accumulate([]int64{1}, target, 0, mpi.Sum))
						OK(w.FlushLocal(target)) // which calls on the target
						time.Sleep(3 * time.Millisecond)
					} else {
						time.Sleep(8 * time.Millisecond)
					}
					OK(s.close())
					if c.Rank() == target {
						mem[0] += rounds + 1
					} else {
						time.Sleep(time.Millisecond)
					}
				}
				if name == "lock" && c.Rank() == target {
					OK(s.open())
				}
				OK(w.Free())
				Equal(mem[0], []int64{target: rounds * (rounds + 2), origin: 0}[c.Rank()])
			}, unchecked)
		})
	}
}
