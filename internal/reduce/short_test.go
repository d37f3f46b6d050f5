package reduce

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/softfloat"
)

var shortKinds = []datatype.Kind{datatype.KindFloat16, datatype.KindBFloat16}

// everyShort has each pattern of 16 bits once.
func everyShort() []uint16 {
	all := make([]uint16, 1<<16)
	for i := range all {
		all[i] = uint16(i)
	}
	return all
}

func TestShortLoopsRoundAsExactArithmeticDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	models := map[Op]func(a, b softfloat.Number) softfloat.Number{
		Sum: softfloat.Number.Add, Prod: softfloat.Number.Mul, Min: softfloat.Number.Min, Max: softfloat.Number.Max,
	}
	size := 2 << 10
	if os.Getenv("TUTTI_TEST_LARGE") == "1" {
		size = 64 << 10
	}
	for _, kind := range shortKinds {
		format, _ := kind.Format()
		left, right := awkward(rng, kind, size), awkward(rng, kind, size)
		for i := 1; i < size/2; i += 2 {
			right[i] = left[i] ^ right[i]&0x83 // numbers of about one size, whose sum has to be rounded
		}
		for op, model := range models {
			want, got := make([]byte, size), make([]byte, size)
			softLoop(format, model)(address(want), address(left), address(right), size)
			for name, table := range everyTable() {
				if table[op.def.code][kind].run(address(got), address(left), address(right), size); !bytes.Equal(got, want) {
					t.Errorf("%s: %v on %v is wrong", name, op, kind)
				}
			}
		}
	}
}

// Each round pairs every number with another, and 65,536 rounds would make all pairs.
func TestShortVectorLoopsMatchPortableOnEveryNumber(t *testing.T) {
	shifts := []int{0, 1, 0x8000, 0x7C00}
	if os.Getenv("TUTTI_TEST_LARGE") == "1" {
		for shift := 2; shift < 1<<16; shift += 251 {
			shifts = append(shifts, shift)
		}
	}
	all := raw(slices.Repeat(everyShort(), 2))
	size := len(all) / 2
	got, want := make([]byte, size), make([]byte, size)
	for _, set := range instructionSets() {
		for _, op := range []Op{Sum, Prod, Min, Max} {
			for _, kind := range shortKinds {
				vector := set.loops[op.def.code][kind]
				if vector == nil && set.name != "AVX-512" {
					t.Fatalf("%s has no %v on %v", set.name, op, kind)
				}
				for i := 0; vector != nil && i < len(shifts); i++ {
					left, right := address(all), address(all[2*shifts[i]:])
					vector(address(got), left, right, size)
					if routines[op.def.code][kind].portable(address(want), left, right, size); !bytes.Equal(got, want) {
						t.Fatalf("%s: %v on %v is wrong for bits that differ by %#x", set.name, op, kind, shifts[i])
					}
				}
			}
		}
	}
}

func TestLocatedShorts(t *testing.T) {
	type half struct{ bits softfloat.Float16 }
	type p = located[half, int64]
	at := func(value float64, index int64) p { return p{half{softfloat.ToFloat16(float32(value))}, index} }
	in := []p{at(-1, 5), at(2, 5), at(math.NaN(), 5)}
	for op, want := range map[Op][]p{MinLoc: {at(-2, 3), at(2, 3), in[2]}, MaxLoc: {in[0], at(2, 3), in[2]}} {
		inout := []p{at(-2, 3), at(2, 3), at(1, 3)}
		if err := op.Local(asBuffer(in, typeOf[p]()), asBuffer(inout, typeOf[p]())); err != nil || !slices.Equal(inout, want) {
			t.Errorf("%v: got %v, %v; want %v", op, inout, err, want)
		}
	}
}

func BenchmarkShort(b *testing.B) {
	const size = 64 << 10
	for name, table := range everyTable() {
		for _, kind := range shortKinds {
			for _, op := range []Op{Sum, Max} {
				b.Run(fmt.Sprintf("%s/%v/%v", name, kind, op), func(b *testing.B) {
					in, out := address(raw(repeat[uint16](0x3C01, size/2))), address(make([]byte, size))
					b.SetBytes(size)
					for b.Loop() {
						table[op.def.code][kind].run(out, in, in, size)
					}
				})
			}
		}
	}
}
