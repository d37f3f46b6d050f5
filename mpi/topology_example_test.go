package mpi_test

import (
	"fmt"
	"log"

	"github.com/tutti-mpi/tutti/mpi"
)

func ExampleDimsCreate() {
	dims := []int{0, 0, 2}
	if err := mpi.DimsCreate(144, dims); err != nil {
		log.Fatal(err)
	}
	fmt.Println(dims)
	// Output: [9 8 2]
}

// On a grid of two rows that wrap around, each rank learns who is above, below, left and right.
func ExampleComm_CartCreate() {
	err := mpi.Local(6, func(world *mpi.Comm) error {
		grid, err := world.CartCreate([]int{2, 3}, []bool{false, true}, false)
		if err != nil {
			return err
		}
		around := []int{-1, -1, -1, -1}
		err = mpi.NeighborAllgather(grid, []int{grid.Rank()}, around)
		if grid.Rank() == 0 {
			fmt.Println(around)
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: [-1 3 2 1]
}

// Each rank names only the edge that leaves it, and learns of those that arrive.
func ExampleComm_DistGraphCreate() {
	err := mpi.Local(4, func(world *mpi.Comm) error {
		me := world.Rank()
		tree, err := world.DistGraphCreate([]int{me}, []int{1}, []int{me / 2}, nil, false)
		if err != nil {
			return err
		}
		sources, _, destinations, _, err := tree.DistGraphNeighbors()
		if me == 1 {
			fmt.Println("from", sources, "to", destinations)
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: from [2 3] to [0]
}

// Each rank hands its keys to their owners, who do not know what to expect.
func ExampleSparseExchange() {
	err := mpi.Local(4, func(world *mpi.Comm) error {
		out := map[int][]int{}
		for _, key := range [][]int{{5, 8}, {2}, {4, 12}, {}}[world.Rank()] {
			owner := key % world.Size()
			out[owner] = append(out[owner], key)
		}
		in, err := mpi.SparseExchange(world, out)
		if world.Rank() == 0 {
			for source, keys := range mpi.InRankOrder(in) {
				fmt.Println("from rank", source, keys)
			}
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// from rank 0 [8]
	// from rank 2 [4 12]
}
