package datatype

import (
	"bytes"
	"encoding/hex"
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/errs"
)

var double = Basic(KindFloat64)

func must(t *Type, err error) *Type {
	if err != nil {
		panic(err)
	}
	return t
}

func errOf(_ *Type, err error) error { return err }

func bufferOf[T any](values []T) Buffer {
	return Buffer{Base: unsafe.Pointer(unsafe.SliceData(values)), Count: len(values), Type: must(Of[T]())}
}

func checkOf[T any](t *testing.T, size int) *Type {
	t.Helper()
	typ, goType := must(Of[T]()), reflect.TypeFor[T]()
	if typ.Size() != size || typ.LowerBound() != 0 || typ.Extent() != int(goType.Size()) {
		t.Errorf("%v: size %d, lb %d, extent %d", goType, typ.Size(), typ.LowerBound(), typ.Extent())
	}
	if typ.GoType() != goType || typ.Leaf() != typ || must(Of[T]()) != typ {
		t.Errorf("%v does not keep its identity", goType)
	}
	if allocs := testing.AllocsPerRun(10, func() { _, _ = Of[T]() }); allocs != 0 {
		t.Errorf("Of[%v] allocates %v times", goType, allocs)
	}
	return typ
}

func TestOf(t *testing.T) {
	type celsius float32
	type endsEmpty struct {
		A int32
		B struct{}
	}
	for kind, typ := range []*Type{
		checkOf[bool](t, 1), checkOf[int8](t, 1), checkOf[int16](t, 2), checkOf[int32](t, 4), checkOf[int64](t, 8),
		checkOf[uint8](t, 1), checkOf[uint16](t, 2), checkOf[uint32](t, 4), checkOf[uint64](t, 8),
		checkOf[float32](t, 4), checkOf[float64](t, 8), checkOf[complex64](t, 8), checkOf[complex128](t, 16),
	} {
		if typ != Basic(Kind(kind)) {
			t.Errorf("Of[%v] is not Basic(%v)", typ, Kind(kind))
		}
	}
	for typ, want := range map[*Type]Kind{
		checkOf[int](t, 8): KindInt64, checkOf[uint](t, 8): KindUint64, checkOf[uintptr](t, 8): KindUint64,
		checkOf[celsius](t, 4): KindFloat32, checkOf[[2][3]celsius](t, 24): KindFloat32,
		checkOf[[3]endsEmpty](t, 12): KindInt32, checkOf[[0]int16](t, 0): KindInt16,
	} {
		if kind, ok := typ.Uniform(); !ok || kind != want {
			t.Errorf("%v: Uniform() = %v, %v, want %v", typ, kind, ok, want)
		}
	}
	checkOf[struct{}](t, 0)
	want := []Field{{0, Basic(KindInt8)}, {8, double}, {16, must(Of[[3]int16]())}}
	if got := checkOf[padded](t, 15).Fields(); !slices.Equal(got, want) {
		t.Errorf("fields are %v, want %v", got, want)
	}
}

func TestLeaf(t *testing.T) {
	record := must(Of[padded]())
	derived := must(must(record.Vector(2, 1, 3)).Subarray([]int{4}, []int{2}, []int{1}, OrderC))
	for typ, want := range map[*Type]*Type{
		derived:                        record,
		must(record.Dup()):             record,
		must(double.Indexed(nil, nil)): double,
		must(Struct([]int{1, 1}, []int{0, 999}, []*Type{record, derived})): record,
		must(Struct([]int{0, 1}, []int{0, 8}, []*Type{Byte, double})):      double,
		must(Struct([]int{1, 1}, []int{0, 8}, []*Type{Byte, double})):      nil,
	} {
		if typ.Leaf() != want || typ.GoType() != nil {
			t.Errorf("%v: leaf %v, want %v; Go type %v", typ, typ.Leaf(), want, typ.GoType())
		}
	}
}

