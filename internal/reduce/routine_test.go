package reduce

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/softfloat"
)

var elementwise = []Op{Sum, Prod, Min, Max, Land, Lor, Lxor, Band, Bor, Bxor}

// everyTable gives the portable routines, and those of each instruction set alone.
func everyTable() map[string]*routineTable {
	tables := map[string]*routineTable{"portable": new(newRoutines())}
	for _, set := range instructionSets() {
		tables[set.name] = new(newRoutines(set))
	}
	return tables
}

// floatBytes is the size of the floats that make up a kind, or 0.
func floatBytes(kind datatype.Kind) int {
	return map[datatype.Kind]int{
		datatype.KindFloat32: 4, datatype.KindComplex64: 4,
		datatype.KindFloat64: 8, datatype.KindComplex128: 8,
	}[kind]
}

// awkward returns numbers of which half lie at the edges of the kind.
func awkward(rng *rand.Rand, kind datatype.Kind, size int) []byte {
	width := kind.Size()
	var infinity uint64
	switch floatBytes(kind) {
	case 4:
		width, infinity = 4, 0x7F80_0000
	case 8:
		width, infinity = 8, 0x7FF<<52
	}
	if format, soft := kind.Format(); soft && width == 2 {
		infinity = map[softfloat.Format]uint64{softfloat.Half: 0x7C00, softfloat.Brain: 0x7F80}[format]
	}
	top := uint64(1) << (8*width - 1)
	edges := []uint64{0, 0, 1, top, top, top - 1, top >> 1, math.MaxUint64, infinity, infinity | top, infinity + 1}
	var out []byte
	for len(out) < size {
		v := rng.Uint64()
		if rng.IntN(2) == 0 {
			v = edges[rng.IntN(len(edges))]
		}
		out = binary.LittleEndian.AppendUint64(out, v)[:len(out)+width]
	}
	return out
}

// unifyNaNs hides which NaN an arithmetic operation gave, since that is the processor's choice.
func unifyNaNs(b []byte, kind datatype.Kind) {
	p := address(b)
	switch floatBytes(kind) {
	case 4:
		minLoop[float32](p, p, p, len(b))
	case 8:
		minLoop[float64](p, p, p, len(b))
	}
}

func address(b []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(b)) }

// compareWithPortable runs r on operands placed at the shifts, with dst being the
// operand numbered target, and checks the result and every byte around it.
func compareWithPortable(r *routine, op Op, kind datatype.Kind, left, right []byte, shifts [3]int, target int) error {
	size := len(left)
	var got, want [3][]byte
	for i, content := range [][]byte{nil, left, right} {
		got[i] = bytes.Repeat([]byte{0xA5}, shifts[i]+size+blockBytes)
		copy(got[i][shifts[i]:], content)
		want[i] = bytes.Clone(got[i])
	}
	operand := func(memory [3][]byte, i int) []byte { return memory[i][shifts[i]:][:size] }
	r.run(address(operand(got, target)), address(operand(got, 1)), address(operand(got, 2)), size)
	r.portable(address(operand(want, target)), address(left), address(right), size)
	if op == Sum || op == Prod {
		unifyNaNs(operand(got, target), kind)
		unifyNaNs(operand(want, target), kind)
	}
	for i := range got {
		if !bytes.Equal(got[i], want[i]) {
			return fmt.Errorf("%v on %d bytes of %v, shifts %v, into operand %d: operand %d is wrong",
				op, size, kind, shifts, target, i)
		}
	}
	return nil
}

func TestVectorLoopsMatchPortable(t *testing.T) {
	for _, set := range instructionSets() {
		t.Run(set.name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(1, 2))
			table := newRoutines(set)
			for _, op := range elementwise {
				for kind := range kinds {
					if r := &table[op.def.code][kind]; r.vector != nil {
						checkLengthsAndAlignments(t, rng, r, op, kind)
					}
				}
			}
		})
	}
}

func checkLengthsAndAlignments(t *testing.T, rng *rand.Rand, r *routine, op Op, kind datatype.Kind) {
	t.Helper()
	const longest = 8 << 10
	left, right := awkward(rng, kind, longest), awkward(rng, kind, longest)
	check := func(size int, shifts [3]int) {
		start := rng.IntN((longest-size)/kind.Size()+1) * kind.Size()
		for target := range 3 {
			if err := compareWithPortable(r, op, kind, left[start:][:size], right[start:][:size], shifts, target); err != nil {
				t.Fatal(err)
			}
		}
	}
	for size := 0; size <= 4*blockBytes; size += kind.Size() {
		check(size, [3]int{rng.IntN(blockBytes), rng.IntN(blockBytes), rng.IntN(blockBytes)})
	}
	for shift := range blockBytes {
		check(2*blockBytes+kind.Size(), [3]int{shift, shift * 3 % blockBytes, shift * 5 % blockBytes})
	}
	check(longest, [3]int{})
}

