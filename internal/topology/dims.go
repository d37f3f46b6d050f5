package topology

import (
	"math"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// maxRanks is the most ranks that an envelope can tell apart.
const maxRanks = math.MaxInt32

// DimsCreate replaces the zeros of dims by falling factors, so that the product
// of dims is nodes. The largest and the smallest of them are as close as can
// be; among equals the larger smallest factor wins, then the larger next smallest, and so on. An error leaves dims alone.
func DimsCreate(nodes int, dims []int) error {
	if nodes < 1 || nodes > maxRanks {
		return errs.New(errs.Arg, "%d nodes is not from 1 to %d", nodes, maxRanks)
	}
	rest, free := nodes, 0
	for d, n := range dims {
		switch {
		case n < 0:
			return errs.New(errs.Dims, "dims[%d] is %d, which is negative", d, n)
		case n == 0:
			free++
		case rest%n != 0:
			return errs.New(errs.Dims, "%d nodes do not divide by the fixed dimensions of %v", nodes, dims)
		default:
			rest /= n
		}
	}
	if free == 0 && rest != 1 {
		return errs.New(errs.Dims, "%v has no free dimension, and its product is not %d", dims, nodes)
	}
	factors := balance(rest, free)
	for d, n := range dims {
		if n == 0 {
			dims[d], factors = factors[0], factors[1:]
		}
	}
	return nil
}

// balance returns the best k factors of n.
func balance(n, k int) []int {
	primes := primeFactors(n)
	if k >= len(primes) {
		return append(primes, slices.Repeat([]int{1}, k-len(primes))...)
	}
	s := factorSearch{primes: primes, divisors: divisors(n), trial: make([]int, k), spread: n}
	s.extend(0, n, n)
	return s.best
}

// primeFactors returns them in falling order, with repeats.
func primeFactors(n int) []int {
	var primes []int
	for p := 2; p <= n/p; p++ {
		for ; n%p == 0; n /= p {
			primes = append(primes, p)
		}
	}
	if n > 1 {
		primes = append(primes, n)
	}
	slices.Reverse(primes)
	return primes
}

func divisors(n int) []int {
	var all []int
	for d := 1; d <= n/d; d++ {
		if n%d == 0 {
			all = append(all, d, n/d)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// factorSearch visits falling lists of factors in sorted order, by branch and bound.
type factorSearch struct {
	primes, divisors []int
	trial, best      []int
	spread           int // of best: its first factor less its last
}

// extend fills trial from i on with factors of rest, none above limit.
func (s *factorSearch) extend(i, rest, limit int) {
	after := len(s.trial) - i - 1
	if after == 0 {
		s.trial[i] = rest
		if s.trial[0]-rest < s.spread || s.trial[0]-rest == s.spread && s.trialIsFuller() {
			s.best, s.spread = slices.Clone(s.trial), s.trial[0]-rest
		}
		return
	}
	// This factor is the largest of those left, so no prime of rest may exceed it.
	least := 1
	if at := slices.IndexFunc(s.primes, func(p int) bool { return rest%p == 0 }); at >= 0 {
		least = s.primes[at]
	}
	for _, d := range s.divisors {
		if d > limit {
			return
		}
		if d < least || rest%d != 0 || !powerExceeds(d, after, rest/d-1) {
			continue
		}
		s.trial[i] = d
		// To beat the best, every later factor must come within its spread of the first.
		if powerExceeds(max(s.trial[0]-s.spread, 1), after, rest/d) {
			return
		}
		s.extend(i+1, rest/d, d)
	}
}

// trialIsFuller compares trial with best from their smallest factors up.
func (s *factorSearch) trialIsFuller() bool {
	for i, factor := range slices.Backward(s.trial) {
		if factor != s.best[i] {
			return factor > s.best[i]
		}
	}
	return false
}

// powerExceeds reports whether base to the power exp, both positive, is more than n.
func powerExceeds(base, exp, n int) bool {
	for ; exp > 0 && n > 0; exp-- {
		n /= base
	}
	return n == 0
}
