package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

// Each twin here shows another way to order two accesses.
func TestConflicts(t *testing.T) {
	verifyRaces(t, "conflicts", []program{
		{2, putsInOneEpoch}, {2, getBesideAccumulate}, {2, columnsCross}, {3, putsInOneExposure}, {2, getAfterLocalFlush},
		{2, putsUnderSharedLocks}, {2, messageBeforeFlush}, {3, messageFromBystander}, {2, barrierBeforeUnlock},
		{2, broadcastFromWrongSide}, {2, flagNeverRead}, {2, lockNotHandedOver}, {2, accumulatesOfTwoTypes},
		{2, offsetsInElements}, {2, writesWithNoMessage}, {2, writesOutsideAtomicMode}, {1, pendingWritesOverlap},
		{2, haloReadWhileUpdated}, {3, messageBeforeStore},
	})
}

func putsInOneEpoch(w *mpi.Comm, wrong bool) {
	win := direct(w)
	ok(win.Fence())
	if w.Rank() == 0 {
		ok(win.Put(ints(2), 0, 0))
		mpi.Isend[byte](w, nil, 1, 99).Free() // which orders nothing within an epoch
	}
	if !wrong {
		ok(win.Fence())
	}
	if w.Rank() == 1 {
		await(w)
		ok(win.Put(ints(2), 0, 1))
	}
	ok(win.Fence())
	ok(win.Free())
}

func getBesideAccumulate(w *mpi.Comm, wrong bool) {
	win := served(w)
	ok(win.Fence())
	switch {
	case w.Rank() == 0:
		ok(win.Accumulate(ints(1), 0, 3, mpi.Sum))
	case wrong:
		ok(win.Get(ints(1), 0, 3))
	default:
		ok(win.GetAccumulate(nil, ints(1), 0, 3, rma.NoOp))
	}
	ok(win.Fence())
	ok(win.Free())
}

func columnsCross(w *mpi.Comm, wrong bool) {
	win, column := direct(w), must(mpi.TypeOf[int64]().Vector(3, 1, 2))
	ok(win.Fence())
	ok(win.Put(ints(3), 0, choose(w, wrong, 2, w.Rank()), rma.TargetAs(column, 1)))
	ok(win.Fence())
	ok(win.Free())
}

func putsInOneExposure(w *mpi.Comm, wrong bool) {
	win, exposures := direct(w), [][]int{{1}, {2}}
	if wrong {
		exposures = [][]int{{1, 2}}
	}
	if w.Rank() == 0 {
		for _, origins := range exposures {
			ok(win.Post(must(must(w.Group()).Incl(origins...))))
			ok(win.Wait())
		}
	} else {
		ok(win.Start(only(w, 0)))
		ok(win.Put(ints(1), 0, 0))
		ok(win.Complete())
	}
	ok(win.Free())
}

func getAfterLocalFlush(w *mpi.Comm, wrong bool) {
	win := served(w)
	locked(w, win, func() {
		ok(win.Put(ints(1), 1, 0))
		if wrong {
			ok(win.FlushLocal(1))
		} else {
			ok(win.Flush(1))
		}
		ok(win.Get(ints(1), 1, 0))
	})
}

// putLocked writes the first element of rank 0.
func putLocked(win *rma.Window[int64], kind rma.LockType) {
	ok(win.Lock(kind, 0))
	ok(win.Put(ints(1), 0, 0))
	ok(win.Unlock(0))
}

func putsUnderSharedLocks(w *mpi.Comm, wrong bool) {
	win := direct(w)
	if wrong || w.Rank() == 0 {
		putLocked(win, rma.LockShared)
	} else {
		putLocked(win, rma.LockExclusive)
	}
	ok(win.Free())
}

func messageBeforeFlush(w *mpi.Comm, wrong bool) {
	win := direct(w)
	ok(win.LockAll())
	if w.Rank() == 0 {
		ok(win.Put(ints(1), 1, 0))
		if !wrong {
			ok(win.Flush(1))
		}
		signal(w)
	} else {
		await(w)
		ok(win.Get(ints(1), 1, 0))
	}
	ok(win.UnlockAll())
	ok(win.Free())
}

func messageFromBystander(w *mpi.Comm, wrong bool) {
	win := direct(w)
	switch w.Rank() {
	case 0:
		putLocked(win, rma.LockShared)
		ok(mpi.Send(w, ints(1), 1, 0))
	case 1:
		request := mpi.Request{}
		if wrong {
			ok(mpi.Send(w, ints(1), 2, 0))
		}
		done(mpi.Recv(w, ints(1), 0, 0))
		if !wrong {
			request = mpi.Isend(w, ints(1), 2, 0)
		}
		done(request.Wait())
	default:
		done(mpi.Recv(w, ints(1), 1, 0))
		putLocked(win, rma.LockShared)
	}
	ok(win.Free())
}

