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
		{2, locksInOppositeOrders},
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
