package value_test

import (
	"fmt"
	"testing"

	"github.com/tutti-mpi/tutti/internal/value"
)

func benchmarkMap[V any](b *testing.B, valueOf func(int) V) {
	for _, entries := range []int{10, 1000, 100_000} {
		m := map[string]V{}
		for i := range entries {
			m[fmt.Sprint("word0-1-", i)] = valueOf(i)
		}
		encoded, err := value.Encode(m)
		b.Run(fmt.Sprint("encode/", entries), func(b *testing.B) {
			for b.Loop() {
				encoded, err = value.Append(encoded[:0], m)
			}
		})
		b.Run(fmt.Sprint("decode/", entries), func(b *testing.B) {
			for b.Loop() {
				_, err = value.Decode[map[string]V](encoded)
			}
		})
		if err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkMapOfCounts(b *testing.B) { benchmarkMap(b, func(i int) int { return i % 1000 }) }

func BenchmarkMapOfTexts(b *testing.B) {
	benchmarkMap(b, func(i int) string { return fmt.Sprint("the text of entry ", i) })
}
