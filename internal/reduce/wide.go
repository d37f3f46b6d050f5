package reduce

import (
	"math/bits"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// wide is Fortran's integer or logical of 16 bytes, on a little-endian processor.
type wide struct{ low, high uint64 }

func addWide(table *routineTable) {
	for code, op := range map[opcode]func(a, b wide) wide{
		opSum: wide.add, opProd: wide.mul, opMin: wide.min, opMax: wide.max,
		opLand: func(a, b wide) wide { return wide{low: a.truth() & b.truth()} },
		opLor:  func(a, b wide) wide { return wide{low: a.truth() | b.truth()} },
		opLxor: func(a, b wide) wide { return wide{low: a.truth() ^ b.truth()} },
	} {
		table[code][datatype.KindInt128].portable = wideLoop(op)
	}
	for _, code := range []opcode{opBand, opBor, opBxor} {
		table[code][datatype.KindInt128].portable = table[code][datatype.KindUint64].portable
	}
}

func wideLoop(op func(a, b wide) wide) loop {
	return func(dst, left, right unsafe.Pointer, bytes int) {
		d, l, r := operands[wide](dst, left, right, bytes)
		for i := range d {
			d[i] = op(l[i], r[i])
		}
	}
}

func (a wide) add(b wide) wide {
	low, carry := bits.Add64(a.low, b.low, 0)
	return wide{low, a.high + b.high + carry}
}

func (a wide) mul(b wide) wide {
	high, low := bits.Mul64(a.low, b.low)
	return wide{low, high + a.high*b.low + a.low*b.high}
}

func (a wide) less(b wide) bool {
	return int64(a.high) < int64(b.high) || a.high == b.high && a.low < b.low
}

func (a wide) min(b wide) wide {
	if a.less(b) {
		return a
	}
	return b
}

func (a wide) max(b wide) wide {
	if a.less(b) {
		return b
	}
	return a
}

func (a wide) truth() uint64 { return truth(a.low | a.high) }
