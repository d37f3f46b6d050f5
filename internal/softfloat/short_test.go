package softfloat

import (
	"encoding/binary"
	"math"
	"testing"
)

// checkShort goes through all bits of a format, and through the numbers on and around each tie between two of them.
func checkShort[T ~uint16](t *testing.T, fraction int, widen func(T) float32, round func(float32) T, f Format) {
	infinity, bias := T(0x7FFF)>>fraction<<fraction, 1<<(14-fraction)-1
	// value also gives the infinity's bits a finite value: the one that rounding up to it would have.
	value := func(bits T) float64 {
		exponent, significand := int(bits>>fraction), float64(bits&(1<<fraction-1))
		if exponent > 0 {
			significand += float64(int(1) << fraction)
		}
		return math.Ldexp(significand, max(exponent, 1)-bias-fraction)
	}
	rounds := func(x float64, want T) {
		if got, negative := round(RoundToOdd(x)), round(RoundToOdd(-x)); got != want || negative != want|0x8000 {
			t.Fatalf("±%x is rounded to %#x and %#x, want %#x", x, got, negative, want)
		}
	}
	for bits := range infinity {
		x, tie := value(bits), (value(bits)+value(bits+1))/2
		if got, negative := widen(bits), widen(bits|0x8000); float64(got) != x || negative != -got || !math.Signbit(float64(negative)) {
			t.Fatalf("%#x is %x and %x, want %x", bits, got, negative, x)
		}
		rounds(x, bits)
		rounds(math.Nextafter(tie, 0), bits)
		rounds(float64(math.Nextafter32(float32(tie), 0)), bits)
		rounds(tie, bits+bits&1)
		rounds(float64(math.Nextafter32(float32(tie), math.MaxFloat32)), bits+1)
		rounds(math.Nextafter(tie, math.Inf(1)), bits+1)
	}
	for x, want := range map[float64]T{1e-300: 0, 1e-44: 0, math.MaxFloat32: infinity, 1e300: infinity, math.Inf(1): infinity} {
		rounds(x, want)
	}
	if !math.IsInf(float64(widen(infinity)), 1) || !math.IsInf(float64(widen(infinity|0x8000)), -1) {
		t.Errorf("the infinities are %v and %v", widen(infinity), widen(infinity|0x8000))
	}
	var quiet [2]byte
	f.Store(quiet[:], Number{})
	for bits := infinity + 1; bits <= 0x7FFF; bits++ {
		nan := widen(bits | bits<<15)
		if !math.IsNaN(float64(nan)) || round(nan) != T(binary.LittleEndian.Uint16(quiet[:])) || round(RoundToOdd(float64(nan))) != round(nan) {
			t.Fatalf("%#x is %v, which is rounded to %#x", bits, nan, round(nan))
		}
	}
}

func TestFloat16(t *testing.T)  { checkShort(t, 10, Float16.Float32, ToFloat16, Half) }
func TestBFloat16(t *testing.T) { checkShort(t, 7, BFloat16.Float32, ToBFloat16, Brain) }
