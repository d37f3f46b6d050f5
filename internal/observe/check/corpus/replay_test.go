package corpus_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/observe/explore"
	"github.com/tutti-mpi/tutti/internal/rank"
	"github.com/tutti-mpi/tutti/mpi"
)

// The checker's own requests share the links with the program's messages, and must not add timing to a seed.
func TestSeedReplaysUnderChecker(t *testing.T) {
	for seed := range uint64(8) {
		first := arrivalOrder(t, seed)
		for range 5 {
			if again := arrivalOrder(t, seed); !slices.Equal(first, again) {
				t.Fatalf("seed %d gave the order\n%v and then\n%v", seed, first, again)
			}
		}
	}
}

// arrivalOrder returns whom rank 0 hears from. Each receive of the others follows a send, and so starts a chase.
func arrivalOrder(t *testing.T, seed uint64) (sources []int) {
	const ranks, rounds = 4, 10
	err := rank.LocalOn(explore.New(seed, new(sync.Map)), ranks, map[string]string{"tutti_check": "on"}, func(core *comm.Comm) error {
		w := (*mpi.Comm)(core)
		if w.Rank() == 0 {
			for range (ranks - 1) * rounds {
				source := must(mpi.Recv(w, ints(1), mpi.AnySource, 0)).Source
				sources = append(sources, source)
				ok(mpi.Send(w, ints(1), source, 0))
			}
			return nil
		}
		for range rounds {
			ok(mpi.Send(w, ints(1), 0, 0))
			must(w.Probe(0, 0)) // so that the receive matches within its own call
			done(mpi.Recv(w, ints(1), 0, 0))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}
