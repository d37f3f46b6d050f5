package datatype

import (
	"fmt"
	"testing"
)

func BenchmarkOf(b *testing.B) {
	b.Run("builtin", benchmarkOf[float64])
	b.Run("struct", benchmarkOf[padded])
}

func benchmarkOf[T any](b *testing.B) {
	for b.Loop() {
		_, _ = Of[T]()
	}
}

// BenchmarkLayouts moves about 64 KiB of data in each layout.
func BenchmarkLayouts(b *testing.B) {
	const size = 64 << 10
	for _, block := range []int{1, 4, 8, 16, 24, 64} {
		benchmarkLayout(b, fmt.Sprint("block", block), must(Byte.Vector(size/block, block, 2*block)), 1)
	}
	benchmarkLayout(b, "struct", must(Of[padded]()), size/15)
	displs := make([]int, size/8)
	for i := range displs {
		displs[i] = 3*i + i%2
	}
	benchmarkLayout(b, "indexed", must(double.IndexedBlock(1, displs)), 1)
}

func benchmarkLayout(b *testing.B, name string, t *Type, count int) {
	_, hi := t.Span(count)
	buf := Bytes(make([]byte, hi))
	buf.Type, buf.Count = t, count
	packed := make([]byte, buf.Size())
	time := func(move func([]byte, int)) func(*testing.B) {
		return func(b *testing.B) {
			b.SetBytes(int64(len(packed)))
			for b.Loop() {
				move(packed, 0)
			}
		}
	}
	b.Run(name+"/pack", time(buf.Pack))
	b.Run(name+"/unpack", time(buf.Unpack))
}
