package reduce

import (
	"math"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

type (
	integer interface {
		int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
	}
	float   interface{ float32 | float64 }
	ordered interface{ integer | float }
)

// The one NaN that Min and Max give: quiet, positive and with no payload.
const (
	quietNaN32 = 0x7FC0_0000
	quietNaN64 = 0x7FF8_0000_0000_0000
)

func addPortable(table *routineTable) {
	addInteger[int8](table, datatype.KindInt8)
	addInteger[int16](table, datatype.KindInt16)
	addInteger[int32](table, datatype.KindInt32)
	addInteger[int64](table, datatype.KindInt64)
	addInteger[uint8](table, datatype.KindUint8)
	addInteger[uint16](table, datatype.KindUint16)
	addInteger[uint32](table, datatype.KindUint32)
	addInteger[uint64](table, datatype.KindUint64)
	addLogical[uint8](table, datatype.KindBool)
	addOrdered[float32](table, datatype.KindFloat32)
	addOrdered[float64](table, datatype.KindFloat64)
	table[opSum][datatype.KindComplex64].portable = sumLoop[float32]
	table[opSum][datatype.KindComplex128].portable = sumLoop[float64]
	table[opProd][datatype.KindComplex64].portable = complexProdLoop[float32]
	table[opProd][datatype.KindComplex128].portable = complexProdLoop[float64]
}

func addInteger[T integer](table *routineTable, kind datatype.Kind) {
	addOrdered[T](table, kind)
	addLogical[T](table, kind)
	table[opBand][kind].portable = bandLoop[T]
	table[opBor][kind].portable = borLoop[T]
	table[opBxor][kind].portable = bxorLoop[T]
}

func addOrdered[T ordered](table *routineTable, kind datatype.Kind) {
	table[opSum][kind].portable = sumLoop[T]
	table[opProd][kind].portable = prodLoop[T]
	table[opMin][kind].portable = minLoop[T]
	table[opMax][kind].portable = maxLoop[T]
}

func addLogical[T integer](table *routineTable, kind datatype.Kind) {
	table[opLand][kind].portable = landLoop[T]
	table[opLor][kind].portable = lorLoop[T]
	table[opLxor][kind].portable = lxorLoop[T]
}

// operands views three runs as numbers. Each run is that many bytes of T by the
// contract of a loop, and T has no pointers, so it may lie at any address.
func operands[T any](dst, left, right unsafe.Pointer, bytes int) (d, l, r []T) {
	n := uintptr(bytes) / unsafe.Sizeof(*new(T))
	return unsafe.Slice((*T)(dst), n), unsafe.Slice((*T)(left), n), unsafe.Slice((*T)(right), n)
}

func sumLoop[T ordered](dst, left, right unsafe.Pointer, bytes int) {
	d, l, r := operands[T](dst, left, right, bytes)
	for i := range d {
		d[i] = l[i] + r[i]
	}
}

func prodLoop[T ordered](dst, left, right unsafe.Pointer, bytes int) {
	d, l, r := operands[T](dst, left, right, bytes)
	for i := range d {
		d[i] = l[i] * r[i]
	}
}

// complexProdLoop works in float64, as Go does. Converting each product forbids
// a fused multiply-add, which only some processors would use.
func complexProdLoop[T float](dst, left, right unsafe.Pointer, bytes int) {
	d, l, r := operands[[2]T](dst, left, right, bytes)
	for i := range d {
		a, b, x, y := float64(l[i][0]), float64(l[i][1]), float64(r[i][0]), float64(r[i][1])
		d[i] = [2]T{T(float64(a*x) - float64(b*y)), T(float64(a*y) + float64(b*x))}
	}
}

func minLoop[T ordered](dst, left, right unsafe.Pointer, bytes int) {
	d, l, r := operands[T](dst, left, right, bytes)
	for i := range d {
		d[i] = canonical(min(l[i], r[i]))
	}
}

func maxLoop[T ordered](dst, left, right unsafe.Pointer, bytes int) {
	d, l, r := operands[T](dst, left, right, bytes)
	for i := range d {
		d[i] = canonical(max(l[i], r[i]))
	}
}

func isNaN[T ordered](v T) bool { return v != v } //nolint:gocritic // only NaN differs from itself

// canonical replaces any NaN, whose bits would depend on the processor, by the quiet one.
func canonical[T ordered](v T) T {
	switch {
	case !isNaN(v):
		return v
	case unsafe.Sizeof(v) == 4:
		return T(math.Float32frombits(quietNaN32))
	default:
		return T(math.Float64frombits(quietNaN64))
	}
}

// truth is 1 for any value but zero.
func truth[T integer](v T) T {
	if v != 0 {
		return 1
	}
	return 0
}

func landLoop[T integer](dst, left, right unsafe.Pointer, bytes int) {
	d, l, r := operands[T](dst, left, right, bytes)
	for i := range d {
		d[i] = truth(l[i]) & truth(r[i])
	}
}

func lorLoop[T integer](dst, left, right unsafe.Pointer, bytes int) {
	d, l, r := operands[T](dst, left, right, bytes)
	for i := range d {
		d[i] = truth(l[i] | r[i])
	}
}

func lxorLoop[T integer](dst, left, right unsafe.Pointer, bytes int) {
	d, l, r := operands[T](dst, left, right, bytes)
	for i := range d {
		d[i] = truth(l[i]) ^ truth(r[i])
	}
}

func bandLoop[T integer](dst, left, right unsafe.Pointer, bytes int) {
	d, l, r := operands[T](dst, left, right, bytes)
	for i := range d {
		d[i] = l[i] & r[i]
	}
}

func borLoop[T integer](dst, left, right unsafe.Pointer, bytes int) {
	d, l, r := operands[T](dst, left, right, bytes)
	for i := range d {
		d[i] = l[i] | r[i]
	}
}

func bxorLoop[T integer](dst, left, right unsafe.Pointer, bytes int) {
	d, l, r := operands[T](dst, left, right, bytes)
	for i := range d {
		d[i] = l[i] ^ r[i]
	}
}
