package mpi_test

import (
	"errors"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// loseRanks returns on the survivors once they know that the victims have died.
func loseRanks(c *mpi.Comm, victims int, doomed bool, die func()) {
	_, _ = c.Agree(0) // which may report a death already
	if doomed {
		die()
	}
	for Must(c.Failed()).Size() < victims {
	}
}

func stalls(err error) {
	Fails(err, mpi.ErrProcFailedPending, "rank 0")
	Expect(!errors.Is(err, mpi.ErrProcFailed), "%v says that the receive is over", err)
}

func TestAWildcardReceiveStaysPending(t *testing.T) {
	const long = 1 << 16
	Survive(t, 3, []int{0}, func(c *mpi.Comm, die func()) {
		if c.Rank() != 1 {
			loseRanks(c, 1, c.Rank() == 0, die)
			Must(mpi.Recv(c, []int{}, 1, 0))
			OK(mpi.Ssend(c, []int{1}, 1, 1))
			OK(mpi.Ssend(c, make([]int, long), 1, 2))
			OK(mpi.Send(c, []int{}, 1, 0))
			Must(mpi.Recv(c, []int{}, 1, 0))
			OK(mpi.Send(c, []int{2}, 1, 1))
			OK(mpi.Send(c, []int{3}, 1, 1))
			return
		}
		got := make([]int, 3)
		post := func(buf []int, tag int) mpi.Request { return mpi.Irecv(c, buf, mpi.AnySource, tag, mpi.StayPending()) }
		first, second, large := post(got[:1], 1), post(got[1:2], 1), post(make([]int, long), 2)
		done, voted := second.Done(), c.Iagree(new(int))
		stalls(ErrOf(first.Wait()))
		<-done
		_, _ = voted.Wait()

		_, complete, err := first.Test()
		stalls(err)
		Equal(complete, false)
		index, _, err := mpi.Waitany(mpi.Request{}, second)
		stalls(err)
		Equal(index, 1)
		stalls(mpi.Waitall(first, second, large))
		complete, err = mpi.Testall(first, second)
		stalls(err)
		Equal(complete, false)
		_, _, complete, err = mpi.Testany(first)
		stalls(err)
		Equal(complete, false)
		indices, _, err := mpi.Waitsome(first, large)
		stalls(err)
		Equal(len(indices), 2)

		// One that starts after the death stalls too, unless it names its source.
		third := Must(mpi.RecvInit(c, got[2:], mpi.AnySource, 1, mpi.StayPending())).Start()
		stalls(ErrOf(third.Wait()))
		Fails(ErrOf(mpi.Irecv(c, []int{}, 0, 1, mpi.StayPending()).Wait()), mpi.ErrProcFailed)
		unwanted := post(nil, 3)
		OK(unwanted.Cancel())
		Equal(Must(unwanted.Wait()).Cancelled, true)

		// They match while they are stalled, and in their order.
		Must(mpi.Sendrecv(c, []int{}, 2, 0, []int{}, 2, 0))
		Equal(Must(first.Wait()).Source, 2)
		Equal(Must(large.Wait()).Count, long)
		stalls(ErrOf(second.Wait()))

		Equal(Must(c.AckFailed(1)), 1)
		Equal(pending(second), true)
		OK(mpi.Send(c, []int{}, 2, 0))
		OK(mpi.Waitall(second, third))
		Same(got, []int{1, 2, 3})
	})
}

func TestEachDeathStallsAReceiveAndARevocationEndsIt(t *testing.T) {
	Survive(t, 3, []int{0, 1}, func(c *mpi.Comm, die func()) {
		loseRanks(c, 1, c.Rank() == 0, die)
		if c.Rank() == 1 {
			Must(mpi.Recv(c, []int{}, 2, 0))
			die()
		}
		Must(c.AckFailed(1))
		r := mpi.Irecv(c, []int{}, mpi.AnySource, 0, mpi.StayPending())
		OK(mpi.Send(c, []int{}, 1, 0))
		Fails(ErrOf(r.Wait()), mpi.ErrProcFailedPending, "rank 1")
		OK(c.Revoke())
		Fails(ErrOf(r.Wait()), mpi.ErrRevoked)
		Fails(ErrOf(mpi.Recv(c, []int{}, mpi.AnySource, 0, mpi.StayPending())), mpi.ErrArg, "StayPending")
	})
}
