package mpi

import (
	"cmp"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// AlltoallAlloc sends parts[i], of any length, to rank i. Element i of the result is a copy of what
// rank i had for the caller. If any rank has not one part for each rank, every rank fails with [ErrArg].
func AlltoallAlloc[T any](c *Comm, parts [][]T) ([][]T, error) {
	return dealSlices("AlltoallAlloc", coll.Alltoall, c, parts, 0)
}

// ScatterAlloc returns on rank i a copy of the root's parts[i], of any length. The others' parts
// are ignored. If the root has not one part for each rank, every rank fails with [ErrArg].
func ScatterAlloc[T any](c *Comm, parts [][]T, root int) ([]T, error) {
	got, err := dealSlices("ScatterAlloc", coll.Scatter, c, parts, root)
	if len(got) == 0 {
		return nil, err
	}
	return got[0], nil
}

func dealSlices[T any](call string, kind coll.Kind, c *Comm, parts [][]T, root int) ([][]T, error) {
	_, err := datatype.Of[T]()
	if err := cmp.Or(c.core().Check(), err); err != nil {
		return nil, c.core().Explain(call, err)
	}
	d := deal[T]{call: call, kind: kind, c: c, root: root}
	var own error
	if d.gives() {
		d.counts = make([]int, c.partners())
		own = checkParts(len(parts), len(d.counts))
		d.miscounted = own != nil
	}
	if d.gives() && own == nil {
		for i, part := range parts {
			d.counts[i] = len(part)
		}
		d.send = slices.Concat(parts...)
	}
	got, err := d.run()
	if own != nil {
		return nil, c.core().Explain(call, own)
	}
	return got, err
}

func checkParts(parts, ranks int) error {
	if parts != ranks {
		return errs.New(errs.Arg, "%d parts for %d ranks", parts, ranks)
	}
	return nil
}

// A deal is a Scatter or an Alltoall of parts whose lengths only their senders know.
// It is two collectives, for the lengths and then the elements.
type deal[T any] struct {
	call string
	kind coll.Kind
	c    *Comm
	root int

	// Of a rank that gives.
	send       []T // the parts, one after another
	counts     []int
	miscounted bool // it had the wrong number of parts, and deals empty ones

	// The memory of run, which a deal that is run again reuses.
	notices     []notice
	lengths     []int
	padded, all []T
	parts       [][]T
}

// resize returns *s with n elements, which may be stale.
func resize[T any](s *[]T, n int) []T {
	if cap(*s) < n || *s == nil {
		*s = make([]T, n)
	}
	return (*s)[:n]
}

// A notice goes ahead of each part. Longest is of all its sender's parts, or -1 if that has miscounted.
type notice struct{ length, longest int }

// While no part has more than maxPadded bytes, all are padded to one length. The
// plain collective then moves them, in log p rounds where its v form takes p messages.
const maxPadded = 256

func (d *deal[T]) gives() bool { return d.kind == coll.Alltoall || d.c.isRoot(d.root) }

// sources returns how many parts this rank gets.
func (d *deal[T]) sources() int {
	switch {
	case d.kind == coll.Alltoall:
		return d.c.partners()
	case d.root == Root || d.root == ProcNull:
		return 0
	}
	return 1
}

// run returns the parts that have come, which lie in one array.
func (d *deal[T]) run() ([][]T, error) {
	notices, err := d.announce()
	if err != nil {
		return nil, err
	}
	counts, total, longest := resize(&d.lengths, len(notices)), 0, 0
	for i, n := range notices {
		if n.length < 0 || n.length > max(n.longest, 0) {
			return nil, d.c.core().Explain(d.call, errs.New(errs.Type, "rank %d has made another call", d.rankOf(i)))
		}
		counts[i], total, longest = n.length, total+n.length, max(longest, n.longest)
	}
	// Between two groups, no rank hears of the longest part of its own.
	padded := d.c.core().Shape().RemoteSize == 0 && longest*sizeOf[T]() <= maxPadded
	var all []T
	if padded {
		all = resize(&d.all, longest*len(counts))
		err = dealEvenly(d.call, d.kind, d.c, d.pad(longest), all, d.root)
	} else {
		all = resize(&d.all, total)
		err = d.dealUnevenly(all, counts)
	}
	if err != nil {
		return nil, err
	}
	parts := resize(&d.parts, len(counts))
	for i, n := range counts {
		if notices[i].longest < 0 {
			return nil, d.c.core().Explain(d.call, errs.New(errs.Arg, "rank %d has not one part for each rank", d.rankOf(i)))
		}
		parts[i] = all[:n:n]
		if padded {
			n = longest
		}
		all = all[n:]
	}
	return parts, nil
}

// rankOf returns the sender of one of the parts that come.
func (d *deal[T]) rankOf(part int) int {
	if d.kind == coll.Scatter {
		return d.root
	}
	return part
}

func (d *deal[T]) announce() ([]notice, error) {
	both := resize(&d.notices, len(d.counts)+d.sources())
	out, in := both[:len(d.counts)], both[len(d.counts):]
	longest := -1
	if d.gives() && !d.miscounted {
		longest = slices.Max(d.counts)
	}
	for i, n := range d.counts {
		out[i] = notice{n, longest}
	}
	return in, dealEvenly(d.call, d.kind, d.c, out, in, d.root)
}

func (d *deal[T]) pad(length int) []T {
	padded, rest := resize(&d.padded, length*len(d.counts)), d.send
	clear(padded)
	for i, n := range d.counts {
		rest = rest[copy(padded[i*length:], rest[:n]):]
	}
	return padded
}

func dealEvenly[T any](call string, kind coll.Kind, c *Comm, send, recv []T, root int) error {
	var a coll.Call
	if kind == coll.Scatter {
		return c.run(call, &a, gatherArgs(&a, kind, c, send, recv, nil, nil, root, nil))
	}
	return c.run(call, &a, alltoallArgs(&a, c, send, recv, nil))
}

func (d *deal[T]) dealUnevenly(recv []T, counts []int) error {
	var a coll.Call
	if d.kind == coll.Scatter {
		return d.c.run(d.call, &a, gatherArgs(&a, coll.Scatterv, d.c, d.send, recv, d.counts, nil, d.root, nil))
	}
	return d.c.run(d.call, &a, alltoallvArgs(&a, coll.Alltoallv, d.c, d.send, blocks{counts: d.counts}, recv, blocks{counts: counts}, nil))
}
