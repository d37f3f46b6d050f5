package mpi

import "github.com/tutti-mpi/tutti/internal/coll"

// Scatter fills each rank's recv with its block of the root's send (MPI 5.0, section 6.6).
// The others may pass a nil send. It is in place if the root's recv is its own block of
// send.
func Scatter[T any](c *Comm, send, recv []T, root int, opts ...Option) error {
	var a coll.Call
	return c.run("Scatter", &a, gatherArgs(&a, coll.Scatter, c, send, recv, nil, nil, root, opts))
}

// Iscatter starts a [Scatter].
func Iscatter[T any](c *Comm, send, recv []T, root int, opts ...Option) Request {
	var a coll.Call
	return c.start("Iscatter", &a, gatherArgs(&a, coll.Scatter, c, send, recv, nil, nil, root, opts))
}

// ScatterInit prepares a [Scatter] that can be started many times.
func ScatterInit[T any](c *Comm, send, recv []T, root int, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("ScatterInit", &a, gatherArgs(&a, coll.Scatter, c, send, recv, nil, nil, root, withoutInfo(opts)))
}

// Scatterv is [Scatter] with sendCounts[i] elements for rank i, from send[displs[i]:]. Nil
// displs mean blocks packed in rank order.
func Scatterv[T any](c *Comm, send []T, sendCounts, displs []int, recv []T, root int, opts ...Option) error {
	var a coll.Call
	return c.run("Scatterv", &a, gatherArgs(&a, coll.Scatterv, c, send, recv, sendCounts, displs, root, opts))
}

// Iscatterv starts a [Scatterv]. The caller may change the counts and displacements as
// soon as it returns.
func Iscatterv[T any](c *Comm, send []T, sendCounts, displs []int, recv []T, root int, opts ...Option) Request {
	var a coll.Call
	return c.start("Iscatterv", &a, gatherArgs(&a, coll.Scatterv, c, send, recv, sendCounts, displs, root, opts))
}

// ScattervInit prepares a [Scatterv] that can be started many times. The caller may change
// the counts and displacements as soon as it returns.
func ScattervInit[T any](c *Comm, send []T, sendCounts, displs []int, recv []T, root int, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("ScattervInit", &a, gatherArgs(&a, coll.Scatterv, c, send, recv, sendCounts, displs, root, withoutInfo(opts)))
}
