package window

import (
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Assert is a set of promises that let a synchronization do less.
type Assert = comm.Assert

// The promises.
const (
	NoCheck   = comm.NoCheck
	NoPrecede = comm.NoPrecede
	NoPut     = comm.NoPut
	NoStore   = comm.NoStore
	NoSucceed = comm.NoSucceed
)

// The epochs that cover all targets.
const (
	closed     = iota
	fenceIdle  // a fence has been the last call, so another kind of epoch may yet begin
	fenceInUse // accesses have followed it
	lockedAll  // every target's lock is held, or promised to be free
	lockingAll // each target's lock is taken at its first access
	changing   // a call that opens or closes an epoch is under way
	starting   // between Start and Complete
)

// The epochs of one target. From started on it may be accessed.
const (
	untouched = iota
	pending   // a Lock or an Unlock is under way
	started
	unchecked
	lockedShared
	lockedExclusive
)

// epochs is a rank's state of synchronization. It changes under Window.mu.
type epochs struct {
	all     atomic.Uint32
	locks   int         // the targets between Lock and Unlock
	group   []int       // the targets between Start and Complete
	posted  bool        // between Post and Wait
	origins expectation // the Completes that Wait waits for

	lastOrigins, lastTargets atomic.Pointer[translation] // which need no lock
}

func outOfTurn(format string, args ...any) error { return errs.New(errs.RMASync, format, args...) }

// accessEpoch returns an error that names the open access epoch, if there is one.
func (e *epochs) accessEpoch() error {
	switch all := e.all.Load(); {
	case e.locks > 0:
		return outOfTurn("a Lock has not had its Unlock")
	case all == fenceInUse:
		return outOfTurn("the accesses since the last Fence need a Fence to end them")
	case all == lockedAll || all == lockingAll:
		return outOfTurn("a LockAll has not had its UnlockAll")
	case all == starting:
		return outOfTurn("a Start has not had its Complete")
	case all == changing:
		return outOfTurn("another goroutine is opening or closing an epoch")
	}
	return nil
}

func (e *epochs) exposureEpoch() error {
	if e.posted {
		return outOfTurn("a Post has not had its Wait")
	}
	return nil
}

// begin checks a synchronization, and calls change under the lock.
func (w *Window) begin(given, allowed Assert, change func() error) error {
	if err := w.usable(); err != nil {
		return err
	}
	if given&^allowed != 0 {
		return errs.New(errs.Assert, "assertions %#x do not apply to this call", int(given&^allowed))
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return change()
}

// openAll begins to open an epoch that needs all others to be closed.
func (w *Window) openAll() error {
	err := w.accessEpoch()
	if err == nil {
		w.all.Store(changing)
	}
	return err
}

// reachable returns a target to which an epoch is open, if nobody observes the window. Otherwise it returns nil.
func (w *Window) reachable(rank int) *target {
	if w == nil || w.watched || uint(rank) >= uint(len(w.targets)) {
		return nil
	}
	t := &w.targets[rank]
	if all := w.all.Load(); all != fenceInUse && all != lockedAll && t.epoch.Load() < started {
		return nil
	}
	return t
}

// Mapped returns a rank's part and its unit, if loads and stores may serve as accesses until the next
// call that opens or closes an epoch. A memory fence is then a flush. Otherwise it returns nil.
func (w *Window) Mapped(rank int) (part []byte, unit int) {
	if t := w.reachable(rank); t != nil {
		return t.mem, t.unit
	}
	return nil, 0
}

// closeAll ends every epoch of a window that is freed.
func (w *Window) closeAll() {
	w.all.Store(closed)
	for rank := range w.targets {
		w.targets[rank].epoch.Store(untouched)
	}
}

// enter admits an access to a target.
func (w *Window) enter(rank int) error {
	if w.targets[rank].epoch.Load() >= started {
		return nil
	}
	if w.all.Load() == fenceIdle {
		w.all.CompareAndSwap(fenceIdle, fenceInUse)
	}
	switch w.all.Load() {
	case fenceInUse, lockedAll:
		return nil
	case lockingAll:
		return w.lockForAll(rank)
	case starting:
		return outOfTurn("rank %d is not in the group that Start was given", rank)
	}
	return outOfTurn("no epoch is open to rank %d: call Fence, Lock, LockAll or Start first", rank)
}
