package datatype

import (
	"iter"
	"slices"

	"github.com/tutti-mpi/tutti/internal/softfloat"
)

// foreign is scalar without a Go type.
func foreign(k Kind, name string, size, align int) *Type {
	t := &Type{name: &name}
	t.shape = shape{size: size, extent: size, trueUB: size, align: uint8(align), layout: run(0, size)}
	t.makeup = makeup{elements: 1, kind: k, uniform: true, kinds: 1 << k}
	t.leaf = t
	t.tile()
	return t
}

// Format returns how a float that Go lacks is stored, or each part of such a complex number.
func (k Kind) Format() (f softfloat.Format, ok bool) {
	switch k {
	case KindFloat16, KindComplex32:
		return softfloat.Half, true
	case KindBFloat16:
		return softfloat.Brain, true
	case KindFloat80, KindComplex160:
		return softfloat.Extended, true
	case KindFloat128, KindComplex256:
		return softfloat.Quad, true
	}
	return f, false
}

// Pair returns the C struct of a value and an index, as a type of its own that MinLoc and MaxLoc take.
func Pair(value, index Kind) *Type { return PairOf(Basic(value), Basic(index)) }

// PairOf is Pair for two basic types.
func PairOf(value, index *Type) *Type {
	fields := []Field{{0, value}, {max(value.Size(), index.Size()), index}}
	var b builder
	for _, f := range fields {
		b.add(f.Type, f.Offset, 1, 0)
	}
	t := b.step(&b)
	t.leaf, t.fields, t.name = t, fields, new("{"+value.String()+", "+index.String()+"}")
	return t
}

// Dense returns a type with t's elements, in their order and with no gaps.
func (t *Type) Dense() *Type {
	var b builder
	for kind, bytes := range t.Signature(0, t.size) {
		b.add(Basic(kind), b.size, bytes/kind.Size(), kind.Size())
	}
	b.resize(0, t.size)
	return b.step(&b)
}

// Recast copies the elements in the first n packed bytes of src to dst, whose
// integers and foreign floats may have other widths. An integer keeps its low
// bytes. It returns the packed bytes that it has stored.
func Recast(dst, src Buffer, n int) int {
	from, to := make([]byte, n), make([]byte, 0, dst.Size())
	src.Pack(from, 0)
	next, stop := iter.Pull2(dst.Type.Signature(0, dst.Size()))
	defer stop()
	var target Kind
	room := 0
	for kind, bytes := range src.Type.Signature(0, n) {
		for size := kind.Size(); bytes >= size; bytes, from = bytes-size, from[size:] {
			if room == 0 {
				target, room, _ = next()
			}
			room -= target.Size()
			to = recast(to, target, kind, from[:size])
		}
	}
	dst.Unpack(to, 0)
	return len(to)
}

// recast appends one little-endian element.
func recast(to []byte, target, kind Kind, element []byte) []byte {
	if format, soft := kind.Format(); soft && target != kind {
		other, _ := target.Format()
		for part := range slices.Chunk(element, format.Size) {
			to = append(to, make([]byte, other.Size)...)
			other.Store(to[len(to)-other.Size:], format.Load(part))
		}
		return to
	}
	var fill byte
	if kind >= KindInt8 && kind <= KindInt64 {
		fill = -(element[len(element)-1] >> 7)
	}
	to = append(to, element[:min(len(element), target.Size())]...)
	for range target.Size() - len(element) {
		to = append(to, fill)
	}
	return to
}
