package main

import (
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// x86 is the setting of one loop: AVX-512 if wide, else AVX2.
type x86 struct {
	wide    bool
	width   width
	divides bool // so a step has no b
}

// An x86Recipe emits what a loop needs beforehand, and returns the emitter of
// its step, which combines the registers a and b into a. It may destroy b.
type x86Recipe func(x x86) func(a, b Op)

type (
	instruction = func(...Op)
	byWidth     map[width]instruction
)

func (x x86) vector() reg.VecVirtual {
	if x.wide {
		return ZMM()
	}
	return YMM()
}

func (x x86) constant(pattern uint64) Op {
	scalar := GP64()
	MOVQ(U64(pattern), scalar)
	return x.broadcast(scalar)
}

func (x x86) broadcast(scalar reg.Register) Op {
	v := x.vector()
	VMOVQ(scalar, v.AsX())
	VPBROADCASTQ(v.AsX(), v)
	return v
}

func load(param string) reg.Register { return Load(Param(param), GP64()) }

func (x x86) emit(name string, recipe x86Recipe) {
	// avo cannot load an unsafe.Pointer, which has the same frame as a *byte.
	TEXT(name, NOSPLIT, "func"+strings.ReplaceAll(signature(x.divides), "unsafe.Pointer", "*byte"))
	var dst, left, right reg.Register
	if x.divides {
		dst = load("data")
		left = dst
	} else {
		dst, left, right = load("dst"), load("left"), load("right")
	}
	bytes := load("bytes")

	step := recipe(x)
	done := GP64()
	XORQ(done, done)
	Label("loop")
	for offset := 0; offset < blockBytes; {
		a, b := x.vector(), x.vector()
		VMOVUPS(Mem{Base: left, Index: done, Scale: 1, Disp: offset}, a)
		if !x.divides {
			VMOVUPS(Mem{Base: right, Index: done, Scale: 1, Disp: offset}, b)
		}
		step(a, b)
		VMOVUPS(a, Mem{Base: dst, Index: done, Scale: 1, Disp: offset})
		offset += int(a.Size())
	}
	ADDQ(U8(blockBytes), done)
	CMPQ(done, bytes)
	JB(LabelRef("loop"))
	VZEROUPPER()
	RET()
}

// plain is the recipe of a single instruction.
func (in byWidth) plain(x x86) func(a, b Op) {
	return func(a, b Op) { in[x.width](b, a, a) }
}

// byDivisor is plain with the loop's divisor in the place of b.
func (in byWidth) byDivisor(x x86) func(a, b Op) {
	divisor := x.broadcast(load("divisor"))
	return func(a, _ Op) { in[x.width](divisor, a, a) }
}

// unordered is the comparison that finds a NaN.
const unordered = U8(3)

// quiet replaces any NaN that an AVX2 recipe for float32 gives by the quiet one.
func quiet(inner x86Recipe) x86Recipe {
	return func(x x86) func(a, b Op) {
		nan, step := x.constant(x.width.quietNaN()), inner(x)
		return func(a, b Op) {
			step(a, b)
			isNaN := x.vector()
			VCMPPS(unordered, a, a, isNaN)
			VBLENDVPS(isNaN, nan, a, a)
		}
	}
}

// mulBytes multiplies the even and the odd bytes as words: x86 has no product of bytes.
func mulBytes(x x86) func(a, b Op) {
	lowBytes := x.constant(width(16).repeat(0xFF))
	return func(a, b Op) {
		even := x.vector()
		VPMULLW(b, a, even)
		VANDPS(lowBytes, even, even)
		VPSRLW(U8(8), a, a)
		VANDNPS(b, lowBytes, b)
		VPMULLW(b, a, a)
		VORPS(even, a, a)
	}
}

type direction bool

const (
	lesser  direction = false
	greater direction = true
)

// pick64 compares and blends, since AVX2 has no minimum or maximum of 64 bits.
// Its only comparison is signed, so unsigned numbers get their top bit flipped.
func pick64(f family, want direction) x86Recipe {
	return func(x x86) func(a, b Op) {
		key := func(v Op) Op { return v }
		if f == unsigned {
			top := x.constant(1 << 63)
			key = func(v Op) Op {
				flipped := x.vector()
				VPXOR(top, v, flipped)
				return flipped
			}
		}
		return func(a, b Op) {
			aGreater := x.vector()
			VPCMPGTQ(key(b), key(a), aGreater)
			if want == greater {
				VBLENDVPD(aGreater, a, b, a)
			} else {
				VBLENDVPD(aGreater, b, a, a)
			}
		}
	}
}

// extreme mends x86's minimum and maximum, which return a fixed operand for two
// zeros or a NaN. Merging both orders gives the right zero; NaN is put in after.
func (in byWidth) extreme(merge instruction) x86Recipe {
	compare := byWidth{32: VCMPPS, 64: VCMPPD}
	blend := byWidth{32: VBLENDMPS, 64: VBLENDMPD}
	return func(x x86) func(a, b Op) {
		nan := x.constant(x.width.quietNaN())
		return func(a, b Op) {
			var isNaN Op = x.vector()
			if x.wide {
				isNaN = K()
			}
			swapped := x.vector()
			compare[x.width](unordered, b, a, isNaN)
			in[x.width](a, b, swapped)
			in[x.width](b, a, a)
			merge(swapped, a, a)
			if x.wide {
				blend[x.width](nan, a, isNaN, a)
			} else {
				VBLENDVPS(isNaN, nan, a, a)
			}
		}
	}
}

// logical turns each operand into 0 or 1, and merges the two.
func logical(merge instruction) x86Recipe {
	return func(x x86) func(a, b Op) {
		one := x.constant(x.width.repeat(1))
		truth := func(v Op) { minUnsigned[x.width](one, v, v) }
		if x.width == 64 && !x.wide {
			zero := x.constant(0)
			truth = func(v Op) {
				VPCMPEQQ(zero, v, v)
				VPANDN(one, v, v)
			}
		}
		return func(a, b Op) {
			truth(a)
			truth(b)
			merge(b, a, a)
		}
	}
}
