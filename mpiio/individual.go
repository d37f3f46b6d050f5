package mpiio

import (
	"github.com/tutti-mpi/tutti/internal/file"
	"github.com/tutti-mpi/tutti/mpi"
)

// Read fills buf from the file at this rank's pointer, and moves that on (MPI 5.0, section
// 14.4.3).
func Read[T any](f *File, buf []T, opts ...mpi.Option) (n int, err error) {
	return f.do(describe("Read", reading(file.Individual, alone), 0, buf, opts))
}

// Iread starts a [Read]. The pointer has moved when it returns.
func Iread[T any](f *File, buf []T, opts ...mpi.Option) mpi.Request {
	return f.start(describe("Iread", reading(file.Individual, alone), 0, buf, opts))
}

// ReadAll is the collective form of [Read]. It is faster where the ranks' accesses
// interleave.
func ReadAll[T any](f *File, buf []T, opts ...mpi.Option) (n int, err error) {
	return f.do(describe("ReadAll", reading(file.Individual, together), 0, buf, opts))
}

// IreadAll starts a [ReadAll]. Any number may be pending.
func IreadAll[T any](f *File, buf []T, opts ...mpi.Option) mpi.Request {
	return f.start(describe("IreadAll", reading(file.Individual, together), 0, buf, opts))
}

// ReadAllBegin starts a [ReadAll] that [File.ReadAllEnd] finishes, unless it returns an
// error. A file has one such split collective at a time.
func ReadAllBegin[T any](f *File, buf []T, opts ...mpi.Option) error {
	return f.begin(describe("ReadAllBegin", reading(file.Individual, together), 0, buf, opts))
}

// ReadAllEnd finishes a [ReadAllBegin].
func (f *File) ReadAllEnd() (n int, err error) {
	return f.end("ReadAllEnd", reading(file.Individual, together))
}

// Write writes buf at this rank's pointer, and moves that on (MPI 5.0, section 14.4.3).
func Write[T any](f *File, buf []T, opts ...mpi.Option) (n int, err error) {
	return f.do(describe("Write", writing(file.Individual, alone), 0, buf, opts))
}

// Iwrite starts a [Write]. The pointer has moved when it returns.
func Iwrite[T any](f *File, buf []T, opts ...mpi.Option) mpi.Request {
	return f.start(describe("Iwrite", writing(file.Individual, alone), 0, buf, opts))
}

// WriteAll is the collective form of [Write]. It is faster where the ranks' accesses
// interleave.
func WriteAll[T any](f *File, buf []T, opts ...mpi.Option) (n int, err error) {
	return f.do(describe("WriteAll", writing(file.Individual, together), 0, buf, opts))
}

// IwriteAll starts a [WriteAll]. Any number may be pending.
func IwriteAll[T any](f *File, buf []T, opts ...mpi.Option) mpi.Request {
	return f.start(describe("IwriteAll", writing(file.Individual, together), 0, buf, opts))
}

// WriteAllBegin starts a [WriteAll] that [File.WriteAllEnd] finishes, unless it returns an
// error. A file has one such split collective at a time.
func WriteAllBegin[T any](f *File, buf []T, opts ...mpi.Option) error {
	return f.begin(describe("WriteAllBegin", writing(file.Individual, together), 0, buf, opts))
}

// WriteAllEnd finishes a [WriteAllBegin].
func (f *File) WriteAllEnd() (n int, err error) {
	return f.end("WriteAllEnd", writing(file.Individual, together))
}
