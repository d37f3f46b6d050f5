package mpitest_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/mpitest"
)

func TestExploreFindsWhatRunMisses(t *testing.T) {
	for name, want := range map[string]string{
		"wildcard":   "rank 0: rank 2 came before rank 1",
		"completion": "request 1 came first",
		"poll":       "rank 0: the earlier message is not here",
		"buffering":  `not buffered.*\n.*rank 0: Send at planted_test.go:\d+\n.*rank 1: Send at`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// A plain run loses the race only if the machine holds a rank up, and not three times over.
			runPlanted(t, "Run_"+name, "3").has(t, "--- PASS: TestPlanted/")
			found := runPlanted(t, "Explore_"+name, "1")
			found.has(t, "--- FAIL: TestPlanted/", want)
			command := regexp.MustCompile(`To replay it: (TUTTI_SEED=\d+) go test -run '(.*)'\n`).FindStringSubmatch(string(found))
			if command == nil {
				t.Fatalf("no command in:\n%s", found)
			}
			replays := runSelf(t, command[2], "5", command[1])
			if n := len(regexp.MustCompile(want).FindAllString(string(replays), -1)); n != 5 {
				t.Errorf("%d of 5 replays failed in the same way:\n%s", n, replays)
			}
		})
	}
}

func TestExploreFindsADeadlockOnOneProcessor(t *testing.T) {
	out := runPlanted(t, "Explore_buffering", "5", "GOMAXPROCS=1")
	if n := strings.Count(string(out), "check: deadlock"); n != 5 {
		t.Errorf("%d of 5 runs have found it:\n%s", n, out)
	}
}

func TestANoteIsPrintedOnceForAllSeeds(t *testing.T) {
	out := runPlanted(t, "Explore_note", "1", "TUTTI_SEED=1-5")
	out.has(t, "--- PASS: TestPlanted/")
	if strings.Count(string(out), "tutti: note:") != 1 {
		t.Error(out)
	}
}

// seeds sets the range for a test, unless the caller has.
func seeds(t *testing.T, last int) {
	if os.Getenv("TUTTI_SEED") == "" {
		t.Setenv("TUTTI_SEED", fmt.Sprint("1-", last))
	}
}

// dawdle takes an unrepeatable time.
func dawdle() {
	if rand.IntN(8) == 0 {
		time.Sleep(rand.N(3 * time.Millisecond))
	}
}

// TestASeedDecidesEverything records all that timing could change.
func TestASeedDecidesEverything(t *testing.T) {
	const n, last = 4, 8
	t.Setenv("TUTTI_SEED", fmt.Sprint("1-", last))
	record := func() (histories []string) {
		mpitest.Explore(t, n, func(t testing.TB, world *mpi.Comm) {
			var history []any
			var requests []mpi.Request
			for dest := range n {
				dawdle()
				requests = append(requests, mpi.Isend(world, make([]byte, 1<<(6*dest)), dest, 0), mpi.Irecv(world, make([]byte, 1<<18), mpi.AnySource, 0))
			}
			requests = append(requests, world.Ibarrier())
			for range 3 {
				i, status, done, _ := mpi.Testany(requests...)
				history = append(history, i, status.Source, done)
				dawdle()
			}
			<-requests[1].Done()
			var helper sync.WaitGroup
			helper.Go(func() {
				for i, status, _ := mpi.Waitany(requests...); i != mpi.Undefined; i, status, _ = mpi.Waitany(requests...) {
					history = append(history, i, status.Source)
					dawdle()
				}
			})
			helper.Wait()
			if world.Rank() > 0 {
				ok(t, mpi.SendValue(world, fmt.Sprint(history), 0, 1))
				return
			}
			for range n - 1 {
				theirs, _, err := mpi.RecvValue[string](world, mpi.AnySource, 1)
				ok(t, err)
				history = append(history, theirs)
			}
			histories = append(histories, fmt.Sprint(history))
		})
		return histories
	}
	first := record()
	if again := record(); !slices.Equal(first, again) {
		t.Errorf("first:\n%s\nagain:\n%s", strings.Join(first, "\n"), strings.Join(again, "\n"))
	}
	slices.Sort(first)
	if len(slices.Compact(first)) != last {
		t.Errorf("some of %d seeds gave the same run", last)
	}
}

func TestEveryOrderOfArrivalOccurs(t *testing.T) {
	seeds(t, 100)
	orders := map[[3]int]bool{}
	mpitest.Explore(t, 4, func(t testing.TB, world *mpi.Comm) {
		if world.Rank() > 0 {
			send(t, world, world.Rank(), 0, 0)
		} else {
			orders[[3]int{recv(t, world, mpi.AnySource, 0), recv(t, world, mpi.AnySource, 0), recv(t, world, mpi.AnySource, 0)}] = true
		}
	})
	if len(orders) != 6 {
		t.Error(orders)
	}
}

func TestCorrectProgramsPass(t *testing.T) {
	for name, f := range map[string]program{
		"order": messagesKeepTheirOrder, "self": sendToSelf, "collectives": collectives,
		"files": files, "goroutines": goroutines, "polling": polling, "cancelling": cancelling,
	} {
		t.Run(name, func(t *testing.T) {
			seeds(t, 15)
			mpitest.Explore(t, 4, f)
		})
	}
}

