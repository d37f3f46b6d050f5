package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The floats of 16 bits have no arithmetic of their own here. A register of them is widened to two of
// float32, which take a recipe of that width, and the results are rounded back. That recipe must
// give no NaN but the quiet one, which both roundings keep.

// shortRows returns the rows of an operation for both such floats. Their AVX2 loops also serve AVX-512.
func shortRows(op string, avx2 x86Recipe, neon neonRecipe) []row {
	return []row{
		{op, floating, []width{16}, avx2.through(float16X86), nil, neon.through(float16Neon)},
		{op, brain, []width{16}, avx2.through(bfloat16X86), nil, neon.through(bfloat16Neon)},
	}
}

// An x86Format returns the emitters of its conversions. Round may destroy the parts.
type x86Format func(x x86) (widen func(v Op) [2]Op, round func(parts [2]Op, v Op))

func (inner x86Recipe) through(format x86Format) x86Recipe {
	return func(x x86) func(a, b Op) {
		x.width = 32
		widen, round := format(x)
		step := inner(x)
		return func(a, b Op) {
			left, right := widen(a), [2]Op{}
			if !x.divides {
				right = widen(b)
			}
			step(left[0], right[0])
			step(left[1], right[1])
			round(left, a)
		}
	}
}

func float16X86(x86) (func(Op) [2]Op, func([2]Op, Op)) {
	const toNearestEven = U8(0)
	widen := func(v Op) [2]Op {
		low, high := YMM(), YMM()
		VEXTRACTI128(U8(1), v, high.AsX())
		VCVTPH2PS(v.(reg.VecVirtual).AsX(), low)
		VCVTPH2PS(high.AsX(), high)
		return [2]Op{low, high}
	}
	round := func(parts [2]Op, v Op) {
		high := XMM()
		VCVTPS2PH(toNearestEven, parts[0], v.(reg.VecVirtual).AsX())
		VCVTPS2PH(toNearestEven, parts[1], high)
		VINSERTI128(U8(1), high, v, v)
	}
	return widen, round
}

// bfloat16X86 takes the even and the odd numbers apart. It rounds by adding just under half a unit, and one more to an odd result.
func bfloat16X86(x x86) (func(Op) [2]Op, func([2]Op, Op)) {
	upper, underHalf, one := x.constant(x.width.repeat(0xFFFF_0000)), x.constant(x.width.repeat(0x7FFF)), x.constant(x.width.repeat(1))
	widen := func(v Op) [2]Op {
		even, odd := YMM(), YMM()
		VPSLLD(U8(16), v, even)
		VPAND(upper, v, odd)
		return [2]Op{even, odd}
	}
	round := func(parts [2]Op, v Op) {
		for _, part := range parts {
			odd := YMM()
			VPSRLD(U8(16), part, odd)
			VPAND(one, odd, odd)
			VPADDD(underHalf, part, part)
			VPADDD(odd, part, part)
		}
		VPSRLD(U8(16), parts[0], parts[0])
		VPBLENDW(U8(0b1010_1010), parts[1], parts[0], v)
	}
	return widen, round
}

// A neonFormat is like an x86Format. The parts are two registers in a row.
type neonFormat func(n neon) (widen, round func(parts, v uint32))

func (inner neonRecipe) through(format neonFormat) neonRecipe {
	return func(n neon) func(a, b uint32) {
		const left, right = neonParts, neonParts + 2
		n.width = 32
		widen, round := format(n)
		step := inner(n)
		return func(a, b uint32) {
			widen(left, a)
			if !n.divides {
				widen(right, b)
			}
			step(left, right)
			step(left+1, right+1)
			round(left, a)
		}
	}
}

func float16Neon(n neon) (widen, round func(parts, v uint32)) {
	convert := func(format string, opcode, d, a uint32) { n.line("\tWORD $0x%08x // "+format, opcode|a<<5|d, d, a) }
	widen = func(parts, v uint32) {
		convert("fcvtl v%d.4s, v%d.4h", 0x0E217800, parts, v)
		convert("fcvtl2 v%d.4s, v%d.8h", 0x4E217800, parts+1, v)
	}
	round = func(parts, v uint32) {
		convert("fcvtn v%d.4h, v%d.4s", 0x0E216800, v, parts)
		convert("fcvtn2 v%d.8h, v%d.4s", 0x4E216800, v, parts+1)
	}
	return widen, round
}

// bfloat16Neon rounds as bfloat16X86 does.
func bfloat16Neon(n neon) (widen, round func(parts, v uint32)) {
	zero, underHalf, lowestKept := n.constant(0), n.constant(n.width.repeat(0x7FFF)), n.constant(n.width.repeat(1<<16))
	halves := n
	halves.width = 16
	widen = func(parts, v uint32) {
		halves.do(neonZIP1, parts, zero, v)
		halves.do(neonZIP2, parts+1, zero, v)
	}
	round = func(parts, v uint32) {
		for _, part := range []uint32{parts, parts + 1} {
			n.do(neonCMTST, neonScratch, part, lowestKept) // -1 if it is odd
			n.do(neonADD, part, part, underHalf)
			n.do(neonSUB, part, part, neonScratch)
		}
		halves.do(neonUZP2, v, parts, parts+1)
	}
	return widen, round
}
