// Package file is MPI's I/O chapter, untyped.
//
// A call does what fixes its meaning before it returns: it checks its
// arguments, moves the individual pointer and takes its tickets. The rest runs
// in the caller if the call blocks, and on a goroutine of its own if not.
package file

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// File is one rank's handle on a file that a communicator has opened.
type File struct {
	comm  comm.Private
	os    *os.File
	path  string // absolute, so that a change of folder does not matter
	mode  Mode
	words words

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

// Open is collective over c.
func Open(call string, c *comm.Comm, name string, mode Mode, info map[string]string, refusal error) (*File, error) {
	private, err := c.Private()
	if err != nil {
		return nil, c.Explain(call, err)
	}
	f := &File{comm: private, mode: mode, view: defaultView(), hints: defaultHints(), workers: make(chan struct{}, maxWorkers)}
	if err := f.open(name, info, refusal); err != nil {
		if f.os != nil {
			_ = f.os.Close() // nothing has been written
		}
		return nil, c.Explain(call, err)
	}
	private.OwnedBy("the file " + strconv.Quote(filepath.Base(name)))
	private.Opened(call, comm.HoldFile)
	return f, nil
}

func (f *File) open(name string, info map[string]string, refusal error) (err error) {
	var pathErr, hintErr error
	f.path, pathErr = absolute(name)
	f.hints, hintErr = f.hints.with(info)
	same := append(f.hints.same(), comm.Same{Name: "the mode", Value: int64(f.mode)})
	if err := f.comm.Agree(errors.Join(refusal, pathErr, hintErr, f.mode.check()), same...); err != nil {
		return err
	}
	// Only the first rank creates the file, or Exclusive would fail on the others.
	for _, first := range []bool{true, false} {
		if first == (f.comm.Rank() == 0) {
			f.os, err = openRegular(name, f.mode.flags(first), f.hints.permissions)
		}
		if err := f.comm.Agree(classify(err)); err != nil {
			return err
		}
	}
	if f.words, err = newWords(f.comm); err != nil {
		return err
	}
	if f.mode&Append != 0 {
		if f.position, err = f.size(); err == nil && f.comm.Rank() == 0 {
			_, err = f.words.apply(sharedPointer, store, f.position)
		}
	}
	if err = f.comm.Agree(err); err != nil {
		return errors.Join(err, f.words.leave(err))
	}
	return nil
}

func checkName(name string) error {
	if name == "" || strings.ContainsRune(name, 0) {
		return errs.New(errs.BadFile, "%q is empty or has a zero byte", name)
	}
	return nil
}

func absolute(name string) (string, error) {
	if err := checkName(name); err != nil {
		return "", err
	}
	if filepath.IsAbs(name) {
		return name, nil
	}
	// Cleaning the path would change what ".." means after a symbolic link.
	dir, err := os.Getwd()
	return dir + string(filepath.Separator) + name, classify(err)
}

func openRegular(name string, flags int, permissions os.FileMode) (*os.File, error) {
	if info, err := os.Stat(name); err == nil && info.Mode()&(os.ModeDir|os.ModeNamedPipe|os.ModeSocket) != 0 {
		return nil, errs.New(errs.BadFile, "%s is a folder, a pipe or a socket, which has no offsets", name)
	}
	return os.OpenFile(name, flags, permissions)
}

// Delete removes a file that is not a folder.
func Delete(name string) error {
	if err := checkName(name); err != nil {
		return err
	}
	if info, err := os.Lstat(name); err == nil && info.IsDir() {
		return errs.New(errs.BadFile, "%s is a folder", name)
	}
	return classify(os.Remove(name))
}

// Close is collective. If any rank has requests pending, it fails on all, and the file stays open.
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
		if err == nil && f.comm.Rank() == 0 {
			err = Delete(f.path)
		}
		return f.comm.Agree(err)
	})
	if !began || released {
		return err
	}
	if class := errs.ClassOf(err); class == errs.ProcFailed || class == errs.ProcAborted {
		return errors.Join(err, f.release(err)) // no later Close could do better
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = false
	return err
}

// release takes the error of the collective that should have told all ranks, as words.leave does.
func (f *File) release(cause error) error {
	f.comm.Closed(comm.HoldFile)
	return errors.Join(classify(f.os.Close()), f.words.leave(cause))
}

// check needs the lock.
func (f *File) check() error {
	if f.closed {
		return errs.New(errs.File, "%s is closed", f.path)
	}
	return f.comm.Check()
}

var errNil = errs.New(errs.File, "the file is nil")

// lock takes the lock of a usable file, or returns why it is none.
func (f *File) lock() error {
	if f == nil || f.os == nil {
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
	if f.forgetDelivered(); len(f.requests) > 0 {
		return errs.New(errs.Pending, "%d requests on the file have not been waited for", len(f.requests))
	}
	return nil
}

func (f *File) forgetDelivered() {
	f.requests = slices.DeleteFunc(f.requests, func(h engine.Handle) bool {
		_, state := h.Look(false, false)
		return state == engine.Null
	})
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
	info := map[string]string{"filename": f.os.Name()}
	maps.Insert(info, f.hints.all())
	return State{f.mode, f.atomic, f.position, f.view.View, info}, nil
}
