package datatype

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"unsafe"
)

var seed = flag.Uint64("seed", 1, "seed of the random datatypes")

func TestRandomTypesMatchFlatList(t *testing.T) {
	cases := uint64(2500)
	if os.Getenv("TUTTI_TEST_LARGE") == "1" {
		cases = 10000
	}
	for i := range cases {
		s := sample{generator: generator{rand.New(rand.NewPCG(*seed, i)), t}}
		var one model
		s.typ, one = s.nested(s.IntN(5))
		s.count = s.length()
		if len(one.elements) < 20 && s.IntN(20) == 0 {
			s.count = 400 // more than one batch, and than one stage
		}
		s.items.place(one, 0, s.count)
		s.offsets = s.items.offsets()

		s.checkBounds(one)
		s.checkRuns()
		s.checkSeries()
		s.checkSignature()
		if lo, hi := s.items.span(); hi-lo < 1<<20 {
			s.checkMoves()
		}
		if t.Failed() {
			t.Fatalf("seed %d, case %d: %d items of %s", *seed, i, s.count, s.typ.describe(9))
		}
	}
}

func TestStridedLoopsAtEverySize(t *testing.T) {
	for size := 1; size <= 40; size++ {
		for _, count := range []int{2, 4, 5, 8, 9, 16, 17, 8200} {
			for _, stride := range []int{size + 3, -2 * size} {
				s := sample{generator: generator{rand.New(rand.NewPCG(*seed, 0)), t}, count: 1}
				if count > 100 && size != 8 {
					continue
				}
				s.typ = must(Byte.Vector(count, size, stride))
				for i := range count {
					s.items.place(model{elements: []element{{KindUint8, 0}}}, i*stride, size)
				}
				s.offsets = s.items.offsets()
				if s.checkMoves(); t.Failed() {
					t.Fatal(s.typ)
				}
			}
		}
	}
}

// A sample is count items of a random type.
type sample struct {
	generator
	typ     *Type
	count   int
	items   model
	offsets []int
}

func (s sample) expect(what string, got, want int) {
	if got != want {
		s.t.Errorf("%s is %d, want %d", what, got, want)
	}
}

func (s sample) expectPair(what string, got1, got2, want1, want2 int) {
	if got1 != want1 || got2 != want2 {
		s.t.Errorf("%s is (%d, %d), want (%d, %d)", what, got1, got2, want1, want2)
	}
}

func (s sample) checkBounds(one model) {
	s.expect("size", s.typ.Size(), len(one.offsets()))
	lb, extent := one.bounds()
	s.expectPair("lb and extent", s.typ.LowerBound(), s.typ.Extent(), lb, extent)
	lo, hi := one.span()
	lb, extent = s.typ.TrueBounds()
	s.expectPair("true bounds", lb, lb+extent, lo, hi)
	lo, hi = s.items.span()
	gotLo, gotHi := s.typ.Span(s.count)
	s.expectPair("span", gotLo, gotHi, lo, hi)
	s.expect("order", int(s.typ.Order(s.count)), int(s.items.order()))

	if len(one.elements) > 0 {
		first := one.elements[0].kind
		mixed := slices.ContainsFunc(one.elements, func(e element) bool { return e.kind != first })
		if kind, uniform := s.typ.Uniform(); uniform == mixed || uniform && kind != first {
			s.t.Errorf("Uniform() = %v, %v", kind, uniform)
		}
	}
}

func (s sample) window() (from, to int) {
	from = s.between(0, len(s.offsets))
	return from, s.between(from, len(s.offsets))
}

func (s sample) checkRuns() {
	from, to := s.window()
	var got []int
	for disp, length := range s.typ.Runs(from, to-from) {
		if length <= 0 || len(got) > 0 && got[len(got)-1]+1 == disp {
			s.t.Errorf("run (%d, %d) is empty or extends the one before", disp, length)
		}
		for i := range length {
			got = append(got, disp+i)
		}
	}
	if !slices.Equal(got, s.offsets[from:to]) {
		s.t.Errorf("the runs of [%d, %d) differ", from, to)
	}
	for disp := range s.typ.Runs(from, to-from) {
		s.expect("first run", disp, s.offsets[from])
		break
	}
}

func (s sample) checkSeries() {
	from, to := s.window()
	var got []int
	for series := range s.typ.Series(from, to-from) {
		for i := range series.Size() {
			got = append(got, series.Disp+i/series.Length*series.Stride+i%series.Length)
		}
		s.expect("end of a series", series.End(), got[len(got)-1]+1)
	}
	if !slices.Equal(got, s.offsets[from:to]) {
		s.t.Errorf("the series of [%d, %d) differ", from, to)
	}
	for series := range s.typ.Series(from, to-from) {
		s.expect("first series", series.Disp, s.offsets[from])
		s.expect("displacement", s.typ.Displacement(from), s.offsets[from])
		break
	}
}

