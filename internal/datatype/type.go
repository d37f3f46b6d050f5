// Package datatype holds MPI's type maps, and moves bytes between the memory that they describe and their
// packed form. It is pure: no I/O, clock or goroutine.
//
// A [Type] keeps three views of its type map, each as small as the calls that built it: the bounds; the
// layout, which says where the bytes are and ignores what they mean; and the signature, which says what they
// mean and ignores where they are.
package datatype

import (
	"iter"
	"math"
	"math/bits"
	"reflect"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Type is an immutable type map (MPI 5.0, section 5.1). The zero Type is the empty map.
type Type struct {
	denseUpTo int // the most items that form a single run of bytes: 0, 1 or math.MaxInt
	shape
	tiling piece   // items without end
	whole  [1]part // the unit of tiling, if that is the layout nested
	makeup

	goType reflect.Type
	name   *string // of a predefined type that Go lacks
	fields []Field
	call   call
	err    error
}

// A shape says where the bytes of a type map are.
type shape struct {
	size           int
	lb, extent     int
	trueLB, trueUB int
	lastDisp       int   // of the last element
	align          uint8 // the strictest alignment of any element
	sticky         bool  // lb and extent come from Resized, not from the elements
	order          Order
	layout         piece // one item
}

// A makeup says what the bytes of a type map mean.
type makeup struct {
	elements int
	kind     Kind // of every element, if uniform
	uniform  bool
	kinds    uint32   // a bit for the kind of each element
	members  []member // the signature, unless uniform
	leaf     *Type
}

// Err returns why t cannot be used: it is nil, or [Of] refused its Go type.
func (t *Type) Err() error {
	if t == nil {
		return errNil
	}
	return t.err
}

var errNil = errs.New(errs.Type, "the datatype is nil")

// Size returns the bytes of data in one item, which is also its packed size.
func (t *Type) Size() int { return t.size }

// Extent returns the distance in bytes from one item to the next. It may be zero or negative.
func (t *Type) Extent() int { return t.extent }

// LowerBound returns the displacement at which the extent begins.
func (t *Type) LowerBound() int { return t.lb }

// HasSetBounds reports whether the bounds come from Resized, and not from the elements.
func (t *Type) HasSetBounds() bool { return t.sticky }

// TrueBounds returns the range that the data of one item occupies, without padding or resizing.
func (t *Type) TrueBounds() (lb, extent int) { return t.trueLB, t.trueUB - t.trueLB }

// Span returns the range of bytes that count items touch, or 0, 0 if they touch none.
// It does not check for overflow; [Buffer.Within] and [Type.CheckCount] do.
func (t *Type) Span(count int) (lo, hi int) {
	if count <= 0 || t.size == 0 {
		return 0, 0
	}
	reach := (count - 1) * t.extent
	return t.trueLB + min(reach, 0), t.trueUB + max(reach, 0)
}

// RoomAlign is the alignment that any element needs.
const RoomAlign = 16

// Room returns the bytes and the Offset of a buffer for count items. It starts on a boundary of the layout,
// so that the fields stay aligned, and ends on a whole item, so that an op may see that as a struct.
func (t *Type) Room(count int) (bytes, offset int) {
	lo, hi := t.Span(count)
	lo &^= RoomAlign - 1
	return max(max(hi, count*t.extent)-lo, 1), -lo
}

// CheckCount returns an error if t is unusable, if count is negative, or if the size or the span of count
// items overflows.
func (t *Type) CheckCount(count int) error {
	if err := t.Err(); err != nil {
		return err
	}
	if count < 0 {
		return errs.New(errs.Count, "count %d is negative", count)
	}
	if t.modest(count) {
		return nil
	}
	var c checked
	if t.checkedSpan(&c, count); c.overflow {
		return errs.New(errs.Count, "%d items of %v overflow the address space", count, t)
	}
	return nil
}

// modest reports whether no size or bound of count items can overflow, as is nearly always so.
func (t *Type) modest(count int) bool {
	return uint(count|t.size|t.extent|t.trueLB|t.trueUB) < 1<<31
}

func (t *Type) checkedSpan(c *checked, count int) (lo, hi int) {
	if c.mul(count, t.size) == 0 {
		return 0, 0
	}
	reach := c.mul(count-1, t.extent)
	lo, hi = c.sum(t.trueLB, min(reach, 0)), c.sum(t.trueUB, max(reach, 0))
	c.sub(hi, lo)
	return lo, hi
}

// Uniform returns the kind of t's basic elements, if they all have the same one.
func (t *Type) Uniform() (Kind, bool) { return t.kind, t.uniform }

// Kinds yields, once each, the kinds of t's basic elements.
func (t *Type) Kinds() iter.Seq[Kind] {
	return func(yield func(Kind) bool) {
		for rest := t.kinds; rest != 0 && yield(Kind(bits.TrailingZeros32(rest))); {
			rest &= rest - 1
		}
	}
}

// GoType returns the Go type for which [Of] or [Basic] made t, or nil for a derived type.
func (t *Type) GoType() reflect.Type { return t.goType }

// Leaf returns the one type from [Of] or [Basic] of which t is wholly built, or nil if there are several.
func (t *Type) Leaf() *Type { return t.leaf }

// Field is a field of a Go struct.
type Field struct {
	Offset int
	Type   *Type
}

// Fields returns the fields of a struct type made by [Of], or else nil. The caller must not change them.
func (t *Type) Fields() []Field { return t.fields }

// Order says how the basic elements of a layout follow one another in memory.
type Order uint8

// The orders, from the strictest. A file view needs Increasing, or Overlapping if it is only read.
const (
	Increasing  Order = iota // each element starts at or after the end of the one before
	Overlapping              // displacements never decrease, but some elements share bytes
	Unordered                // some displacement decreases; elements may or may not share bytes
)

// Order returns the order of the elements of count items, in constant time. It is the same for every count
// from 2 on.
func (t *Type) Order(count int) Order {
	if count <= 0 || t.size == 0 {
		return Increasing
	}
	if count == 1 {
		return t.order
	}
	return t.repeatedOrder(t.extent)
}

// repeatedOrder returns the order of several items that lie stride bytes apart.
func (s *shape) repeatedOrder(stride int) Order {
	return max(s.order, orderAt(stride, s.lastDisp-s.trueLB, s.trueUB-s.trueLB))
}

// orderAt classifies an element at next, after ordered elements of which the last is at last, and that reach
// up to end.
func orderAt(next, last, end int) Order {
	switch {
	case next < last:
		return Unordered
	case next < end:
		return Overlapping
	}
	return Increasing
}

// tile derives the layout of many items from that of one. No walk reads the count of the outermost piece, so
// two items stand for any number.
func (t *Type) tile() {
	switch p := &t.layout; {
	case t.size == 0 || p.isRun() && t.extent == t.size:
		t.denseUpTo, t.tiling = math.MaxInt, run(p.disp, math.MaxInt)
	case p.absorbs(t.extent) || p.splices():
		t.tiling = *p
		t.tiling.repeat(2, t.extent)
		if p.isRun() {
			t.denseUpTo = 1
		}
	default:
		t.whole[0] = part{end: t.size, nested: p}
		t.tiling = piece{count: 2, stride: t.extent, unit: t.size, parts: t.whole[:]}
	}
}
