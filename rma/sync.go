package rma

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/window"
	"github.com/tutti-mpi/tutti/mpi"
)

// Assert is a set of promises, joined with |, that let a synchronization do less (MPI 5.0, section 12.5.5).
type Assert int

// The assertions.
const (
	NoCheck   = Assert(window.NoCheck)   // Lock, LockAll: no other rank wants a conflicting lock. Post, Start: the Post comes first
	NoPrecede = Assert(window.NoPrecede) // Fence: it completes no access
	NoSucceed = Assert(window.NoSucceed) // Fence: it opens no epoch
	NoPut     = Assert(window.NoPut)     // Fence, Post: no rank will write this rank's part in the epoch
	NoStore   = Assert(window.NoStore)   // Fence, Post: this rank has not written its part since the last synchronization
)

// Assert returns the same window, whose Fence, Post, Start, Lock and LockAll make the promises:
//
//	w.Assert(rma.NoCheck).LockAll()
func (w *Window[T]) Assert(promises Assert) *Window[T] {
	if w == nil {
		return nil
	}
	view := *w
	view.promise = promises
	return &view
}

func (w *Window[T]) promised() window.Assert {
	if w == nil {
		return 0
	}
	return window.Assert(w.promise)
}

// Fence completes the accesses of all ranks since the last Fence, and opens an epoch to all. It is collective.
func (w *Window[T]) Fence() error { return w.untyped().Fence("Fence", w.promised()) }

// Post lets the origins access this rank's part, until [Window.Wait]. It does not block.
func (w *Window[T]) Post(origins mpi.Group) error {
	return w.untyped().Post("Post", comm.Group(origins), w.promised())
}

// Start opens an epoch to the targets, and waits until each has called [Window.Post].
func (w *Window[T]) Start(targets mpi.Group) error {
	return w.untyped().StartEpoch("Start", comm.Group(targets), w.promised())
}

// Complete completes the accesses since [Window.Start], and ends that epoch.
func (w *Window[T]) Complete() error { return w.untyped().Complete("Complete") }

// Wait returns when all origins of the last [Window.Post] have called [Window.Complete].
func (w *Window[T]) Wait() error {
	_, err := w.untyped().Wait("Wait", true)
	return err
}

// Test is [Window.Wait] that does not wait, and reports whether they have.
func (w *Window[T]) Test() (bool, error) { return w.untyped().Wait("Test", false) }

// LockType says whether others may hold a lock at the same time.
type LockType int

// The types of lock.
const (
	LockExclusive LockType = iota + 301
	LockShared
)

// Lock opens an epoch to one target, and returns when it holds that target's
// lock. The lock belongs to the rank, not to a goroutine.
func (w *Window[T]) Lock(lock LockType, target int) error {
	if lock != LockExclusive && lock != LockShared {
		return w.untyped().Explain("Lock", errs.New(errs.Locktype, "%d is neither LockShared nor LockExclusive", lock))
	}
	return w.untyped().Lock("Lock", lock == LockExclusive, target, w.promised())
}

// Unlock completes the accesses since [Window.Lock], and ends that epoch.
func (w *Window[T]) Unlock(target int) error { return w.untyped().Unlock("Unlock", target) }

// LockAll opens an epoch to every rank, with shared locks. It is not collective.
// It may put off taking another rank's lock until the first access to that rank.
func (w *Window[T]) LockAll() error { return w.untyped().LockAll("LockAll", w.promised()) }

// UnlockAll completes the accesses since [Window.LockAll], and ends that epoch.
func (w *Window[T]) UnlockAll() error { return w.untyped().UnlockAll("UnlockAll") }

// Flush returns when this rank's accesses to the target have taken effect. The epoch goes on.
func (w *Window[T]) Flush(target int) error {
	return w.untyped().Flush("Flush", target, false)
}

// FlushAll is [Window.Flush] for every target.
func (w *Window[T]) FlushAll() error { return w.untyped().FlushAll("FlushAll", false) }

// FlushLocal returns when the buffers of this rank's accesses to the target are free, and those of reads filled.
func (w *Window[T]) FlushLocal(target int) error {
	return w.untyped().Flush("FlushLocal", target, true)
}

// FlushLocalAll is [Window.FlushLocal] for every target.
func (w *Window[T]) FlushLocalAll() error { return w.untyped().FlushAll("FlushLocalAll", true) }

// Sync orders this rank's own loads and stores on the window with those of other ranks, and with their accesses.
func (w *Window[T]) Sync() error { return w.untyped().Sync("Sync") }
