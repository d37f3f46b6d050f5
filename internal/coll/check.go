package coll

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// The names of the two sides in error messages.
const (
	sending   = "send"
	receiving = "receive"
)

// checkBuffer checks a piece of the side's memory.
func (side *Side) checkBuffer(name string, buf datatype.Buffer) error {
	if buf.Count == 0 && buf.Type == nil {
		return nil
	}
	if buf.Count < 0 {
		return errs.New(errs.Count, "the %s count %d is negative", name, buf.Count)
	}
	if err := buf.Type.CheckCount(buf.Count); err != nil {
		return err
	}
	if side.Limit != Unlimited && !buf.Within(side.Limit) {
		lo, hi := buf.Type.Span(buf.Count)
		return errs.New(errs.Buffer, "the %s buffer has %d bytes, but %d items of %v need bytes %d to %d",
			name, side.Limit, buf.Count, buf.Type, buf.Offset+lo, buf.Offset+hi)
	}
	return nil
}

// region is the checked memory of one side of a call.
type region struct {
	blocks
	n       int
	peers   []int // of a neighbourhood call, whose blocks for ProcNull are never touched
	hull    span  // covers all contiguous blocks
	lenient bool  // they may share bytes
	tangled bool  // the contiguous blocks are not in ascending order
}

// single checks a side of one block, which then stands for any block.
func (r *region) single(name string, side *Side) error {
	if err := side.checkBuffer(name, side.Buffer); err != nil {
		return err
	}
	r.buf, r.repeated, r.n, r.hull = side.Buffer, true, 1, spanOf(side.Buffer)
	return nil
}

// divided checks a side of n blocks.
func (r *region) divided(name string, side *Side, f form, n int) error {
	r.blocks, r.n, r.lenient = side.blocks(f), n, side.MayOverlap
	if f != uniform {
		return r.checkEach(name, side, f)
	}
	if side.Count < 0 {
		return side.checkBuffer(name, side.Buffer)
	}
	if overflows(side.Count, n) {
		return errs.New(errs.Count, "%d %s blocks of %d items overflow", n, name, side.Count)
	}
	whole := side.Buffer
	whole.Count *= n
	if err := side.checkBuffer(name, whole); err != nil {
		return err
	}
	r.hull = spanOf(whole)
	return nil
}

func (r *region) checkEach(name string, side *Side, f form) error {
	switch {
	case len(r.counts) != r.n:
		return errs.New(errs.Arg, "%d %s counts for %d peers", len(r.counts), name, r.n)
	case r.displs != nil && len(r.displs) != r.n:
		return errs.New(errs.Arg, "%d %s displacements for %d peers", len(r.displs), name, r.n)
	case f == typed && len(r.types) != r.n:
		return errs.New(errs.Arg, "%d %s datatypes for %d peers", len(r.types), name, r.n)
	}
	total := 0
	for i, count := range r.counts {
		if count == 0 {
			continue
		}
		if count < 0 {
			return errs.New(errs.Count, "the %s count %d of block %d is negative", name, count, i)
		}
		if total += count; total < 0 {
			return errs.New(errs.Count, "the %s counts overflow at block %d", name, i)
		}
		if r.unused(i) {
			continue
		}
		block := r.at(i)
		if err := block.Type.Err(); err != nil {
			return err
		}
		if f == counted && overflows(r.displacement(i), block.Type.Extent()) {
			return errs.New(errs.Buffer, "the %s displacement %d of block %d overflows", name, r.displacement(i), i)
		}
		if err := side.checkBuffer(name, block); err != nil {
			return err
		}
		r.cover(spanOf(block))
	}
	return nil
}

func (r *region) unused(i int) bool { return r.peers != nil && r.peers[i] < 0 }

func (r *region) cover(s span) {
	switch {
	case s.empty():
	case r.hull.empty():
		r.hull = s
	default:
		r.tangled = r.tangled || s.lo < r.hull.hi
		r.hull = span{min(r.hull.lo, s.lo), max(r.hull.hi, s.hi)}
	}
}

