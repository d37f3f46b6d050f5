package mpi_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

var emptyStatus = mpi.Status{Source: mpi.AnySource, Tag: mpi.AnyTag}

func TestResultIsDeliveredOnce(t *testing.T) {
	ranktest.Goroutines(t, 1, func(c *mpi.Comm) {
		var null mpi.Request
		equal(must(null.Wait()), emptyStatus)
		<-null.Done()

		first := mpi.Irecv(c, []int{0}, 0, 1)
		var results atomic.Int32
		var waiters sync.WaitGroup
		for range 4 {
			waiters.Go(func() {
				if must(first.Wait()).Tag == 1 {
					results.Add(1)
				}
			})
		}
		done := first.Done()
		time.Sleep(2 * time.Millisecond)
		ok(mpi.Send(c, []int{5}, 0, 1))
		waiters.Wait()
		<-done
		equal(results.Load(), 1)

		second := mpi.Irecv(c, []int{0}, 0, 2)
		ok(first.Cancel())
		first.Free()
		equal(must(first.Wait()), emptyStatus)
		expect(pending(second), "a stale copy touched another operation")
		ok(mpi.Send(c, []int{5}, 0, 2))
		<-second.Done()
		equal(must(second.Wait()).Tag, 2)
	})
}

func TestWaitAndTestFamily(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		if c.Rank() == 1 {
			for _, tags := range [][]int{{2}, {0, 3}, {1, 4}} {
				ok(c.Barrier())
				time.Sleep(2 * time.Millisecond)
				for _, tag := range tags {
					ok(mpi.Send(c, make([]int, 1+tag/4), 0, tag))
				}
			}
			return
		}
		reqs := make([]mpi.Request, 6)
		for tag := range 5 {
			reqs[tag] = mpi.Irecv(c, []int{0}, 1, tag)
		}
		i, _, done, err := mpi.Testany(reqs...)
		expect(i == mpi.Undefined && !done && err == nil, "Testany: %v %v %v", i, done, err)
		some, _, err := mpi.Testsome(reqs...)
		expect(some != nil && len(some) == 0 && err == nil, "Testsome: %v %v", some, err)

		ok(c.Barrier())
		i, status, err := mpi.Waitany(reqs...)
		expect(i == 2 && status.Tag == 2 && err == nil, "Waitany: %v %v %v", i, status, err)

		ok(c.Barrier())
		<-reqs[3].Done()
		equal(must(mpi.Testall(reqs...)), false)
		some, statuses, err := mpi.Waitsome(reqs...)
		same(must(some, err), []int{0, 3})
		equal(statuses[1].Tag, 3)

		ok(c.Barrier())
		statuses = make([]mpi.Status, 6)
		fails(mpi.WaitallStatus(reqs, statuses[:2]), mpi.ErrArg)
		for done = false; !done; {
			done, err = mpi.TestallStatus(reqs, statuses)
		}
		fails(err, mpi.ErrInStatus)
		fails(err, mpi.ErrTruncate)
		fails(statuses[4].Err, mpi.ErrTruncate)
		equal(statuses[1], mpi.Status{Source: 1, Tag: 1, Count: 1, Bytes: 8})
		equal(statuses[0], emptyStatus)

		i, _, err = mpi.Waitany(reqs...)
		equal(must(i, err), mpi.Undefined)
		some, _, err = mpi.Waitsome(reqs...)
		expect(some == nil && err == nil, "Waitsome: %v %v", some, err)
	})
}

func TestWaitallMatchesEveryClass(t *testing.T) {
	ranktest.Goroutines(t, 1, func(c *mpi.Comm) {
		var reqs []mpi.Request
		for range 100 {
			reqs = append(reqs, mpi.Isend(c, []int{}, 9, 0))
		}
		err := mpi.Waitall(append(reqs, mpi.Isend(c, []int{}, 0, -9), mpi.Isend(nil, []int{}, 0, 0))...)
		for _, class := range []error{mpi.ErrRank, mpi.ErrTag, mpi.ErrComm} {
			fails(err, class, "92 more")
		}
	})
}

func TestWaitanyAcrossRanksOfOneProcess(t *testing.T) {
	theirs := make(chan mpi.Request)
	ranktest.Goroutines(t, 2, func(c *mpi.Comm) {
		mine := mpi.Irecv(c, []int{0}, c.Rank(), 0)
		if c.Rank() == 1 {
			theirs <- mine
			time.Sleep(2 * time.Millisecond)
			ok(mpi.Send(c, []int{1}, 1, 0))
			return
		}
		i, _, err := mpi.Waitany(mine, <-theirs)
		equal(must(i, err), 1)
		ok(mine.Cancel())
		must(mine.Wait())
	})
}

func TestPersistentRounds(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		out, in, peer := []int{0}, []int{0}, 1-c.Rank()
		dup := must(c.Dup())
		send, recv := must(mpi.SendInit(dup, out, peer, 0)), must(mpi.RecvInit(dup, in, peer, 0))
		ok(dup.Free())
		for out[0] = range 100 {
			ok(mpi.Waitall(mpi.Startall(recv, send)...))
			same(in, out)
		}
		round := recv.Start()
		fails(errOf(recv.Start().Wait()), mpi.ErrRequest, "pending")
		ok(round.Cancel())
		equal(must(round.Wait()).Cancelled, true)
		ok(errors.Join(send.Free(), recv.Free()))
		fails(errOf(recv.Start().Wait()), mpi.ErrRequest, "freed")
		fails(recv.Free(), mpi.ErrRequest)
	})
}

