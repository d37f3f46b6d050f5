package mpi_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/tutti-mpi/tutti/mpi"
)

// Guarantee 1: pending sends may share a buffer, and the program may read it meanwhile.
func Example_sharedSendBuffer() {
	err := mpi.Local(3, func(world *mpi.Comm) error {
		if world.Rank() > 0 {
			got := make([]int, 3)
			if _, err := mpi.Recv(world, got, 0, 0); err != nil {
				return err
			}
			return mpi.Send(world, got, 0, 0)
		}
		data := []int{1, 2, 3}
		first := mpi.Issend(world, data, 1, 0)
		second := mpi.Issend(world, data, 2, 0)
		fmt.Println("sending", data)
		if err := mpi.Waitall(first, second); err != nil {
			return err
		}
		for peer := 1; peer < world.Size(); peer++ {
			echo, _, err := mpi.RecvAlloc[int](world, peer, 0)
			if err != nil {
				return err
			}
			fmt.Println("rank", peer, "got", echo)
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// sending [1 2 3]
	// rank 1 got [1 2 3]
	// rank 2 got [1 2 3]
}

// Guarantee 2: the counts of a nonblocking collective are the caller's again once the call returns.
func Example_reusedCounts() {
	err := mpi.Local(3, func(world *mpi.Comm) error {
		me, recv := world.Rank(), make([]int, 3)
		counts := []int{1, 1, 1}
		req := mpi.Ialltoallv(world, []int{me, me, me}, counts, nil, recv, counts, nil)
		clear(counts)
		_, err := req.Wait()
		if me == 0 {
			fmt.Println(recv)
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: [0 1 2]
}

// Guarantee 3: a standard send to oneself never blocks, whatever its size.
func Example_sendToSelf() {
	err := mpi.Local(1, func(world *mpi.Comm) error {
		out, in := make([]float64, 1<<20), make([]float64, 1<<20)
		out[len(out)-1] = 2.5
		if err := mpi.Send(world, out, world.Rank(), 0); err != nil {
			return err
		}
		status, err := mpi.Recv(world, in, world.Rank(), 0)
		fmt.Println(status.Count, "elements, ending in", in[len(in)-1])
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: 1048576 elements, ending in 2.5
}

// Guarantee 4: collectives match in the order of their starts, and may be waited for in any order.
func Example_collectiveOrder() {
	err := mpi.Local(4, func(world *mpi.Comm) error {
		a, b := []int{1}, []int{100}
		first := mpi.Iallreduce(world, a, a, mpi.Sum)
		second := mpi.Iallreduce(world, b, b, mpi.Sum)
		if world.Rank()%2 == 1 {
			first, second = second, first
		}
		_, err1 := first.Wait()
		_, err2 := second.Wait()
		if world.Rank() == 1 {
			fmt.Println(a, b)
		}
		return errors.Join(err1, err2)
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: [4] [400]
}
