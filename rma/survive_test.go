package rma_test

import (
	"bytes"
	"cmp"
	"fmt"
	"testing"
	"time"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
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

func TestAFailedFreeGivesTheMemoryBack(t *testing.T) {
	Survive(t, 3, []int{2}, func(c *mpi.Comm, die func()) {
		mem := make([]byte, 1<<16)
		w := Must(rma.Create(c, mem))
		if c.Rank() == 1 {
			OK(w.Lock(rma.LockShared, 0))
		}
		if _, _ = c.Agree(0); c.Rank() == 2 { // all have the window
			die()
		}
		if c.Rank() == 0 {
			Fails(w.Free(), mpi.ErrProcFailed)
		}
		Must(mpi.Sendrecv(c, []int{0}, 1-c.Rank(), 0, []int{0}, 1-c.Rank(), 0))
		if c.Rank() == 1 {
			for _, n := range []int{8, len(mem)} {
				OK(w.Put(bytes.Repeat([]byte{1}, n), 0, 0))
				Fails(w.Flush(0), rma.ErrRange)
			}
			OK(w.Unlock(0))
		}
		Must(mpi.Sendrecv(c, []int{0}, 1-c.Rank(), 0, []int{0}, 1-c.Rank(), 0))
		Same(mem, make([]byte, len(mem)))
	}, unchecked)
}

func TestARankThatDiesWaitingHoldsNobodyUp(t *testing.T) {
	for _, transport := range []string{"shm", "tcp"} {
		t.Run(transport, func(t *testing.T) {
			Survive(t, 3, []int{2}, func(c *mpi.Comm, die func()) {
				w := newPart[int](c, rma.FlavorCreate, 1)
				if c.Rank() == 0 {
					OK(w.Lock(rma.LockExclusive, 1))
				}
				_, _ = c.Agree(0) // which may report the death already
				if c.Rank() == 2 {
					go func() { _ = w.Lock(rma.LockExclusive, 1) }()
					time.Sleep(20 * time.Millisecond)
					die()
				}
				Fails(ErrOf(mpi.Recv[byte](c, nil, 2, 0)), mpi.ErrProcFailed)
				living := Must(c.Shrink())
				if c.Rank() == 0 {
					OK(w.Unlock(1))
					OK(w.Lock(rma.LockExclusive, 1))
					Equal(Must(w.FetchAndOp(1, 1, 0, mpi.Sum)), 0)
					OK(w.Unlock(1))
				}
				OK(living.Barrier())
			}, unchecked, "TUTTI_TRANSPORT="+transport)
		})
	}
}

func TestARevocationEndsEveryWait(t *testing.T) {
	Run(t, 5, func(c *mpi.Comm) {
		for _, flavor := range flavors {
			w := newPart[int](c, flavor, 1)
			if c.Rank() == 0 {
				OK(w.Lock(rma.LockExclusive, 0))
			}
			OK(c.Barrier())
			switch c.Rank() {
			case 0:
				time.Sleep(5 * time.Millisecond)
				OK(w.Revoke())
			case 1:
				Fails(w.Lock(rma.LockShared, 0), mpi.ErrRevoked)
			case 2:
				Fails(w.Fence(), mpi.ErrRevoked)
			case 3:
				Fails(w.Start(groupOf(c, 0)), mpi.ErrRevoked)
			case 4:
				Fails(cmp.Or(w.Post(groupOf(c, 0)), w.Wait()), mpi.ErrRevoked)
			}
			OK(c.Barrier())
		}
	}, unchecked)
}
