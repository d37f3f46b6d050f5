package mpi_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

// converse has each rank of an intercommunicator swap short and long messages with each remote one.
func converse(inter *mpi.Comm) {
	expect(inter.IsInter(), "it is no intercommunicator")
	for _, size := range []int{0, 41, 100_003} {
		var sends []mpi.Request
		for other := range inter.RemoteSize() {
			sends = append(sends, mpi.Isend(inter, pattern(size, 10*inter.Rank()+other), other, size))
		}
		for range inter.RemoteSize() {
			got := make([]byte, size)
			status := must(mpi.Recv(inter, got, mpi.AnySource, size))
			same(got, pattern(size, 10*status.Source+inter.Rank()))
		}
		ok(mpi.Waitall(sends...))
	}
	equal(must(mpi.AllreduceOne(inter, 1, mpi.Sum)), inter.RemoteSize())
}

// workTogether uses an intercommunicator in every way, and disconnects all that it makes of it.
func workTogether(inter *mpi.Comm, high bool) {
	converse(inter)
	all, want := must(inter.Merge(high)), inter.Rank()
	if high {
		want += inter.RemoteSize()
	}
	equal(all.Rank(), want)
	collaborate(all)
	tied := must(inter.Merge(true))
	ranks := must(mpi.AllgatherValue(all, tied.Rank()))
	slices.Sort(ranks)
	same(ranks, must(mpi.AllgatherValue(all, all.Rank())))
	for _, c := range []*mpi.Comm{tied, all, inter} {
		ok(c.Disconnect())
	}
}

// collaborate runs collectives, new communicators, windows and a file on ranks of several jobs.
func collaborate(c *mpi.Comm) {
	me, n := c.Rank(), c.Size()
	equal(must(mpi.AllreduceOne(c, me, mpi.Sum)), n*(n-1)/2)
	long := pattern(200_000, me)
	ok(mpi.Bcast(c, long, n-1))
	same(long, pattern(200_000, n-1))

	half := must(c.Split(me%2, -me))
	across := must(half.IntercommCreate(half.Size()-1, c, 1-me%2, 0))
	converse(across)
	byGroup := must(c.CreateGroup(must(c.Group()), 0))
	ok(byGroup.Barrier())
	near := must(c.SplitType(mpi.CommTypeShared, 0))
	ok(must(rma.AllocateShared[int](near, 1)).Free())
	equal(must(c.Agree(^(1 << me))), ^(1<<n - 1))
	for _, made := range []*mpi.Comm{near, byGroup, across, half} {
		ok(made.Disconnect())
	}

	w := must(rma.Allocate[int](c, n+1))
	ok(w.LockAll())
	must(w.FetchAndOp(1, n-1, n, mpi.Sum))
	ok(w.Put([]int{me + 1}, (me+1)%n, me))
	ok(w.UnlockAll())
	ok(c.Barrier())
	ok(w.Fence())
	equal(w.Local()[(me+n-1)%n], (me+n-1)%n+1)
	expect(me < n-1 || w.Local()[n] == n, "the counter is at %d", w.Local()[n])
	ok(w.Free())

	name := must(mpi.BcastValue(c, filepath.Join(ranktest.Dir(), fmt.Sprint("file", os.Getpid())), 0))
	f := must(mpiio.Open(c, name, mpiio.Create|mpiio.ReadWrite|mpiio.DeleteOnClose))
	must(mpiio.WriteOrdered(f, []int{me}))
	must(mpiio.WriteAtAll(f, int64(8*(n+me)), []int{me}))
	ok(f.Sync())
	ok(c.Barrier())
	ok(f.Sync())
	got, ranks := make([]int, 2*n), must(mpi.AllgatherValue(c, me))
	must(mpiio.ReadAtAll(f, 0, got))
	same(got, slices.Concat(ranks, ranks))
	ok(f.Close())
}

func awaitExit(pid int) {
	for {
		if _, err := os.Stat(fmt.Sprint("/proc/", pid)); err != nil {
			return
		}
		time.Sleep(2 * time.Millisecond)
	}
}
