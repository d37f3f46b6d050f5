// Samplesort sorts random keys that are spread over the ranks:
//
//	tutti run -n 4 ./examples/samplesort
//
// The ranks agree on splitters from a sample of the keys, and one all-to-all
// takes every key to the rank whose range holds it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tutti-mpi/tutti/mpi"
)

const maxKeys = 1 << 28

func main() {
	n := flag.Int("keys", 1_000_000, "the `number` of keys on each rank")
	flag.Parse()
	mpi.Main(func(world *mpi.Comm) error {
		if *n < 0 || *n > maxKeys {
			return fmt.Errorf("-keys %d: want 0 to %d", *n, maxKeys)
		}
		random, keys := rand.New(rand.NewPCG(1, uint64(world.Rank()))), make([]uint64, *n)
		for i := range keys {
			keys[i] = random.Uint64()
		}
		sorted, err := sampleSort(world, keys)
		if err != nil {
			return err
		}
		if err := check(world, keys, sorted); err != nil {
			return err
		}
		most, err := mpi.ReduceOne(world, len(sorted), mpi.Max, 0)
		if err == nil && world.Rank() == 0 {
			fmt.Printf("sorted %d keys; the fullest rank holds %d\n", *n*world.Size(), most)
		}
		return err
	})
}

// sampleSort returns this rank's part of all the keys in order. It reorders keys.
func sampleSort(world *mpi.Comm, keys []uint64) ([]uint64, error) {
	ranks := world.Size()
	slices.Sort(keys)
	sample := make([]uint64, min(8*ranks, len(keys)))
	for i := range sample {
		sample[i] = keys[i*len(keys)/len(sample)]
	}
	samples, err := mpi.AllgatherAlloc(world, sample)
	if err != nil {
		return nil, err
	}
	sample = slices.Concat(samples...)
	slices.Sort(sample)

	// Each rank gets the keys below its splitter, and the last one the rest.
	sendCounts, recvCounts, rest := make([]int, ranks), make([]int, ranks), keys
	for rank := 0; rank < ranks-1 && len(rest) > 0; rank++ {
		sendCounts[rank], _ = slices.BinarySearch(rest, sample[(rank+1)*len(sample)/ranks])
		rest = rest[sendCounts[rank]:]
	}
	sendCounts[ranks-1] = len(rest)
	if err := mpi.Alltoall(world, sendCounts, recvCounts); err != nil {
		return nil, err
	}
	total := 0
	for _, n := range recvCounts {
		total += n
	}
	sorted := make([]uint64, total)
	if err := mpi.Alltoallv(world, keys, sendCounts, nil, sorted, recvCounts, nil); err != nil {
		return nil, err
	}
	slices.Sort(sorted)
	return sorted, nil
}

// check tests that the ranks' sorted slices are in order, and have the count and sum of their keys.
func check(world *mpi.Comm, keys, sorted []uint64) error {
	var sum, largest uint64
	for _, key := range keys {
		sum += key
	}
	for _, key := range sorted {
		sum, largest = sum-key, max(largest, key)
	}
	lost, err := mpi.AllreduceOne(world, [2]uint64{uint64(len(keys) - len(sorted)), sum}, mpi.Sum)
	if err != nil {
		return err
	}
	below, err := mpi.ExscanOne(world, largest, mpi.Max)
	switch {
	case err != nil:
		return err
	case lost != [2]uint64{}:
		return errors.New("keys were lost or changed")
	case !slices.IsSorted(sorted) || len(sorted) > 0 && sorted[0] < below:
		return errors.New("keys are out of order")
	}
	return nil
}
