package mpi

import "github.com/tutti-mpi/tutti/internal/coll"

// Bcast copies the root's buf to buf on every other rank (MPI 5.0, section 6.4).
func Bcast[T any](c *Comm, buf []T, root int, opts ...Option) error {
	var a coll.Call
	return c.run("Bcast", &a, bcastArgs(&a, c, buf, root, opts))
}

// Ibcast starts a [Bcast].
func Ibcast[T any](c *Comm, buf []T, root int, opts ...Option) Request {
	var a coll.Call
	return c.start("Ibcast", &a, bcastArgs(&a, c, buf, root, opts))
}

// BcastInit prepares a [Bcast] that can be started many times.
func BcastInit[T any](c *Comm, buf []T, root int, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("BcastInit", &a, bcastArgs(&a, c, buf, root, withoutInfo(opts)))
}
