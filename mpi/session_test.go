package mpi_test

import (
	"errors"
	"runtime"
	"testing"

	"go.uber.org/goleak"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestOneFailureUnblocksLocalRanks(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	planted := errors.New("planted")
	for words, fail := range map[string]func(c *mpi.Comm) error{
		"planted":           func(*mpi.Comm) error { return planted },
		"panic: planted":    func(*mpi.Comm) error { panic(planted) },
		"Abort with code 7": func(c *mpi.Comm) error { c.Abort(7); return nil },
		"without returning": func(*mpi.Comm) error { runtime.Goexit(); return nil },
	} {
		others := make([]error, 5)
		err := mpi.Local(6, func(c *mpi.Comm) (err error) {
			switch c.Rank() {
			case 0:
				_, err = mpi.Recv(c, []int{}, 5, 0)
			case 1:
				err = mpi.Send(c, make([]int, 1<<20), 5, 0)
			case 2:
				_, err = c.Probe(mpi.AnySource, 0)
			case 3:
				err = c.Barrier()
			case 4:
				err = c.Session().Finalize()
			case 5:
				must(c.Probe(1, 0))
				return fail(c)
			}
			others[c.Rank()] = err
			return err
		}, mpi.WithInfo(mpi.Info{"tutti_check": "off"})) // the calls match nothing
		fails(err, err, "rank 5", words)
		for _, other := range others {
			fails(other, mpi.ErrProcAborted, "rank 5")
		}
	}
	fails(mpi.Local(1, func(*mpi.Comm) error { return planted }), planted)
	fails(mpi.Local(0, nil), mpi.ErrArg, "0 ranks")
	fails(mpi.Local(1, nil, mpi.WithInfo(mpi.Info{"tutti_budget": "lots"})), mpi.ErrArg, "lots")
}

func TestSessionsShareTheRank(t *testing.T) {
	ranktest.Processes(t, 2, func(first *mpi.Comm) {
		peer := 1 - first.Rank()
		if first.Rank() == 0 { // on one rank alone
			library := must(mpi.Init())
			ok(must(must(library.GroupFromPset(mpi.PsetSelf)).CommCreate("library")).Barrier())
			ok(library.Finalize())
		}
		second := must(mpi.Init())
		sends := []mpi.Request{mpi.Isend(first, []int{1}, peer, 0), mpi.Isend(second.World(), []int{2}, peer, 0)}
		x := []int{0}
		must(mpi.Recv(second.World(), x, peer, 0))
		equal(x[0], 2)
		<-sends[1].Done() // which may take a connection
		ok(second.Finalize())
		must(mpi.Recv(first, x, peer, 0))
		equal(x[0], 1)
		ok(mpi.Waitall(sends...))
		ok(first.Session().Finalize())

		third := must(mpi.Init())
		ok(mpi.Allreduce(third.World(), x, x, mpi.Sum))
		equal(x[0], 2)
		fails(first.Barrier(), mpi.ErrSession)
		ok(third.Finalize())
	})
}

func TestNoLauncherIsOneRank(t *testing.T) {
	s := must(mpi.Init())
	equal(s.World().Size(), 1)
	x := []int{4}
	must(mpi.SendrecvReplace(s.World(), x, 0, 0, 0, 0))
	equal(x[0], 4)
	ok(s.Finalize())
	equal(s.Finalized(), true)
}

func TestLaterSessionStartsAfresh(t *testing.T) {
	ranktest.Processes(t, 2, func(first *mpi.Comm) {
		nested, stolen := must(mpi.Init()), []int{0}
		left := mpi.Irecv(nested.World(), stolen, mpi.AnySource, 0)
		ok(nested.Finalize())
		fails(errOf(left.Wait()), mpi.ErrSession)

		ok(mpi.Send(first, []int{1}, first.Rank(), 0))
		if first.Rank() == 0 {
			ok(first.Revoke())
		}
		ok(first.Session().Finalize())
		later := must(mpi.Init())
		_, found, err := later.World().Iprobe(mpi.AnySource, mpi.AnyTag)
		equal(must(found, err), false)
		ok(later.World().Barrier())
		ok(later.Finalize())
	})
}

func TestANestedSessionInheritsNothing(t *testing.T) {
	ranktest.Processes(t, 2, func(first *mpi.Comm) {
		for _, revokes := range []bool{false, true} {
			second := must(mpi.Init())
			if first.Rank() == 0 {
				ok(mpi.Send(second.World(), []int{111}, 1, 0))
				if revokes {
					ok(second.World().Revoke())
				}
			}
			ok(second.Finalize())

			third, x := must(mpi.Init()), []int{222}
			must(mpi.SendrecvReplace(third.World(), x, 1-first.Rank(), 0, 1-first.Rank(), 0))
			equal(x[0], 222)
			ok(third.Finalize())
		}
	}, unchecked)
}

func TestFinalizeFinishesWhatMatchedAndEndsTheRest(t *testing.T) {
	ranktest.Run(t, 3, func(c *mpi.Comm) {
		size := lessIfBrief(32<<20, 4<<20)
		next, prev := (c.Rank()+1)%3, (c.Rank()+2)%3
		long, short := make([]byte, size), make([]byte, 8)
		unmatched := []mpi.Request{mpi.Issend(c, []int{}, c.Rank(), 2), mpi.Issend(c, []int{}, next, 2), mpi.Irecv(c, []int{}, prev, 3)}
		freed := mpi.Irecv(c, long, prev, 0)
		freed.Free()
		equal(must(freed.Wait()), emptyStatus)
		mpi.Irecv(c, short, prev, 1).Free()
		mpi.Issend(c, short[:0], next, 4).Free()
		_, _, err := c.Mprobe(prev, 4) // and never received
		ok(err)
		ok(c.AttachBuffer(mpi.BufferAutomatic))
		ok(mpi.Bsend(c, pattern(size, 1), next, 0))
		ok(mpi.Bsend(c, pattern(8, 2), next, 1))
		ok(c.Session().Finalize())
		same(long, pattern(size, 1))
		same(short, pattern(8, 2))
		for _, r := range unmatched {
			fails(errOf(r.Wait()), mpi.ErrSession)
		}
	}, "TUTTI_CROSS_COPY=off", unchecked)
}

func TestOpHoldsUpOnlyItsCollective(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		running, received := make(chan bool), make(chan bool)
		op := mpi.NewOp(func(in, inout []int) {
			running <- true
			<-received
			inout[0] += in[0]
		}, true)
		x := []int{1}
		sum := mpi.Iallreduce(c, x, x, op)
		<-running
		must(mpi.SendrecvReplace(c, []int{0}, 1-c.Rank(), 0, 1-c.Rank(), 0))
		close(received)
		must(sum.Wait())
		equal(x[0], 2)
	})
}

func TestAbortInsideAnOp(t *testing.T) {
	err := mpi.Local(2, func(c *mpi.Comm) error {
		return mpi.Allreduce(c, []int{1}, []int{0}, mpi.NewOp(func(_, _ []int) { c.Abort(5) }, true))
	})
	fails(err, mpi.ErrProcAborted, "code 5")
}
