package reduce

import (
	"math"
	"math/big"
	"testing"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

func (a wide) big() *big.Int {
	n := big.NewInt(int64(a.high))
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(a.low))
}

func TestWideIntegersMatchBigOnes(t *testing.T) {
	pick := func(first bool, a, b *big.Int) *big.Int { return map[bool]*big.Int{true: a, false: b}[first] }
	one, zero := big.NewInt(1), new(big.Int)
	models := map[opcode]func(z, a, b *big.Int) *big.Int{
		opSum: (*big.Int).Add, opProd: (*big.Int).Mul, opBand: (*big.Int).And, opBor: (*big.Int).Or, opBxor: (*big.Int).Xor,
		opMin:  func(_, a, b *big.Int) *big.Int { return pick(a.Cmp(b) < 0, a, b) },
		opMax:  func(_, a, b *big.Int) *big.Int { return pick(a.Cmp(b) > 0, a, b) },
		opLand: func(_, a, b *big.Int) *big.Int { return pick(a.Sign() != 0 && b.Sign() != 0, one, zero) },
		opLor:  func(_, a, b *big.Int) *big.Int { return pick(a.Sign() != 0 || b.Sign() != 0, one, zero) },
		opLxor: func(_, a, b *big.Int) *big.Int { return pick((a.Sign() != 0) != (b.Sign() != 0), one, zero) },
	}
	var values []wide
	halves := []uint64{0, 1, 3, math.MaxInt64, 1 << 63, math.MaxUint64}
	for _, low := range halves {
		for _, high := range halves {
			values = append(values, wide{low, high})
		}
	}
	modulus := new(big.Int).Lsh(one, 128)
	for code, model := range models {
		for _, a := range values {
			for _, b := range values {
				var got wide
				routines[code][datatype.KindInt128].run(unsafe.Pointer(&got), unsafe.Pointer(&a), unsafe.Pointer(&b), 16)
				want := model(new(big.Int), a.big(), b.big())
				if difference := new(big.Int).Sub(got.big(), want); difference.Mod(difference, modulus).Sign() != 0 {
					t.Fatalf("op %d of %v and %v is %v, want %v", code, a.big(), b.big(), got.big(), want)
				}
			}
		}
	}
}
