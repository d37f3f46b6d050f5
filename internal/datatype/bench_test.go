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

func BenchmarkConstructors(b *testing.B) {
	lens, displs := make([]int, 64), make([]int, 64)
	for i := range lens {
		lens[i], displs[i] = 1+i%2, 4*i+i%2
	}
	fields := []*Type{Basic(KindInt8), double, Basic(KindInt16)}
	distribs := []Distribution{DistributeBlock, DistributeCyclic, DistributeBlock}
	for name, construct := range map[string]func() (*Type, error){
		"subarray": func() (*Type, error) {
			return double.Subarray([]int{48, 48, 48}, []int{48, 48, 1}, []int{0, 0, 1}, OrderC)
		},
		"vector":  func() (*Type, error) { return double.Vector(48, 1, 48) },
		"indexed": func() (*Type, error) { return double.Indexed(lens, displs) },
		"struct":  func() (*Type, error) { return Struct([]int{1, 1, 3}, []int{0, 8, 16}, fields) },
		"darray": func() (*Type, error) {
			return double.Darray(8, 3, []int{48, 48, 48}, distribs, []int{DefaultDarg, 2, DefaultDarg}, []int{2, 2, 2}, OrderC)
		},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(construct())
			}
		})
	}
}

// BenchmarkFaces moves each face of a cube, with and without its edges.
func BenchmarkFaces(b *testing.B) {
	for _, side := range []int{48, 46} {
		for d := range 3 {
			subsizes := []int{side, side, side}
			subsizes[d] = 1
			face := must(double.Subarray([]int{48, 48, 48}, subsizes, []int{0, 0, 0}, OrderC))
			benchmarkLayout(b, fmt.Sprint(subsizes), face, 1)
		}
	}
}
