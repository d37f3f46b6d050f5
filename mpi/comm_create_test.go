package mpi_test

import (
	"context"
	"math"
	"runtime"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// worldRanks asks the ranks that c addresses who they are.
func worldRanks(c *mpi.Comm) []int {
	n := c.Size()
	if c.IsInter() {
		n = c.RemoteSize()
	}
	all := make([]int, n)
	ok(mpi.Allgather(c, []int{c.Session().World().Rank()}, all))
	return all
}

// keptApart checks that no two of comms, which have the same ranks, share a context.
func keptApart(comms []*mpi.Comm) {
	var sends []mpi.Request
	for i, c := range comms {
		sends = append(sends, mpi.Isend(c, []int{i}, c.Rank(), 0))
	}
	got := []int{0}
	for i := len(comms) - 1; i >= 0; i-- {
		must(mpi.Recv(comms[i], got, mpi.AnySource, mpi.AnyTag))
		equal(got[0], i)
	}
	ok(mpi.Waitall(sends...))
}

func TestCommSplit(t *testing.T) {
	ranktest.Run(t, 5, func(w *mpi.Comm) {
		me := w.Rank()
		half := must(w.Split(me%2<<40, -me))
		same(worldRanks(half), [][]int{{4, 2, 0}, {3, 1}}[me%2])
		equal(half.Rank(), (4-me)/2)
		most := must(w.Split([]int{7, mpi.Undefined, 7, 7, 7}[me], me/4*-1))
		if equal(most == nil, me == 1); most != nil {
			same(worldRanks(most), []int{4, 0, 2, 3})
		}
		whole := must(w.Split(0, me))
		for other, want := range map[*mpi.Comm]mpi.Comparison{
			w.WithContext(t.Context()): mpi.Ident, whole: mpi.Congruent, must(w.Split(0, -me)): mpi.Similar, half: mpi.Unequal,
		} {
			equal(must(w.Compare(other)), want)
		}
		equal(must(w.SplitType(mpi.Undefined, 0)), nil)
		fails(errOf(w.Split(-5, 0)), mpi.ErrArg, "Split", "-5")
		fails(errOf(w.SplitType(9, 0)), mpi.ErrArg, "SplitType", "9")
		fails(errOf(w.Dup(mpi.As(mpi.TypeOf[int](), 1))), mpi.ErrArg, "Dup", "As")
		fails(errOf(w.Compare(nil)), mpi.ErrComm)
		keptApart([]*mpi.Comm{w, whole, must(w.Split(0, 0)), must(w.Split(0, 0)), must(w.Dup())})
	})
}

func TestCommSplitOnOneHost(t *testing.T) {
	ranktest.Run(t, 5, func(w *mpi.Comm) {
		host := must(w.SplitType(mpi.CommTypeShared, 0))
		equal(must(w.Compare(host)), mpi.Congruent)
		keptApart([]*mpi.Comm{w, host, must(w.Split(0, 0))})
	}, "TUTTI_TRANSPORT=shm")
}

func TestCommSplitByHost(t *testing.T) {
	ranktest.Goroutines(t, 4, func(w *mpi.Comm) {
		(*comm.Comm)(w).Process().HostOf = []int{0, 1, 1, 0}
		same(worldRanks(must(w.SplitType(mpi.CommTypeShared, 0))), [][]int{{0, 3}, {1, 2}, {1, 2}, {0, 3}}[w.Rank()])
	})
}

func TestCommCreate(t *testing.T) {
	ranktest.Run(t, 5, func(w *mpi.Comm) {
		all := must(w.Group())
		ranks := [][]int{{3, 0}, {4, 1}, {}, {3, 0}, {4, 1}}[w.Rank()]
		g := must(all.Incl(ranks...))
		for _, c := range []*mpi.Comm{must(w.Create(g)), must(w.CreateGroup(g, 3))} {
			if equal(c == nil, len(ranks) == 0); c != nil {
				same(worldRanks(c), ranks)
				equal(c.Rank(), g.Rank())
				fails(errOf(c.Create(all)), mpi.ErrGroup, "Create")
			}
		}
		fails(errOf(w.CreateGroup(all, mpi.AnyTag)), mpi.ErrTag)
		// Overlapping groups with one tag, whose first members run ahead of each other.
		for round := range 50 {
			members := []int{round % 5, (round + 2) % 5, (round + 1) % 5, (round + 4) % 5}[:2+round%3]
			if c := must(w.CreateGroup(must(all.Incl(members...)), 0)); c != nil {
				same(worldRanks(c), members)
			}
		}
		keptApart([]*mpi.Comm{w, must(w.Create(all)), must(w.Create(all))})
	})
}

func TestCommConcurrentCreation(t *testing.T) {
	ranktest.Run(t, 4, func(w *mpi.Comm) {
		const goroutines, rounds = 8, 10
		made := make([][]*mpi.Comm, goroutines)
		var running sync.WaitGroup
		for i := range goroutines {
			parent, half := must(w.Dup()), must(w.Split(w.Rank()/2, 0))
			running.Go(func() {
				for range rounds {
					inter := must(half.IntercommCreate(0, w, 2-w.Rank()/2*2, i))
					for _, c := range []*mpi.Comm{must(parent.Dup()), must(w.CreateGroup(must(w.Group()), i)), must(inter.Merge(false))} {
						same(worldRanks(c), []int{0, 1, 2, 3})
						made[i] = append(made[i], c)
					}
				}
			})
		}
		running.Wait()
		all := []*mpi.Comm{w}
		for _, comms := range made {
			all = append(all, comms...)
		}
		keptApart(all)
	})
}

func TestCommManyDups(t *testing.T) {
	ranktest.Run(t, 2, func(w *mpi.Comm) {
		dups := make([]*mpi.Comm, lessIfBrief(100_000, 5000))
		pendingDups := make([]mpi.Request, 10)
		for i := range dups {
			if i < len(pendingDups) {
				dups[i], pendingDups[i] = w.Idup()
			} else {
				dups[i] = must(w.Dup())
			}
		}
		ok(mpi.Waitall(pendingDups...))
		keptApart(dups)
		for _, c := range append(dups[:10:10], dups[len(dups)-1]) {
			same(worldRanks(c), []int{0, 1})
		}
		for _, c := range dups {
			ok(c.Free())
		}
	})
}

func TestCommDupMemory(t *testing.T) {
	ranktest.Goroutines(t, 128, func(w *mpi.Comm) {
		aside := must(w.Dup())
		ok(aside.Barrier())
		if w.Rank() == 0 { // Dup waits for nobody, so one rank can measure it
			// The count is the whole process's, so the least batch is one in which the other ranks were at rest.
			const batches, batch = 10, 2000
			each := math.MaxInt
			for range batches {
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				for range batch {
					must(w.Dup())
				}
				runtime.ReadMemStats(&after)
				each = min(each, int(after.TotalAlloc-before.TotalAlloc)/batch)
			}
			expect(each < 8*w.Size(), "a duplicate takes %d bytes, as much as a list of its members", each)
		}
		ok(aside.Barrier())
	}, unchecked)
}

func TestCommFree(t *testing.T) {
	ranktest.Run(t, 2, func(w *mpi.Comm) {
		c, other, got, sum := must(w.Dup()), 1-w.Rank(), make([]byte, 1<<20), []int{1}
		if w.Rank() == 1 {
			must(mpi.Recv(w, []int{}, 0, 0))
		}
		started := []mpi.Request{mpi.Irecv(c, got, other, 0), mpi.Isend(c, pattern(len(got), w.Rank()), other, 0), mpi.Iallreduce(c, sum, sum, mpi.Sum)}
		ok(c.Free())
		if w.Rank() == 0 {
			ok(mpi.Send(w, []int{}, 1, 0))
		}
		ok(mpi.Waitall(started...))
		same(got, pattern(len(got), other))
		equal(sum[0], 2)
		for _, err := range []error{c.Free(), c.Barrier(), errOf(c.Dup()), errOf(c.Group()), c.SetName("x"), w.Free(), w.Session().Self().Free()} {
			fails(err, mpi.ErrComm)
		}
		var none *mpi.Comm
		dup, r := none.Idup()
		equal(dup, nil)
		equal(errOf(r.Wait()).Error(), "Idup: "+mpi.ErrComm.Error()+": the communicator is nil")
		for _, err := range []error{
			none.Free(), errOf(none.Split(0, 0)), errOf(none.SplitType(mpi.CommTypeShared, 0)), errOf(none.Create(mpi.Group{})),
			errOf(none.CreateGroup(mpi.Group{}, 0)), errOf(none.Merge(true)), errOf(none.IntercommCreate(0, w, 0, 0)), errOf(none.Info()),
		} {
			fails(err, mpi.ErrComm, "nil")
		}
	})
}

func TestCommCreationRevokedOrCancelled(t *testing.T) {
	ranktest.Run(t, 2, func(w *mpi.Comm) {
		c, g := must(w.Dup()), must(w.Group())
		child := must(c.Dup())
		ok(w.Barrier())
		ok(c.Revoke())
		_, r := c.Idup()
		for _, err := range []error{errOf(r.Wait()), errOf(c.Dup()), errOf(c.Split(0, 0)), errOf(c.Create(g)), errOf(c.CreateGroup(g, 0))} {
			fails(err, mpi.ErrRevoked)
		}
		ok(c.Free())

		ctx, cancel := context.WithCancel(context.Background())
		heir := must(child.WithContext(ctx).Dup())
		cancel()
		ok(heir.Barrier())
		if w.Rank() == 0 {
			fails(errOf(child.WithContext(ctx).CreateGroup(g, 0)), context.Canceled)
		} else {
			fails(errOf(child.CreateGroup(g, 0)), mpi.ErrRevoked)
		}
	})
}
