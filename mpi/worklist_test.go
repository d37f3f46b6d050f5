package mpi_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpitest"
)

// Each number below 100 is handled by one rank, and leads to two more.
func ExampleWorklist() {
	err := mpi.Local(3, func(world *mpi.Comm) error {
		var todo mpi.Worklist[int]
		if world.Rank() == 0 {
			todo.Add(1, 1)
		}
		handled := 0
		err := todo.Run(world, func(n int) error {
			handled++
			for next := 2 * n; next <= 2*n+1 && next < 100; next++ {
				todo.Add(next, next%world.Size())
			}
			return nil
		})
		if world.Rank() == 0 {
			fmt.Println("rank 0 has handled", handled)
		}
		return err
	})
	fmt.Println(err)
	// Output:
	// rank 0 has handled 33
	// <nil>
}

// A sprout is a node of a forest that its seed decides: chains, bursts, and messages that are short or long.
type sprout struct {
	seed, rank, fuel int
	load             []byte
}

func (s sprout) children(ranks int) (all []sprout) {
	random := rand.New(rand.NewPCG(uint64(s.seed), 0))
	for fuel := s.fuel - 1; fuel > 0; {
		share := []int{fuel, 1, 1 + random.IntN(fuel)}[random.IntN(3)]
		child := sprout{seed: random.Int(), rank: random.IntN(ranks), fuel: share}
		if random.IntN(20) == 0 {
			child.load = make([]byte, 40_000)
		}
		all, fuel = append(all, child), fuel-share
	}
	return all
}

// growForests checks that each Run has handled just its own items by the time it returns.
func growForests(c *mpi.Comm, seeds, fuel int) error {
	var todo mpi.Worklist[sprout]
	for seed := range seeds {
		var want, got []int
		roots := sprout{seed: seed, fuel: 1 + seed*7%fuel}.children(c.Size())
		for i, root := range roots {
			if i%c.Size() == c.Rank() {
				todo.Add(root, root.rank)
			}
		}
		for rest := roots; len(rest) > 0; rest = append(rest[1:], rest[0].children(c.Size())...) {
			if rest[0].rank == c.Rank() {
				want = append(want, rest[0].seed)
			}
		}
		err := todo.Run(c, func(s sprout) error {
			got = append(got, s.seed)
			for _, child := range s.children(c.Size()) {
				todo.Add(child, child.rank)
			}
			return nil
		})
		slices.Sort(want)
		slices.Sort(got)
		if err != nil || !slices.Equal(got, want) {
			return errors.Join(err, fmt.Errorf("forest %d: rank %d has handled %d items, want %d", seed, c.Rank(), len(got), len(want)))
		}
	}
	return nil
}

func TestWorklistEndsWhenAllIsDone(t *testing.T) {
	seeds := 15
	if ranktest.Large() {
		seeds = 500
	}
	for _, size := range []int{1, 2, 7} {
		ranktest.Goroutines(t, size, func(c *mpi.Comm) { ok(growForests(c, seeds, 100)) })
	}
	ranktest.Processes(t, 3, func(c *mpi.Comm) {
		stray := mpi.Irecv(c, make([]byte, 1), mpi.AnySource, mpi.AnyTag)
		ok(growForests(c, seeds, 100))
		ok(stray.Cancel())
		equal(must(stray.Wait()).Cancelled, true)
	})
}

func TestWorklistUnderEveryOrder(t *testing.T) {
	ranktest.NeedLarge(t)
	mpitest.Explore(t, 4, func(t testing.TB, world *mpi.Comm) {
		if err := growForests(world, 4, 12); err != nil {
			t.Fatal(err)
		}
	})
}

func TestWorklistKeepsASendersOrder(t *testing.T) {
	ranktest.Goroutines(t, 2, func(c *mpi.Comm) {
		var todo mpi.Worklist[int]
		var got []int
		todo.Add(0, mpi.ProcNull)
		if c.Rank() == 0 {
			todo.Add(0, 0)
		}
		ok(todo.Run(c, func(n int) error {
			if got = append(got, n); c.Rank() == 0 && n < 99 {
				var group sync.WaitGroup
				group.Go(func() { todo.Add(n+1, 0) })
				group.Go(func() { todo.Add(n, 1) })
				group.Wait()
			}
			return nil
		}))
		same(got, forRanks(100-c.Rank(), func(n int) int { return n }))
	})
}

// endless keeps every rank busy for ever, and calls the function on the tenth item of rank 2.
func endless(c *mpi.Comm, todo *mpi.Worklist[brittle], tenth func() error) error {
	handled := 0
	todo.Add(false, c.Rank())
	return todo.Run(c, func(brittle) error {
		todo.Add(false, c.Rank())
		if handled++; handled == 10 && c.Rank() == 2 {
			return tenth()
		}
		return nil
	})
}

func TestOneRanksErrorEndsEndlessWork(t *testing.T) {
	ranktest.Goroutines(t, 3, func(c *mpi.Comm) {
		var todo mpi.Worklist[brittle]
		full := errors.New("the disk is full")
		if err := endless(c, &todo, func() error { return full }); c.Rank() == 2 {
			equal(err, full)
		} else {
			fails(err, mpi.ErrOther, "Worklist.Run", "rank 2", "the disk is full")
		}
		adding := func(item brittle, rank int) func() error {
			return func() error {
				todo.Add(item, rank)
				return nil
			}
		}
		fails(endless(c, &todo, adding(false, 3)), mpi.ErrRank, "rank 2", "rank 3 is not")
		fails(endless(c, &todo, adding(true, 0)), mpi.ErrType, "rank 2", "too brittle")
		fails(endless(c, &todo, func() error { return todo.Run(c, nil) }), mpi.ErrArg, "running already")
		fails(todo.Run(c, nil), mpi.ErrArg, "nil")
		ok(todo.Run(c, func(brittle) error { return errors.New("an item was left over") }))
		fails(todo.Run(nil, nil), mpi.ErrComm)
	})
}

func TestAbandonedWorklistReleasesAll(t *testing.T) {
	ranktest.Goroutines(t, 3, func(world *mpi.Comm) {
		var todo mpi.Worklist[brittle]
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		err := endless(must(world.Dup()).WithContext(ctx), &todo, func() error {
			cancel()
			return nil
		})
		fails(err, map[bool]error{true: context.Canceled, false: mpi.ErrRevoked}[world.Rank() == 2])

		defer func() { equal(recover(), map[int]any{2: "no more"}[world.Rank()]) }()
		fails(endless(must(world.Dup()), &todo, func() error { panic("no more") }), mpi.ErrRevoked)
	})
}

func TestDeathEndsAWorklistOnTheSurvivors(t *testing.T) {
	ranktest.Survive(t, 3, []int{2}, func(world *mpi.Comm, die func()) {
		err := endless(world, new(mpi.Worklist[brittle]), func() error {
			die()
			return nil
		})
		expect(errors.Is(err, mpi.ErrProcFailed) || errors.Is(err, mpi.ErrRevoked), "got %v", err)
	})
}
