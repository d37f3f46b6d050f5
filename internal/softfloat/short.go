package softfloat

import "math"

// The floats of 16 bits are computed as float32, which holds each exactly. That has more than twice
// their precision, so rounding a sum or product first to float32 and then again gives the nearest result.

type (
	// Float16 is the bits of IEEE 754's binary16: 5 of exponent and 10 of fraction.
	Float16 uint16
	// BFloat16 is the upper half of a float32: 8 bits of exponent and 7 of fraction.
	BFloat16 uint16
)

// What every NaN is rounded to: quiet, positive and with no payload.
const (
	nanFloat16  = 0x7E00
	nanBFloat16 = 0x7FC0
)

const (
	sign32, infinity32 = 1 << 31, 0x7F80_0000
	sign16, infinity16 = 1 << 15, 0x7C00
	// A normal Float16 is a float32 with fewer bits of fraction, and an exponent with a lower bias.
	dropped16, rebias16 = 23 - 10, (127 - 15) << 23
	leastNormal16       = 1 << 10
)

// Float32 is exact.
func (f Float16) Float32() float32 {
	size := uint32(f) &^ sign16
	bits := size<<dropped16 + rebias16
	if size >= infinity16 {
		bits += rebias16
	} else if size < leastNormal16 {
		bits = math.Float32bits(float32(size) * 0x1p-24)
	}
	return math.Float32frombits(bits | uint32(f&sign16)<<16)
}

// Float32 is exact.
func (f BFloat16) Float32() float32 { return math.Float32frombits(uint32(f) << 16) }

// ToFloat16 rounds to the nearest, with ties to even.
func ToFloat16(x float32) Float16 {
	bits := math.Float32bits(x)
	sign, size := Float16(bits>>16)&sign16, bits&^sign32
	switch {
	case size > infinity32:
		return nanFloat16
	case size >= leastNormal16<<dropped16+rebias16:
		// A carry out of the fraction goes into the exponent, as it should.
		return sign | Float16(min(shiftToEven(size-rebias16, dropped16), infinity16))
	}
	// The result counts units of 2^-24. A shift of 25 already leaves nothing of 24 bits.
	significand, exponent := size&(1<<23-1)|1<<23, size>>23
	return sign | Float16(shiftToEven(significand, min(126-exponent, 25)))
}

// ToBFloat16 rounds to the nearest, with ties to even.
func ToBFloat16(x float32) BFloat16 {
	bits := math.Float32bits(x)
	if bits&^sign32 > infinity32 {
		return nanBFloat16
	}
	return BFloat16(shiftToEven(bits, 16))
}

// shiftToEven divides by a power of two, and rounds to the nearest, with ties to even.
func shiftToEven(n, shift uint32) uint32 { return (n + (1<<(shift-1) - 1) + n>>shift&1) >> shift }

// RoundToOdd returns a float32 that rounds to the same float of 16 bits as x itself. The nearest one
// would not, since it may be a tie where x is none.
func RoundToOdd(x float64) float32 {
	near := float32(x)
	bits := math.Float32bits(near)
	switch size, nearSize := math.Abs(x), math.Abs(float64(near)); {
	case nearSize > size:
		bits = (bits - 1) | 1
	case nearSize < size:
		bits |= 1
	}
	return math.Float32frombits(bits)
}
