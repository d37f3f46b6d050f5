package mpi_test

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// doom is when a victim dies: so long after it first comes to a point of the program.
type doom struct {
	point string
	step  int
	delay time.Duration
}

func drawDooms(seed uint64, ranks int) map[int]doom {
	r := rand.New(rand.NewPCG(seed, 5))
	delay := func() time.Duration { return time.Duration(r.IntN(1<<r.IntN(12))) * time.Microsecond }
	victims := r.Perm(ranks)
	if r.IntN(2) == 0 { // the lowest ranks lead an agreement
		victims = append(r.Perm(2), victims...)
	}
	dooms := map[int]doom{victims[0]: {[]string{"work", "agree"}[r.IntN(2)], r.IntN(4), delay()}}
	if r.IntN(4) > 0 {
		dooms[victims[1]] = doom{[]string{"work", "agree", "shrink", "shrink"}[r.IntN(4)], r.IntN(2), delay()}
	}
	return dooms
}

// mixedWork checks whatever it receives, and returns the first error.
func mixedWork(c *mpi.Comm, step int) error {
	sum, err := mpi.AllreduceOne(c, c.Rank()+1, mpi.Sum)
	if err != nil {
		return err
	}
	Equal(sum, c.Size()*(c.Size()+1)/2)
	n := []int{1, 3000, 40_000}[step%3]
	left, in := (c.Rank()+c.Size()-1)%c.Size(), make([]int, n)
	if _, err := mpi.Sendrecv(c, slices.Repeat([]int{c.Rank()}, n), (c.Rank()+1)%c.Size(), step, in, mpi.AnySource, step); err != nil {
		return err
	}
	Same(in, slices.Repeat([]int{left}, n))
	root := step % c.Size()
	if err := mpi.Waitall(c.Ibarrier(), mpi.Ibcast(c, in, root)); err != nil {
		return err
	}
	Same(in, slices.Repeat([]int{(root + c.Size() - 1) % c.Size()}, n))
	return nil
}

// outlive works, agrees and shrinks until only the survivors are left. It returns early on a rank that is dying.
func outlive(world *mpi.Comm, survivors []int, at func(point string, step int)) {
	history, c := fnv.New64(), world
	for step := 0; step < 5 || c.Size() > len(survivors); step++ {
		at("work", step)
		flag := ^(2 << world.Rank())
		if err := mixedWork(c, step); errors.Is(err, mpi.ErrProcAborted) {
			return
		} else if err != nil {
			Expect(errors.Is(err, mpi.ErrProcFailed) || errors.Is(err, mpi.ErrRevoked), "step %d: %v", step, err)
			flag &^= 1
			OK(c.Revoke())
		}
		at("agree", step)
		flag, err := c.Agree(flag)
		if errors.Is(err, mpi.ErrProcAborted) {
			return
		}
		Expect(err == nil || errors.Is(err, mpi.ErrProcFailed), "Agree: %v", err)
		Equal(flag&(2<<world.Rank()), 0)
		if err != nil || flag&1 == 0 {
			at("shrink", 99)
			if c, _ = c.Shrink(); c == nil {
				return
			}
		}
		Must(fmt.Fprintln(history, flag, err == nil, ranksIn(world, Must(c.Group()))))
	}
	Same(ranksIn(world, Must(c.Group())), survivors)
	all := make([]uint64, c.Size())
	OK(mpi.Allgather(c, []uint64{history.Sum64()}, all))
	Equal(slices.Min(all), slices.Max(all))
	Equal(Must(world.Failed()).Size(), world.Size()-len(survivors))
}

func ranksIn(world *mpi.Comm, g mpi.Group) []int {
	ranks := make([]int, g.Size())
	for i := range ranks {
		ranks[i] = i
	}
	return Must(g.TranslateRanks(ranks, Must(world.Group())))
}

func TestSurvivorsOfRandomKillsAgree(t *testing.T) { withRandomKills(t, outlive) }

// withRandomKills runs a program that calls at as it comes to each point, and that returns early on a rank that is dying.
func withRandomKills(t *testing.T, program func(world *mpi.Comm, survivors []int, at func(point string, step int))) {
	runs := 9
	if text := os.Getenv("TUTTI_TEST_KILLS"); text != "" {
		runs = Must(strconv.Atoi(text))
	}
	for seed := range runs {
		ranks := 3 + seed%4
		dooms := drawDooms(uint64(seed), ranks)
		var survivors, victims []int
		for rank := range ranks {
			if _, doomed := dooms[rank]; doomed {
				victims = append(victims, rank)
			} else {
				survivors = append(survivors, rank)
			}
		}
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			Survive(t, ranks, victims, func(world *mpi.Comm, die func()) {
				fate, doomed := dooms[world.Rank()]
				if !doomed {
					program(world, survivors, func(string, int) {})
					return
				}
				lit := make(chan struct{})
				light := sync.OnceFunc(func() { close(lit) })
				go program(world, survivors, func(point string, step int) {
					if point == fate.point && step >= fate.step {
						light()
					}
				})
				<-lit
				for began := time.Now(); time.Since(began) < fate.delay; {
					runtime.Gosched()
				}
				die()
			}, "TUTTI_TRANSPORT="+[]string{"shm", "tcp", "mixed"}[seed%3])
		})
	}
}

