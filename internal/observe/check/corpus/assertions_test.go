package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

// These make false assertions about a window, or mix its kinds of synchronization.
func TestAssertions(t *testing.T) {
	verifyRaces(t, "assertions", []program{
		{2, noPrecedeAfterPut}, {2, noSucceedOnOneRank}, {2, putDespiteFenceNoPut}, {2, putDespitePostNoPut}, {2, storeDespiteNoStore},
		{2, noCheckInStartAlone}, {2, noCheckBeforePost}, {2, noCheckLocksCollide}, {2, lockDuringPost}, {2, lockBetweenFences},
	})
}

// promise returns the assertion in the wrong program, and none in its twin.
func promise(wrong bool, a rma.Assert) rma.Assert {
	if wrong {
		return a
	}
	return 0
}

func noPrecedeAfterPut(w *mpi.Comm, wrong bool) {
	win := direct(w)
	ok(win.Assert(rma.NoPrecede).Fence())
	if w.Rank() == 0 {
		ok(win.Put(ints(1), 1, 0))
	}
	ok(win.Assert(promise(wrong, rma.NoPrecede)).Fence())
	ok(win.Free())
}

func noSucceedOnOneRank(w *mpi.Comm, wrong bool) {
	win := direct(w)
	ok(win.Assert(choose(w, wrong, 0, rma.NoSucceed)).Fence())
	ok(win.Free())
}

func putDespiteFenceNoPut(w *mpi.Comm, wrong bool) {
	win := direct(w)
	ok(win.Assert(promise(wrong || w.Rank() == 0, rma.NoPut)).Fence())
	if w.Rank() == 0 {
		ok(win.Put(ints(1), 1, 0))
	} else {
		ok(win.Get(ints(1), 0, 0))
	}
	ok(win.Fence())
	ok(win.Free())
}

// exposeOnce has rank 1 put to rank 0. Between comes after the Post, and before the Start.
func exposeOnce(w *mpi.Comm, post, start rma.Assert, between func()) {
	win := served(w)
	if w.Rank() == 0 {
		ok(win.Assert(post).Post(only(w, 1)))
		between()
		ok(win.Wait())
	} else {
		between()
		ok(win.Assert(start).Start(only(w, 0)))
		ok(win.Put(ints(1), 0, 0))
		ok(win.Complete())
	}
	ok(win.Free())
}

func putDespitePostNoPut(w *mpi.Comm, wrong bool) {
	exposeOnce(w, promise(wrong, rma.NoPut), 0, func() {})
}

func noCheckInStartAlone(w *mpi.Comm, wrong bool) {
	exposeOnce(w, promise(!wrong, rma.NoCheck), rma.NoCheck, func() { ok(w.Barrier()) })
}

func noCheckBeforePost(w *mpi.Comm, wrong bool) {
	exposeOnce(w, rma.NoCheck, rma.NoCheck, func() {
		if !wrong {
			ok(w.Barrier())
		}
	})
}

func storeDespiteNoStore(w *mpi.Comm, wrong bool) {
	part := ints(2)
	win := must(rma.Create(w, part))
	ok(win.Fence())
	ok(win.Put([]int64{1}, other(w), 0)) // which is no store
	ok(win.Assert(rma.NoStore).Fence())
	part[1] = choose[int64](w, wrong, 1, 0)
	ok(win.Assert(rma.NoStore).Fence())
	ok(win.Free())
}

func noCheckLocksCollide(w *mpi.Comm, wrong bool) {
	win := direct(w)
	if w.Rank() == 1 && !wrong {
		await(w)
	}
	ok(win.Assert(rma.NoCheck).Lock(rma.LockExclusive, 0))
	ok(win.Put(ints(1), 0, w.Rank()))
	ok(win.Unlock(0))
	if w.Rank() == 0 && !wrong {
		signal(w)
	}
	ok(win.Free())
}

func lockDuringPost(w *mpi.Comm, wrong bool) {
	win := direct(w)
	if w.Rank() == 1 {
		putLocked(win, rma.LockShared)
	}
	if !wrong {
		ok(w.Barrier())
	}
	if w.Rank() == 0 {
		ok(win.Post(only(w, 1)))
		ok(win.Wait())
	} else {
		ok(win.Start(only(w, 0)))
		ok(win.Complete())
	}
	ok(win.Free())
}

func lockBetweenFences(w *mpi.Comm, wrong bool) {
	win := direct(w)
	ok(win.Fence())
	if w.Rank() == 0 {
		ok(win.Put(ints(1), 0, 1))
	}
	if !wrong {
		ok(win.Fence())
	}
	if w.Rank() == 1 {
		putLocked(win, rma.LockExclusive)
	}
	ok(win.Fence())
	ok(win.Free())
}
