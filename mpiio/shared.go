package mpiio

import (
	"github.com/tutti-mpi/tutti/internal/file"
	"github.com/tutti-mpi/tutti/mpi"
)

// ReadShared fills buf from the file at the shared pointer, and moves that on by the whole
// of buf (MPI 5.0, section 14.4.4).
func ReadShared[T any](f *File, buf []T, opts ...mpi.Option) (n int, err error) {
	return f.do(describe("ReadShared", reading(file.Shared, alone), 0, buf, opts))
}

// IreadShared starts a [ReadShared]. It has claimed its range when it returns, unless an
// ordered call of this rank is pending: then it queues behind that.
func IreadShared[T any](f *File, buf []T, opts ...mpi.Option) mpi.Request {
	return f.start(describe("IreadShared", reading(file.Shared, alone), 0, buf, opts))
}

// ReadOrdered is the collective form of [ReadShared]. The ranks' data is one range, in
// rank order.
func ReadOrdered[T any](f *File, buf []T, opts ...mpi.Option) (n int, err error) {
	return f.do(describe("ReadOrdered", reading(file.Shared, together), 0, buf, opts))
}

// IreadOrdered starts a [ReadOrdered]. Any number may be pending.
func IreadOrdered[T any](f *File, buf []T, opts ...mpi.Option) mpi.Request {
	return f.start(describe("IreadOrdered", reading(file.Shared, together), 0, buf, opts))
}

// ReadOrderedBegin starts a [ReadOrdered] that [File.ReadOrderedEnd] finishes, unless it
// returns an error. A file has one such split collective at a time.
func ReadOrderedBegin[T any](f *File, buf []T, opts ...mpi.Option) error {
	return f.begin(describe("ReadOrderedBegin", reading(file.Shared, together), 0, buf, opts))
}

// ReadOrderedEnd finishes a [ReadOrderedBegin].
func (f *File) ReadOrderedEnd() (n int, err error) {
	return f.end("ReadOrderedEnd", reading(file.Shared, together))
}

// WriteShared writes buf at the shared pointer, and moves that on by the whole of buf (MPI
// 5.0, section 14.4.4).
func WriteShared[T any](f *File, buf []T, opts ...mpi.Option) (n int, err error) {
	return f.do(describe("WriteShared", writing(file.Shared, alone), 0, buf, opts))
}

// IwriteShared starts a [WriteShared]. It has claimed its range when it returns, unless an
// ordered call of this rank is pending: then it queues behind that.
func IwriteShared[T any](f *File, buf []T, opts ...mpi.Option) mpi.Request {
	return f.start(describe("IwriteShared", writing(file.Shared, alone), 0, buf, opts))
}

// WriteOrdered is the collective form of [WriteShared]. The ranks' data is one range, in
// rank order.
func WriteOrdered[T any](f *File, buf []T, opts ...mpi.Option) (n int, err error) {
	return f.do(describe("WriteOrdered", writing(file.Shared, together), 0, buf, opts))
}

// IwriteOrdered starts a [WriteOrdered]. Any number may be pending.
func IwriteOrdered[T any](f *File, buf []T, opts ...mpi.Option) mpi.Request {
	return f.start(describe("IwriteOrdered", writing(file.Shared, together), 0, buf, opts))
}

// WriteOrderedBegin starts a [WriteOrdered] that [File.WriteOrderedEnd] finishes, unless
// it returns an error. A file has one such split collective at a time.
func WriteOrderedBegin[T any](f *File, buf []T, opts ...mpi.Option) error {
	return f.begin(describe("WriteOrderedBegin", writing(file.Shared, together), 0, buf, opts))
}

// WriteOrderedEnd finishes a [WriteOrderedBegin].
func (f *File) WriteOrderedEnd() (n int, err error) {
	return f.end("WriteOrderedEnd", writing(file.Shared, together))
}
