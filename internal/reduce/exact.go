package reduce

import (
	"math"
	"math/bits"
)

// The fields of a float64.
const (
	fractionBits = 52
	fractionMask = 1<<fractionBits - 1
	exponentMask = 0x7FF
	signBit      = 1 << 63
)

// Every finite float64 is a whole number of units of 2^-1074, below 2^2098.
const (
	limbBits = 32
	limbMask = 1<<limbBits - 1
	// limbs leaves room for the sum of 2^77 terms.
	limbs = 68
)

// The words after the limbs count the accumulators that saw such a term.
const (
	sawPosInf = limbs + iota
	sawNegInf
	sawNaN
	sawNegZero
	sawOther // any term but -0

	// ExactWords is the length of [Exact.Words].
	ExactWords
)

// binnedFrom is the number of terms from which bins repay clearing and reading them.
const binnedFrom = 768

// Exact is a sum of float64 values with no rounding. Its zero value is the empty sum.
//
// It is a fixed-point number whose word i weighs 2^(32i-1074). After Add every
// word is below 2^32 in magnitude, so up to 2^30 accumulators combine by adding
// their words as plain int64s, in any order.
type Exact struct{ words [ExactWords]int64 }

// Words returns the accumulator's own memory, to be summed with that of others.
func (e *Exact) Words() []int64 { return e.words[:] }

// Add adds every one of the terms.
func (e *Exact) Add(terms []float64) {
	if len(terms) == 0 {
		return
	}
	e.noteZeros(terms)
	if len(terms) < binnedFrom {
		for _, term := range terms {
			e.addTerm(math.Float64bits(term))
		}
		e.carry()
		return
	}
	// A limb changes by less than 2^32 for each term, so this many cannot overflow it.
	const maxTerms = 1 << 29
	for len(terms) > 0 {
		n := min(len(terms), maxTerms)
		e.addBinned(terms[:n])
		e.carry()
		terms = terms[n:]
	}
}

func (e *Exact) noteZeros(terms []float64) {
	for _, term := range terms {
		if math.Float64bits(term) != signBit {
			e.words[sawOther] = 1
			return
		}
	}
	e.words[sawNegZero] = 1
}

// addBinned sums the significands of each sign and exponent as integers, which
// needs no shift, and moves a bin to the limbs only when it is nearly full.
// The idea is the "large superaccumulator" of Radford Neal.
func (e *Exact) addBinned(terms []float64) {
	var bins binTable
	// These bins count as full from the start, which spares fillBins a test.
	const posSpecial, negSpecial = exponentMask, exponentMask | signBit>>fractionBits
	bins[posSpecial], bins[negSpecial] = signBit, signBit
	for {
		terms = terms[fillBins(&bins, terms):]
		if len(terms) == 0 {
			break
		}
		b := math.Float64bits(terms[0])
		head := b >> fractionBits
		e.addTerm(b)
		if head&exponentMask != exponentMask {
			e.addScaled(head, bins[head])
			bins[head] = 0
		}
		terms = terms[1:]
	}
	bins[posSpecial], bins[negSpecial] = 0, 0
	for head := range bins {
		if bins[head] != 0 {
			e.addScaled(uint64(head), bins[head])
		}
	}
}

// A binTable has a bin for each sign and exponent.
type binTable [1 << (64 - fractionBits)]uint64

// fillBins adds terms up to the first whose bin is full, and returns how many.
// It makes no call, so that its state stays in registers.
//
//go:noinline
func fillBins(bins *binTable, terms []float64) int {
	for i, term := range terms {
		b := math.Float64bits(term)
		bin := &bins[b>>fractionBits]
		sum := *bin + significand(b)
		if sum >= signBit {
			return i
		}
		*bin = sum
	}
	return len(terms)
}

// significand adds the leading one, which only zeros and subnormals lack.
func significand(b uint64) uint64 {
	return b&fractionMask | min(b&(exponentMask<<fractionBits), 1<<fractionBits)
}

func (e *Exact) addTerm(b uint64) {
	switch head := b >> fractionBits; {
	case head&exponentMask != exponentMask:
		e.addScaled(head, significand(b))
	case b&fractionMask != 0:
		e.words[sawNaN] = 1
	case b&signBit != 0:
		e.words[sawNegInf] = 1
	default:
		e.words[sawPosInf] = 1
	}
}

// addScaled adds m as a significand under the sign and exponent in head.
func (e *Exact) addScaled(head, m uint64) {
	position := max(head&exponentMask, 1) - 1
	i, shift := position/limbBits, position%limbBits
	sign := 1 - 2*int64(head>>11)
	upper := m >> (limbBits - shift)
	e.words[i] += sign * int64(m<<shift&limbMask)
	e.words[i+1] += sign * int64(upper&limbMask)
	e.words[i+2] += sign * int64(upper>>limbBits)
}

// carry brings every limb into [0, 2^32), but for the last, which keeps the sign.
func (e *Exact) carry() {
	var carry int64
	for i := range limbs - 1 {
		sum := e.words[i] + carry
		e.words[i], carry = sum&limbMask, sum>>limbBits
	}
	e.words[limbs-1] += carry
}

// Round returns the float64 nearest to the sum, with ties to even, and an
// infinity where that overflows. A NaN among the terms, or infinities of both
// signs, give NaN. A sum of zero is -0 only if there were terms and all were -0.
func (e *Exact) Round() float64 {
	switch w := &e.words; {
	case w[sawNaN] != 0 || w[sawPosInf] != 0 && w[sawNegInf] != 0:
		return math.Float64frombits(quietNaN64)
	case w[sawPosInf] != 0:
		return math.Inf(1)
	case w[sawNegInf] != 0:
		return math.Inf(-1)
	case w[sawNegZero] != 0 && w[sawOther] == 0:
		return math.Float64frombits(signBit)
	}
	sum := *e
	sum.carry()
	if sum.words[limbs-1] >= 0 {
		return sum.roundMagnitude()
	}
	for i := range limbs {
		sum.words[i] = -sum.words[i]
	}
	sum.carry()
	return -sum.roundMagnitude()
}

// roundMagnitude rounds a sum that is carried and not negative.
func (e *Exact) roundMagnitude() float64 {
	top := limbs - 1
	for top > 0 && e.words[top] == 0 {
		top--
	}
	length := top*limbBits + bits.Len64(uint64(e.words[top]))
	dropped := max(length-(fractionBits+1), 0)
	if dropped >= exponentMask-1 {
		return math.Inf(1)
	}
	m := e.bitsFrom(dropped)
	if dropped > 0 && e.bitsFrom(dropped-1)&1 != 0 && (m&1 != 0 || e.anyBelow(dropped-1)) {
		m++
	}
	// The leading one of m adds to the exponent. That also covers subnormals,
	// and rounding up to the next power of two or to infinity.
	return math.Float64frombits(uint64(dropped)<<fractionBits + m)
}

// bitsFrom returns the 64 bits that start at a position.
func (e *Exact) bitsFrom(position int) uint64 {
	i, shift := position/limbBits, position%limbBits
	upper := uint64(e.words[i+1]) | uint64(e.words[i+2])<<limbBits
	return uint64(e.words[i])>>shift | upper<<(limbBits-shift)
}

// anyBelow reports whether a bit under the position is set.
func (e *Exact) anyBelow(position int) bool {
	i, shift := position/limbBits, position%limbBits
	set := e.words[i] & (1<<shift - 1)
	for _, limb := range e.words[:i] {
		set |= limb
	}
	return set != 0
}
