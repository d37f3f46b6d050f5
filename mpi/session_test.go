package mpi_test

import (
	"errors"
	"runtime"
	"testing"

	"go.uber.org/goleak"

	"github.com/tutti-mpi/tutti/internal/ranktest"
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
		})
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
		if first.Rank() == 0 {
			ok(must(mpi.Init()).Finalize()) // on one rank alone
		}
		second := must(mpi.Init())
		sends := []mpi.Request{mpi.Isend(first, []int{1}, peer, 0), mpi.Isend(second.World(), []int{2}, peer, 0)}
		x := []int{0}
		must(mpi.Recv(second.World(), x, peer, 0))
		equal(x[0], 2)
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
