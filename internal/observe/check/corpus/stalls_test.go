package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

// These are deadlocks in the calls of windows and files, and in agreements.
func TestStalls(t *testing.T) {
	verify(t, "stalls", "on", []program{
		{3, fenceBehindReceive}, {2, startsBeforePosts}, {2, waitsBeforeCompletes}, {3, writeAllBehindReceive},
		{2, iwriteAllsBehindReceive}, {2, syncBehindPendingWrite}, {2, sharedBehindStuckOrdered}, {3, agreeBehindReceive},
		{2, locksInOppositeOrders}, {2, servedLocksInOppositeOrders}, {2, lockAllBehindHolder}, {2, barrierUnderLock},
	})
}

// crossed has rank 0 send to rank 1 after the collective, and rank 1 receive before it if wrong.
func crossed(w *mpi.Comm, wrong bool, collective func()) {
	if w.Rank() == 1 && wrong {
		await(w)
	}
	collective()
	if w.Rank() == 0 {
		signal(w)
	} else if w.Rank() == 1 {
		await(w)
	}
}

func fenceBehindReceive(w *mpi.Comm, wrong bool) {
	win := direct(w)
	crossed(w, wrong, func() { ok(win.Fence()) })
}

func startsBeforePosts(w *mpi.Comm, wrong bool) {
	win, peer := served(w), only(w, other(w))
	ok(win.SetName("halo"))
	if !wrong {
		ok(win.Post(peer))
	}
	ok(win.Start(peer))
	ok(win.Complete())
	ok(win.Wait())
}

func waitsBeforeCompletes(w *mpi.Comm, wrong bool) {
	win, peer := direct(w), only(w, other(w))
	ok(win.Post(peer))
	ok(win.Start(peer))
	if !wrong {
		ok(win.Complete())
	}
	ok(win.Wait())
}

func locksInOppositeOrders(w *mpi.Comm, wrong bool) {
	win := direct(w)
	ok(win.Lock(rma.LockExclusive, w.Rank()))
	ok(w.Barrier())
	if !wrong {
		ok(win.Unlock(w.Rank()))
	}
	ok(win.Lock(rma.LockShared, other(w)))
	ok(win.Unlock(other(w)))
}

func writeAllBehindReceive(w *mpi.Comm, wrong bool) {
	f := open(w)
	crossed(w, wrong, func() { must(mpiio.WriteAll(f, ints(1))) })
	ok(f.Close())
}

func iwriteAllsBehindReceive(w *mpi.Comm, wrong bool) {
	f := open(w)
	crossed(w, wrong, func() {
		first := mpiio.IwriteAll(f, ints(1))
		done(mpiio.IwriteAll(f, ints(1)).Wait())
		done(first.Wait())
	})
	ok(f.Close())
}

func syncBehindPendingWrite(w *mpi.Comm, wrong bool) {
	f := open(w)
	crossed(w, wrong, func() {
		if request := mpiio.IwriteAll(f, ints(1)); !wrong {
			done(request.Wait())
		}
		ok(f.Sync())
	})
	ok(f.Close())
}

func sharedBehindStuckOrdered(w *mpi.Comm, wrong bool) {
	f := open(w)
	crossed(w, wrong, func() {
		if request := mpiio.IwriteOrdered(f, ints(1)); !wrong {
			done(request.Wait())
		}
		must(mpiio.WriteShared(f, ints(1)))
	})
	ok(f.Close())
}

func agreeBehindReceive(w *mpi.Comm, wrong bool) {
	crossed(w, wrong, func() { must(w.Agree(0)) })
}

func servedLocksInOppositeOrders(w *mpi.Comm, wrong bool) {
	win := served(w)
	ok(win.Lock(rma.LockExclusive, other(w)))
	ok(win.Put(ints(1), other(w), 0))
	ok(w.Barrier())
	if !wrong {
		ok(win.Unlock(other(w)))
	}
	ok(win.Lock(rma.LockExclusive, w.Rank()))
	ok(win.Unlock(w.Rank()))
}

func lockAllBehindHolder(w *mpi.Comm, wrong bool) { lockAllOf(w, direct(w), wrong) }

func lockAllOf(w *mpi.Comm, win *rma.Window[int64], wrong bool) {
	if w.Rank() == 0 {
		ok(win.Lock(rma.LockExclusive, 0))
		signal(w)
		if wrong {
			await(w)
		}
		ok(win.Unlock(0))
		return
	}
	await(w)
	ok(win.LockAll())
	ok(win.Put(ints(1), 0, 0))
	ok(win.UnlockAll())
}

func barrierUnderLock(w *mpi.Comm, wrong bool) {
	win, kind := direct(w), rma.LockShared
	if w.Rank() == 1 {
		await(w)
	} else if wrong {
		kind = rma.LockExclusive
	}
	ok(win.Lock(kind, 0))
	if w.Rank() == 0 {
		signal(w)
	}
	ok(w.Barrier())
	ok(win.Unlock(0))
}
