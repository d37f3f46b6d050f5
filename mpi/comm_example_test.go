package mpi_test

import (
	"fmt"
	"log"

	"github.com/tutti-mpi/tutti/mpi"
)

func ExampleComm_Split() {
	err := mpi.Local(6, func(world *mpi.Comm) error {
		row, err := world.Split(world.Rank()/3, 0)
		if err != nil {
			return err
		}
		members := make([]int, row.Size())
		if err := mpi.Allgather(row, []int{world.Rank()}, members); err != nil {
			return err
		}
		if world.Rank() == 4 {
			fmt.Println("rank", row.Rank(), "of", members)
		}
		return row.Free()
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: rank 1 of [3 4 5]
}

// One rank of an ocean model hands a value to all ranks of an atmosphere model.
func ExampleComm_IntercommCreate() {
	err := mpi.Local(4, func(world *mpi.Comm) error {
		model, remoteLeader, root, temperature := 1, 0, 0, []float64{0}
		if world.Rank() == 0 {
			model, remoteLeader, root, temperature[0] = 0, 1, mpi.Root, 288.5
		}
		own, err := world.Split(model, 0)
		if err != nil {
			return err
		}
		coupler, err := own.IntercommCreate(0, world, remoteLeader, 0)
		if err != nil {
			return err
		}
		err = mpi.Bcast(coupler, temperature, root)
		if world.Rank() == 3 {
			fmt.Println(temperature[0], "from a group of", coupler.RemoteSize())
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: 288.5 from a group of 1
}

// A library keeps a private duplicate of its caller's communicator, which is freed along with it.
func ExampleNewAttrKey() {
	private := mpi.NewAttrKey(nil, func(_ *mpi.Comm, dup *mpi.Comm) error {
		fmt.Println("freeing the duplicate")
		return dup.Free()
	})
	err := mpi.Local(1, func(world *mpi.Comm) error {
		dup, err := world.Dup()
		if err != nil {
			return err
		}
		return private.Set(world, dup)
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: freeing the duplicate
}
