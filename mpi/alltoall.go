package mpi

import "github.com/tutti-mpi/tutti/internal/coll"

// Alltoall cuts send into one equal block for each rank, and puts the block from rank i in
// block i of recv (MPI 5.0, section 6.8). It is in place if send is recv.
func Alltoall[T any](c *Comm, send, recv []T, opts ...Option) error {
	var a coll.Call
	return c.run("Alltoall", &a, alltoallArgs(&a, c, send, recv, opts))
}

// Ialltoall starts an [Alltoall].
func Ialltoall[T any](c *Comm, send, recv []T, opts ...Option) Request {
	var a coll.Call
	return c.start("Ialltoall", &a, alltoallArgs(&a, c, send, recv, opts))
}

// AlltoallInit prepares an [Alltoall] that can be started many times.
func AlltoallInit[T any](c *Comm, send, recv []T, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("AlltoallInit", &a, alltoallArgs(&a, c, send, recv, withoutInfo(opts)))
}

// Alltoallv is [Alltoall] with a count and a displacement for each block, in elements. Nil
// displacements mean blocks packed in rank order. It is in place if both sides are the
// same blocks of one slice.
func Alltoallv[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int, opts ...Option) error {
	var a coll.Call
	return c.run("Alltoallv", &a, alltoallvArgs(&a, coll.Alltoallv, c, send, blocks{sendCounts, sendDispls, nil}, recv, blocks{recvCounts, recvDispls, nil}, opts))
}

// Ialltoallv starts an [Alltoallv]. The caller may change the counts and displacements as
// soon as it returns.
func Ialltoallv[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int, opts ...Option) Request {
	var a coll.Call
	return c.start("Ialltoallv", &a, alltoallvArgs(&a, coll.Alltoallv, c, send, blocks{sendCounts, sendDispls, nil}, recv, blocks{recvCounts, recvDispls, nil}, opts))
}

// AlltoallvInit prepares an [Alltoallv] that can be started many times. The caller may
// change the counts and displacements as soon as it returns.
func AlltoallvInit[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("AlltoallvInit", &a, alltoallvArgs(&a, coll.Alltoallv, c, send, blocks{sendCounts, sendDispls, nil}, recv, blocks{recvCounts, recvDispls, nil}, withoutInfo(opts)))
}

// Alltoallw is [Alltoallv] with a datatype for each block, and displacements in bytes.
func Alltoallw[T any](c *Comm, send []T, sendCounts, sendDispls []int, sendTypes []*Datatype, recv []T, recvCounts, recvDispls []int, recvTypes []*Datatype, opts ...Option) error {
	var a coll.Call
	return c.run("Alltoallw", &a, alltoallvArgs(&a, coll.Alltoallw, c, send, blocks{sendCounts, sendDispls, sendTypes}, recv, blocks{recvCounts, recvDispls, recvTypes}, opts))
}

// Ialltoallw starts an [Alltoallw]. The caller may change the counts and displacements as
// soon as it returns.
func Ialltoallw[T any](c *Comm, send []T, sendCounts, sendDispls []int, sendTypes []*Datatype, recv []T, recvCounts, recvDispls []int, recvTypes []*Datatype, opts ...Option) Request {
	var a coll.Call
	return c.start("Ialltoallw", &a, alltoallvArgs(&a, coll.Alltoallw, c, send, blocks{sendCounts, sendDispls, sendTypes}, recv, blocks{recvCounts, recvDispls, recvTypes}, opts))
}

// AlltoallwInit prepares an [Alltoallw] that can be started many times. The caller may
// change the counts and displacements as soon as it returns.
func AlltoallwInit[T any](c *Comm, send []T, sendCounts, sendDispls []int, sendTypes []*Datatype, recv []T, recvCounts, recvDispls []int, recvTypes []*Datatype, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("AlltoallwInit", &a, alltoallvArgs(&a, coll.Alltoallw, c, send, blocks{sendCounts, sendDispls, sendTypes}, recv, blocks{recvCounts, recvDispls, recvTypes}, withoutInfo(opts)))
}
