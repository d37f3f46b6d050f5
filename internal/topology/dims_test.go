package topology

import (
	"cmp"
	"slices"
	"testing"
)

func rising(list []int) []int { return slices.Sorted(slices.Values(list)) }

// plainBalance tries every falling list of k factors of n, in sorted order.
func plainBalance(n, k int) (best []int) {
	var try func(list []int, rest, limit int)
	try = func(list []int, rest, limit int) {
		if len(list) == k {
			if rest == 1 && (best == nil || cmp.Or(list[0]-list[k-1]-best[0]+best[k-1], slices.Compare(rising(best), rising(list))) < 0) {
				best = slices.Clone(list)
			}
			return
		}
		for d := 1; d <= min(limit, rest); d++ {
			if rest%d == 0 {
				try(append(list, d), rest/d, d)
			}
		}
	}
	try(nil, n, n)
	return best
}

func TestBalanceIsOptimal(t *testing.T) {
	for n := 1; n <= 5040; n++ {
		for k := 1; k <= 6; k++ {
			if got, want := balance(n, k), plainBalance(n, k); !slices.Equal(got, want) {
				t.Fatalf("%d factors of %d: got %v, want %v", k, n, got, want)
			}
		}
	}
}

// These have the most divisors, the most factors, or large ones.
func TestBalanceOfHardNumbers(t *testing.T) {
	for _, n := range []int{2095133040, 1396755360, 735134400, 1 << 30, 1 << 20 * 2039, 1 << 12 * 6561 * 79, 46337 * 46337, maxRanks} {
		for k := 1; k <= 40; k++ {
			got := balance(n, k)
			if len(got) != k || product(got) != n || !slices.IsSortedFunc(got, func(a, b int) int { return b - a }) {
				t.Fatalf("%d factors of %d: got %v", k, n, got)
			}
		}
	}
}
