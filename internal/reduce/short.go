package reduce

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/softfloat"
)

// short is a float of 16 bits. Its loops work in float32, and round each result back.
type short interface {
	softfloat.Float16 | softfloat.BFloat16
}

func addShort[T short](table *routineTable, kind datatype.Kind, widen func(T) float32, round func(float32) T) {
	for code, op := range map[opcode]func(a, b float32) float32{
		opSum:  func(a, b float32) float32 { return a + b },
		opProd: func(a, b float32) float32 { return a * b },
		opMin:  func(a, b float32) float32 { return min(a, b) },
		opMax:  func(a, b float32) float32 { return max(a, b) },
	} {
		table[code][kind].portable = func(dst, left, right unsafe.Pointer, bytes int) {
			d, l, r := operands[T](dst, left, right, bytes)
			for i := range d {
				d[i] = round(op(widen(l[i]), widen(r[i])))
			}
		}
	}
}

func addShorts(table *routineTable) {
	addShort(table, datatype.KindFloat16, softfloat.Float16.Float32, softfloat.ToFloat16)
	addShort(table, datatype.KindBFloat16, softfloat.BFloat16.Float32, softfloat.ToBFloat16)
	table[opSum][datatype.KindComplex32].portable = table[opSum][datatype.KindFloat16].portable
}

func shortPairLoops[T short](widen func(T) float32, round func(float32) T) [kinds]pairLoop {
	return [kinds]pairLoop{
		datatype.KindInt8:   locateShort[T, int8](widen, round),
		datatype.KindInt16:  locateShort[T, int16](widen, round),
		datatype.KindInt32:  locateShort[T, int32](widen, round),
		datatype.KindInt64:  locateShort[T, int64](widen, round),
		datatype.KindUint8:  locateShort[T, uint8](widen, round),
		datatype.KindUint16: locateShort[T, uint16](widen, round),
		datatype.KindUint32: locateShort[T, uint32](widen, round),
		datatype.KindUint64: locateShort[T, uint64](widen, round),
	}
}

// locateShort is locate on a widened copy of each pair.
func locateShort[T short, I integer](widen func(T) float32, round func(float32) T) pairLoop {
	type widened struct {
		value float32
		index I
	}
	return func(dst, left, right unsafe.Pointer, n int, p pair, greatest bool) {
		for k := range n {
			// pairOf checked that a T and an I lie at these offsets.
			value := k * p.stride
			index := value + p.index - p.value
			l := widened{widen(*(*T)(unsafe.Add(left, value))), *(*I)(unsafe.Add(left, index))}
			r := widened{widen(*(*T)(unsafe.Add(right, value))), *(*I)(unsafe.Add(right, index))}
			locate[float32, I](unsafe.Pointer(&r), unsafe.Pointer(&l), unsafe.Pointer(&r), 1, pair{index: int(unsafe.Offsetof(r.index))}, greatest)
			*(*T)(unsafe.Add(dst, value)), *(*I)(unsafe.Add(dst, index)) = round(r.value), r.index
		}
	}
}
