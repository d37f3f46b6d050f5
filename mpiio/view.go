package mpiio

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/file"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/mpi"
)

// The data representations of a view.
const (
	// Native is the bytes as they are in memory, less padding.
	Native = "native"
	// Internal is the implementation's choice, which here is Native.
	Internal = "internal"
	// External32 is MPI's portable representation, which is big-endian.
	External32 = "external32"
)

// DisplacementCurrent is the displacement of every view of a [Sequential] file: where the shared pointer is.
const DisplacementCurrent = file.DisplacementCurrent

// SetView makes this rank see only filetype, repeated from byte disp on, and
// count offsets in etypes (MPI 5.0, section 14.3). It is collective, and sets
// both pointers to zero. The filetype's displacements must not decrease.
// Requests that are pending keep the view that they started with.
func (f *File) SetView(disp int64, etype, filetype *mpi.Datatype, datarep string, opts ...mpi.Option) error {
	set, err := option.Parse(opts, option.WithInfo)
	view := file.View{Disp: disp, Etype: (*datatype.Type)(etype), Filetype: (*datatype.Type)(filetype), Datarep: datarep}
	return f.core().SetView("SetView", view, set.Info, err)
}

// View returns the arguments of the last [File.SetView].
func (f *File) View() (disp int64, etype, filetype *mpi.Datatype, datarep string, err error) {
	state, err := f.core().State("View")
	v := state.View
	return v.Disp, (*mpi.Datatype)(v.Etype), (*mpi.Datatype)(v.Filetype), v.Datarep, err
}

// TypeExtent returns the extent of t in the file. Go's types are as large in
// external32 as in memory, so it is t's own.
func (f *File) TypeExtent(t *mpi.Datatype) (int, error) {
	if _, err := f.core().State("TypeExtent"); err != nil {
		return 0, err
	}
	_, extent := t.Extent()
	return extent, f.core().Comm().Explain("TypeExtent", t.Err())
}

// Seek moves this rank's pointer, in etypes, and returns it. Whence is
// [io.SeekStart], [io.SeekCurrent] or [io.SeekEnd].
func (f *File) Seek(offset int64, whence int) (int64, error) {
	return f.core().SeekIndividual("Seek", offset, whence)
}

// Position returns this rank's pointer, in etypes.
func (f *File) Position() (int64, error) {
	state, err := f.core().State("Position")
	return state.Position, err
}

// SeekShared is [File.Seek] for the shared pointer. It is collective, and takes
// its turn among the rank's calls on that pointer.
func (f *File) SeekShared(offset int64, whence int) error {
	return f.core().SeekShared("SeekShared", offset, whence)
}

// PositionShared returns the shared pointer, once this rank's earlier calls have moved it.
func (f *File) PositionShared() (int64, error) { return f.core().PositionShared("PositionShared") }

// ByteOffset returns the place in the file, in bytes, of an offset in the view.
func (f *File) ByteOffset(offset int64) (int64, error) {
	return f.core().ByteOffset("ByteOffset", offset)
}
