package mpi

import (
	"cmp"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
)

// GatherAlloc gathers slices whose lengths only their senders know. On the root, element
// i of the result is a copy of rank i's send. The others get nil.
func GatherAlloc[T any](c *Comm, send []T, root int) ([][]T, error) {
	return gatherAlloc("GatherAlloc", coll.Gather, c, send, root)
}

// AllgatherAlloc is [GatherAlloc] with the result on every rank.
func AllgatherAlloc[T any](c *Comm, send []T) ([][]T, error) {
	return gatherAlloc("AllgatherAlloc", coll.Allgather, c, send, 0)
}

// gatherAlloc gathers the lengths, and then the elements. Kind is Gather or Allgather.
func gatherAlloc[T any](call string, kind coll.Kind, c *Comm, send []T, root int) ([][]T, error) {
	// What the second step would refuse must be refused before the first takes a place in the order.
	_, err := datatype.Of[T]()
	if err := cmp.Or(c.core().Check(), err); err != nil {
		return nil, c.core().Explain(call, err)
	}
	var counts []int
	if kind == coll.Allgather || c.isRoot(root) {
		counts = make([]int, c.partners())
	}
	var lengths, elements coll.Call
	if err := c.run(call, &lengths, gatherArgs(&lengths, kind, c, []int{len(send)}, counts, nil, nil, root, nil)); err != nil {
		return nil, err
	}
	total := 0
	for _, n := range counts {
		total += n
	}
	all, varying := make([]T, total), coll.Gatherv
	if kind == coll.Allgather {
		varying = coll.Allgatherv
	}
	if err := c.run(call, &elements, gatherArgs(&elements, varying, c, send, all, counts, nil, root, nil)); err != nil || counts == nil {
		return nil, err
	}
	parts := make([][]T, len(counts))
	for i, n := range counts {
		parts[i], all = all[:n:n], all[n:]
	}
	return parts, nil
}

// isRoot reports whether this rank is the root of a call with that root argument. The caller has checked c.
func (c *Comm) isRoot(root int) bool {
	if c.core().Shape().RemoteSize > 0 {
		return root == Root
	}
	return root == c.Rank()
}

// partners returns the number of ranks with which a collective exchanges parts. The caller has checked c.
func (c *Comm) partners() int {
	shape := c.core().Shape()
	return cmp.Or(shape.RemoteSize, shape.Size)
}