func barrierBeforeUnlock(w *mpi.Comm, wrong bool) {
	win := served(w)
	if w.Rank() == 0 {
		ok(win.Lock(rma.LockShared, 0))
		ok(win.Put(ints(1), 0, 0))
		if !wrong {
			ok(win.Flush(0))
		}
	}
	ok(mpi.Allreduce(w, ints(1), ints(1), mpi.Sum))
	if w.Rank() == 0 {
		ok(win.Unlock(0))
	} else {
		putLocked(win, rma.LockShared)
	}
	ok(win.Free())
}

func broadcastFromWrongSide(w *mpi.Comm, wrong bool) {
	win, root := direct(w), 0
	if wrong {
		root = 1
	}
	if w.Rank() == 0 {
		putLocked(win, rma.LockShared)
	}
	ok(mpi.Bcast(w, ints(1), root))
	if w.Rank() == 1 {
		putLocked(win, rma.LockShared)
	}
	ok(win.Free())
}

func flagNeverRead(w *mpi.Comm, wrong bool) {
	win := direct(w)
	ok(win.LockAll())
	for w.Rank() == 1 && !wrong && must(win.FetchAndOp(0, 0, 7, rma.NoOp)) == 0 {
	}
	ok(win.Put(ints(1), 0, 0))
	ok(win.Flush(0))
	if w.Rank() == 0 {
		must(win.FetchAndOp(1, 0, 7, mpi.Sum))
	}
	ok(win.UnlockAll())
	ok(win.Free())
}

// Rank 1 is to wait at a gate, which is a lock of another window.
func lockNotHandedOver(w *mpi.Comm, wrong bool) {
	win, gate, kind := direct(w), direct(w), rma.LockExclusive
	if wrong {
		kind = rma.LockShared
	}
	if w.Rank() == 0 {
		ok(gate.Lock(kind, 0))
	}
	ok(w.Barrier())
	if w.Rank() == 1 {
		ok(gate.Lock(rma.LockShared, 0))
	}
	putLocked(win, rma.LockShared)
	ok(gate.Unlock(0))
	ok(gate.Free())
	ok(win.Free())
}

func accumulatesOfTwoTypes(w *mpi.Comm, wrong bool) {
	win := must(rma.Allocate[byte](w, 16))
	word := choose(w, wrong, mpi.TypeOf[float64](), mpi.TypeOf[int64]())
	ok(win.Fence())
	ok(win.Accumulate(make([]byte, 8), 0, 0, mpi.Sum, mpi.As(word, 1), rma.TargetAs(word, 1)))
	ok(win.Fence())
	ok(win.Free())
}

// own differs between ranks, as equal writes to the same bytes do no harm.
func own(w *mpi.Comm) []int64 { return []int64{int64(w.Rank()), 7} }

func offsetsInElements(w *mpi.Comm, wrong bool) {
	f := open(w)
	must(mpiio.WriteAtAll(f, choose(w, wrong, 2, 16*int64(w.Rank())), own(w)))
	must(mpiio.WriteAtAll(f, 0, ints(1)))
	ok(f.Close())
}

func writesWithNoMessage(w *mpi.Comm, wrong bool) {
	f := open(w)
	if w.Rank() == 1 && !wrong {
		await(w)
	}
	must(mpiio.WriteAt(f, 0, own(w)))
	if w.Rank() == 0 && !wrong {
		signal(w)
	}
	ok(f.Close())
}

func writesOutsideAtomicMode(w *mpi.Comm, wrong bool) {
	f := open(w)
	ok(f.SetAtomicity(!wrong))
	must(mpiio.WriteAt(f, 8*int64(w.Rank()), own(w)))
	ok(f.Close())
}

func pendingWritesOverlap(w *mpi.Comm, wrong bool) {
	f := open(w)
	first := mpiio.IwriteAt(f, 0, ints(2))
	if !wrong {
		ok(f.Sync())
	}
	must(mpiio.WriteAt(f, 0, own(w)))
	done(first.Wait())
	ok(f.Close())
}

// The twin updates the bytes beside those that are read.
func haloReadWhileUpdated(w *mpi.Comm, wrong bool) {
	part := ints(20_000)
	win, last := must(rma.Create(w, part)), len(part)-1
	for range 3 {
		ok(win.Fence())
		ok(win.Get(ints(1), other(w), last))
		part[choose(w, wrong, last, last-1)]--
	}
	ok(win.Fence())
	ok(win.Free())
}

// In the twin, rank 2 hears through rank 1 that the store has been made.
func messageBeforeStore(w *mpi.Comm, wrong bool) {
	part := ints(1)
	win := must(rma.Create(w, part))
	tell := func() {
		if w.Rank() > 0 {
			done(mpi.Recv[byte](w, nil, w.Rank()-1, 0))
		}
		if w.Rank() < 2 {
			ok(mpi.Send[byte](w, nil, w.Rank()+1, 0))
		}
	}
	if wrong {
		tell()
	}
	ok(win.Fence())
	part[0] = -1
	if !wrong {
		tell()
	}
	if w.Rank() == 2 {
		ok(win.Get(ints(1), 0, 0))
	}
	ok(win.Fence())
	ok(win.Free())
}
