package datatype

import (
	"math"
	"math/big"
	"testing"
)

func TestProductsOverflowExactly(t *testing.T) {
	numbers := []int{math.MinInt}
	for _, n := range []int{0, 1, 2, 3, 46341, math.MaxInt32, math.MaxInt / 3, math.MaxInt/2 + 1, math.MaxInt} {
		numbers = append(numbers, n, -n)
	}
	for _, a := range numbers {
		for _, b := range numbers {
			var c checked
			got := big.NewInt(int64(c.mul(a, b)))
			want := new(big.Int).Mul(big.NewInt(int64(a)), big.NewInt(int64(b)))
			if c.overflow != (got.Cmp(want) != 0) {
				t.Errorf("%d * %d gives %v, with overflow %v", a, b, got, c.overflow)
			}
		}
	}
}
