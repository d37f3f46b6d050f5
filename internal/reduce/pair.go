package reduce

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/softfloat"
)

// A pair says where the two fields of a struct lie, and how to combine such structs.
type pair struct {
	loop         pairLoop
	value, index int // offsets
	stride       int
}

// A pairLoop combines n consecutive pairs, given the address of each first value.
type pairLoop func(dst, left, right unsafe.Pointer, n int, p pair, greatest bool)

// pairLoops is indexed by the kind of the value, then by that of the index.
var pairLoops = [kinds][kinds]pairLoop{
	datatype.KindInt8:    pairLoopsOf[int8](),
	datatype.KindInt16:   pairLoopsOf[int16](),
	datatype.KindInt32:   pairLoopsOf[int32](),
	datatype.KindInt64:   pairLoopsOf[int64](),
	datatype.KindUint8:   pairLoopsOf[uint8](),
	datatype.KindUint16:  pairLoopsOf[uint16](),
	datatype.KindUint32:  pairLoopsOf[uint32](),
	datatype.KindUint64:  pairLoopsOf[uint64](),
	datatype.KindFloat32: pairLoopsOf[float32](),
	datatype.KindFloat64: pairLoopsOf[float64](),

	datatype.KindFloat16:  shortPairLoops(softfloat.Float16.Float32, softfloat.ToFloat16),
	datatype.KindBFloat16: shortPairLoops(softfloat.BFloat16.Float32, softfloat.ToBFloat16),
	datatype.KindFloat80:  {datatype.KindInt32: softLocate(softfloat.Extended)},
	datatype.KindFloat128: {datatype.KindInt32: softLocate(softfloat.Quad)},
}

func pairLoopsOf[V ordered]() [kinds]pairLoop {
	return [kinds]pairLoop{
		datatype.KindInt8:   locate[V, int8],
		datatype.KindInt16:  locate[V, int16],
		datatype.KindInt32:  locate[V, int32],
		datatype.KindInt64:  locate[V, int64],
		datatype.KindUint8:  locate[V, uint8],
		datatype.KindUint16: locate[V, uint16],
		datatype.KindUint32: locate[V, uint32],
		datatype.KindUint64: locate[V, uint64],
	}
}

// Fortran's pairs have an index of the value's type.
func init() {
	pairLoops[datatype.KindFloat32][datatype.KindFloat32] = locate[float32, float32]
	pairLoops[datatype.KindFloat64][datatype.KindFloat64] = locate[float64, float64]
}

// pairOf describes the pairs that t is built of, if it is.
func pairOf(t *datatype.Type) (pair, bool) {
	leaf := t.Leaf()
	if leaf == nil {
		return pair{}, false
	}
	fields := leaf.Fields()
	if len(fields) != 2 {
		return pair{}, false
	}
	value, valueOK := scalarKind(fields[0].Type)
	index, indexOK := scalarKind(fields[1].Type)
	if !valueOK || !indexOK {
		return pair{}, false
	}
	p := pair{pairLoops[value][index], fields[0].Offset, fields[1].Offset, leaf.Extent()}
	floatIndex := index == datatype.KindFloat32 || index == datatype.KindFloat64
	return p, p.loop != nil && (!floatIndex || leaf.GoType() == nil)
}

// scalarKind returns the kind of a type that holds exactly one number.
func scalarKind(t *datatype.Type) (datatype.Kind, bool) {
	kind, ok := t.Uniform()
	return kind, ok && t.Extent() == datatype.Basic(kind).Size()
}

func applyPairs(dst, left, right datatype.Buffer, greatest bool) {
	p, _ := pairOf(dst.Type)
	leaf := dst.Type.Leaf()
	if dst.Type == leaf {
		p.loop(at(dst, p.value), at(left, p.value), at(right, p.value), dst.Count, p, greatest)
		return
	}
	// Padding may cut a pair into two runs, and a run may hold several pairs. So
	// find each value by its place in the packed data; its index lies at a fixed distance.
	size, next := leaf.Size(), 0
	for disp, n := range dst.Type.Runs(0, dst.Size()) {
		for ; next < n; next += size {
			p.loop(at(dst, disp+next), at(left, disp+next), at(right, disp+next), 1, p, greatest)
		}
		next -= n
	}
}

// locate is MinLoc, or MaxLoc if greatest. The value is that of Min or Max; the
// index is that of the operand which has it, or the lower one if both do.
// Fields are stored one by one, which leaves the padding alone.
func locate[V, I ordered](dst, left, right unsafe.Pointer, n int, p pair, greatest bool) {
	for k := range n {
		// pairOf checked that a V and an I lie at these offsets.
		value := k * p.stride
		index := value + p.index - p.value
		u, i := *(*V)(unsafe.Add(left, value)), *(*I)(unsafe.Add(left, index))
		v, j := *(*V)(unsafe.Add(right, value)), *(*I)(unsafe.Add(right, index))
		best := min(u, v)
		if greatest {
			best = max(u, v)
		}
		if u != best && !isNaN(u) {
			i = j
		} else if v == best || isNaN(v) {
			i = min(i, j)
		}
		*(*V)(unsafe.Add(dst, value)), *(*I)(unsafe.Add(dst, index)) = canonical(best), i
	}
}
