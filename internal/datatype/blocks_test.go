package datatype

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// spaced returns n blocks with lengths from 1 to kinds in turn, stride apart.
func spaced(n, kinds, stride int) (lens, displs []int) {
	for i := range n {
		lens, displs = append(lens, 1+i%kinds), append(displs, i*stride)
	}
	return lens, displs
}

func TestLongListsAllocateNothingForEachBlock(t *testing.T) {
	lens, displs := spaced(10000, 3, 1000)
	for _, old := range []*Type{double, must(double.Vector(12, 1, 2)), must(Of[padded]())} {
		types := slices.Repeat([]*Type{old}, len(lens))
		allocs := testing.AllocsPerRun(2, func() {
			must(old.Indexed(lens, displs))
			must(Struct(lens, displs, types))
		})
		if allocs > 40 {
			t.Errorf("lists of %v took %v allocations", old, allocs)
		}
	}
}

func TestEvenBlocksAreAVector(t *testing.T) {
	lens, displs := spaced(100, 1, 1000)
	old := must(double.Vector(12, 1, 2))
	want := must(old.Hvector(len(lens), 1, 1000)).shape
	for _, typ := range []*Type{
		must(old.Hindexed(lens, displs)),
		must(old.HindexedBlock(1, displs)),
		must(Struct(lens, displs, slices.Repeat([]*Type{old}, len(lens)))),
	} {
		if !reflect.DeepEqual(typ.shape, want) {
			t.Errorf("%v has another shape than its vector", typ)
		}
	}
}

// There are more lengths than pieces are kept for, so some take another's place.
func TestBlocksOfManyLengths(t *testing.T) {
	const stride = 4096
	lens, displs := spaced(400, 150, stride)
	typ := must(must(double.Resized(0, 16)).Hindexed(lens, displs))
	var got, want []int
	for disp, length := range typ.Runs(0, typ.Size()) {
		got = append(got, disp, length)
	}
	for i, n := range lens {
		for k := range n {
			want = append(want, i*stride+16*k, 8)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the %d runs differ from the %d of the blocks", len(got)/2, len(want)/2)
	}
}

func TestLongListsRefuseOverflow(t *testing.T) {
	old := must(double.Vector(12, 1, 2))
	for _, kinds := range []int{1, 2} {
		lens, displs := spaced(20, kinds, math.MaxInt/10) // evenly, once they have wrapped around
		if _, err := old.Hindexed(lens, displs); !errors.Is(err, errs.ValueTooLarge) {
			t.Errorf("displacements, with %d lengths: %v", kinds, err)
		}
		lens, displs = spaced(20, kinds, 1)
		lens[7] = math.MaxInt / 10
		if _, err := old.Hindexed(lens, displs); !errors.Is(err, errs.ValueTooLarge) {
			t.Errorf("a length, among %d: %v", kinds, err)
		}
	}
}