// checkExcerpt moves a part of the packed form, with only the memory that this part spans.
func (s sample) checkExcerpt(memory []byte, buf Buffer, packed []byte) {
	from, to := s.window()
	if from == to {
		return
	}
	lo, hi := slices.Min(s.offsets[from:to]), slices.Max(s.offsets[from:to])+1
	whole := Excerpt{s.typ, lo, slices.Clone(memory[buf.Offset+lo : buf.Offset+hi])}
	got, gathered := make([]byte, to-from), make([]byte, to-from)
	whole.Pack(got, from)
	want, unpacked, scattered := make([]byte, hi-lo), make([]byte, hi-lo), make([]byte, hi-lo)
	Excerpt{s.typ, lo, unpacked}.Unpack(packed[from:to], from)
	done := 0
	for series := range s.typ.Series(from, to-from) {
		series.Disp -= lo
		series.Gather(gathered[done:], whole.Bytes)
		series.Scatter(scattered, packed[from+done:])
		done += series.Size()
	}
	for i, at := range s.offsets[from:to] {
		want[at-lo] = packed[from+i]
	}
	if !bytes.Equal(got, packed[from:to]) || !bytes.Equal(unpacked, want) {
		s.t.Errorf("an excerpt of [%d, %d) moves wrong bytes", from, to)
	}
	if !bytes.Equal(gathered, packed[from:to]) || !bytes.Equal(scattered, want) {
		s.t.Errorf("the series of [%d, %d) move wrong bytes", from, to)
	}
}

func (s sample) checkSignature() {
	from, to := s.window()
	var want, got []Kind
	elements, whole := 0, to == 0
	for _, e := range s.items.elements {
		if want = append(want, slices.Repeat([]Kind{e.kind}, e.kind.Size())...); len(want) <= to {
			elements, whole = elements+1, len(want) == to
		}
	}
	for kind, n := range s.typ.Signature(from, to-from) {
		got = append(got, slices.Repeat([]Kind{kind}, n)...)
	}
	if !slices.Equal(got, want[from:to]) {
		s.t.Errorf("the signature of [%d, %d) differs", from, to)
	}
	if n, ok := s.typ.Elements(to); n != elements || ok != whole {
		s.t.Errorf("Elements(%d) = %d, %v, want %d, %v", to, n, ok, elements, whole)
	}
}

// memory returns random bytes that just hold the sample, so that checkptr sees any stray address.
func (s sample) memory() ([]byte, Buffer) {
	lo, hi := s.items.span()
	memory := make([]byte, hi-lo)
	_, _ = rand.NewChaCha8([32]byte{byte(s.Uint64())}).Read(memory)
	for _, e := range s.items.elements {
		if e.kind == KindBool {
			memory[e.disp-lo] &= 1
		}
	}
	return memory, Buffer{unsafe.Pointer(unsafe.SliceData(memory)), -lo, s.count, s.typ}
}

// inPieces calls move on data in random pieces, last first, which shows that none depends on another.
func (s sample) inPieces(data []byte, move func([]byte, int)) {
	longest := []int{3, 40, len(data)}[s.IntN(3)]
	for end := len(data); end > 0; {
		start := max(end-s.between(1, 2*longest), 0)
		move(data[start:end], start)
		end = start
	}
}

func (s sample) checkMoves() {
	memory, buf := s.memory()
	packed := make([]byte, len(s.offsets))
	for i, at := range s.offsets {
		packed[i] = memory[buf.Offset+at]
	}
	var external []byte
	for _, e := range s.items.elements {
		for range e.kind.Size() / e.kind.wordSize() {
			word := slices.Clone(packed[len(external):][:e.kind.wordSize()])
			if littleEndian {
				slices.Reverse(word)
			}
			external = append(external, word...)
		}
	}
	if !buf.Within(len(memory)) || len(memory) > 0 && buf.Within(len(memory)-1) {
		s.t.Errorf("Within is not exact at %d bytes", len(memory))
	}
	dense := true
	for i, at := range s.offsets {
		dense = dense && at == s.offsets[0]+i
	}
	if direct, ok := buf.Contiguous(); ok != dense || ok && !bytes.Equal(direct, packed) {
		s.t.Errorf("Contiguous gives %d bytes, %v; want %v", len(direct), ok, dense)
	}

	s.checkExcerpt(memory, buf, packed)
	s.checkPack("Pack", buf.Pack, packed)
	s.checkPack("PackExternal", buf.PackExternal, external)
	// The packed bytes come from one memory, so the outcome is defined even where elements overlap.
	s.checkUnpack("Unpack", packed, func(b Buffer) { s.inPieces(packed, b.Unpack) })
	s.checkUnpack("UnpackExternal", packed, func(b Buffer) { s.inPieces(external, b.UnpackExternal) })
	s.checkUnpack("Copy", packed, func(b Buffer) { Copy(b, buf) })
	short := packed[:s.between(0, len(packed))]
	s.checkUnpack("a short Copy", short, func(b Buffer) { Copy(b, Bytes(short)) })
	first := s.between(0, s.count)
	s.checkPack("Slice", buf.Slice(first, s.count-first).Pack, packed[first*s.typ.Size():])
}

func (s sample) checkPack(what string, pack func([]byte, int), want []byte) {
	got := bytes.Repeat([]byte{0xEE}, len(want)+3)
	if s.inPieces(got, pack); !bytes.Equal(got, slices.Concat(want, []byte{0xEE, 0xEE, 0xEE})) {
		s.t.Errorf("%s gives wrong bytes", what)
	}
}

func (s sample) checkUnpack(what string, packed []byte, unpack func(Buffer)) {
	memory, buf := s.memory()
	want := slices.Clone(memory)
	for i, v := range packed {
		want[buf.Offset+s.offsets[i]] = v
	}
	if unpack(buf); !bytes.Equal(memory, want) {
		s.t.Errorf("%s leaves wrong memory", what)
	}
}
