package file

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

func TestSeriesSetsTheBitsOfItsRuns(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for i := range 20 * (patternStride + 2) {
		s := datatype.Series{Disp: r.IntN(200), Stride: 1 + i/20, Count: patternRuns - 2 + r.IntN(200)}
		s.Length = 1 + r.IntN(s.Stride)
		var got bitmap
		got.reset(s.End() + r.IntN(2)*100)
		got.set(s.Disp, s.Disp+150) // another rank's, which must stay
		want := slices.Clone(got)
		for j := range s.Size() {
			at := s.Disp + j/s.Length*s.Stride + j%s.Length
			want[at/64] |= 1 << (at % 64)
		}
		got.setSeries(s)
		if !slices.Equal(got, want) {
			t.Fatalf("%+v sets wrong bits", s)
		}
	}
}
