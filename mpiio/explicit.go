package mpiio

import (
	"github.com/tutti-mpi/tutti/internal/file"
	"github.com/tutti-mpi/tutti/mpi"
)

// ReadAt fills buf from the file at an offset in the view, in etypes (MPI 5.0, section
// 14.4.2).
func ReadAt[T any](f *File, off int64, buf []T, opts ...mpi.Option) (n int, err error) {
	return f.do(describe("ReadAt", reading(file.Explicit, alone), off, buf, opts))
}

// IreadAt starts a [ReadAt].
func IreadAt[T any](f *File, off int64, buf []T, opts ...mpi.Option) mpi.Request {
	return f.start(describe("IreadAt", reading(file.Explicit, alone), off, buf, opts))
}

// ReadAtAll is the collective form of [ReadAt]. It is faster where the ranks' accesses
// interleave.
func ReadAtAll[T any](f *File, off int64, buf []T, opts ...mpi.Option) (n int, err error) {
	return f.do(describe("ReadAtAll", reading(file.Explicit, together), off, buf, opts))
}

// IreadAtAll starts a [ReadAtAll]. Any number may be pending.
func IreadAtAll[T any](f *File, off int64, buf []T, opts ...mpi.Option) mpi.Request {
	return f.start(describe("IreadAtAll", reading(file.Explicit, together), off, buf, opts))
}

// ReadAtAllBegin starts a [ReadAtAll] that [File.ReadAtAllEnd] finishes, unless it returns
// an error. A file has one such split collective at a time.
func ReadAtAllBegin[T any](f *File, off int64, buf []T, opts ...mpi.Option) error {
	return f.begin(describe("ReadAtAllBegin", reading(file.Explicit, together), off, buf, opts))
}

// ReadAtAllEnd finishes a [ReadAtAllBegin].
func (f *File) ReadAtAllEnd() (n int, err error) {
	return f.end("ReadAtAllEnd", reading(file.Explicit, together))
}

// WriteAt writes buf at an offset in the view, in etypes (MPI 5.0, section 14.4.2).
func WriteAt[T any](f *File, off int64, buf []T, opts ...mpi.Option) (n int, err error) {
	return f.do(describe("WriteAt", writing(file.Explicit, alone), off, buf, opts))
}

// IwriteAt starts a [WriteAt].
func IwriteAt[T any](f *File, off int64, buf []T, opts ...mpi.Option) mpi.Request {
	return f.start(describe("IwriteAt", writing(file.Explicit, alone), off, buf, opts))
}

// WriteAtAll is the collective form of [WriteAt]. It is faster where the ranks' accesses
// interleave.
func WriteAtAll[T any](f *File, off int64, buf []T, opts ...mpi.Option) (n int, err error) {
	return f.do(describe("WriteAtAll", writing(file.Explicit, together), off, buf, opts))
}

// IwriteAtAll starts a [WriteAtAll]. Any number may be pending.
func IwriteAtAll[T any](f *File, off int64, buf []T, opts ...mpi.Option) mpi.Request {
	return f.start(describe("IwriteAtAll", writing(file.Explicit, together), off, buf, opts))
}

// WriteAtAllBegin starts a [WriteAtAll] that [File.WriteAtAllEnd] finishes, unless it
// returns an error. A file has one such split collective at a time.
func WriteAtAllBegin[T any](f *File, off int64, buf []T, opts ...mpi.Option) error {
	return f.begin(describe("WriteAtAllBegin", writing(file.Explicit, together), off, buf, opts))
}

// WriteAtAllEnd finishes a [WriteAtAllBegin].
func (f *File) WriteAtAllEnd() (n int, err error) {
	return f.end("WriteAtAllEnd", writing(file.Explicit, together))
}
