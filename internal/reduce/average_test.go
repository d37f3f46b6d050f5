package reduce

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/softfloat"
)

func TestVectorDivisionsMatchPortable(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, set := range instructionSets() {
		for k, d := range newDividers(set) {
			kind := datatype.Kind(k)
			if d.vector == nil {
				continue
			}
			data := awkward(rng, kind, 4<<10+kind.Size())
			if slices.Contains(shortKinds, kind) {
				data = append(data, raw(everyShort())...)
			}
			portable := newDividers()[kind]
			for _, terms := range []int{2, 3, 2049, 1<<24 + 1} {
				got, want := slices.Concat([]byte{1}, data, []byte{2}), slices.Concat([]byte{1}, data, []byte{2})
				d.run(address(got[1:]), len(data), terms)
				portable.run(address(want[1:]), len(data), terms)
				unifyNaNs(got[1:][:len(data)], kind)
				unifyNaNs(want[1:][:len(data)], kind)
				if !bytes.Equal(got, want) {
					t.Errorf("%s: %v divided by %d is wrong", set.name, kind, terms)
				}
			}
		}
	}
}

func TestDivideTakesEachFieldAndNoHole(t *testing.T) {
	type item struct {
		a struct{ bits softfloat.BFloat16 }
		b [9]float64
		c complex64
		d struct{ bits softfloat.Float16 }
	}
	of := func(x float32) (v item) {
		v.a.bits, v.b[0], v.b[8], v.c, v.d.bits = softfloat.ToBFloat16(x), float64(x), float64(-x), complex(x, 2*x), softfloat.ToFloat16(x)
		return v
	}
	items := repeat(of(4.5), 400)
	Divide(asBuffer(items[:200], must(typeOf[item]().Resized(0, 2*typeOf[item]().Extent()))), 3)
	if want := slices.Repeat([]item{of(1.5), of(4.5)}, 200); !slices.Equal(items, want) {
		t.Errorf("got %v, want %v", items[:2], want[:2])
	}
}

func TestOnlyCollectivesAverage(t *testing.T) {
	one, other := asBuffer([]float64{1}, typeOf[float64]()), asBuffer([]float64{1}, typeOf[float64]())
	if _, err := Avg.Packed(one.Type); !errors.Is(err, errs.Op) || Avg.Word(datatype.KindFloat64) != 0 {
		t.Errorf("in a one-sided call: %v", err)
	}
	if err := Avg.Local(one, other); !errors.Is(err, errs.Op) {
		t.Errorf("in a local call: %v", err)
	}
}

func BenchmarkDivide(b *testing.B) {
	const size = 64 << 10
	for name, table := range map[string][kinds]divider{"portable": newDividers(), "vector": dividers} {
		for _, kind := range append(shortKinds, datatype.KindFloat32, datatype.KindFloat64) {
			b.Run(fmt.Sprintf("%s/%v", name, kind), func(b *testing.B) {
				data := address(bytes.Repeat([]byte{0x3C}, size))
				b.SetBytes(size)
				for b.Loop() {
					table[kind].run(data, size, 1) // which keeps the numbers from shrinking to zero
				}
			})
		}
	}
}