func overflows(a, b int) bool {
	hi, lo := bits.Mul(uint(max(a, -a)), uint(max(b, -b)))
	return hi != 0 || lo > math.MaxInt
}

// span is a range of addresses.
type span struct{ lo, hi uintptr }

// spanOf returns the addresses of buf, or none if it is not contiguous. They
// are only compared, and stay valid because a schedule's buffers are never on a stack.
func spanOf(buf datatype.Buffer) span {
	memory, _ := buf.Contiguous()
	lo := uintptr(unsafe.Pointer(unsafe.SliceData(memory)))
	return span{lo, lo + uintptr(len(memory))}
}

func (s span) empty() bool { return s.lo == s.hi }

func (s span) meets(o span) bool { return s.lo < o.hi && o.lo < s.hi }

// checkApart refuses contiguous receive blocks that share bytes with one another or with a send block.
func checkApart(out, in *region) error {
	if (!in.tangled || in.lenient) && !in.hull.meets(out.hull) {
		return nil
	}
	return checkApartByBlock(out, in)
}

// placed is the span of one block.
type placed struct {
	span
	block    int
	received bool
}

func checkApartByBlock(out, in *region) error {
	var room [128]placed
	list := in.appendBlocks(room[:0], true)
	if in.hull.meets(out.hull) {
		list = out.appendBlocks(list, false)
	}
	slices.SortFunc(list, func(a, b placed) int { return cmp.Compare(a.lo, b.lo) })
	var sent, received placed // those that reach furthest so far
	for _, p := range list {
		switch {
		case p.received && p.lo < received.hi && !in.lenient:
			return errs.New(errs.Buffer, "receive blocks %d and %d overlap", received.block, p.block)
		case p.received && p.lo < sent.hi, !p.received && p.lo < received.hi:
			return errOverlap()
		case p.received && p.hi > received.hi:
			received = p
		case !p.received && p.hi > sent.hi:
			sent = p
		}
	}
	return nil
}

func (r *region) appendBlocks(list []placed, received bool) []placed {
	for i := range r.n {
		if r.unused(i) {
			continue
		}
		if s := spanOf(r.at(i)); !s.empty() {
			list = append(list, placed{s, i, received})
		}
	}
	return list
}

func errOverlap() error {
	return errs.New(errs.Buffer, "the send and receive buffers overlap, and the call is not in place; is one too short for its count?")
}

// checkOwn checks the block that a rank passes to itself.
func checkOwn(sent, received datatype.Buffer) error {
	if sent.Size() == received.Size() {
		return nil
	}
	class := errs.Count
	if sent.Size() > received.Size() {
		class = errs.Truncate
	}
	return errs.New(class, "this rank's own block has %d bytes on the send side, but %d on the receive side",
		sent.Size(), received.Size())
}

func checkRoot(g *Group, root int) error {
	switch {
	case g.RemoteSize == 0 && (root < 0 || root >= g.Size):
		return errs.New(errs.Root, "root %d is not among the %d ranks", root, g.Size)
	case g.RemoteSize > 0 && root != Root && root != ProcNull && (root < 0 || root >= g.RemoteSize):
		return errs.New(errs.Root, "root %d is not Root, ProcNull or among the %d remote ranks", root, g.RemoteSize)
	}
	return nil
}

// isRoot reports whether this rank is the root of a call with that root argument.
func (g *Group) isRoot(root int) bool {
	if g.RemoteSize > 0 {
		return root == Root
	}
	return root == g.Rank
}

func checkInPlace(g *Group, c *Call) error {
	switch {
	case c.Kind == Barrier || c.Kind == Bcast || c.Kind >= NeighborAllgather:
		return errs.New(errs.Buffer, "%v has no in-place form", c.Kind)
	case g.RemoteSize > 0:
		return errs.New(errs.Buffer, "%v has no in-place form on an intercommunicator", c.Kind)
	case c.Kind.rooted() && c.Root != g.Rank:
		return errs.New(errs.Buffer, "%v is in place only on its root, rank %d", c.Kind, c.Root)
	}
	return nil
}

func (k Kind) rooted() bool { return k >= Bcast && k <= Scatterv || k == Reduce }
