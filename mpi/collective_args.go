package mpi

import (
	"cmp"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// This file turns a collective's slices into its untyped arguments: it works
// out the size of a block where no option gives it, and sees what is in place.

// given says which sides have their layout from an option.
type given struct{ send, recv bool }

// sides makes each side its whole slice, or its layout.
func sides[T any](a *coll.Call, c *Comm, send, recv []T, opts []Option, allowed option.Kind) (g given, err error) {
	elem := datatype.Elem[T]()
	a.Send.Buffer, a.Send.Limit = option.Whole(send, elem)
	a.Recv.Buffer, a.Recv.Limit = option.Whole(recv, elem)
	if len(opts) == 0 && elem.Err() == nil && c.core().Usable() {
		return g, nil
	}
	return layouts(a, c, opts, allowed)
}

// layouts checks what sides has filled in, and applies the options to it.
func layouts(a *coll.Call, c *Comm, opts []Option, allowed option.Kind) (given, error) {
	if err := cmp.Or(c.core().Check(), a.Send.Type.Err()); err != nil {
		return given{}, err
	}
	set, err := option.Parse(opts, allowed)
	return given{set.Send.Apply(&a.Send.Buffer), set.Recv.Apply(&a.Recv.Buffer)}, err
}

// follow gives s blocks of as many bytes as other's.
func follow(s, other *coll.Side) error {
	if s.Type == other.Type {
		s.Count = other.Count
		return nil
	}
	size := max(s.Type.Size(), 1)
	if s.Count = other.Size() / size; s.Size() != other.Size() {
		return errs.New(errs.Count, "a block of %d bytes is no whole number of %v", other.Size(), s.Type)
	}
	return nil
}

// divide cuts s into n equal blocks.
func divide(s *coll.Side, n int) error {
	if n == 0 {
		s.Count = 0
		return nil
	}
	if s.Count%n != 0 {
		return errs.New(errs.Count, "%d elements do not divide into %d equal blocks", s.Count, n)
	}
	s.Count /= n
	return nil
}

func address(b datatype.Buffer) uintptr { return uintptr(b.Base) + uintptr(b.Offset) }

// coincide reports whether two buffers are the same memory in the same layout.
func coincide(a, b datatype.Buffer) bool {
	return address(a) == address(b) && a.Type == b.Type && a.Count == b.Count && a.Size() > 0
}

// setInPlace serves the calls whose sides can be the same blocks. In place only the
// receive side is checked, so it answers for the length of both slices.
func setInPlace(a *coll.Call, inPlace bool) {
	if a.InPlace = inPlace; inPlace {
		a.Recv.Limit = min(a.Recv.Limit, a.Send.Limit)
	}
}

// ownBlock returns a rank's block of s, or no buffer if its counts are bad.
func ownBlock(s *coll.Side, rank int) datatype.Buffer {
	first, count := rank*s.Count, s.Count
	if s.Counts != nil {
		if rank >= len(s.Counts) || s.Displs != nil && rank >= len(s.Displs) {
			return datatype.Buffer{}
		}
		if first, count = 0, s.Counts[rank]; s.Displs != nil {
			first = s.Displs[rank]
		} else {
			for _, n := range s.Counts[:rank] {
				first += n
			}
		}
	}
	return datatype.Buffer{Base: s.Base, Offset: s.Offset + first*s.Type.Extent(), Count: count, Type: s.Type}
}

// counted returns counts as a side takes them, where nil means that there are none.
func counted(counts []int) []int {
	if counts == nil {
		return []int{}
	}
	return counts
}

func bcastArgs[T any](a *coll.Call, c *Comm, buf []T, root int, opts []Option) error {
	a.Kind, a.Root = coll.Bcast, root
	_, err := sides(a, c, nil, buf, opts, option.As)
	a.Send.Buffer = datatype.Buffer{}
	return err
}

// gatherArgs serves the calls in which one side is a single block and the
// other has one for each rank: gathers, and with the sides swapped, scatters.
func gatherArgs[T any](a *coll.Call, kind coll.Kind, c *Comm, send, recv []T, counts, displs []int, root int, opts []Option) error {
	a.Kind, a.Root = kind, root
	g, err := sides(a, c, send, recv, opts, option.Layouts)
	if err != nil {
		return err
	}
	one, many, manyGiven := &a.Send, &a.Recv, g.recv
	if kind == coll.Scatter || kind == coll.Scatterv {
		one, many, manyGiven = many, one, g.send
	}
	shape := c.core().Shape()
	everyone := kind == coll.Allgather || kind == coll.Allgatherv
	if kind == coll.Gatherv || kind == coll.Scatterv || kind == coll.Allgatherv {
		many.Counts, many.Displs, manyGiven = counted(counts), displs, true
	}
	switch inter := shape.RemoteSize > 0; {
	case inter && !manyGiven && (everyone || root == Root):
		return divide(many, shape.RemoteSize)
	case inter || !everyone && root != shape.Rank:
		return nil
	case !manyGiven:
		err = follow(many, one)
	}
	a.InPlace = coincide(one.Buffer, ownBlock(many, shape.Rank)) && one.Within(one.Limit)
	return err
}

func alltoallArgs[T any](a *coll.Call, c *Comm, send, recv []T, opts []Option) error {
	a.Kind = coll.Alltoall
	g, err := sides(a, c, send, recv, opts, option.Layouts)
	if err != nil {
		return err
	}
	switch shape := c.core().Shape(); {
	case shape.RemoteSize > 0:
		return divideBoth(a, g, shape.RemoteSize, shape.RemoteSize)
	case g.recv && !g.send:
		err = follow(&a.Send, &a.Recv)
	case !g.send:
		err = divide(&a.Send, shape.Size)
	}
	if err == nil && !g.recv {
		err = follow(&a.Recv, &a.Send)
	}
	setInPlace(a, coincide(a.Send.Buffer, a.Recv.Buffer))
	return err
}

func divideBoth(a *coll.Call, g given, sends, recvs int) error {
	if !g.send {
		if err := divide(&a.Send, sends); err != nil {
			return err
		}
	}
	if !g.recv {
		return divide(&a.Recv, recvs)
	}
	return nil
}

// blocks is one side's arguments of an Alltoallv or Alltoallw.
type blocks struct {
	counts, displs []int
	types          []*Datatype
}

func (b *blocks) apply(s *coll.Side, typed bool) {
	if s.Counts, s.Displs = counted(b.counts), b.displs; typed {
		// A Datatype is a datatype.Type, so pointers to them are alike too.
		s.Types = unsafe.Slice((**datatype.Type)(unsafe.Pointer(unsafe.SliceData(b.types))), len(b.types))
		if s.Types == nil {
			s.Types = []*datatype.Type{}
		}
	}
}

func alltoallvArgs[T any](a *coll.Call, kind coll.Kind, c *Comm, send []T, out blocks, recv []T, in blocks, opts []Option) error {
	a.Kind = kind
	typed, allowed := kind == coll.Alltoallw || kind == coll.NeighborAlltoallw, option.Layouts
	if typed {
		allowed = 0
	}
	if _, err := sides(a, c, send, recv, opts, allowed); err != nil {
		return err
	}
	out.apply(&a.Send, typed)
	in.apply(&a.Recv, typed)
	setInPlace(a, (kind == coll.Alltoallv || kind == coll.Alltoallw) && c.core().Shape().RemoteSize == 0 &&
		a.Send.Base == a.Recv.Base && a.Send.Type == a.Recv.Type && a.Send.Limit > 0 && sameBlocks(&a.Send, &a.Recv))
	return nil
}

// sameBlocks takes nil displacements as equal to those that spell out the packed order.
func sameBlocks(a, b *coll.Side) bool {
	n := len(a.Counts)
	complete := func(s *coll.Side) bool {
		return len(s.Counts) == n && (s.Displs == nil || len(s.Displs) == n) && (s.Types == nil || len(s.Types) == n)
	}
	if !complete(a) || !complete(b) {
		return false
	}
	packed := 0
	for i, count := range a.Counts {
		atA, atB, step := packed, packed, 1
		if a.Displs != nil {
			atA = a.Displs[i]
		}
		if b.Displs != nil {
			atB = b.Displs[i]
		}
		if count != b.Counts[i] || count > 0 && (atA != atB || a.Types != nil && (a.Types[i] != b.Types[i] || a.Types[i] == nil)) {
			return false
		}
		if count > 0 && a.Types != nil {
			step = a.Types[i].Extent()
		}
		packed += count * step
	}
	return true
}

func reduceArgs[T any](a *coll.Call, kind coll.Kind, c *Comm, send, recv []T, op Op, root int, opts []Option) error {
	a.Kind, a.Op, a.Root = kind, reduce.Op(op), root
	if _, err := sides(a, c, send, recv, opts, option.As); err != nil {
		return err
	}
	if root == Root {
		a.Send.Count = a.Recv.Count
		return nil
	}
	a.Recv.Count = a.Send.Count
	shape := c.core().Shape()
	setInPlace(a, shape.RemoteSize == 0 && (kind != coll.Reduce || root == shape.Rank) && coincide(a.Send.Buffer, a.Recv.Buffer))
	return nil
}

func reduceScatterArgs[T any](a *coll.Call, kind coll.Kind, c *Comm, send, recv []T, counts []int, op Op, opts []Option) error {
	a.Kind, a.Op = kind, reduce.Op(op)
	g, err := sides(a, c, send, recv, opts, option.As)
	if err != nil {
		return err
	}
	shape := c.core().Shape()
	if kind == coll.ReduceScatter {
		a.Send.Counts, a.Recv.Counts = counted(counts), counted(counts)
	} else if !g.send {
		err = divide(&a.Send, shape.Size)
		a.Recv.Count = a.Send.Count
	}
	own := ownBlock(&a.Recv, shape.Rank)
	own.Offset = 0
	// In place the input is read from the receive side, which must then span all of it.
	if a.InPlace = shape.RemoteSize == 0 && a.Send.Base == a.Recv.Base && a.Recv.Limit > 0 && own.Count >= 0 && own.Within(a.Recv.Limit); a.InPlace {
		a.Recv.Limit = a.Send.Limit
	}
	return err
}

func neighborArgs[T any](a *coll.Call, kind coll.Kind, c *Comm, send, recv []T, counts, displs []int, opts []Option) error {
	a.Kind = kind
	g, err := sides(a, c, send, recv, opts, option.Layouts)
	if err != nil {
		return err
	}
	neighbors := c.core().Shape().Neighbors
	switch {
	case neighbors == nil: // which the collective reports
		return nil
	case kind == coll.NeighborAllgatherv:
		a.Recv.Counts, a.Recv.Displs = counted(counts), displs
		return nil
	case kind == coll.NeighborAllgather:
		return divideBoth(a, g, 1, len(neighbors.In))
	}
	return divideBoth(a, g, len(neighbors.Out), len(neighbors.In))
}
