package mpi

import "github.com/tutti-mpi/tutti/internal/coll"

// Reduce combines the ranks' send, element by element, into the root's recv (MPI 5.0,
// section 6.9). The others may pass a nil recv. It is in place if the root's send is recv.
func Reduce[T any](c *Comm, send, recv []T, op Op, root int, opts ...Option) error {
	var a coll.Call
	return c.run("Reduce", &a, reduceArgs(&a, coll.Reduce, c, send, recv, op, root, opts))
}

// Ireduce starts a [Reduce].
func Ireduce[T any](c *Comm, send, recv []T, op Op, root int, opts ...Option) Request {
	var a coll.Call
	return c.start("Ireduce", &a, reduceArgs(&a, coll.Reduce, c, send, recv, op, root, opts))
}

// ReduceInit prepares a [Reduce] that can be started many times.
func ReduceInit[T any](c *Comm, send, recv []T, op Op, root int, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("ReduceInit", &a, reduceArgs(&a, coll.Reduce, c, send, recv, op, root, withoutInfo(opts)))
}

// Allreduce is [Reduce] with the same result, bit for bit, on every rank. It is in place
// if send is recv.
func Allreduce[T any](c *Comm, send, recv []T, op Op, opts ...Option) error {
	var a coll.Call
	return c.run("Allreduce", &a, reduceArgs(&a, coll.Allreduce, c, send, recv, op, 0, opts))
}

// Iallreduce starts an [Allreduce].
func Iallreduce[T any](c *Comm, send, recv []T, op Op, opts ...Option) Request {
	var a coll.Call
	return c.start("Iallreduce", &a, reduceArgs(&a, coll.Allreduce, c, send, recv, op, 0, opts))
}

// AllreduceInit prepares an [Allreduce] that can be started many times.
func AllreduceInit[T any](c *Comm, send, recv []T, op Op, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("AllreduceInit", &a, reduceArgs(&a, coll.Allreduce, c, send, recv, op, 0, withoutInfo(opts)))
}

// ReduceScatter reduces send, and gives rank i the next recvCounts[i] elements of the
// result (MPI 5.0, section 6.10). It is in place if recv is the front of send.
func ReduceScatter[T any](c *Comm, send, recv []T, recvCounts []int, op Op, opts ...Option) error {
	var a coll.Call
	return c.run("ReduceScatter", &a, reduceScatterArgs(&a, coll.ReduceScatter, c, send, recv, recvCounts, op, opts))
}

// IreduceScatter starts a [ReduceScatter]. The caller may change the counts as soon as it
// returns.
func IreduceScatter[T any](c *Comm, send, recv []T, recvCounts []int, op Op, opts ...Option) Request {
	var a coll.Call
	return c.start("IreduceScatter", &a, reduceScatterArgs(&a, coll.ReduceScatter, c, send, recv, recvCounts, op, opts))
}

// ReduceScatterInit prepares a [ReduceScatter] that can be started many times. The caller
// may change the counts as soon as it returns.
func ReduceScatterInit[T any](c *Comm, send, recv []T, recvCounts []int, op Op, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("ReduceScatterInit", &a, reduceScatterArgs(&a, coll.ReduceScatter, c, send, recv, recvCounts, op, withoutInfo(opts)))
}

// ReduceScatterBlock is [ReduceScatter] with an equal share of send for each rank.
func ReduceScatterBlock[T any](c *Comm, send, recv []T, op Op, opts ...Option) error {
	var a coll.Call
	return c.run("ReduceScatterBlock", &a, reduceScatterArgs(&a, coll.ReduceScatterBlock, c, send, recv, nil, op, opts))
}

// IreduceScatterBlock starts a [ReduceScatterBlock].
func IreduceScatterBlock[T any](c *Comm, send, recv []T, op Op, opts ...Option) Request {
	var a coll.Call
	return c.start("IreduceScatterBlock", &a, reduceScatterArgs(&a, coll.ReduceScatterBlock, c, send, recv, nil, op, opts))
}

// ReduceScatterBlockInit prepares a [ReduceScatterBlock] that can be started many times.
func ReduceScatterBlockInit[T any](c *Comm, send, recv []T, op Op, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("ReduceScatterBlockInit", &a, reduceScatterArgs(&a, coll.ReduceScatterBlock, c, send, recv, nil, op, withoutInfo(opts)))
}

// Scan gives each rank the reduction of send over itself and all lower ranks (MPI 5.0,
// section 6.11). It is in place if send is recv.
func Scan[T any](c *Comm, send, recv []T, op Op, opts ...Option) error {
	var a coll.Call
	return c.run("Scan", &a, reduceArgs(&a, coll.Scan, c, send, recv, op, 0, opts))
}

// Iscan starts a [Scan].
func Iscan[T any](c *Comm, send, recv []T, op Op, opts ...Option) Request {
	var a coll.Call
	return c.start("Iscan", &a, reduceArgs(&a, coll.Scan, c, send, recv, op, 0, opts))
}

// ScanInit prepares a [Scan] that can be started many times.
func ScanInit[T any](c *Comm, send, recv []T, op Op, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("ScanInit", &a, reduceArgs(&a, coll.Scan, c, send, recv, op, 0, withoutInfo(opts)))
}

// Exscan is [Scan] over the lower ranks alone. It leaves recv on rank 0 as it is.
func Exscan[T any](c *Comm, send, recv []T, op Op, opts ...Option) error {
	var a coll.Call
	return c.run("Exscan", &a, reduceArgs(&a, coll.Exscan, c, send, recv, op, 0, opts))
}

// Iexscan starts an [Exscan].
func Iexscan[T any](c *Comm, send, recv []T, op Op, opts ...Option) Request {
	var a coll.Call
	return c.start("Iexscan", &a, reduceArgs(&a, coll.Exscan, c, send, recv, op, 0, opts))
}

// ExscanInit prepares an [Exscan] that can be started many times.
func ExscanInit[T any](c *Comm, send, recv []T, op Op, opts ...Option) (*Persistent, error) {
	var a coll.Call
	return c.prepare("ExscanInit", &a, reduceArgs(&a, coll.Exscan, c, send, recv, op, 0, withoutInfo(opts)))
}
