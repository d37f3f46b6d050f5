package mpi

import (
	"strconv"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/softfloat"
)

// Float16 is a float of 16 bits, IEEE 754's binary16: about 3 decimal digits, up to 65504. Reductions take
// it as they do other floats. For any other arithmetic, convert it. == compares bits, and the zero value is 0.
type Float16 struct{ bits softfloat.Float16 }

// BFloat16 is like [Float16], but is the upper half of a float32: it has the range of that, and about 2 decimal digits.
type BFloat16 struct {
	upper softfloat.BFloat16 // not named as in Float16, or the Value calls would take one type for the other
}

// ToFloat16 rounds x to the nearest, with ties to even. What is too large gives an infinity.
func ToFloat16[F ~float32 | ~float64](x F) Float16 { return Float16{softfloat.ToFloat16(narrowed(x))} }

// ToBFloat16 rounds x as [ToFloat16] does.
func ToBFloat16[F ~float32 | ~float64](x F) BFloat16 {
	return BFloat16{softfloat.ToBFloat16(narrowed(x))}
}

func narrowed[F ~float32 | ~float64](x F) float32 {
	if unsafe.Sizeof(x) == 4 {
		return float32(x)
	}
	return softfloat.RoundToOdd(float64(x))
}

// Float16FromBits is the inverse of [Float16.Bits].
func Float16FromBits(bits uint16) Float16 { return Float16{softfloat.Float16(bits)} }

// BFloat16FromBits is the inverse of [BFloat16.Bits].
func BFloat16FromBits(bits uint16) BFloat16 { return BFloat16{softfloat.BFloat16(bits)} }

// Float32 returns f exactly.
func (f Float16) Float32() float32 { return f.bits.Float32() }

// Float32 returns f exactly.
func (f BFloat16) Float32() float32 { return f.upper.Float32() }

// Bits returns f as it is stored, with the sign in the highest bit.
func (f Float16) Bits() uint16 { return uint16(f.bits) }

// Bits returns f as it is stored, with the sign in the highest bit.
func (f BFloat16) Bits() uint16 { return uint16(f.upper) }

// String formats f as a float32.
func (f Float16) String() string { return strconv.FormatFloat(float64(f.Float32()), 'g', -1, 32) }

// String formats f as a float32.
func (f BFloat16) String() string { return strconv.FormatFloat(float64(f.Float32()), 'g', -1, 32) }
