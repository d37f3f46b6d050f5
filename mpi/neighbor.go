package mpi

import "github.com/tutti-mpi/tutti/internal/coll"

// NeighborAllgather sends send to each neighbour in c's topology, and fills recv with one
// equal block from each (MPI 5.0, section 8.6). On a grid the neighbours are, for each
// dimension, the lower and then the higher one. The block of a [ProcNull] neighbour is
// left as it is.
func NeighborAllgather[T any](c *Comm, send, recv []T, opts ...Option) error {
	var a coll.Call
	return c.run("NeighborAllgather", &a, neighborArgs(&a, coll.NeighborAllgather, c, send, recv, nil, nil, opts))
}

// IneighborAllgather starts a [NeighborAllgather].
func IneighborAllgather[T any](c *Comm, send, recv []T, opts ...Option) Request {
	var a coll.Call
	return c.start("IneighborAllgather", &a, neighborArgs(&a, coll.NeighborAllgather, c, send, recv, nil, nil, opts))
}

// NeighborAllgatherInit prepares a [NeighborAllgather] that can be started many times.
func NeighborAllgatherInit[T any](c *Comm, send, recv []T, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("NeighborAllgatherInit", &a, neighborArgs(&a, coll.NeighborAllgather, c, send, recv, nil, nil, withoutInfo(opts)))
}

// NeighborAllgatherv is [NeighborAllgather] with a count and a displacement for each
// neighbour.
func NeighborAllgatherv[T any](c *Comm, send, recv []T, recvCounts, displs []int, opts ...Option) error {
	var a coll.Call
	return c.run("NeighborAllgatherv", &a, neighborArgs(&a, coll.NeighborAllgatherv, c, send, recv, recvCounts, displs, opts))
}

// IneighborAllgatherv starts a [NeighborAllgatherv]. The caller may change the counts and
// displacements as soon as it returns.
func IneighborAllgatherv[T any](c *Comm, send, recv []T, recvCounts, displs []int, opts ...Option) Request {
	var a coll.Call
	return c.start("IneighborAllgatherv", &a, neighborArgs(&a, coll.NeighborAllgatherv, c, send, recv, recvCounts, displs, opts))
}

// NeighborAllgathervInit prepares a [NeighborAllgatherv] that can be started many times.
// The caller may change the counts and displacements as soon as it returns.
func NeighborAllgathervInit[T any](c *Comm, send, recv []T, recvCounts, displs []int, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("NeighborAllgathervInit", &a, neighborArgs(&a, coll.NeighborAllgatherv, c, send, recv, recvCounts, displs, withoutInfo(opts)))
}

// NeighborAlltoall is [NeighborAllgather] that cuts send into one equal block for each
// neighbour.
func NeighborAlltoall[T any](c *Comm, send, recv []T, opts ...Option) error {
	var a coll.Call
	return c.run("NeighborAlltoall", &a, neighborArgs(&a, coll.NeighborAlltoall, c, send, recv, nil, nil, opts))
}

// IneighborAlltoall starts a [NeighborAlltoall].
func IneighborAlltoall[T any](c *Comm, send, recv []T, opts ...Option) Request {
	var a coll.Call
	return c.start("IneighborAlltoall", &a, neighborArgs(&a, coll.NeighborAlltoall, c, send, recv, nil, nil, opts))
}

// NeighborAlltoallInit prepares a [NeighborAlltoall] that can be started many times.
func NeighborAlltoallInit[T any](c *Comm, send, recv []T, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("NeighborAlltoallInit", &a, neighborArgs(&a, coll.NeighborAlltoall, c, send, recv, nil, nil, withoutInfo(opts)))
}

// NeighborAlltoallv is [NeighborAlltoall] with a count and a displacement for each block.
func NeighborAlltoallv[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int, opts ...Option) error {
	var a coll.Call
	return c.run("NeighborAlltoallv", &a, alltoallvArgs(&a, coll.NeighborAlltoallv, c, send, blocks{sendCounts, sendDispls, nil}, recv, blocks{recvCounts, recvDispls, nil}, opts))
}

// IneighborAlltoallv starts a [NeighborAlltoallv]. The caller may change the counts and
// displacements as soon as it returns.
func IneighborAlltoallv[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int, opts ...Option) Request {
	var a coll.Call
	return c.start("IneighborAlltoallv", &a, alltoallvArgs(&a, coll.NeighborAlltoallv, c, send, blocks{sendCounts, sendDispls, nil}, recv, blocks{recvCounts, recvDispls, nil}, opts))
}

// NeighborAlltoallvInit prepares a [NeighborAlltoallv] that can be started many times. The
// caller may change the counts and displacements as soon as it returns.
func NeighborAlltoallvInit[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("NeighborAlltoallvInit", &a, alltoallvArgs(&a, coll.NeighborAlltoallv, c, send, blocks{sendCounts, sendDispls, nil}, recv, blocks{recvCounts, recvDispls, nil}, withoutInfo(opts)))
}

// NeighborAlltoallw is [NeighborAlltoallv] with a datatype for each block, and
// displacements in bytes.
func NeighborAlltoallw[T any](c *Comm, send []T, sendCounts, sendDispls []int, sendTypes []*Datatype, recv []T, recvCounts, recvDispls []int, recvTypes []*Datatype, opts ...Option) error {
	var a coll.Call
	return c.run("NeighborAlltoallw", &a, alltoallvArgs(&a, coll.NeighborAlltoallw, c, send, blocks{sendCounts, sendDispls, sendTypes}, recv, blocks{recvCounts, recvDispls, recvTypes}, opts))
}

// IneighborAlltoallw starts a [NeighborAlltoallw]. The caller may change the counts and
// displacements as soon as it returns.
func IneighborAlltoallw[T any](c *Comm, send []T, sendCounts, sendDispls []int, sendTypes []*Datatype, recv []T, recvCounts, recvDispls []int, recvTypes []*Datatype, opts ...Option) Request {
	var a coll.Call
	return c.start("IneighborAlltoallw", &a, alltoallvArgs(&a, coll.NeighborAlltoallw, c, send, blocks{sendCounts, sendDispls, sendTypes}, recv, blocks{recvCounts, recvDispls, recvTypes}, opts))
}

// NeighborAlltoallwInit prepares a [NeighborAlltoallw] that can be started many times. The
// caller may change the counts and displacements as soon as it returns.
func NeighborAlltoallwInit[T any](c *Comm, send []T, sendCounts, sendDispls []int, sendTypes []*Datatype, recv []T, recvCounts, recvDispls []int, recvTypes []*Datatype, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("NeighborAlltoallwInit", &a, alltoallvArgs(&a, coll.NeighborAlltoallw, c, send, blocks{sendCounts, sendDispls, sendTypes}, recv, blocks{recvCounts, recvDispls, recvTypes}, withoutInfo(opts)))
}
