package main

import (
	"bytes"
	"fmt"
)

// neon is the setting of one loop. avo knows only x86, so this writes plain text.
type neon struct {
	out       *bytes.Buffer
	width     width
	divides   bool    // so a step has no b
	constants *uint32 // the registers that hold one so far
}

// A neonRecipe is like an x86Recipe, on registers given by number.
type neonRecipe func(n neon) func(a, b uint32)

// The operands take V0 to V7.
const (
	neonParts     = 8 // four of them, for widened operands
	neonScratch   = 16
	neonConstants = 17 // and on
)

// A neonInstruction has three 128-bit registers. Go's assembler lacks most of
// them, so they are emitted as words.
type neonInstruction struct {
	name   string
	opcode uint32
	lanes  family // how the width is encoded
}

var (
	neonADD   = neonInstruction{"add", 0x4E208400, wrapping}
	neonSUB   = neonInstruction{"sub", 0x6E208400, wrapping}
	neonZIP1  = neonInstruction{"zip1", 0x4E003800, wrapping}
	neonZIP2  = neonInstruction{"zip2", 0x4E007800, wrapping}
	neonUZP2  = neonInstruction{"uzp2", 0x4E005800, wrapping}
	neonMUL   = neonInstruction{"mul", 0x4E209C00, wrapping}
	neonSMIN  = neonInstruction{"smin", 0x4E206C00, signed}
	neonSMAX  = neonInstruction{"smax", 0x4E206400, signed}
	neonUMIN  = neonInstruction{"umin", 0x6E206C00, unsigned}
	neonUMAX  = neonInstruction{"umax", 0x6E206400, unsigned}
	neonCMGT  = neonInstruction{"cmgt", 0x4E203400, signed}
	neonCMHI  = neonInstruction{"cmhi", 0x6E203400, unsigned}
	neonCMTST = neonInstruction{"cmtst", 0x4E208C00, wrapping}
	neonFADD  = neonInstruction{"fadd", 0x4E20D400, floating}
	neonFMUL  = neonInstruction{"fmul", 0x6E20DC00, floating}
	neonFDIV  = neonInstruction{"fdiv", 0x6E20FC00, floating}
	neonFMIN  = neonInstruction{"fmin", 0x4EA0F400, floating}
	neonFMAX  = neonInstruction{"fmax", 0x4E20F400, floating}
	neonFCMEQ = neonInstruction{"fcmeq", 0x4E20E400, floating}
	neonAND   = neonInstruction{"and", 0x4E201C00, bitwise}
	neonORR   = neonInstruction{"orr", 0x4EA01C00, bitwise}
	neonEOR   = neonInstruction{"eor", 0x6E201C00, bitwise}
	neonBIT   = neonInstruction{"bit", 0x6EA01C00, bitwise} // d takes a's bits where b's are set
	neonBIF   = neonInstruction{"bif", 0x6EE01C00, bitwise} // d takes a's bits where b's are clear
)

func (n neon) line(format string, args ...any) { fmt.Fprintf(n.out, format+"\n", args...) }

func (n neon) do(in neonInstruction, d, a, b uint32) {
	size := n.width.logBytes()
	if in.lanes == bitwise {
		size = 0
	}
	shape := [...]string{"16b", "8h", "4s", "2d"}[size]
	if in.lanes == floating {
		size -= 2
	}
	word := in.opcode | size<<22 | b<<16 | a<<5 | d
	n.line("\tWORD $0x%08x // %s v%d.%s, v%d.%s, v%d.%s", word, in.name, d, shape, a, shape, b, shape)
}

func (n neon) constant(pattern uint64) uint32 {
	return n.broadcast(fmt.Sprintf("$0x%016x", pattern))
}

func (n neon) broadcast(source string) uint32 {
	v := neonConstants + *n.constants
	*n.constants++
	n.line("\tMOVD %s, R4", source)
	n.line("\tVDUP R4, V%d.D2", v)
	return v
}

func (n neon) emit(name string, recipe neonRecipe) {
	n.line("\n// func %s%s", name, signature(n.divides))
	if n.divides {
		n.line("TEXT ·%s(SB), NOSPLIT, $0-24", name)
		n.line("\tMOVD data+0(FP), R0\n\tMOVD R0, R1\n\tMOVD bytes+8(FP), R3")
	} else {
		n.line("TEXT ·%s(SB), NOSPLIT, $0-32", name)
		for i, param := range []string{"dst", "left", "right", "bytes"} {
			n.line("\tMOVD %s+%d(FP), R%d", param, 8*i, i)
		}
	}
	step := recipe(n)
	n.line("\nloop:")
	n.line("\tVLD1.P %d(R1), [V0.B16, V1.B16, V2.B16, V3.B16]", blockBytes)
	if !n.divides {
		n.line("\tVLD1.P %d(R2), [V4.B16, V5.B16, V6.B16, V7.B16]", blockBytes)
	}
	for v := range uint32(4) {
		step(v, v+4)
	}
	n.line("\tVST1.P [V0.B16, V1.B16, V2.B16, V3.B16], %d(R0)", blockBytes)
	n.line("\tSUBS $%d, R3", blockBytes)
	n.line("\tBGT loop")
	n.line("\tRET")
}

// plain is the recipe of a single instruction.
func (in neonInstruction) plain(n neon) func(a, b uint32) {
	return func(a, b uint32) { n.do(in, a, a, b) }
}

// byDivisor is plain with the loop's divisor in the place of b.
func (in neonInstruction) byDivisor(n neon) func(a, b uint32) {
	divisor := n.broadcast("divisor+16(FP)")
	return func(a, _ uint32) { n.do(in, a, a, divisor) }
}

// pick compares and inserts, since NEON has no minimum or maximum of 64 bits.
func (in neonInstruction) pick(insert neonInstruction) neonRecipe {
	return func(n neon) func(a, b uint32) {
		return func(a, b uint32) {
			n.do(in, neonScratch, a, b)
			n.do(insert, a, b, neonScratch)
		}
	}
}

// extreme needs only to replace the NaN: NEON already orders the zeros.
func (in neonInstruction) extreme(n neon) func(a, b uint32) { return neonRecipe(in.plain).quiet(n) }

// quiet replaces any NaN that a recipe gives by the quiet one.
func (inner neonRecipe) quiet(n neon) func(a, b uint32) {
	nan, step := n.constant(n.width.quietNaN()), inner(n)
	return func(a, b uint32) {
		step(a, b)
		n.do(neonFCMEQ, neonScratch, a, a)
		n.do(neonBIF, a, nan, neonScratch)
	}
}

// logical turns each operand into a mask, merges the two, and keeps the lowest bit.
func (in neonInstruction) logical(n neon) func(a, b uint32) {
	one := n.constant(n.width.repeat(1))
	return func(a, b uint32) {
		n.do(neonCMTST, a, a, a)
		n.do(neonCMTST, b, b, b)
		n.do(in, a, a, b)
		n.do(neonAND, a, a, one)
	}
}