func TestBadArguments(t *testing.T) {
	type person struct{ Pets [2]struct{ Name string } }
	poisoned, err := Of[person]()
	one, four, block := []int{1}, []int{4}, []Distribution{DistributeBlock}
	for _, c := range []struct {
		err   error
		class errs.Class
		text  string
	}{
		{err, errs.Type, "person.Pets[i].Name has type string"},
		{errOf(Of[*int]()), errs.Type, "SendValue"},
		{errOf(poisoned.Dup()), errs.Type, "SendValue"},
		{errOf(Struct(one, one, []*Type{nil})), errs.Type, "block 0"},
		{errOf((*Type)(nil).Vector(1, 1, 1)), errs.Type, "nil"},
		{errOf(double.Contiguous(-1)), errs.Count, "-1"},
		{errOf(double.Vector(1, -2, 1)), errs.Count, "-2"},
		{errOf(double.IndexedBlock(-3, one)), errs.Count, "-3"},
		{errOf(double.Indexed([]int{-4}, one)), errs.Count, "-4"},
		{errOf(double.Hindexed(one, nil)), errs.Arg, "1 block lengths for 0"},
		{errOf(Struct(one, one, nil)), errs.Arg, "0 types"},
		{errOf(double.Subarray(nil, nil, nil, OrderC)), errs.Dims, "dimension"},
		{errOf(double.Subarray(four, four, nil, OrderC)), errs.Arg, "0 starts"},
		{errOf(double.Subarray(four, four, one, OrderC)), errs.Arg, "subsize 4 from start 1"},
		{errOf(double.Subarray([]int{0}, one, one, OrderC)), errs.Arg, "[0]"},
		{errOf(double.Subarray(four, one, one, 7)), errs.Arg, "order 7"},
		{errOf(double.Darray(3, 0, four, block, one, four, OrderC)), errs.Arg, "3 processes"},
		{errOf(double.Darray(4, 4, four, block, one, four, OrderC)), errs.Rank, "rank 4"},
		{errOf(double.Darray(1, 0, four, block, one, one, OrderC)), errs.Arg, "do not cover"},
		{errOf(double.Darray(1, 0, four, block, []int{0}, one, OrderC)), errs.Arg, "block size 0"},
		{errOf(double.Darray(1, 0, four, []Distribution{9}, one, one, OrderC)), errs.Arg, "distribution 9"},
		{errOf(double.Darray(1, 0, four, nil, one, one, OrderC)), errs.Arg, "0 distributions"},
		{errOf(double.Contiguous(1 << 60)), errs.ValueTooLarge, "Contiguous(1152921504606846976, float64)"},
		{errOf(double.Vector(1<<40, 1<<40, 0)), errs.ValueTooLarge, "overflow"},
		{errOf(double.Vector(2, 1<<61, 0)), errs.ValueTooLarge, "overflow"},
		{errOf(double.Vector(2, 1, 1<<61)), errs.ValueTooLarge, "overflow"},
		{errOf(double.Hvector(2, 1, math.MinInt)), errs.ValueTooLarge, "overflow"},
		{errOf(double.HindexedBlock(1, []int{math.MaxInt - 4})), errs.ValueTooLarge, "overflow"},
		{errOf(double.Resized(1, math.MaxInt)), errs.ValueTooLarge, "overflow"},
		{errOf(double.Subarray([]int{1 << 32, 1 << 32}, []int{1, 1}, []int{0, 0}, OrderC)), errs.ValueTooLarge, "overflow"},
		{double.CheckCount(-5), errs.Count, "-5"},
		{double.CheckCount(1 << 61), errs.Count, "overflow"},
	} {
		if !errors.Is(c.err, c.class) || !strings.Contains(c.err.Error(), c.text) {
			t.Errorf("got %v, want %q with %q", c.err, c.class, c.text)
		}
	}
}

func TestWithinRefusesOverflow(t *testing.T) {
	for _, b := range []Buffer{
		{Count: -1, Type: double},
		{Count: 1, Offset: -1, Type: double},
		{Count: 1<<61 + 1, Type: double},
		{Count: 1, Offset: math.MaxInt, Type: double},
		{Count: 1 << 61, Type: must(double.Resized(0, 0))},
		{Count: 5, Type: must(double.Resized(0, 1<<62))},
	} {
		if b.Within(64) {
			t.Errorf("%+v is within 64 bytes", b)
		}
	}
}

func TestEmptyBuffers(t *testing.T) {
	for _, b := range []Buffer{{}, Bytes(nil), bufferOf(make([]struct{}, 3)), {Count: 2, Type: new(Type)}} {
		data := []byte{7}
		b.Pack(data, 0)
		b.Unpack(data, 0)
		b.PackExternal(data, 0)
		b.UnpackExternal(data, 0)
		Copy(b, Bytes(data))
		Copy(Bytes(data), b)
		if direct, ok := b.Contiguous(); direct != nil || !ok || b.Slice(0, 0).Size() != 0 || !b.Within(0) || data[0] != 7 {
			t.Errorf("%+v is not empty", b)
		}
	}
}

