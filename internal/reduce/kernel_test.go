package reduce

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func typeOf[T any]() *datatype.Type { return must(datatype.Of[T]()) }

func repeat[T any](v T, n int) []T { return slices.Repeat([]T{v}, n) }

func raw[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
}

type located[V, I any] struct {
	Value V
	Index I
}

func TestBindSuits(t *testing.T) {
	type celsius float32
	const ordered = "Sum Prod Min Max"
	const floats, integers = ordered + " Avg", ordered + " Land Lor Lxor Band Bor Bxor"
	for typ, want := range map[*datatype.Type]string{
		typeOf[bool]():                        "Land Lor Lxor",
		typeOf[byte]():                        integers,
		typeOf[int]():                         integers,
		typeOf[celsius]():                     floats,
		typeOf[[3]float64]():                  floats,
		typeOf[complex64]():                   "Sum Prod Avg",
		typeOf[located[float64, float64]]():   floats,
		typeOf[located[int32, int32]]():       integers + " MinLoc MaxLoc",
		typeOf[located[celsius, uint8]]():     ordered + " MinLoc MaxLoc",
		typeOf[located[int, float64]]():       ordered,
		typeOf[located[bool, int]]():          "Land Lor Lxor",
		typeOf[located[bool, float32]]():      "",
		typeOf[located[complex64, int]]():     "Sum Prod",
		typeOf[located[[2]float64, int]]():    ordered,
		typeOf[located[float32, float64]]():   floats,
		typeOf[struct{}]():                    "",
		typeOf[struct{ A, B, C uint16 }]():    integers,
		must(typeOf[float64]().Contiguous(0)): integers + " MinLoc MaxLoc Avg",
	} {
		var got []string
		for _, op := range append(slices.Clone(elementwise), MinLoc, MaxLoc, Avg, Replace, NoOp, Op{}) {
			k, err := op.Bind(typ)
			switch {
			case err == nil && k.Op() == op && k.Commutative() && !k.User():
				got = append(got, op.String())
			case !errors.Is(err, errs.Op) || op != Op{} && !strings.Contains(err.Error(), op.String()):
				t.Errorf("%v on %v: error %v", op, typ, err)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%v takes %v, want %s", typ, got, want)
		}
	}
}

func TestBindRefuses(t *testing.T) {
	user := New(func(_, _ []int32) {}, false)
	if k := must(user.Bind(typeOf[int32]())); !k.User() || k.Commutative() {
		t.Errorf("a user kernel has User %v and Commutative %v", k.User(), k.Commutative())
	}
	if _, err := user.Bind(typeOf[uint32]()); !errors.Is(err, errs.Op) || !strings.Contains(err.Error(), "uint32") {
		t.Errorf("another element type: %v", err)
	}
	if _, err := user.BindAccumulate(typeOf[int32]()); !errors.Is(err, errs.Op) {
		t.Errorf("a user op in a one-sided call: %v", err)
	}
	if _, err := New[int32](nil, true).Bind(typeOf[int32]()); !errors.Is(err, errs.Op) {
		t.Errorf("a nil function: %v", err)
	}
	if _, err := Sum.Bind(nil); !errors.Is(err, errs.Type) {
		t.Errorf("a nil type: %v", err)
	}
}

// A layout is a type of whole elements, and the elements that one item picks.
type layout struct {
	typ    *datatype.Type
	picks  []int
	extent int
}

func layoutsOf(leaf *datatype.Type) map[string]layout {
	return map[string]layout{
		"plain":      {leaf, []int{0}, 1},
		"contiguous": {must(leaf.Contiguous(3)), []int{0, 1, 2}, 3},
		"vector":     {must(leaf.Vector(2, 2, 3)), []int{0, 1, 3, 4}, 5},
		"shifted":    {must(leaf.Indexed([]int{2}, []int{1})), []int{1, 2}, 2},
		"backwards":  {must(leaf.Indexed([]int{1, 2}, []int{3, 0})), []int{3, 0, 1}, 4},
		"spaced":     {must(leaf.Resized(0, 2*leaf.Extent())), []int{0}, 2},
	}
}

// checkLayouts compares a kernel with its model on every layout, into each operand.
// It compares all bytes, so holes and padding too, but for the padding that a user op owns.
func checkLayouts[T any](t *testing.T, bind func(*datatype.Type) (Kernel, error), model func(dst *T, left, right T)) {
	t.Helper()
	random := rand.NewChaCha8([32]byte{})
	for name, l := range layoutsOf(typeOf[T]()) {
		k := must(bind(l.typ))
		for _, count := range []int{0, 1, 2, 1500} {
			for target := range 3 {
				var got, want [3][]T
				var buffers [3]datatype.Buffer
				for i := range got {
					got[i] = make([]T, count*l.extent+2)
					_, _ = random.Read(raw(got[i]))
					want[i] = slices.Clone(got[i])
					buffers[i] = datatype.Buffer{Base: address(raw(got[i])), Offset: typeOf[T]().Extent(), Count: count, Type: l.typ}
				}
				k.Apply(buffers[target], buffers[1], buffers[2])
				for item := range count {
					for _, pick := range l.picks {
						j := 1 + item*l.extent + pick
						model(&want[target][j], want[1][j], want[2][j])
					}
				}
				for i := range got {
					if !bytes.Equal(raw(got[i]), raw(want[i])) {
						t.Fatalf("%v on %d of %s %T, into operand %d: operand %d is wrong", k.Op(), count, name, got[i], target, i)
					}
				}
			}
		}
	}
}

func checkPairs[V, I integer](t *testing.T) {
	t.Helper()
	for op, sign := range map[Op]bool{MinLoc: true, MaxLoc: false} {
		checkLayouts(t, op.Bind, func(dst *located[V, I], l, r located[V, I]) {
			if l.Value == r.Value {
				l.Index = min(l.Index, r.Index)
			} else if (r.Value < l.Value) == sign {
				l = r
			}
			dst.Value, dst.Index = l.Value, l.Index
		})
	}
}

func TestLayouts(t *testing.T) {
	checkLayouts(t, Sum.Bind, func(dst *int32, l, r int32) { *dst = l + r })
	checkLayouts(t, Max.Bind, func(dst *[20]uint16, l, r [20]uint16) {
		for i := range dst {
			dst[i] = max(l[i], r[i])
		}
	})
	checkLayouts(t, Replace.BindAccumulate, func(dst *int16, l, _ int16) { *dst = l })
	checkLayouts(t, NoOp.BindAccumulate, func(dst *int16, _, r int16) { *dst = r })
	type mixed struct {
		A int8
		B [9]located[uint64, int16]
		C [20]int32
		D uint32
	}
	checkLayouts(t, Min.Bind, func(dst *mixed, l, r mixed) {
		dst.A, dst.D = min(l.A, r.A), min(l.D, r.D)
		for i := range dst.B {
			dst.B[i].Value, dst.B[i].Index = min(l.B[i].Value, r.B[i].Value), min(l.B[i].Index, r.B[i].Index)
		}
		for i := range dst.C {
			dst.C[i] = min(l.C[i], r.C[i])
		}
	})
	checkPairs[int8, int64](t)
	checkPairs[uint64, int16](t)
	checkPairs[int32, uint32](t)
}

func TestUserOpsKeepTheOrderOfOperands(t *testing.T) {
	for _, commutative := range []bool{false, true} {
		subtract := New(func(in, inout []int64) {
			for i := range in {
				inout[i] = in[i] - inout[i]
			}
		}, commutative)
		checkLayouts(t, subtract.Bind, func(dst *int64, l, r int64) { *dst = l - r })
	}
	type padded = located[int8, int32]
	model := func(dst *padded, l, r padded) { dst.Value, dst.Index = l.Value-r.Value, l.Index }
	checkLayouts(t, New(func(in, inout []padded) {
		for i := range in {
			model(&inout[i], in[i], inout[i])
		}
	}, false).Bind, model)
}

func TestUserOpsGetWholeItemsAndTheSlicesThemselves(t *testing.T) {
	in, inout := make([]int32, 30000), make([]int32, 30000)
	var direct bool
	seen := 0
	op := New(func(a, b []int32) {
		direct = &a[0] == &in[0] && &b[0] == &inout[0]
		seen += len(a)
		if len(a)%3 != 0 || len(a) != len(b) {
			t.Errorf("slices of %d and %d elements", len(a), len(b))
		}
	}, false)
	triple := must(typeOf[int32]().Contiguous(3))
	left, right := asBuffer(in[:10000], triple), asBuffer(inout[:10000], triple)
	k := must(op.Bind(triple))
	if k.Apply(right, left, right); !direct {
		t.Error("dense operands were copied")
	}
	if k.Apply(left, left, right); seen != 2*len(in) {
		t.Errorf("saw %d elements, want %d", seen, 2*len(in))
	}
}

func TestLocatedFloats(t *testing.T) {
	type p = located[float64, int]
	nan, negZero := math.NaN(), math.Copysign(0, -1)
	for _, c := range []struct{ a, b, least, greatest p }{
		{p{1, 5}, p{2, 3}, p{1, 5}, p{2, 3}},
		{p{1, 5}, p{1, -3}, p{1, -3}, p{1, -3}},
		{p{negZero, 5}, p{0, 3}, p{negZero, 3}, p{0, 3}},
		{p{nan, 5}, p{1, 3}, p{nan, 5}, p{nan, 5}},
		{p{nan, 5}, p{-nan, 3}, p{nan, 3}, p{nan, 3}},
	} {
		for op, want := range map[Op]p{MinLoc: c.least, MaxLoc: c.greatest} {
			want.Value = canonical(want.Value)
			in, inout := []p{c.a, c.b}, []p{c.b, c.a}
			right := asBuffer(inout, typeOf[p]())
			must(op.Bind(right.Type)).Apply(right, asBuffer(in, right.Type), right)
			if !bytes.Equal(raw(inout), raw(repeat(want, 2))) {
				t.Errorf("%v of %v and %v: got %v, want %v", op, c.a, c.b, inout, want)
			}
		}
	}
}

func TestPredefinedOpsDoNotAllocate(t *testing.T) {
	for op, leaf := range map[Op]*datatype.Type{Sum: typeOf[float64](), Max: typeOf[located[int8, [8]float64]](), MinLoc: typeOf[located[float64, int32]]()} {
		for name, l := range layoutsOf(leaf) {
			b := datatype.Buffer{Base: address(make([]byte, 32<<10)), Count: 50, Type: l.typ}
			if n := testing.AllocsPerRun(10, func() { must(op.Bind(l.typ)).Apply(b, b, b) }); n != 0 {
				t.Errorf("%v on a %s layout allocates %v times", op, name, n)
			}
		}
	}
}

func BenchmarkSumFieldByField(b *testing.B) {
	type stats = located[float64, int32]
	for _, n := range []int{1, 4096} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			in, inout := asBuffer(make([]stats, n), typeOf[stats]()), asBuffer(make([]stats, n), typeOf[stats]())
			k := must(Sum.Bind(in.Type))
			b.SetBytes(int64(in.Size()))
			for b.Loop() {
				k.Apply(inout, in, inout)
			}
		})
	}
}

func BenchmarkBindAndApply(b *testing.B) {
	for _, n := range []int{1, 8, 1024} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			in, inout := asBuffer(make([]float64, n), typeOf[float64]()), asBuffer(make([]float64, n), typeOf[float64]())
			for b.Loop() {
				k, _ := Sum.Bind(in.Type)
				k.Apply(inout, in, inout)
			}
		})
	}
}
