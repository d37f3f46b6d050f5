package npy_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio/npy"
)

// Three ranks write a row each, and one reads them all.
func Example() {
	folder, err := os.MkdirTemp("", "npy")
	if err != nil {
		log.Fatal(err)
	}
	name := filepath.Join(folder, "points.npy")

	fmt.Println(mpi.Local(3, func(world *mpi.Comm) error {
		x := float64(world.Rank())
		return npy.Write(world, name, [][2]float64{{x, x * x}})
	}))
	fmt.Println(mpi.Local(1, func(world *mpi.Comm) error {
		points, shape, err := npy.Read[[2]float64](world, name)
		fmt.Println(points, shape)
		return err
	}))
	_ = os.RemoveAll(folder)
	// Output:
	// <nil>
	// [[0 0] [1 1] [2 4]] [3 2]
	// <nil>
}