func TestStartallGivesEachOperationItsRequest(t *testing.T) {
	ranktest.Run(t, 1, func(c *mpi.Comm) {
		var recvs []*mpi.Persistent
		for n := range 40 {
			first, second := mpi.Startall(recvs...), mpi.Startall(recvs...)
			equal(len(first), n)
			for tag := range n {
				fails(errOf(second[tag].Wait()), mpi.ErrRequest, "pending")
				ok(mpi.Send(c, []int{tag}, 0, tag))
				equal(must(first[tag].Wait()).Tag, tag)
			}
			recvs = append(recvs, must(mpi.RecvInit(c, []int{0}, 0, n)))
		}
		for _, recv := range recvs {
			ok(recv.Free())
		}
	})
}

func TestCancelledSendIsNeverReceived(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		for peer := range 2 {
			sends := make([]mpi.Request, 20)
			for i := range sends {
				sends[i] = mpi.Issend(c, pattern(i*10_000, i), peer, 0)
			}
			for i := 0; i < len(sends); i += 2 {
				ok(sends[i].Cancel())
				equal(must(sends[i].Wait()).Cancelled, true)
			}
			ok(c.Barrier())
			for i := 0; i < 2*len(sends) && c.Rank() == peer; i += 2 {
				got, _, err := mpi.RecvAlloc[byte](c, i/len(sends), 0)
				same(must(got, err), pattern((i%len(sends)+1)*10_000, i%len(sends)+1))
			}
			ok(mpi.Waitall(sends...))
		}
	})
}

// Whichever way the race goes, both sides must agree on it, and leave the buffers alone afterwards.
func TestCancelRacesWithMatching(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		for round := range 400 {
			size := protocolSizes[round%(len(protocolSizes)-1)]
			ctx, cancel := context.WithTimeout(context.Background(), time.Duration(round%7*c.Rank()+round%5)*20*time.Microsecond)
			buf := pattern(size, round*c.Rank())
			var err error
			if ok(c.Barrier()); c.Rank() == 1 {
				err = mpi.Ssend(c.WithContext(ctx), buf, 0, round)
				clear(buf)
			} else if _, err = mpi.Recv(c.WithContext(ctx), buf, 1, round); err == nil {
				same(buf, pattern(size, round))
			}
			cancel()
			moved := []bool{err == nil}
			must(mpi.SendrecvReplace(c, moved, 1-c.Rank(), mpi.MaxTag, 1-c.Rank(), mpi.MaxTag))
			if equal(moved[0], err == nil); err != nil {
				fails(err, context.DeadlineExceeded)
				expect(c.Rank() == 1 || string(buf) == string(pattern(size, 0)), "a withdrawn receive wrote its buffer")
			}
		}
	})
}

func TestContextEndsEveryKindOfWait(t *testing.T) {
	ranktest.Run(t, 2, func(world *mpi.Comm) {
		peer, cause := 1-world.Rank(), errors.New("the cause")
		for _, wait := range []func(c *mpi.Comm) error{
			func(c *mpi.Comm) error { return errOf(mpi.Recv(c, []int{}, peer, 0)) },
			func(c *mpi.Comm) error { return errOf(mpi.Irecv(c, []int{}, peer, 0).Wait()) },
			func(c *mpi.Comm) error { return errOf(c.Probe(peer, 0)) },
			func(c *mpi.Comm) error { _, _, err := mpi.RecvAlloc[int](c, peer, 0); return err },
			func(c *mpi.Comm) error { return mpi.Ssend(c, []int{}, peer, 1) },
			func(c *mpi.Comm) error { return mpi.Ssend(c, []int{}, c.Rank(), 1) },
			func(c *mpi.Comm) error { return errOf(mpi.Sendrecv(c, make([]int, 1<<20), peer, 1, []int{}, peer, 0)) },
		} {
			ctx, cancel := context.WithTimeoutCause(context.Background(), 3*time.Millisecond, cause)
			for range 2 { // the second time it has ended before the call
				err := wait(world.WithContext(ctx))
				fails(err, context.DeadlineExceeded)
				fails(err, cause)
			}
			cancel()
		}
		ok(world.Barrier())
		_, found, err := world.Iprobe(mpi.AnySource, mpi.AnyTag)
		equal(must(found, err), false)
	})
}

func TestCancellingACollectiveRevokes(t *testing.T) {
	ranktest.Run(t, 4, func(c *mpi.Comm) {
		var err error
		switch c.Rank() {
		case 0:
			ctx, cancel := context.WithTimeout(context.Background(), 20*time.Millisecond)
			defer cancel()
			barrier := c.WithContext(ctx).Ibarrier()
			fails(errOf(barrier.Wait()), context.DeadlineExceeded, "Ibarrier")
			err = c.Barrier()
		case 1:
			barrier := c.Ibarrier()
			if err := barrier.Cancel(); err != nil {
				fails(err, mpi.ErrRequest)
			}
			_, err = barrier.Wait()
		case 2:
			err = mpi.Ssend(c, []int{1}, 0, 0)
		case 3:
			_, err = mpi.Recv(c, []int{1}, mpi.AnySource, 0)
		}
		fails(err, mpi.ErrRevoked)
		fails(mpi.Send(c, []int{1}, 0, 0), mpi.ErrRevoked)
		ok(c.Session().Self().Barrier())
	})
}
