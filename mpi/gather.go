package mpi

import "github.com/tutti-mpi/tutti/internal/coll"

// Gather collects every rank's send, in rank order, in the root's recv (MPI 5.0, section
// 6.5). The others may pass a nil recv. It is in place if the root's send is its own block
// of recv.
func Gather[T any](c *Comm, send, recv []T, root int, opts ...Option) error {
	var a coll.Call
	return c.run("Gather", &a, gatherArgs(&a, coll.Gather, c, send, recv, nil, nil, root, opts))
}

// Igather starts a [Gather].
func Igather[T any](c *Comm, send, recv []T, root int, opts ...Option) Request {
	var a coll.Call
	return c.start("Igather", &a, gatherArgs(&a, coll.Gather, c, send, recv, nil, nil, root, opts))
}

// GatherInit prepares a [Gather] that can be started many times.
func GatherInit[T any](c *Comm, send, recv []T, root int, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("GatherInit", &a, gatherArgs(&a, coll.Gather, c, send, recv, nil, nil, root, withoutInfo(opts)))
}

// Gatherv is [Gather] with recvCounts[i] elements from rank i, which go to
// recv[displs[i]:]. Nil displs pack the blocks in rank order.
func Gatherv[T any](c *Comm, send, recv []T, recvCounts, displs []int, root int, opts ...Option) error {
	var a coll.Call
	return c.run("Gatherv", &a, gatherArgs(&a, coll.Gatherv, c, send, recv, recvCounts, displs, root, opts))
}

// Igatherv starts a [Gatherv]. The caller may change the counts and displacements as soon
// as it returns.
func Igatherv[T any](c *Comm, send, recv []T, recvCounts, displs []int, root int, opts ...Option) Request {
	var a coll.Call
	return c.start("Igatherv", &a, gatherArgs(&a, coll.Gatherv, c, send, recv, recvCounts, displs, root, opts))
}

// GathervInit prepares a [Gatherv] that can be started many times. The caller may change
// the counts and displacements as soon as it returns.
func GathervInit[T any](c *Comm, send, recv []T, recvCounts, displs []int, root int, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("GathervInit", &a, gatherArgs(&a, coll.Gatherv, c, send, recv, recvCounts, displs, root, withoutInfo(opts)))
}

// Allgather is [Gather] with the result on every rank (MPI 5.0, section 6.7). It is in
// place if send is the rank's own block of recv.
func Allgather[T any](c *Comm, send, recv []T, opts ...Option) error {
	var a coll.Call
	return c.run("Allgather", &a, gatherArgs(&a, coll.Allgather, c, send, recv, nil, nil, 0, opts))
}

// Iallgather starts an [Allgather].
func Iallgather[T any](c *Comm, send, recv []T, opts ...Option) Request {
	var a coll.Call
	return c.start("Iallgather", &a, gatherArgs(&a, coll.Allgather, c, send, recv, nil, nil, 0, opts))
}

// AllgatherInit prepares an [Allgather] that can be started many times.
func AllgatherInit[T any](c *Comm, send, recv []T, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("AllgatherInit", &a, gatherArgs(&a, coll.Allgather, c, send, recv, nil, nil, 0, withoutInfo(opts)))
}

// Allgatherv is [Gatherv] with the result on every rank.
func Allgatherv[T any](c *Comm, send, recv []T, recvCounts, displs []int, opts ...Option) error {
	var a coll.Call
	return c.run("Allgatherv", &a, gatherArgs(&a, coll.Allgatherv, c, send, recv, recvCounts, displs, 0, opts))
}

// Iallgatherv starts an [Allgatherv]. The caller may change the counts and displacements
// as soon as it returns.
func Iallgatherv[T any](c *Comm, send, recv []T, recvCounts, displs []int, opts ...Option) Request {
	var a coll.Call
	return c.start("Iallgatherv", &a, gatherArgs(&a, coll.Allgatherv, c, send, recv, recvCounts, displs, 0, opts))
}

// AllgathervInit prepares an [Allgatherv] that can be started many times. The caller may
// change the counts and displacements as soon as it returns.
func AllgathervInit[T any](c *Comm, send, recv []T, recvCounts, displs []int, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("AllgathervInit", &a, gatherArgs(&a, coll.Allgatherv, c, send, recv, recvCounts, displs, 0, withoutInfo(opts)))
}
