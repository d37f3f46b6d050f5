// Package softfloat computes with the floating-point formats that C and Fortran
// have and Go lacks. It is pure, and rounds to the nearest even as they do.
package softfloat

import (
	"math/big"
	"slices"
)

// Format is a binary format, stored little-endian.
type Format struct {
	// Size is the bytes of a number, padding included.
	Size               int
	fraction, exponent uint // bits
	leading            uint // 1 if the bit before the fraction is stored
}

// The formats. Brain is bfloat16, and Extended is the long double of x86.
var (
	Half     = Format{2, 10, 5, 0}
	Brain    = Format{2, 7, 8, 0}
	Extended = Format{16, 63, 15, 1}
	Quad     = Format{16, 112, 15, 0}
)

// Number is a value of any format. The zero Number is NaN.
type Number struct{ x *big.Float }

// working bits are more than twice those of any format, so rounding a result again changes nothing.
const working = 256

func newFloat() *big.Float { return new(big.Float).SetPrec(working) }

func (f Format) bias() int { return 1<<(f.exponent-1) - 1 }

func (f Format) special() int64 { return 1<<f.exponent - 1 }

func lowBits(n *big.Int, count uint) *big.Int {
	return new(big.Int).Mod(n, new(big.Int).Lsh(big.NewInt(1), count))
}

// Load reads the number at the start of b.
func (f Format) Load(b []byte) Number {
	bigEndian := slices.Clone(b[:f.Size])
	slices.Reverse(bigEndian)
	bits := new(big.Int).SetBytes(bigEndian)
	top := lowBits(new(big.Int).Rsh(bits, f.fraction+f.leading), f.exponent+1).Int64()
	significand, exponent, x := lowBits(bits, f.fraction), top&f.special(), newFloat()
	switch {
	case exponent == f.special() && significand.Sign() != 0:
		return Number{}
	case exponent == f.special():
		x.SetInf(false)
	default:
		significand.SetBit(significand, int(f.fraction), uint(min(exponent, 1)))
		x.SetMantExp(x.SetInt(significand), int(max(exponent, 1))-f.bias()-int(f.fraction))
	}
	if top > f.special() {
		x.Neg(x)
	}
	return Number{x}
}

// Store rounds n, and writes it at the start of b. Every NaN becomes the quiet one.
func (f Format) Store(b []byte, n Number) {
	top, fraction := f.special(), new(big.Int)
	switch {
	case n.IsNaN():
		fraction.SetBit(fraction, int(f.fraction-1), 1)
	case n.x.Sign() == 0:
		top = 0
	case !n.x.IsInf():
		top, fraction = f.round(n.x)
	}
	fraction.SetBit(fraction, int(f.fraction), f.leading&uint(min(top, 1)))
	if !n.IsNaN() && n.x.Signbit() {
		top |= 1 << f.exponent
	}
	bits := big.NewInt(top)
	slices.Reverse(bits.Lsh(bits, f.fraction+f.leading).Or(bits, fraction).FillBytes(b[:f.Size]))
}

// round returns the fields of a finite x that is not zero.
func (f Format) round(x *big.Float) (exponent int64, fraction *big.Int) {
	scale := max(x.MantExp(nil)-1, 1-f.bias())
	whole := newFloat().SetMantExp(newFloat().Abs(x), int(f.fraction)-scale)
	large := newFloat().SetMantExp(big.NewFloat(1), working-1) // adding it leaves no bits for a fraction
	significand, _ := whole.Add(whole, large).Sub(whole, large).Int(nil)
	// The leading bit counts in the exponent, which also serves a carry and a subnormal number.
	if exponent = int64(scale+f.bias()-1) + new(big.Int).Rsh(significand, f.fraction).Int64(); exponent >= f.special() {
		return f.special(), new(big.Int)
	}
	return exponent, lowBits(significand, f.fraction)
}

// IsNaN reports whether n is not a number.
func (n Number) IsNaN() bool { return n.x == nil }

// Add returns n + m.
func (n Number) Add(m Number) Number {
	if n.IsNaN() || m.IsNaN() || n.x.IsInf() && m.x.IsInf() && n.x.Sign() != m.x.Sign() {
		return Number{}
	}
	return Number{newFloat().Add(n.x, m.x)}
}

// Neg returns -n.
func (n Number) Neg() Number {
	if n.IsNaN() {
		return n
	}
	return Number{newFloat().Neg(n.x)}
}

// Mul returns n × m.
func (n Number) Mul(m Number) Number {
	if n.IsNaN() || m.IsNaN() || n.x.IsInf() && m.x.Sign() == 0 || m.x.IsInf() && n.x.Sign() == 0 {
		return Number{}
	}
	return Number{newFloat().Mul(n.x, m.x)}
}

// Min is like the built-in: NaN wins, and -0 is below 0.
func (n Number) Min(m Number) Number {
	if n.IsNaN() || m.IsNaN() {
		return Number{}
	}
	if order := n.x.Cmp(m.x); order < 0 || order == 0 && n.x.Signbit() {
		return n
	}
	return m
}

// Max is like the built-in.
func (n Number) Max(m Number) Number { return n.Neg().Min(m.Neg()).Neg() }

// Equal reports whether n and m are the same number, or both NaN.
func (n Number) Equal(m Number) bool {
	return n.IsNaN() == m.IsNaN() && (n.IsNaN() || n.x.Cmp(m.x) == 0)
}
