package reduce

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// bigSum adds with enough precision to lose nothing, and rounds once.
func bigSum(terms []float64) float64 {
	sum := new(big.Float).SetPrec(2200)
	for _, term := range terms {
		sum.Add(sum, big.NewFloat(term))
	}
	rounded, _ := sum.Float64()
	return rounded
}

// spreadSum gives each part an accumulator, and combines them as ranks would.
func spreadSum(parts ...[]float64) float64 {
	var total Exact
	for _, part := range parts {
		var e Exact
		e.Add(part)
		for i, word := range e.Words() {
			total.Words()[i] += word
		}
	}
	return total.Round()
}

func sameBits(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

func TestExactKnownSums(t *testing.T) {
	const huge, tiny = math.MaxFloat64, math.SmallestNonzeroFloat64
	inf, nan, negZero := math.Inf(1), math.Float64frombits(quietNaN64), math.Copysign(0, -1)
	for _, c := range []struct {
		terms []float64
		want  float64
	}{
		{[]float64{1e16, 1, -1e16}, 1},
		{[]float64{1, 0x1p-53}, 1},
		{[]float64{1, 0x1p-53, tiny}, 1 + 0x1p-52},
		{[]float64{1 + 0x1p-52, 0x1p-53}, 1 + 0x1p-51},
		{[]float64{-1 - 0x1p-52, -0x1p-53, tiny}, -1 - 0x1p-52},
		{[]float64{2 - 0x1p-52, 0x1p-53}, 2},
		{[]float64{huge, huge, -huge}, huge},
		{[]float64{huge, 0x1p970}, inf},
		{[]float64{huge, 0x1p970, -tiny}, huge},
		{[]float64{-huge, -huge}, -inf},
		{[]float64{huge, -tiny, -huge}, -tiny},
		{[]float64{0x1p-1022, -tiny}, 0x1p-1022 - tiny},
		{[]float64{0x1p-1021, tiny}, 0x1p-1021},
		{[]float64{inf, -huge, -huge}, inf},
		{[]float64{-inf, 1}, -inf},
		{[]float64{inf, -inf}, nan},
		{[]float64{inf, -math.NaN()}, nan},
		{[]float64{negZero, negZero}, negZero},
		{[]float64{negZero, 0}, 0},
		{[]float64{negZero, -1, 1}, 0},
	} {
		for how, got := range map[string]float64{
			"at once":  spreadSum(c.terms),
			"in parts": spreadSum(c.terms[:1], nil, c.terms[1:]),
			"binned":   spreadSum(append(repeat(negZero, binnedFrom), c.terms...)),
		} {
			if !sameBits(got, c.want) {
				t.Errorf("%v %s: got %x, want %x", c.terms, how, got, c.want)
			}
		}
	}
	if got := spreadSum(nil); !sameBits(got, 0) {
		t.Errorf("the empty sum is %v", got)
	}
}

func TestExactMatchesBig(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for round := range 3000 {
		n := 1 + rng.IntN(12)
		if round%50 == 0 {
			n = 12 * binnedFrom
		}
		spread := []int{1, 3, 60, exponentMask}[rng.IntN(4)]
		lowest := []int{0, exponentMask - spread, rng.IntN(exponentMask - spread + 1)}[rng.IntN(3)]
		terms := make([]float64, n)
		for i := range terms {
			// Short fractions make ties common.
			fraction := rng.Uint64() << rng.IntN(fractionBits) & fractionMask
			terms[i] = math.Float64frombits(rng.Uint64()&signBit | uint64(lowest+rng.IntN(spread))<<fractionBits | fraction)
			if i > 0 && rng.IntN(4) == 0 {
				terms[i] = -terms[rng.IntN(i)]
			}
		}
		terms = append(terms, 0) // the reference starts from +0
		want, cut := bigSum(terms), rng.IntN(n)
		var twice Exact
		twice.Add(terms[cut:])
		twice.Add(terms[:cut])
		for _, got := range []float64{spreadSum(terms), spreadSum(terms[:cut], terms[cut:]), twice.Round()} {
			if !sameBits(got, want) {
				t.Fatalf("round %d: got %x, want %x", round, got, want)
			}
		}
	}
}

func TestExactCombinesManyRanks(t *testing.T) {
	const ranks = 1 << 30
	for _, term := range []float64{-math.SmallestNonzeroFloat64, 2 - 0x1p-52, -0x1p980, math.MaxFloat64} {
		var e Exact
		e.Add(repeat(term, 4*binnedFrom))
		for i, word := range e.Words() {
			if word >= 1<<32 || word <= -1<<32 {
				t.Fatalf("word %d of a sum of %x is %d", i, term, word)
			}
			e.Words()[i] *= ranks
		}
		if got, want := e.Round(), term*(4*binnedFrom*ranks); got != want {
			t.Errorf("%x on every rank: got %x, want %x", term, got, want)
		}
	}
}

func BenchmarkExact(b *testing.B) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, n := range []int{binnedFrom - 1, binnedFrom, 1 << 17} {
		terms := make([]float64, n)
		for i := range terms {
			terms[i] = rng.NormFloat64()
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var e Exact
			b.SetBytes(int64(8 * n))
			for b.Loop() {
				e.Add(terms)
			}
		})
	}
}