func messagesKeepTheirOrder(t testing.TB, world *mpi.Comm) {
	const each = 6
	if world.Rank() > 0 {
		var sent []mpi.Request
		for i := range each {
			sent = append(sent, mpi.Isend(world, slices.Repeat([]int{i}, 1+i%2*5000), 0, i%3))
		}
		ok(t, mpi.Waitall(sent...))
		return
	}
	next := make([]int, world.Size())
	for range each * (world.Size() - 1) {
		got, status, err := mpi.RecvAlloc[int](world, mpi.AnySource, mpi.AnyTag)
		ok(t, err)
		if got[len(got)-1] != next[status.Source] {
			t.Fatalf("message %d of rank %d overtook", got[0], status.Source)
		}
		next[status.Source]++
	}
}

func sendToSelf(t testing.TB, world *mpi.Comm) {
	reversed, err := world.Split(0, -world.Rank())
	ok(t, err)
	for _, c := range []*mpi.Comm{world, reversed, world.Session().Self()} {
		send(t, c, 7, c.Rank(), 0)
		if recv(t, c, c.Rank(), 0) != 7 {
			t.Error("wrong value")
		}
	}
}

func collectives(t testing.TB, world *mpi.Comm) {
	add := mpi.NewOp(func(in, inout []int) {
		for i := range in {
			inout[i] += in[i]
		}
	}, true)
	sum, long := []int{world.Rank()}, slices.Repeat([]int{world.Rank()}, 10000)
	ok(t, mpi.Waitall(mpi.Iallreduce(world, sum, sum, add), mpi.Ibcast(world, long, 2)))
	in, err := mpi.SparseExchange(world, map[int][]int{(world.Rank() + 1) % 4: {5}})
	ok(t, err)
	if sum[0] != 6 || long[9999] != 2 || !slices.Equal(in[(world.Rank()+3)%4], []int{5}) {
		t.Error(sum, long[9999], in)
	}
}

func files(t testing.TB, world *mpi.Comm) {
	name := filepath.Join(mpitest.Dir(t), "log")
	f, err := mpiio.Open(world, name, mpiio.Create|mpiio.WriteOnly)
	ok(t, err)
	mark := []byte{byte('a' + world.Rank())}
	ok(t, mpi.Waitall(mpiio.IwriteOrdered(f, mark)))
	ok(t, world.Barrier())
	_, err = mpiio.WriteShared(f, mark)
	ok(t, errors.Join(err, f.Close(), world.Barrier()))
	got, err := os.ReadFile(name)
	ok(t, err)
	slices.Sort(got[4:])
	if string(got) != "abcdabcd" {
		t.Errorf("%q", got)
	}
}

func goroutines(t testing.TB, world *mpi.Comm) {
	var all sync.WaitGroup
	for tag := range 2 {
		all.Go(func() { send(t, world, tag, (world.Rank()+1)%4, tag) })
		all.Go(func() {
			if got := recv(t, world, mpi.AnySource, tag); got != tag {
				t.Errorf("got %d with tag %d", got, tag)
			}
		})
	}
	all.Wait()
}

func polling(t testing.TB, world *mpi.Comm) {
	sent := mpi.Isend(world, []int{1}, (world.Rank()+1)%4, 0)
	for found := false; !found; {
		var err error
		_, found, err = world.Iprobe(mpi.AnySource, 0)
		ok(t, err)
	}
	recv(t, world, mpi.AnySource, 0)
	for barrier, done := world.Ibarrier(), false; !done; {
		var err error
		done, err = mpi.Testall(sent, barrier)
		ok(t, err)
	}
}

func cancelling(t testing.TB, world *mpi.Comm) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Millisecond)
	defer cancel()
	if err := mpi.Ssend(world.WithContext(ctx), []int{1}, (world.Rank()+1)%4, 0); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
	ok(t, world.Barrier())
}

func TestRanksMayWaitOutsideMPI(t *testing.T) {
	baton := make(chan bool)
	var lock sync.Mutex
	var flag atomic.Bool
	for name, c := range map[string]struct {
		seeds        int
		before, give func()
		take         func()
	}{
		"channel": {10, func() {}, func() { baton <- true }, func() { <-baton }},
		"mutex":   {10, lock.Lock, lock.Unlock, func() { lock.Lock(); defer lock.Unlock() }},
		"sleeping": {2, func() { flag.Store(false) }, func() { flag.Store(true) }, func() {
			for !flag.Load() {
				time.Sleep(time.Millisecond)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			seeds(t, c.seeds)
			mpitest.Explore(t, 3, func(t testing.TB, world *mpi.Comm) {
				if world.Rank() == 1 {
					c.before()
				}
				ok(t, world.Barrier())
				switch world.Rank() {
				case 0:
					c.take()
				case 1:
					send(t, world, 0, 2, 0)
					recv(t, world, 2, 0)
					c.give()
				case 2:
					send(t, world, recv(t, world, 1, 0), 1, 0)
				}
			})
		})
	}
}