func TestCallsThatNeedADeadRankFail(t *testing.T) {
	Survive(t, 3, []int{0}, func(c *mpi.Comm, die func()) {
		pair, peer, word := Must(c.Split(min(c.Rank(), 1), 0)), 3-c.Rank(), []int{7}
		var pending []mpi.Request
		if c.Rank() > 0 {
			pending = []mpi.Request{mpi.Irecv(c, make([]int, 1), 0, 0), mpi.Irecv(c, make([]int, 1), mpi.AnySource, 1), mpi.Issend(c, word, 0, 2)}
		}
		if _, _ = c.Agree(0); c.Rank() == 0 { // which may report the death already
			die()
		}
		for _, r := range pending {
			Fails(ErrOf(r.Wait()), mpi.ErrProcFailed, "rank 0")
		}
		for _, err := range []error{mpi.Send(c, word, 0, 0), c.Barrier(), ErrOf(c.Dup()), ErrOf(c.Probe(mpi.AnySource, 5))} {
			Fails(err, mpi.ErrProcFailed)
		}
		OK(pair.Barrier())
		Same(ranksIn(c, Must(c.Failed())), []int{0})
		Equal(Must(pair.Failed()).Size(), 0)

		flag, err := c.Agree(4 | c.Rank())
		Fails(err, mpi.ErrProcFailed)
		Equal(flag, 4)
		Equal(Must(c.AckFailed(0)), 0)
		Equal(Must(c.AckFailed(9)), 1)
		Equal(Must(c.Agree(6)), 6)
		Equal(Must(mpi.Sendrecv(c, word, peer, 3, make([]int, 1), mpi.AnySource, 3)).Source, peer)
		Equal(Must(mpi.AllreduceOne(Must(c.Shrink()), 1, mpi.Sum)), 2)
	})
}

func TestAgreeAndShrinkWithNoDeath(t *testing.T) {
	Run(t, 4, func(c *mpi.Comm) {
		c = Must(c.Dup())
		Equal(c.Revoked(), false)
		flags, requests := make([]int, 50), make([]mpi.Request, 50)
		for i := range flags {
			flags[i] = i<<4 | 15&^(1<<c.Rank())
			requests[i] = c.Iagree(&flags[i])
		}
		OK(mpi.Waitall(requests...))
		for i, flag := range flags {
			Equal(flag, i<<4)
		}
		if c.Rank() == 2 {
			OK(c.Revoke())
		}
		for !c.Revoked() {
		}
		mended := Must(c.Shrink())
		Equal(Must(mended.Compare(c)), mpi.Congruent)
		OK(mended.Barrier())
		Fails(ErrOf(c.AckFailed(-1)), mpi.ErrArg)
		Fails(ErrOf(c.Iagree(nil).Wait()), mpi.ErrArg)
	})
}

func TestAJobCannotOutliveAnAbortOrItsLastRank(t *testing.T) {
	survive := mpi.WithInfo(mpi.Info{"tutti_survive": "on"})
	err := mpi.Local(2, func(c *mpi.Comm) error {
		if c.Rank() == 1 {
			c.Abort(7)
		}
		return c.Barrier()
	}, survive)
	Fails(err, mpi.ErrProcAborted, "code 7")
	err = mpi.Local(2, func(*mpi.Comm) error { return os.ErrInvalid }, survive)
	Fails(err, os.ErrInvalid)
}

func TestARevocationReachesCallsWithProcNull(t *testing.T) {
	Run(t, 1, func(c *mpi.Comm) {
		c = Must(c.Dup())
		calls := func() []error {
			_, _, probed := c.Mprobe(mpi.ProcNull, 0)
			return []error{
				mpi.Send(c, []int{}, mpi.ProcNull, 0), ErrOf(mpi.Recv(c, []int{}, mpi.ProcNull, 0)), ErrOf(c.Probe(mpi.ProcNull, 0)), probed,
				ErrOf(mpi.Sendrecv(c, []int{}, mpi.ProcNull, 0, []int{}, mpi.ProcNull, 0)),
			}
		}
		OK(errors.Join(calls()...))
		OK(c.Revoke())
		for _, err := range calls() {
			Fails(err, mpi.ErrRevoked)
		}
		OK(mpi.Waitall(mpi.Isend(c, []int{}, mpi.ProcNull, 0), mpi.Irecv(c, []int{}, mpi.ProcNull, 0)))
	})
}
