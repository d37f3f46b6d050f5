package reduce

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/softfloat"
)

// addSoft adds the floats that are wider than Go's, and the complex product that has no loop in float32.
func addSoft(table *routineTable) {
	table[opProd][datatype.KindComplex32].portable = softComplexProdLoop(softfloat.Half)
	for part, whole := range map[datatype.Kind]datatype.Kind{
		datatype.KindFloat80: datatype.KindComplex160, datatype.KindFloat128: datatype.KindComplex256,
	} {
		f, _ := part.Format()
		table[opSum][part].portable = softLoop(f, softfloat.Number.Add)
		table[opProd][part].portable = softLoop(f, softfloat.Number.Mul)
		table[opMin][part].portable = softLoop(f, softfloat.Number.Min)
		table[opMax][part].portable = softLoop(f, softfloat.Number.Max)
		table[opSum][whole].portable = table[opSum][part].portable
		table[opProd][whole].portable = softComplexProdLoop(f)
	}
}

func softLoop(f softfloat.Format, op func(a, b softfloat.Number) softfloat.Number) loop {
	return func(dst, left, right unsafe.Pointer, bytes int) {
		d, l, r := operands[byte](dst, left, right, bytes)
		for i := 0; i < bytes; i += f.Size {
			f.Store(d[i:], op(f.Load(l[i:]), f.Load(r[i:])))
		}
	}
}

func softComplexProdLoop(f softfloat.Format) loop {
	return func(dst, left, right unsafe.Pointer, bytes int) {
		d, l, r := operands[byte](dst, left, right, bytes)
		for i, j := 0, f.Size; i < bytes; i, j = i+2*f.Size, j+2*f.Size {
			a, b, x, y := f.Load(l[i:]), f.Load(l[j:]), f.Load(r[i:]), f.Load(r[j:])
			f.Store(d[i:], a.Mul(x).Add(b.Mul(y).Neg()))
			f.Store(d[j:], a.Mul(y).Add(b.Mul(x)))
		}
	}
}

// softLocate is locate for such a value, and a C int as its index.
func softLocate(f softfloat.Format) pairLoop {
	return func(dst, left, right unsafe.Pointer, n int, p pair, greatest bool) {
		for k := range n {
			value := k * p.stride
			index := value + p.index - p.value
			d, l, r := operands[byte](unsafe.Add(dst, value), unsafe.Add(left, value), unsafe.Add(right, value), f.Size)
			u, i := f.Load(l), *(*int32)(unsafe.Add(left, index))
			v, j := f.Load(r), *(*int32)(unsafe.Add(right, index))
			best := u.Min(v)
			if greatest {
				best = u.Max(v)
			}
			if !u.Equal(best) {
				i = j
			} else if v.Equal(best) {
				i = min(i, j)
			}
			f.Store(d, best)
			*(*int32)(unsafe.Add(dst, index)) = i
		}
	}
}
