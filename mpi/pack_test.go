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

func ExamplePack() {
	err := mpi.Local(1, func(world *mpi.Comm) error {
		packed := make([]byte, 64)
		end, err := mpi.Pack(world, []int32{2}, packed, 0)
		if err != nil {
			return err
		}
		if end, err = mpi.Pack(world, []float64{0.5, 1.5}, packed, end); err != nil {
			return err
		}

		n := make([]int32, 1)
		position, err := mpi.Unpack(world, packed[:end], 0, n)
		if err != nil {
			return err
		}
		values := make([]float64, n[0])
		_, err = mpi.Unpack(world, packed[:end], position, values)
		fmt.Println(end, values)
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: 20 [0.5 1.5]
}

func ExamplePackExternal() {
	packed := make([]byte, 4)
	if _, err := mpi.PackExternal([]int16{1, -2}, packed, 0); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("% x\n", packed)
	// Output: 00 01 ff fe
}

func TestPackExternalTransposes(t *testing.T) {
	column := derive(t)(mpi.TypeOf[int32]().Vector(2, 1, 3))
	column = derive(t)(column.Resized(0, 4))
	size, err := mpi.PackExternalSize(3, column)
	if size != 24 || err != nil {
		t.Fatalf("size %d, %v", size, err)
	}
	packed, got := make([]byte, 1+size), make([]int32, 6)
	if end, err := mpi.PackExternal([]int32{1, 2, 3, 4, 5, 6}, packed, 1, mpi.As(column, 3)); end != 25 || err != nil {
		t.Fatalf("packed up to %d, %v", end, err)
	}
	if end, err := mpi.UnpackExternal(packed, 1, got); end != 25 || err != nil {
		t.Fatalf("unpacked up to %d, %v", end, err)
	}
	if want := []int32{1, 4, 2, 5, 3, 6}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPackRefusalsChangeNothing(t *testing.T) {
	wide := derive(t)(mpi.TypeOf[int16]().Vector(2, 1, 2))
	err := mpi.Local(1, func(world *mpi.Comm) error {
		for _, c := range []struct {
			position int
			opts     []mpi.Option
			want     error
		}{
			{1, nil, mpi.ErrTruncate},
			{-1, nil, mpi.ErrArg},
			{5, nil, mpi.ErrArg},
			{0, []mpi.Option{mpi.As(wide, 1)}, mpi.ErrBuffer},
		} {
			values, packed := []int16{1, 2}, make([]byte, 4)
			if end, err := mpi.Pack(world, values, packed, c.position, c.opts...); end != c.position || !errors.Is(err, c.want) {
				t.Errorf("Pack at %d: %d, %v; want %v", c.position, end, err, c.want)
			}
			_, err := mpi.Unpack(world, packed, c.position, values, c.opts...)
			if !errors.Is(err, c.want) || !strings.HasPrefix(err.Error(), "Unpack on rank 0") {
				t.Errorf("Unpack at %d: %v; want %v", c.position, err, c.want)
			}
			if !slices.Equal(values, []int16{1, 2}) || !slices.Equal(packed, make([]byte, 4)) {
				t.Errorf("position %d left %v and %v", c.position, values, packed)
			}
		}
		if _, err := world.PackSize(-1, wide); !errors.Is(err, mpi.ErrCount) {
			t.Errorf("PackSize(-1): %v", err)
		}
		size, err := world.PackSize(3, wide)
		if size != 12 {
			t.Errorf("PackSize(3) = %d, want 12", size)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
