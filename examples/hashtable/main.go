// Hashtable counts random keys in one hash table that lies in a window:
//
//	tutti run -n 4 ./examples/hashtable
//
// All ranks add keys at once, with atomic operations and no lock. The counts
// are then checked against a reduction of those that each rank kept for itself.
package main

import (
	"flag"
	"fmt"
	"math/rand/v2"

	"github.com/tutti-mpi/tutti/mpi"
)

const maxKeys = 1 << 24

func main() {
	keys := flag.Int("keys", 50_000, "the `number` of keys that each rank adds, and of different ones")
	flag.Parse()
	mpi.Main(func(world *mpi.Comm) error {
		if *keys < 1 || *keys > maxKeys {
			return fmt.Errorf("-keys %d: want 1 to %d", *keys, maxKeys)
		}
		if err := countKeys(world, *keys); err != nil {
			return err
		}
		if world.Rank() == 0 {
			fmt.Printf("%d ranks added %d keys each, and every count is right\n", world.Size(), *keys)
		}
		return nil
	})
}

func countKeys(world *mpi.Comm, keys int) error {
	t, err := newTable(world, 2*keys/world.Size()+1)
	if err != nil {
		return err
	}
	random, want := rand.New(rand.NewPCG(1, uint64(world.Rank()))), make([]uint64, 1+keys)
	for range keys {
		key := 1 + random.Uint64N(uint64(keys))
		if _, err := t.add(key); err != nil {
			return err
		}
		want[key]++
	}
	// No rank gets past this before all have added their keys.
	if err := mpi.Allreduce(world, want, want, mpi.Sum); err != nil {
		return err
	}
	for key := 1 + world.Rank(); key <= keys; key += world.Size() {
		got, err := t.count(uint64(key))
		if err != nil {
			return err
		}
		if got != want[key] {
			return fmt.Errorf("key %d was counted %d times, want %d", key, got, want[key])
		}
	}
	return t.close()
}
