package mpi_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

var errDiverged = errors.New("the solver has diverged")

func TestResilientOutlastsDeaths(t *testing.T) {
	Survive(t, 4, []int{0, 2}, func(world *mpi.Comm, die func()) {
		var sum int
		var given []*mpi.Comm
		last := Must(mpi.Resilient(world, func(c *mpi.Comm) (err error) {
			given = append(given, c)
			if err := c.Barrier(); err != nil { // or some could hear of the death before their first run
				return err
			}
			if world.Rank() == 0 {
				die()
			}
			sum, err = mpi.AllreduceOne(c, world.Rank(), mpi.Sum)
			if world.Rank() == 2 && c.Size() == 3 {
				die()
			}
			return err
		}))
		Equal(sum, 1+3)
		Equal(len(given), 3)
		Equal(last, given[2])
		Fails(given[0].Barrier(), mpi.ErrComm, "freed")
		Fails(given[1].Barrier(), mpi.ErrComm, "freed")
		OK(last.Barrier())

		other := 4 - world.Rank()
		Must(mpi.Sendrecv(world, []int{1}, other, 0, []int{0}, other, 0))
		Equal(Must(mpi.Resilient(world, (*mpi.Comm).Barrier)).Size(), 2)
	})
}

// Ranks 1 and 2 wait for each other on a communicator that has lost nobody.
func TestADeathEndsEveryWaitOfTheWork(t *testing.T) {
	Survive(t, 3, []int{0}, func(world *mpi.Comm, die func()) {
		Must(mpi.Resilient(world, func(c *mpi.Comm) error {
			if c.Size() == 2 {
				return nil
			}
			pair, err := c.Split(min(c.Rank(), 1), 0)
			if world.Rank() == 0 {
				die()
			}
			if err != nil {
				return err
			}
			Fails(ErrOf(mpi.Recv(pair, []int{0}, 1-pair.Rank(), 0)), mpi.ErrRevoked)
			return nil // the death counts even so
		}))
	})
}

// waits is the places at which a rank may wait for one that has failed, and never comes.
var waits = map[string]func(c *mpi.Comm) error{
	"nowhere":         func(*mpi.Comm) error { return nil },
	"in a collective": (*mpi.Comm).Barrier,
	"in a long send":  func(c *mpi.Comm) error { return mpi.Send(c, make([]byte, 1<<20), 1, 0) },
	"in Agree":        func(c *mpi.Comm) error { return ErrOf(c.Agree(0)) },
	"in Resilient":    func(c *mpi.Comm) error { return ErrOf(mpi.Resilient(c, (*mpi.Comm).Barrier)) },
	"on a duplicate of a duplicate": func(c *mpi.Comm) (err error) {
		for range 2 {
			if c, err = c.Dup(); err != nil {
				return err
			}
		}
		return ErrOf(mpi.Recv(c, []int{0}, 1, 0))
	},
}

func failOnRank1(world *mpi.Comm, wait func(*mpi.Comm) error) {
	runs := 0
	last, err := mpi.Resilient(world, func(c *mpi.Comm) error {
		runs++
		if world.Rank() == 1 {
			return fmt.Errorf("step 7: %w", errDiverged)
		}
		return wait(c)
	})
	Expect(last == nil && runs == 1, "%d runs", runs)
	Fails(err, errDiverged, "step 7")
	Equal(strings.Contains(err.Error(), "rank 1 failed"), world.Rank() != 1)
}

func TestResilientEndsOnAllRanksWithTheErrorOfOne(t *testing.T) {
	Run(t, 3, func(world *mpi.Comm) {
		for _, name := range slices.Sorted(maps.Keys(waits)) {
			failOnRank1(world, waits[name])
			OK(world.Barrier())
		}
	})
}

func TestAnErrorOutweighsADeath(t *testing.T) {
	Survive(t, 4, []int{3}, func(world *mpi.Comm, die func()) {
		failOnRank1(world, func(c *mpi.Comm) error {
			if world.Rank() == 3 {
				die()
			}
			return c.Barrier()
		})
	})
}

func TestTheLowestRanksErrorReachesThoseThatHaveNone(t *testing.T) {
	Goroutines(t, 4, func(world *mpi.Comm) {
		own := []error{mpi.ErrRevoked, nil, errors.New(strings.Repeat("long ", 1<<15)), os.ErrPermission}[world.Rank()]
		_, err := mpi.Resilient(world, func(*mpi.Comm) error { return own })
		if world.Rank() >= 2 {
			Equal(err, own)
		} else {
			Fails(err, mpi.ErrOther, "rank 2 failed", "long long")
		}
	})
}

// The deadline revokes the communicator, so the rank's clean-up fails as all the other ranks do.
func TestACauseThatIsJoinedWithARevocationIsNotLost(t *testing.T) {
	expired, cancel := context.WithDeadline(context.Background(), time.Time{})
	defer cancel()
	Goroutines(t, 3, func(world *mpi.Comm) {
		_, err := mpi.Resilient(world, func(c *mpi.Comm) error {
			bounded := c
			if c.Rank() == 2 {
				bounded = c.WithContext(expired)
			}
			return fmt.Errorf("step 7: %w", errors.Join(bounded.Barrier(), c.Barrier()))
		})
		Fails(err, context.DeadlineExceeded, "step 7")
	})
}

