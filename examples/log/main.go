// Log has all ranks write one log, with its lines in the same order on every run:
//
//	tutti run -n 4 ./examples/log && cat collatz.log
//
// The ranks search for long Collatz chains, in rounds. During a round each logs
// to memory, as many lines as it likes. Then one WriteOrdered puts the round in
// the file, rank by rank.
//
// A log that must be written at once needs no rounds: give the handler
// [mpiio.File.SharedWriter]. Its lines are still whole, and each rank's are in
// order, but the ranks' lines come in the order of their arrival.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log/slog"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

const batch = 1000 // numbers that a rank tries in one round

func main() {
	rounds := flag.Int("rounds", 5, "how many rounds to search")
	output := flag.String("output", "collatz.log", "the `file` to add the log to")
	flag.Parse()

	mpi.Main(func(world *mpi.Comm) error { return search(world, *output, *rounds) })
}

// search adds the log of so many rounds to the named file.
func search(world *mpi.Comm, name string, rounds int) error {
	if rounds < 0 {
		return fmt.Errorf("-rounds %d: want 0 or more", rounds)
	}
	f, err := mpiio.Open(world, name, mpiio.WriteOnly|mpiio.Create|mpiio.Append)
	if err != nil {
		return err
	}
	var lines bytes.Buffer
	log := slog.New(slog.NewTextHandler(&lines, nil))
	longest := 0
	for round := range rounds {
		log := log.With("round", round, "rank", world.Rank())
		first := 1 + (round*world.Size()+world.Rank())*batch
		for start := first; start < first+batch; start++ {
			if steps := collatz(start); steps > longest {
				longest = steps
				log.Info("my longest chain yet", "start", start, "steps", steps)
			}
		}
		log.Info("done")

		if _, err := mpiio.WriteOrdered(f, lines.Bytes()); err != nil {
			return err
		}
		lines.Reset()
	}
	return f.Close()
}

// collatz returns the steps from n to 1, halving even numbers and taking 3n+1 of odd ones.
func collatz(n int) (steps int) {
	for ; n > 1; steps++ {
		if n%2 == 0 {
			n /= 2
		} else {
			n = 3*n + 1
		}
	}
	return steps
}
