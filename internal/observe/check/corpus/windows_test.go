package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

func TestWindows(t *testing.T) {
	verify(t, "windows", "on", []program{
		{2, putBeforeFirstFence}, {2, getFromUnlockedRank}, {2, fetchAfterUnlockAll}, {2, putOutsideStartedGroup},
		{2, unlockWithoutLock}, {2, lockInsideFence}, {2, freeWhileLocked},
		{2, putBufferReusedInLoop}, {2, flushOfOtherTarget}, {2, rputBufferChanged}, {2, twoGetsInOneBuffer},
		{2, putFromPendingGet}, {2, operandIsResult}, {2, rgetNeverWaitedFor},
		{2, lockNeverReleased}, {2, lastFenceMissing}, {2, postWithoutWait}, {2, fenceAgainstFree}, {2, twoGoroutinesInFences},
	})
}

// A direct window is in shared memory, and a served one answers requests.
func direct(w *mpi.Comm) *rma.Window[int64] { return must(rma.Allocate[int64](w, 8)) }
func served(w *mpi.Comm) *rma.Window[int64] { return must(rma.Create(w, ints(8))) }

func only(w *mpi.Comm, rank int) mpi.Group { return must(must(w.Group()).Incl(rank)) }

// locked runs f on rank 0, in an epoch to all, and then frees the window.
func locked(w *mpi.Comm, win *rma.Window[int64], f func()) {
	if w.Rank() == 0 {
		ok(win.LockAll())
		f()
		ok(win.UnlockAll())
	}
	ok(win.Free())
}

func putBeforeFirstFence(w *mpi.Comm, wrong bool) {
	win := direct(w)
	ok(win.SetName("grid"))
	if !wrong {
		ok(win.Fence())
	}
	if w.Rank() == 0 {
		_ = win.Put(ints(1), 1, 0)
	}
	ok(win.Fence())
	ok(win.Free())
}

func getFromUnlockedRank(w *mpi.Comm, wrong bool) {
	win := served(w)
	if target := choose(w, wrong, 1, 0); w.Rank() == 1 {
		ok(win.Lock(rma.LockShared, target))
		_ = win.Get(ints(1), 0, 0)
		ok(win.Unlock(target))
	}
	ok(win.Free())
}

func fetchAfterUnlockAll(w *mpi.Comm, wrong bool) {
	win := direct(w)
	ok(win.LockAll())
	must(win.FetchAndOp(1, 0, 0, mpi.Sum))
	ok(win.UnlockAll())
	if choose(w, wrong, true, false) {
		_, _ = win.FetchAndOp(1, 0, 0, mpi.Sum)
	}
	ok(win.Free())
}

func putOutsideStartedGroup(w *mpi.Comm, wrong bool) {
	win := served(w)
	if w.Rank() == 0 {
		ok(win.Post(only(w, 1)))
		ok(win.Wait())
	} else {
		ok(win.Start(only(w, 0)))
		_ = win.Put(ints(1), choose(w, wrong, 1, 0), 0)
		ok(win.Complete())
	}
	ok(win.Free())
}

func unlockWithoutLock(w *mpi.Comm, wrong bool) {
	win := direct(w)
	if choose(w, wrong, false, true) {
		ok(win.Lock(rma.LockExclusive, 0))
	}
	_ = win.Unlock(0)
	ok(win.Free())
}

func lockInsideFence(w *mpi.Comm, wrong bool) {
	win := direct(w)
	ok(win.Fence())
	ok(win.Put(ints(1), other(w), 0))
	if choose(w, wrong, true, false) {
		_ = win.Lock(rma.LockShared, 0)
	}
	ok(win.Fence())
	ok(win.Lock(rma.LockShared, 0))
	ok(win.Unlock(0))
	ok(win.Free())
}

func freeWhileLocked(w *mpi.Comm, wrong bool) {
	win := served(w)
	ok(win.LockAll())
	if choose(w, wrong, false, true) {
		ok(win.UnlockAll())
	}
	_ = win.Free()
}