func TestResilientDoesNotRepeatWorkThatNoDeathHasEnded(t *testing.T) {
	Goroutines(t, 2, func(world *mpi.Comm) {
		_, err := mpi.Resilient(world, func(c *mpi.Comm) error {
			if c.Rank() == 1 {
				return c.Revoke()
			}
			return c.Barrier()
		})
		Fails(err, mpi.ErrRevoked, "rank 1 called Revoke")

		ctx, cancel := context.WithCancel(context.Background())
		if world.Rank() == 1 {
			cancel()
		}
		defer cancel()
		Fails(ErrOf(mpi.Resilient(world.WithContext(ctx), (*mpi.Comm).Barrier)), context.Canceled)
		OK(world.Barrier())
		Fails(ErrOf(mpi.Resilient(world, nil)), mpi.ErrArg)
		Fails(ErrOf(mpi.Resilient(nil, (*mpi.Comm).Barrier)), mpi.ErrComm)
	})
}

func TestAPanicInTheWorkGoesOnWhenAllHaveHeardOfIt(t *testing.T) {
	Goroutines(t, 3, func(world *mpi.Comm) {
		defer func() {
			p := recover()
			Expect(p == nil && world.Rank() != 1 || p == "out of cheese", "recovered %v", p)
			OK(world.Barrier())
		}()
		_, err := mpi.Resilient(world, func(c *mpi.Comm) error {
			if c.Rank() == 1 {
				panic("out of cheese")
			}
			return c.Barrier()
		})
		Expect(world.Rank() != 1 && strings.Contains(fmt.Sprint(err), "rank 1 failed: panic: out of cheese"), "got %v", err)
	})
}

func TestWhatTheLastRunHasMadeStaysUsable(t *testing.T) {
	Goroutines(t, 2, func(world *mpi.Comm) {
		ring := Must(world.CartCreate([]int{2}, []bool{true}, false))
		var made *mpi.Comm
		last := Must(mpi.Resilient(ring, func(c *mpi.Comm) (err error) {
			Same(Must(c.CartCoords(1)), []int{1})
			made, err = c.Dup()
			return err
		}))
		OK(last.Revoke())
		Must(last.Agree(0))
		OK(made.Barrier())
	})
}

// The receive is never waited for, and its message is under way when its rank fails.
func TestNothingOfAFailedRunTouchesABufferLater(t *testing.T) {
	Run(t, 2, func(world *mpi.Comm) {
		long := make([]byte, 4<<20)
		var left mpi.Request
		Fails(ErrOf(mpi.Resilient(world, func(c *mpi.Comm) error {
			dup := Must(c.Dup())
			if c.Rank() == 0 {
				return mpi.Send(dup, long, 1, 0)
			}
			Must(dup.Probe(0, 0))
			left = mpi.Irecv(dup, long, 0, 0)
			return errDiverged
		})), errDiverged)
		select {
		case <-left.Done():
		default:
			panic("the receive is still pending")
		}
	}, "TUTTI_TRANSPORT=tcp")
}

func TestLocalOutlivesAFailureAndReturnsIt(t *testing.T) {
	for name, c := range map[string]struct {
		end  func() error
		want error
	}{
		"error": {func() error { return os.ErrPermission }, os.ErrPermission},
		"panic": {func() error { panic(os.ErrInvalid) }, os.ErrInvalid},
		"death": {func() error { runtime.Goexit(); return nil }, nil},
	} {
		var wentOn atomic.Int32
		err := mpi.Local(3, func(world *mpi.Comm) error {
			if world.Rank() == 0 {
				return c.end()
			}
			Must(mpi.Resilient(world, (*mpi.Comm).Barrier))
			wentOn.Add(1)
			return nil
		}, mpi.WithInfo(mpi.Info{"tutti_survive": "on"}))
		if !errors.Is(err, c.want) || wentOn.Load() != 2 {
			t.Errorf("%s: %d ranks went on, and Local returned %v", name, wentOn.Load(), err)
		}
	}
}

// The victims die on a timer, so also inside the agreements between two runs.
func TestResilientOutlastsRandomKills(t *testing.T) {
	NeedLarge(t)
	withRandomKills(t, func(world *mpi.Comm, survivors []int, at func(point string, step int)) {
		for step, c := 0, world; step < 5 || c.Size() > len(survivors); step++ {
			var err error
			c, err = mpi.Resilient(c, func(c *mpi.Comm) error {
				at("work", step)
				defer at("agree", step)
				defer at("shrink", step)
				dup, err := c.Dup()
				if err != nil {
					return err
				}
				return mixedWork(dup, step)
			})
			if errors.Is(err, mpi.ErrProcAborted) {
				return
			}
			OK(err)
			Expect(c.Size() > len(survivors) || slices.Equal(ranksIn(world, Must(c.Group())), survivors), "other ranks are left")
		}
	})
}

// Both ranks of each pair connect at once, and where a network has only just let go of the dead.
func TestSurvivorsMeetForTheFirstTime(t *testing.T) {
	const ranks, survivors = 10, 6
	Survive(t, ranks, []int{6, 7, 8, 9}, func(c *mpi.Comm, die func()) {
		greet := func(first, end int) {
			var sends []mpi.Request
			for peer := first; peer < end; peer++ {
				sends = append(sends, mpi.Isend(c, []int{c.Rank()}, peer, 0))
			}
			for peer := first; peer < end; peer++ {
				got := []int{-1}
				Must(mpi.Recv(c, got, peer, 0))
				Equal(got[0], peer)
			}
			for _, send := range sends {
				Must(send.Wait())
			}
		}
		if c.Rank() >= survivors {
			greet(0, survivors)
			for peer := range survivors {
				Must(mpi.Recv(c, []int{}, peer, 1))
			}
			die()
		}
		greet(survivors, ranks)
		for victim := survivors; victim < ranks; victim++ {
			OK(mpi.Send(c, []int{}, victim, 1))
		}
		for victim := survivors; victim < ranks; victim++ {
			Fails(ErrOf(mpi.Recv(c, []int{0}, victim, 0)), mpi.ErrProcFailed)
		}
		greet(0, survivors)
	})
}
