package main

import (
	"fmt"
	"math/bits"
	"slices"

	. "github.com/mmcloughlin/avo/build"
)

// A family is a class of numbers. Its value starts the names of its kinds.
type family string

const (
	signed   family = "Int"
	unsigned family = "Uint"
	floating family = "Float"
	brain    family = "BFloat"
	// wrapping stands for both families of integers, where the sign makes no difference.
	wrapping family = "Bits"
	// bitwise stands for integers of every width too.
	bitwise family = "Bytes"
)

// A row gives one operation on one family, for each instruction set.
// A nil recipe leaves the work to a lesser set, or to the portable loop.
type row struct {
	op     string
	family family
	widths []width
	avx2   x86Recipe
	avx512 x86Recipe
	neon   neonRecipe
}

var (
	every  = []width{8, 16, 32, 64}
	narrow = []width{8, 16, 32}
	floats = []width{32, 64}

	add = byWidth{8: VPADDB, 16: VPADDW, 32: VPADDD, 64: VPADDQ}
	mul = byWidth{16: VPMULLW, 32: VPMULLD, 64: VPMULLQ}

	minSigned   = byWidth{8: VPMINSB, 16: VPMINSW, 32: VPMINSD, 64: VPMINSQ}
	maxSigned   = byWidth{8: VPMAXSB, 16: VPMAXSW, 32: VPMAXSD, 64: VPMAXSQ}
	minUnsigned = byWidth{8: VPMINUB, 16: VPMINUW, 32: VPMINUD, 64: VPMINUQ}
	maxUnsigned = byWidth{8: VPMAXUB, 16: VPMAXUW, 32: VPMAXUD, 64: VPMAXUQ}

	addFloat = byWidth{32: VADDPS, 64: VADDPD}
	mulFloat = byWidth{32: VMULPS, 64: VMULPD}
	divFloat = byWidth{32: VDIVPS, 64: VDIVPD}
	minFloat = byWidth{32: VMINPS, 64: VMINPD}
	maxFloat = byWidth{32: VMAXPS, 64: VMAXPD}
)

// divide is the operation that ends an average. Its loops have one operand, and a divisor.
const divide = "Divide"

var table = slices.Concat(plainRows,
	shortRows("Sum", quiet(addFloat.plain), neonRecipe(neonFADD.plain).quiet),
	shortRows("Prod", quiet(mulFloat.plain), neonRecipe(neonFMUL.plain).quiet),
	shortRows("Min", minFloat.extreme(VORPS), neonFMIN.extreme),
	shortRows("Max", maxFloat.extreme(VANDPS), neonFMAX.extreme),
	shortRows(divide, quiet(divFloat.byDivisor), neonRecipe(neonFDIV.byDivisor).quiet),
)

var plainRows = []row{
	{"Sum", wrapping, every, add.plain, add.plain, neonADD.plain},
	{"Sum", floating, floats, addFloat.plain, addFloat.plain, neonFADD.plain},

	{"Prod", wrapping, []width{8}, mulBytes, mulBytes, neonMUL.plain},
	{"Prod", wrapping, []width{16, 32}, mul.plain, mul.plain, neonMUL.plain},
	{"Prod", wrapping, []width{64}, nil, mul.plain, nil},
	{"Prod", floating, floats, mulFloat.plain, mulFloat.plain, neonFMUL.plain},

	{"Min", signed, narrow, minSigned.plain, minSigned.plain, neonSMIN.plain},
	{"Min", signed, []width{64}, pick64(signed, lesser), minSigned.plain, neonCMGT.pick(neonBIT)},
	{"Min", unsigned, narrow, minUnsigned.plain, minUnsigned.plain, neonUMIN.plain},
	{"Min", unsigned, []width{64}, pick64(unsigned, lesser), minUnsigned.plain, neonCMHI.pick(neonBIT)},
	{"Min", floating, floats, minFloat.extreme(VORPS), minFloat.extreme(VORPS), neonFMIN.extreme},

	{"Max", signed, narrow, maxSigned.plain, maxSigned.plain, neonSMAX.plain},
	{"Max", signed, []width{64}, pick64(signed, greater), maxSigned.plain, neonCMGT.pick(neonBIF)},
	{"Max", unsigned, narrow, maxUnsigned.plain, maxUnsigned.plain, neonUMAX.plain},
	{"Max", unsigned, []width{64}, pick64(unsigned, greater), maxUnsigned.plain, neonCMHI.pick(neonBIF)},
	{"Max", floating, floats, maxFloat.extreme(VANDPS), maxFloat.extreme(VANDPS), neonFMAX.extreme},

	{"Land", wrapping, every, logical(VANDPS), logical(VANDPS), neonAND.logical},
	{"Lor", wrapping, every, logical(VORPS), logical(VORPS), neonORR.logical},
	{"Lxor", wrapping, every, logical(VXORPS), logical(VXORPS), neonEOR.logical},

	{"Band", bitwise, []width{8}, byWidth{8: VANDPS}.plain, byWidth{8: VANDPS}.plain, neonAND.plain},
	{"Bor", bitwise, []width{8}, byWidth{8: VORPS}.plain, byWidth{8: VORPS}.plain, neonORR.plain},
	{"Bxor", bitwise, []width{8}, byWidth{8: VXORPS}.plain, byWidth{8: VXORPS}.plain, neonEOR.plain},

	{divide, floating, floats, divFloat.byDivisor, nil, neonFDIV.byDivisor},
}

// A width is the size of a number in bits.
type width int

// logBytes is 0 for a byte, up to 3 for 64 bits.
func (w width) logBytes() uint32 { return uint32(bits.TrailingZeros(uint(w / 8))) }

// repeat fills 64 bits with copies of v.
func (w width) repeat(v uint64) uint64 {
	for ; w < 64; w *= 2 {
		v |= v << w
	}
	return v
}

// quietNaN is the result of Min and Max where an operand is NaN, repeated.
func (w width) quietNaN() uint64 {
	if w == 32 {
		return w.repeat(0x7FC0_0000)
	}
	return 0x7FF8 << 48
}

func (r row) function(set string, w width) string {
	if r.family == bitwise {
		return set + r.op
	}
	return fmt.Sprint(set, r.op, r.family, w)
}

// kinds names the kinds of package datatype that the row's loop serves at a width.
func (r row) kinds(w width) []string {
	integers := func(w width) []string { return []string{fmt.Sprint(signed, w), fmt.Sprint(unsigned, w)} }
	var kinds []string
	switch r.family {
	case bitwise:
		for _, w := range every {
			kinds = append(kinds, integers(w)...)
		}
	case wrapping:
		kinds = integers(w)
	default:
		kinds = []string{fmt.Sprint(r.family, w)}
	}
	switch {
	case (r.op == "Sum" || r.op == divide && w > 16) && r.family == floating:
		kinds = append(kinds, fmt.Sprint("Complex", 2*w))
	case w == 8 && (r.op == "Land" || r.op == "Lor" || r.op == "Lxor"):
		kinds = append(kinds, "Bool")
	}
	return kinds
}
