package window

import (
	"cmp"

	"github.com/tutti-mpi/tutti/internal/comm"
)

// leave completes the accesses to a target, and gives up its lock if the epoch holds that.
func (w *Window) leave(rank int, epoch uint32) error {
	if epoch != lockedShared && epoch != lockedExclusive {
		return w.complete(remotely, rank)
	}
	err := w.complete(reachOf(w.server != nil), rank) // a server flushes as it unlocks
	_, failure := w.changeLock(rank, askUnlock, newClaim(w.rank, epoch == lockedExclusive))
	if err != nil {
		return err
	}
	return failure
}

// Lock opens an epoch to one target, and returns when it holds the lock.
func (w *Window) Lock(call string, exclusive bool, rank int, promise Assert) error {
	defer w.synchronizing(call, comm.ProcNull)()
	var t *target
	err := w.begin(promise, NoCheck, func() (err error) {
		if rank == comm.ProcNull {
			return nil
		}
		if t, err = w.target(rank); err != nil {
			return err
		}
		if err := w.accessEpoch(); err != nil && w.locks == 0 {
			return err
		}
		if !t.epoch.CompareAndSwap(untouched, pending) {
			return outOfTurn("this rank has locked rank %d already", rank)
		}
		w.locks++
		if w.all.Load() != closed {
			w.all.Store(closed)
		}
		return nil
	})
	if err != nil || t == nil {
		return w.Explain(call, err)
	}
	epoch := uint32(unchecked)
	if promise&NoCheck == 0 {
		if err := w.acquire(rank, exclusive, nil); err != nil {
			w.unlocked(t)
			return w.Explain(call, err)
		}
		epoch = lockedShared
		if exclusive {
			epoch = lockedExclusive
		}
	}
	w.comm.Opened(call, comm.Hold(rank))
	w.show(call, lockStep(exclusive), promise, rank)
	t.epoch.Store(epoch)
	return nil
}

func (w *Window) unlocked(t *target) {
	w.mu.Lock()
	defer w.mu.Unlock()
	t.epoch.Store(untouched)
	w.locks--
}

// Unlock completes the accesses to a target, and ends the epoch even if that fails.
func (w *Window) Unlock(call string, rank int) error {
	defer w.releasing(call, rank)()
	var t *target
	var epoch uint32
	err := w.begin(0, 0, func() (err error) {
		if rank == comm.ProcNull {
			return nil
		}
		if t, err = w.target(rank); err != nil {
			return err
		}
		epoch = t.epoch.Load()
		if w.locks == 0 || epoch < unchecked {
			return outOfTurn("no Lock has opened an epoch to rank %d", rank)
		}
		t.epoch.Store(pending)
		return nil
	})
	if err == nil && t != nil {
		w.comm.Closed(comm.Hold(rank))
		w.show(call, comm.Unlocking, 0, rank)
		err = w.leave(rank, epoch)
		w.unlocked(t)
	}
	return w.Explain(call, err)
}

// LockAll opens a shared epoch to every target. A served window takes only its own
// lock now, and the others at their first access, so as not to connect to all ranks.
func (w *Window) LockAll(call string, promise Assert) error {
	defer w.synchronizing(call, comm.ProcNull)()
	if err := w.begin(promise, NoCheck, w.openAll); err != nil {
		return w.Explain(call, err)
	}
	var err error
	epoch := uint32(lockedAll)
	switch {
	case promise&NoCheck != 0:
	case w.server != nil:
		epoch, err = lockingAll, w.lockForAll(w.rank)
	default:
		err = w.lockEvery()
	}
	if err != nil {
		epoch = closed
	} else {
		w.comm.Opened(call, comm.HoldAccess)
		w.show(call, comm.LockedShared, promise, everyTarget)
	}
	w.all.Store(epoch)
	return w.Explain(call, err)
}

// lockEvery takes the locks in rank order. If one keeps it waiting it gives up the others: that one's holder may want them.
func (w *Window) lockEvery() error {
	for rank := 0; rank < len(w.targets); rank++ {
		t, gaveUp := &w.targets[rank], false
		if t.epoch.Load() != untouched {
			continue
		}
		err := w.acquire(rank, false, func() {
			gaveUp = true
			_ = w.leaveAll() // it has made no access
		})
		if err != nil {
			return cmp.Or(err, w.leaveAll())
		}
		t.epoch.Store(lockedShared)
		if gaveUp {
			rank = -1
		}
	}
	return nil
}

func (w *Window) lockForAll(rank int) (err error) {
	t := &w.targets[rank]
	t.locking.Lock()
	defer t.locking.Unlock()
	if t.epoch.Load() == untouched {
		if err = w.acquire(rank, false, nil); err == nil {
			t.epoch.Store(lockedShared)
		}
	}
	return err
}

func (w *Window) leaveAll() (err error) {
	for rank := range w.targets {
		if epoch := w.targets[rank].epoch.Swap(untouched); epoch != untouched {
			err = cmp.Or(err, w.leave(rank, epoch))
		}
	}
	return err
}

// UnlockAll ends the epoch that LockAll opened.
func (w *Window) UnlockAll(call string) error {
	defer w.releasing(call, everyTarget)()
	err := w.begin(0, 0, func() error {
		if !w.all.CompareAndSwap(lockedAll, changing) && !w.all.CompareAndSwap(lockingAll, changing) {
			return outOfTurn("no LockAll has opened an epoch")
		}
		return nil
	})
	if err == nil {
		w.comm.Closed(comm.HoldAccess)
		w.show(call, comm.Unlocking, 0, everyTarget)
		err = cmp.Or(w.completeAll(remotely), w.leaveAll())
		w.all.Store(closed)
	}
	return w.Explain(call, err)
}

// Flush completes the accesses so far to one target: here, and there too unless local is set.
func (w *Window) Flush(call string, rank int, local bool) error {
	t := w.reachable(rank)
	switch {
	case t == nil:
		return w.checkAndFlush(call, rank, local)
	case t.mem == nil:
		return w.Explain(call, w.complete(reachOf(local), rank))
	}
	memoryFence()
	w.showOrder()
	return nil
}

func (w *Window) checkAndFlush(call string, rank int, local bool) error {
	if err := w.usable(); err != nil || rank == comm.ProcNull {
		return w.Explain(call, err)
	}
	defer w.synchronizing(call, rank)()
	t, err := w.target(rank)
	if all := w.all.Load(); err == nil && t.epoch.Load() < started && (all == closed || all >= changing) {
		err = outOfTurn("no epoch is open to rank %d", rank)
	}
	if err == nil {
		w.show(call, flushStep(local), 0, rank)
		err = w.complete(reachOf(local), rank)
	}
	return w.Explain(call, err)
}

// FlushAll is Flush for every target.
func (w *Window) FlushAll(call string, local bool) error {
	defer w.synchronizing(call, everyTarget)()
	err := w.begin(0, 0, func() error {
		if w.locks == 0 && w.all.Load() == closed {
			return outOfTurn("no epoch is open")
		}
		return nil
	})
	if err == nil {
		w.show(call, flushStep(local), 0, everyTarget)
		err = w.completeAll(reachOf(local))
	}
	return w.Explain(call, err)
}

// Sync orders this rank's loads and stores with the accesses of others. A loop of it lets those make progress.
func (w *Window) Sync(call string) error {
	err := w.usable()
	if err == nil {
		memoryFence()
		w.attend()
		err = w.progress()
		w.show(call, comm.Looked, 0)
	}
	return w.Explain(call, err)
}