func TestLongRunsAreCutIntoBoundedCalls(t *testing.T) {
	const size = 2*maxVectorBytes + 3*blockBytes + 4
	rng := rand.New(rand.NewPCG(3, 4))
	left, right := awkward(rng, datatype.KindInt32, size), awkward(rng, datatype.KindInt32, size)
	longest := 0
	r := routine{portable: sumLoop[int32], vector: func(dst, left, right unsafe.Pointer, n int) {
		longest = max(longest, n)
		routines[opSum][datatype.KindInt32].run(dst, left, right, n)
	}}
	if err := compareWithPortable(&r, Sum, datatype.KindInt32, left, right, [3]int{}, 2); err != nil {
		t.Error(err)
	}
	if longest != maxVectorBytes {
		t.Errorf("the longest call took %d bytes, want %d", longest, maxVectorBytes)
	}
}

// expect checks left op right in the vector loops and in the tail, bit for bit, both ways round.
func expect[T any](t *testing.T, op Op, left, right, want T) {
	t.Helper()
	const n = 2*blockBytes + 1
	kind, _ := typeOf[T]().Uniform()
	for name, table := range everyTable() {
		l, r, d := repeat(left, n), repeat(right, n), make([]T, n)
		for range 2 {
			table[op.def.code][kind].run(address(raw(d)), address(raw(l)), address(raw(r)), len(raw(d)))
			if !bytes.Equal(raw(d), raw(repeat(want, n))) {
				t.Errorf("%s: %v of %T %v and %v is %v, and %v in the tail; want %v", name, op, want, l[0], r[0], d[0], d[n-1], want)
			}
			l, r = r, l
		}
	}
}

func expectIntegers[T integer](t *testing.T) {
	allOnes := ^T(0)
	expect[T](t, Sum, 12, 10, 22)
	expect(t, Sum, allOnes, 3, 2)
	expect[T](t, Prod, 12, 10, 120)
	expect(t, Prod, allOnes, allOnes, 1)
	expect(t, Min, allOnes, 1, min(allOnes, 1))
	expect(t, Max, allOnes, 1, max(allOnes, 1))
	expect[T](t, Band, 12, 10, 8)
	expect[T](t, Bor, 12, 10, 14)
	expect[T](t, Bxor, 12, 10, 6)
	for _, a := range []T{0, 2} {
		for _, b := range []T{0, 4} {
			number := map[bool]T{true: 1}
			expect(t, Land, a, b, number[a != 0 && b != 0])
			expect(t, Lor, a, b, number[a != 0 || b != 0])
			expect(t, Lxor, a, b, number[(a != 0) != (b != 0)])
		}
	}
}

func expectFloats[T float](t *testing.T, nan, oddNaN T) {
	negZero, inf := T(math.Copysign(0, -1)), T(math.Inf(1))
	expect[T](t, Sum, 1.5, -4, -2.5)
	expect[T](t, Prod, 1.5, -4, -6)
	expect[T](t, Min, 1.5, -4, -4)
	expect[T](t, Max, 1.5, -4, 1.5)
	expect(t, Min, 0, negZero, negZero)
	expect(t, Max, 0, negZero, 0)
	expect(t, Max, negZero, negZero, negZero)
	for _, other := range []T{-inf, 0, 1, inf, nan, oddNaN} {
		expect(t, Min, oddNaN, other, nan)
		expect(t, Max, oddNaN, other, nan)
	}
}

func TestKnownValues(t *testing.T) {
	expectIntegers[int8](t)
	expectIntegers[int16](t)
	expectIntegers[int32](t)
	expectIntegers[int64](t)
	expectIntegers[uint8](t)
	expectIntegers[uint16](t)
	expectIntegers[uint32](t)
	expectIntegers[uint64](t)
	expectFloats(t, math.Float32frombits(0x7FC00000), math.Float32frombits(0xFF800123))
	expectFloats(t, math.Float64frombits(0x7FF8<<48), math.Float64frombits(0xFFF0<<48|0x123))
	expect[complex64](t, Sum, 1+2i, 3-5i, 4-3i)
	expect[complex64](t, Prod, 1+2i, 3-5i, 13+1i)
	expect(t, Sum, 1+2i, 3-5i, 4-3i)
	expect(t, Prod, 1+2i, 3-5i, 13+1i)
	for _, a := range []bool{false, true} {
		for _, b := range []bool{false, true} {
			expect(t, Land, a, b, a && b)
			expect(t, Lor, a, b, a || b)
			expect(t, Lxor, a, b, a != b)
		}
	}
}

func BenchmarkSumFloat64(b *testing.B) {
	for name, table := range everyTable() {
		for _, size := range []int{8 << 10, 1 << 20} {
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
				in, inout := address(make([]byte, size)), address(make([]byte, size))
				b.SetBytes(int64(size))
				for b.Loop() {
					table[opSum][datatype.KindFloat64].run(inout, in, inout, size)
				}
			})
		}
	}
}