func putBufferReusedInLoop(w *mpi.Comm, wrong bool) {
	win, data := direct(w), ints(1)
	locked(w, win, func() {
		for i := range 2 {
			data[0] = int64(i)
			ok(win.Put(data, 1, i))
			if !wrong {
				ok(win.FlushLocal(1))
			}
		}
	})
}

func flushOfOtherTarget(w *mpi.Comm, wrong bool) {
	win, data := served(w), ints(1)
	locked(w, win, func() {
		ok(win.Accumulate(data, 1, 0, mpi.Sum))
		ok(win.Flush(0))
		if !wrong {
			ok(win.Flush(1))
		}
		data[0]++
	})
}

func rputBufferChanged(w *mpi.Comm, wrong bool) {
	win, data := served(w), ints(1)
	locked(w, win, func() {
		request := win.Rput(data, 1, 0)
		if !wrong {
			ok(win.FlushAll()) // which frees the buffer as Wait does
		}
		data[0]++
		done(request.Wait())
	})
}

func twoGetsInOneBuffer(w *mpi.Comm, wrong bool) {
	win, data := direct(w), ints(4)
	ok(win.Fence())
	ok(win.Get(data[:2], 0, 0))
	ok(win.Get(data[choose(w, wrong, 1, 2):], 1, 0))
	ok(win.Fence())
	ok(win.Free())
}

func putFromPendingGet(w *mpi.Comm, wrong bool) {
	win, data := direct(w), ints(1)
	locked(w, win, func() {
		ok(win.Get(data, 1, 0))
		if !wrong {
			ok(win.Flush(1))
		}
		ok(win.Put(data, 1, 1))
	})
}

func operandIsResult(w *mpi.Comm, wrong bool) {
	win, operand, result := direct(w), ints(2), ints(2)
	if wrong {
		result = operand
	}
	locked(w, win, func() { ok(win.GetAccumulate(operand, result, 1, 0, mpi.Sum)) })
}

func rgetNeverWaitedFor(w *mpi.Comm, wrong bool) {
	win := direct(w)
	locked(w, win, func() {
		if request := win.Rget(ints(1), 1, 0); !wrong {
			done(request.Wait())
		}
	})
}

// The twin leaves its window to the end of the job, which MPI allows.
func lockNeverReleased(w *mpi.Comm, wrong bool) {
	win := direct(w)
	if w.Rank() == 0 {
		await(w)
	}
	ok(win.Lock(rma.LockExclusive, 0))
	if w.Rank() == 1 {
		signal(w)
	}
	if choose(w, wrong, false, true) {
		ok(win.Unlock(0))
	}
}

func lastFenceMissing(w *mpi.Comm, wrong bool) {
	win := served(w)
	ok(win.Fence())
	if w.Rank() == 0 {
		ok(win.Put(ints(1), 1, 0))
	}
	if !wrong {
		ok(win.Fence())
	}
}

func postWithoutWait(w *mpi.Comm, wrong bool) {
	win := direct(w)
	if w.Rank() == 0 {
		ok(win.Start(only(w, 1)))
		ok(win.Complete())
		return
	}
	ok(win.Post(only(w, 0)))
	if !wrong {
		ok(win.Wait())
	}
}

func fenceAgainstFree(w *mpi.Comm, wrong bool) {
	win := direct(w)
	for range choose(w, wrong, 1, 2) {
		ok(win.Fence())
	}
	ok(win.Free())
}

func twoGoroutinesInFences(w *mpi.Comm, wrong bool) {
	first, second := direct(w), direct(w)
	if wrong {
		second = first
	}
	fenced := make(chan error, 1)
	if w.Rank() == 0 {
		go func() { fenced <- first.Fence() }()
		untilAsleepIn("Fence")
	}
	if w.Rank() == 1 && wrong {
		await(w) // which keeps the first Fence from returning
	}
	ok(second.Fence())
	if w.Rank() == 1 {
		fenced <- first.Fence()
	}
	ok(<-fenced)
}
