package reduce

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Packed is a predefined operation on elements in their packed form. It is
// plain bytes, so that one rank can tell another what to do: the opcode, the
// kind of a number or of a pair's value, and the kind of a pair's index.
type Packed [3]uint8

// The packed operations that suit any bytes.
var (
	PackedReplace = Packed{uint8(opReplace)}
	PackedNoOp    = Packed{uint8(opNoOp)}
)

// Packed returns the form of o for the elements of t, which is built of one type.
func (o Op) Packed(t *datatype.Type) (Packed, error) {
	if o.def != nil && o.def.code < elementwiseOps && t.Err() == nil {
		if kind, uniform := t.Uniform(); uniform && routines[o.def.code][kind].portable != nil {
			return Packed{uint8(o.def.code), uint8(kind)}, nil
		}
	}
	if _, err := o.BindAccumulate(t); err != nil {
		return Packed{}, err
	}
	p := Packed{uint8(o.def.code)}
	if kind, uniform := t.Uniform(); o.def.code < elementwiseOps {
		if !uniform && t.Size() > 0 {
			return Packed{}, errs.New(errs.Op, "a one-sided %v takes numbers of one kind, and %v has several: give each kind a call or a window of its own", o, t)
		}
		p[1] = uint8(kind)
	} else if _, pairs := pairOf(t); pairs && o != Replace && o != NoOp {
		for i, field := range t.Leaf().Fields() {
			kind, _ = field.Type.Uniform()
			p[1+i] = uint8(kind)
		}
	}
	return p, nil
}

// Unit returns the bytes that p combines at a time, or 0 if p is no operation.
func (p Packed) Unit() int {
	code, value, index := opcode(p[0]), datatype.Kind(p[1]), datatype.Kind(p[2])
	switch {
	case code == opReplace || code == opNoOp:
		return 1
	case code >= opUser || value >= kinds || index >= kinds:
	case code < elementwiseOps:
		if routines[code][value].portable != nil {
			return value.Size()
		}
	case pairLoops[value][index] != nil:
		return value.Size() + index.Size()
	}
	return 0
}

// Apply sets inout to in op inout. Both have the same whole number of units; in is unused by NoOp.
func (p Packed) Apply(inout, in []byte) {
	code, value, index := opcode(p[0]), datatype.Kind(p[1]), datatype.Kind(p[2])
	if code == opNoOp || len(inout) == 0 {
		return
	}
	// The loops stay within the length that they are given, and need no alignment.
	dst, left := unsafe.Pointer(&inout[0]), unsafe.Pointer(&in[:len(inout)][0])
	switch code {
	case opReplace:
		copy(inout, in)
	case opMinLoc, opMaxLoc:
		layout := pair{index: value.Size(), stride: p.Unit()}
		pairLoops[value][index](dst, left, dst, len(inout)/layout.stride, layout, code == opMaxLoc)
	default:
		routines[code][value].run(dst, left, dst, len(inout))
	}
}
