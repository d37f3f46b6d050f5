// Package file is MPI's I/O chapter, untyped.
//
// A call does what fixes its meaning before it returns: it checks its
// arguments, moves the individual pointer and takes its tickets. The rest runs
// in the caller if the call blocks or has nothing to wait for, and on a
// goroutine of its own if not.
package file

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// File is one rank's handle on a file that a communicator has opened.
type File struct {
	comm        comm.Private
	party       party
	storage     storage
	name        string       // as the program gave it
	createdWith *fs.FileMode // the permissions, if Open has created the file
	mode        Mode
	words       words

	mu       sync.Mutex
	closed   bool
	view     *view
	position int64 // the individual pointer, in etypes
	atomic   bool
	hints    hints
	requests []engine.Handle // include all whose results the program has not taken
	split    *split
	running  activity

	// Collectives run one at a time, in the order of their calls. So do the
	// claims on the shared pointer, which need not wait for any other collective.
	collectives, claims line
	orderedPending      atomic.Int64 // the collectives among the claims

	meeting meeting
	// workers has an element for each nonblocking independent access that is moving its bytes.
	workers chan struct{}
}

// Close is collective, and syncs what has been changed. If any rank has requests pending, it fails on all, and the file stays open.
func (f *File) Close(call string) error {
	// From its start it refuses other goroutines' calls, so none can outlive the shared words.
	var began, released bool
	check := func() error {
		began, f.closed = true, true
		return f.checkIdle()
	}
	err := f.collective(call, kindClose, check, func() error {
		released = true
		err := f.comm.Agree(f.release(nil))
		if f.mode&DeleteOnClose == 0 {
			return err
		}
		if f.comm.Rank() == 0 {
			err = errors.Join(err, remove(f.storage.path))
		}
		return f.comm.Agree(err)
	})
	switch {
	case !began:
		return err
	case released:
		return errors.Join(err, f.comm.Free(call))
	}
	if isSplitUp(err) || errs.ClassOf(err) == errs.ProcAborted {
		return errors.Join(err, f.abandon(err), f.comm.Free(call)) // no later Close could do better
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = false
	return err
}

// release takes the error of the collective that should have told all ranks, as words.leave does.
func (f *File) release(cause error) error {
	f.comm.Closed(comm.HoldFile)
	durable := f.hints.syncOnClose && f.mode&DeleteOnClose == 0 // no SetInfo can run any more
	return errors.Join(f.storage.close(durable), f.words.leave(cause))
}

// isSplitUp reports whether err says that the file's ranks can no longer meet: one has died, or Resilient has revoked it.
func isSplitUp(err error) bool {
	class := errs.ClassOf(err)
	return class == errs.ProcFailed || class == errs.Revoked
}

// abandon closes the file without the other ranks.
func (f *File) abandon(cause error) error {
	err := f.release(cause)
	if f.mode&DeleteOnClose != 0 && f.comm.Rank() == 0 {
		err = errors.Join(err, remove(f.storage.path))
	}
	return err
}

// Closed reports whether Close has released the file, which it may do although it fails.
func (f *File) Closed() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.closed
}

// check needs the lock.
func (f *File) check() error {
	if f.closed {
		return errs.New(errs.File, "%s is closed", f.storage.path)
	}
	return f.comm.Check()
}

var errNil = errs.New(errs.File, "the file is nil")

// lock takes the lock of a usable file, or returns why it is none.
func (f *File) lock() error {
	if f == nil || f.storage.raw == nil {
		return errNil
	}
	f.mu.Lock()
	err := f.check()
	if err != nil {
		f.mu.Unlock()
	}
	return err
}

// checkNoSplit needs the lock.
func (f *File) checkNoSplit() error {
	if f.split != nil {
		return errs.New(errs.Pending, "%s has had no End", f.split.call)
	}
	return nil
}

// checkIdle needs the lock.
func (f *File) checkIdle() error {
	if err := f.checkNoSplit(); err != nil {
		return err
	}
	// Stopping at the first that is owed keeps a series of refused calls linear.
	for len(f.requests) > 0 {
		last := len(f.requests) - 1
		if !delivered(f.requests[last]) {
			return errs.New(errs.Pending, "a request on the file has not been waited for")
		}
		f.requests = slices.Delete(f.requests, last, last+1)
	}
	return nil
}

func delivered(h engine.Handle) bool {
	_, state := h.Look(false, false)
	return state == engine.Null
}

// Comm returns the file's own communicator, or nil for a nil file.
func (f *File) Comm() *comm.Comm {
	if f == nil {
		return nil
	}
	return f.comm.Comm
}

func (f *File) explain(call string, err error) error { return f.Comm().Explain(call, err) }

// State is what a program may ask of a file without I/O.
type State struct {
	Mode     Mode
	Atomic   bool
	Position int64
	View     View
	Info     map[string]string
}

// State returns the file's state.
func (f *File) State(call string) (State, error) {
	if err := f.lock(); err != nil {
		return State{}, f.explain(call, err)
	}
	defer f.mu.Unlock()
	info, err := f.comm.Info(call)
	if err != nil {
		return State{}, err
	}
	maps.Copy(info, f.hints.info())
	info["filename"] = f.name
	if f.createdWith != nil {
		info["file_perm"] = fmt.Sprintf("%#o", uint32(*f.createdWith))
	}
	return State{f.mode, f.atomic, f.position, f.view.View, info}, nil
}
