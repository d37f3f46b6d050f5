package rma_test

import (
	"cmp"
	"fmt"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

func TestNobodyWaitsForADeadRank(t *testing.T) {
	waits := map[string]func(c *mpi.Comm, w part[int]) error{
		"Lock":  func(_ *mpi.Comm, w part[int]) error { return w.Lock(rma.LockExclusive, 1) },
		"Fence": func(_ *mpi.Comm, w part[int]) error { return w.Fence() },
		"Free":  func(_ *mpi.Comm, w part[int]) error { return w.Free() },
		"Start": func(c *mpi.Comm, w part[int]) error { return w.Start(groupOf(c, 0)) },
		"Wait":  func(c *mpi.Comm, w part[int]) error { return cmp.Or(w.Post(groupOf(c, 0)), w.Wait()) },
	}
	for _, flavor := range []rma.Flavor{rma.FlavorAllocate, rma.FlavorCreate} {
		for name, wait := range waits {
			t.Run(fmt.Sprint(name, flavor), func(t *testing.T) {
				Survive(t, 3, []int{0}, func(c *mpi.Comm, die func()) {
					w := newPart[int](c, flavor, 1)
					if c.Rank() == 0 {
						OK(w.Lock(rma.LockExclusive, 1))
					}
					if _, _ = c.Agree(0); c.Rank() == 0 { // which may report the death already
						die()
					}
					Fails(wait(c, w), mpi.ErrProcFailed)
					OK(newPart[int](Must(c.Shrink()), flavor, 1).Free())
				})
			})
		}
	}
}
