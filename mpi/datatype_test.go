package mpi_test

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func ExampleTypeOf() {
	type particle struct {
		Position [3]float64
		Charge   int8
	}
	t := mpi.TypeOf[particle]()
	_, extent := t.Extent()
	fmt.Println(t.Size(), extent)
	// Output: 25 32
}

func ExampleDatatype_Vector() {
	grid := []float64{
		1, 2, 3,
		4, 5, 6,
	}
	column, err := mpi.TypeOf[float64]().Vector(2, 1, 3)
	if err != nil {
		log.Fatal(err)
	}
	err = mpi.Local(1, func(world *mpi.Comm) error {
		if err := mpi.Send(world, grid[1:], 0, 0, mpi.As(column, 1)); err != nil {
			return err
		}
		got := make([]float64, 2)
		_, err := mpi.Recv(world, got, 0, 0)
		fmt.Println(got)
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: [2 5]
}

func ExampleDatatype_Subarray() {
	corner, err := mpi.TypeOf[byte]().Subarray([]int{3, 4}, []int{2, 2}, []int{1, 2}, mpi.OrderC)
	if err != nil {
		log.Fatal(err)
	}
	packed := make([]byte, corner.Size())
	if _, err := mpi.PackExternal([]byte("abcd"+"efgh"+"ijkl"), packed, 0, mpi.As(corner, 1)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(packed))
	// Output: ghkl
}

func derive(t *testing.T) func(*mpi.Datatype, error) *mpi.Datatype {
	return func(derived *mpi.Datatype, err error) *mpi.Datatype {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return derived
	}
}

func TestDatatypeConstructorsAndContents(t *testing.T) {
	must, pair := derive(t), mpi.TypeOf[[2]byte]()
	lens, displs := []int{1, 2}, []int{4, 0}
	cyclic := []mpi.Distribution{mpi.DistributeCyclic}
	cases := []struct {
		datatype        *mpi.Datatype
		picks           string
		combiner        mpi.Combiner
		ints, addresses []int
	}{
		{must(pair.Dup()), "ab", mpi.CombinerDup, nil, nil},
		{must(pair.Contiguous(2)), "abcd", mpi.CombinerContiguous, []int{2}, nil},
		{must(pair.Vector(2, 1, 3)), "abgh", mpi.CombinerVector, []int{2, 1, 3}, nil},
		{must(pair.Hvector(2, 1, 3)), "abde", mpi.CombinerHvector, []int{2, 1}, []int{3}},
		{must(pair.Indexed(lens, displs)), "ijabcd", mpi.CombinerIndexed, []int{2, 1, 2, 4, 0}, nil},
		{must(pair.Hindexed(lens, displs)), "efabcd", mpi.CombinerHindexed, []int{2, 1, 2}, []int{4, 0}},
		{must(pair.IndexedBlock(1, displs)), "ijab", mpi.CombinerIndexedBlock, []int{2, 1, 4, 0}, nil},
		{must(pair.HindexedBlock(1, displs)), "efab", mpi.CombinerHindexedBlock, []int{2, 1}, []int{4, 0}},
		{must(mpi.Struct(lens, displs, []*mpi.Datatype{pair, pair})), "efabcd", mpi.CombinerStruct, []int{2, 1, 2}, []int{4, 0}},
		{must(pair.Resized(-1, 5)), "ab", mpi.CombinerResized, nil, []int{-1, 5}},
		{
			must(pair.Subarray([]int{3, 2}, []int{1, 2}, []int{1, 0}, mpi.OrderFortran)), "cdij",
			mpi.CombinerSubarray, []int{2, 3, 2, 1, 2, 1, 0, int(mpi.OrderFortran)}, nil,
		},
		{
			must(pair.Darray(2, 1, []int{5}, cyclic, []int{mpi.DistributeDfltDarg}, []int{2}, mpi.OrderC)), "cdgh",
			mpi.CombinerDarray, []int{2, 1, 1, 5, int(mpi.DistributeCyclic), mpi.DistributeDfltDarg, 2, int(mpi.OrderC)}, nil,
		},
	}
	clear(lens) // no datatype keeps its arguments
	clear(displs)
	for _, c := range cases {
		packed := make([]byte, c.datatype.Size())
		if _, err := mpi.PackExternal([][2]byte{{'a', 'b'}, {'c', 'd'}, {'e', 'f'}, {'g', 'h'}, {'i', 'j'}, {'k', 'l'}},
			packed, 0, mpi.As(c.datatype, 1)); err != nil || string(packed) != c.picks {
			t.Errorf("%v picks %q, %v; want %q", c.datatype, packed, err, c.picks)
		}
		clear(c.datatype.Contents().Ints) // nor does it share its contents
		got := c.datatype.Contents()
		if got.Combiner != c.combiner || !slices.Equal(got.Ints, c.ints) || !slices.Equal(got.Addresses, c.addresses) || got.Types[0] != pair {
			t.Errorf("%v has contents %+v", c.datatype, got)
		}
	}
	if got := pair.Contents(); got.Combiner != mpi.CombinerNamed || got.Types != nil {
		t.Errorf("%v has contents %+v", pair, got)
	}
}

func TestStatusCountsItemsAndElements(t *testing.T) {
	type record struct {
		N int16
		X float64
	}
	datatype := mpi.TypeOf[record]()
	for bytes, want := range map[int][2]int{
		0: {0, 0}, 20: {2, 4}, 12: {mpi.Undefined, 3}, 13: {mpi.Undefined, mpi.Undefined}, -10: {mpi.Undefined, mpi.Undefined},
	} {
		status := mpi.Status{Bytes: bytes}
		if got := [2]int{status.GetCount(datatype), status.GetElements(datatype)}; got != want {
			t.Errorf("%d bytes: count and elements are %v, want %v", bytes, got, want)
		}
	}
}

func TestUnusableDatatypes(t *testing.T) {
	for datatype, text := range map[*mpi.Datatype]string{mpi.TypeOf[struct{ Name string }](): ".Name", nil: "nil"} {
		_, err := datatype.Vector(1, 1, 1)
		if !errors.Is(err, mpi.ErrType) || !strings.HasPrefix(err.Error(), "Vector: ") || !strings.Contains(err.Error(), text) {
			t.Errorf("%v: Vector returns %v", datatype, err)
		}
		if _, extent := datatype.TrueExtent(); !errors.Is(datatype.Err(), mpi.ErrType) || datatype.Size() != 0 || extent != 0 {
			t.Errorf("%v is usable, or is not empty", datatype)
		}
	}
}
