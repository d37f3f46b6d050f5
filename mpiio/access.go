package mpiio

import (
	"io"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/file"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/mpi"
)

func reading(p file.Pointer, collective bool) file.Way {
	return file.Way{Pointer: p, Collective: collective}
}

func writing(p file.Pointer, collective bool) file.Way {
	return file.Way{Write: true, Pointer: p, Collective: collective}
}

const alone, together = false, true

func describe[T any](call string, way file.Way, off int64, buf []T, opts []mpi.Option) file.Access {
	a := file.Access{Way: way, Call: call, Offset: off}
	a.Buf, a.Unit, a.Refusal = option.Single(buf, opts, option.As, 0)
	return a
}

func (f *File) do(a file.Access) (int, error) {
	var status engine.Status
	f.core().Do(&a, &status)
	return status.Count, status.Err
}

func (f *File) start(a file.Access) mpi.Request { return mpi.Request(f.core().Start(&a)) }

func (f *File) begin(a file.Access) error { return f.core().Begin(&a) }

func (f *File) end(call string, way file.Way) (int, error) {
	var status engine.Status
	f.core().End(call, way, &status)
	return status.Count, status.Err
}

// ReadAt is [ReadAt] for bytes, and makes f an [io.ReaderAt] while its view's etype is a byte.
func (f *File) ReadAt(p []byte, off int64) (n int, err error) { return ReadAt(f, off, p) }

// WriteAt is [WriteAt] for bytes, and makes f an [io.WriterAt] while its view's etype is a byte.
func (f *File) WriteAt(p []byte, off int64) (n int, err error) { return WriteAt(f, off, p) }

// SharedWriter returns a writer whose every Write is one [WriteShared]. So the
// lines of [fmt.Fprintf] or [log/slog], from all ranks, never mix.
func (f *File) SharedWriter() io.Writer { return sharedWriter{f} }

type sharedWriter struct{ file *File }

func (w sharedWriter) Write(p []byte) (int, error) { return WriteShared(w.file, p) }
