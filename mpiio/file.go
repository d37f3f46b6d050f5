// Package mpiio lets the ranks of a communicator read and write one file
// together (MPI 5.0, chapter 14).
//
// A rank sees the file through its view, which at first is all its bytes; see
// [File.SetView]. An access starts at an explicit offset (WriteAt), at the
// rank's own pointer (Write), or at the pointer that all ranks share
// (WriteShared). Offsets count the view's etypes.
//
// Each has a collective form (WriteAtAll, WriteAll, WriteOrdered), which all
// ranks must call in the same order. If it fails on one rank, it fails on all,
// with the cause. Each also has a nonblocking form, which runs in the
// background, and the collective ones have a split form, Begin and End.
//
// The n of an access counts elements of its slice. A read that the end of the
// file cuts short returns what it got, and [io.EOF].
//
// # The shared pointer
//
// A rank's calls on the shared pointer take effect in the order that it started
// them, whatever their form. Each claims its range atomically, so ranges never
// overlap and leave no hole. An ordered call is one range, in rank order. While
// the ranks' views differ, these calls fail with [ErrNotSame].
package mpiio

import (
	"io"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/file"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/mpi"
)

// Mode is a set of access modes, joined with |. It has exactly one of the first three.
type Mode int

// The access modes.
const (
	ReadOnly      = Mode(file.ReadOnly)
	WriteOnly     = Mode(file.WriteOnly)
	ReadWrite     = Mode(file.ReadWrite)
	Create        = Mode(file.Create)        // make the file if it is missing; an existing one is not emptied
	Exclusive     = Mode(file.Exclusive)     // with Create, fail if it exists
	Append        = Mode(file.Append)        // start both pointers at the end
	Sequential    = Mode(file.Sequential)    // allow only the shared pointer's reads and writes
	DeleteOnClose = Mode(file.DeleteOnClose) // remove the file when it is closed
	UniqueOpen    = Mode(file.UniqueOpen)    // a promise that nobody else has it open
)

// File is a rank's handle on an open file. Its methods are safe from any goroutine.
type File file.File

var _ interface {
	io.ReaderAt
	io.WriterAt
	io.Seeker
	io.Closer
} = (*File)(nil)

func (f *File) core() *file.File { return (*file.File)(f) }

// Open opens a file on all ranks of c. It is collective, and takes hints through [mpi.WithInfo].
// The name may start with a file system, as in "nfs:data". The context of c
// bounds the wait for the other ranks, and the file does not inherit it.
func Open(c *mpi.Comm, name string, mode Mode, opts ...mpi.Option) (*File, error) {
	set, err := option.Parse(opts, option.WithInfo)
	f, err := file.Open("Open", (*comm.Comm)(c), name, file.Mode(mode), set.Info, err)
	return (*File)(f), err
}

// Close is collective. If a rank has a request that it has not waited for, or a
// Begin without its End, it fails on all ranks with [ErrPending], and the file
// stays open. Otherwise it syncs a file that was changed and is kept, unless the
// hint tutti_sync_on_close is false. If that fails, the file is closed all the same.
func (f *File) Close() error { return f.core().Close("Close") }

// Delete removes a file, named as for [Open]. It is not collective.
func Delete(name string, opts ...mpi.Option) error {
	_, err := option.Parse(opts, option.WithInfo)
	if err == nil {
		err = file.Delete(name)
	}
	return errs.In("Delete", mpi.Undefined, err)
}

// Size returns the file's length in bytes.
func (f *File) Size() (int64, error) { return f.core().Size("Size") }

// SetSize truncates the file to size bytes, or extends it with zeros. It is collective.
func (f *File) SetSize(size int64) error { return f.core().SetSize("SetSize", size) }

// Preallocate reserves storage for the first size bytes, and never shortens the file. It is collective.
func (f *File) Preallocate(size int64) error { return f.core().Preallocate("Preallocate", size) }

// Sync returns when the writes that all ranks have started are on storage. It is collective.
func (f *File) Sync() error { return f.core().Sync("Sync") }

// SetAtomicity turns atomic mode on or off. It is collective. In that mode
// the accesses through this open happen as if one at a time, so none sees half of another.
func (f *File) SetAtomicity(atomic bool) error { return f.core().SetAtomicity("SetAtomicity", atomic) }

// Atomicity reports whether atomic mode is on.
func (f *File) Atomicity() (bool, error) {
	state, err := f.core().State("Atomicity")
	return state.Atomic, err
}

// Mode returns the mode with which the file was opened.
func (f *File) Mode() (Mode, error) {
	state, err := f.core().State("Mode")
	return Mode(state.Mode), err
}

// Group returns the ranks that opened the file.
func (f *File) Group() (mpi.Group, error) {
	if _, err := f.core().State("Group"); err != nil {
		return mpi.Group{}, err
	}
	return (*mpi.Comm)(f.core().Comm()).Group()
}

// SetInfo changes the hints that info names. It is collective.
func (f *File) SetInfo(info mpi.Info) error { return f.core().SetInfo("SetInfo", info) }

// Info returns the hints in effect.
func (f *File) Info() (mpi.Info, error) {
	state, err := f.core().State("Info")
	return state.Info, err
}