// The cases are the standard's own examples, with its results.
func TestStandardBounds(t *testing.T) {
	pair := must(Struct([]int{1, 1}, []int{0, 8}, []*Type{double, Byte}))
	for typ, want := range map[*Type][2]int{
		pair:                        {0, 16},
		must(pair.Vector(2, 3, 4)):  {0, 112},
		must(pair.Vector(3, 1, -2)): {-64, 80},
		must(must(Basic(KindInt32).Resized(-3, 9)).Contiguous(2)): {-3, 18},
	} {
		if got := [2]int{typ.LowerBound(), typ.Extent()}; got != want {
			t.Errorf("%v: lb and extent are %v, want %v", typ, got, want)
		}
	}
}

func TestExternal32Bytes(t *testing.T) {
	type record struct {
		Flag bool
		N    int16
		X    float64
		Z    complex64
	}
	in, out := []record{{true, -2, 1, complex(1, -2)}}, make([]record, 1)
	want, _ := hex.DecodeString("01" + "fffe" + "3ff0000000000000" + "3f800000c0000000")
	got := make([]byte, bufferOf(in).Type.ExternalSize())
	if bufferOf(in).PackExternal(got, 0); !bytes.Equal(got, want) {
		t.Errorf("packed %x, want %x", got, want)
	}
	want[0] = 0x80 // another spelling of true
	if bufferOf(out).UnpackExternal(want, 0); out[0] != in[0] {
		t.Errorf("unpacked %v, want %v", out, in)
	}
}

func TestHugeTypesTakeConstantMemory(t *testing.T) {
	const billion = 1_000_000_000
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	vector := must(must(Of[padded]()).Vector(billion, 20, 30))
	share := must(Byte.Darray(4, 3, []int{billion, billion}, []Distribution{DistributeCyclic, DistributeCyclic},
		[]int{3, 3}, []int{2, 2}, OrderC))
	runtime.ReadMemStats(&after)
	if grown := after.TotalAlloc - before.TotalAlloc; grown > 32<<10 {
		t.Errorf("the types took %d bytes", grown)
	}
	for typ, want := range map[*Type]int{vector: ((billion-1)*30+19)*24 + 21, share: billion*billion - 1} {
		var got []int
		for disp, length := range typ.Runs(typ.Size()-1, 1) {
			got = append(got, disp, length)
		}
		if !slices.Equal(got, []int{want, 1}) {
			t.Errorf("%v: the last byte is %v, want it at %d", typ, got, want)
		}
	}
}

func TestEqualLayoutsShareOneForm(t *testing.T) {
	want := must(double.Vector(12, 1, 2)).layout
	spaced := must(double.Resized(0, 16))
	for _, typ := range []*Type{
		must(spaced.Contiguous(12)),
		must(spaced.Vector(3, 4, 4)),
		must(double.IndexedBlock(1, []int{0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22})),
		must(double.Subarray([]int{3, 4, 2}, []int{3, 4, 1}, []int{0, 0, 0}, OrderC)),
	} {
		if !reflect.DeepEqual(typ.layout, want) {
			t.Errorf("%v has layout %+v, want %+v", typ, typ.layout, want)
		}
	}
}

func TestMovingDataDoesNotAllocate(t *testing.T) {
	src, dst := bufferOf(make([]padded, 1000)), bufferOf(make([]padded, 1000))
	allocs := testing.AllocsPerRun(10, func() {
		var chunk [100]byte
		src.Pack(chunk[:], 3)
		dst.Unpack(chunk[:], 3)
		src.PackExternal(chunk[:], 3)
		dst.UnpackExternal(chunk[:], 3)
		Copy(dst, src)
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestStringIsBrief(t *testing.T) {
	typ := must(double.IndexedBlock(1, make([]int, 1000)))
	if got, want := typ.String(), "IndexedBlock(1000, 1, 0, 0, 0, 0, 0, 0, ..., float64)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for range 50 {
		typ = must(typ.Dup())
	}
	if got, want := typ.String(), "Dup(Dup(Dup(Dup(...))))"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
