package main

import (
	"fmt"
	"os"

	"github.com/tutti-mpi/tutti/internal/bench"
	"github.com/tutti-mpi/tutti/mpi"
)

const benchUsage = `Usage: tutti bench

Measures latency, bandwidth and message rate between two ranks, by the method
of the OSU benchmarks. Alone it starts two ranks on this host. Under a launcher
it is one of the two:

  srun --mpi=pmi2 -n 2 tutti bench
`

func benchCommand(args []string) int {
	if code, done := takeNoArguments(args, benchUsage); done {
		return code
	}
	launched := os.Getenv("PMI_FD") != "" // starting MPI unsets it
	mpi.Main(func(world *mpi.Comm) error {
		if !launched {
			return nil // Main has checked that no other kind of launcher started us
		}
		if world.Size() != 2 {
			return fmt.Errorf("tutti bench needs exactly 2 ranks, not %d", world.Size())
		}
		return printSpeeds(world)
	})
	if launched {
		return 0
	}
	self, err := os.Executable()
	if err != nil {
		fmt.Fprintln(os.Stderr, "tutti:", err)
		return 1
	}
	return runCommand([]string{"-n", "2", self, "bench"})
}

// printSpeeds measures each size in turn. Latency is half a round trip.
// Bandwidth and rate are one way, with a window of messages pending.
func printSpeeds(world *mpi.Comm) error {
	if world.Rank() == 0 {
		fmt.Printf("%9s %13s %17s %13s\n", "Bytes", "Latency (us)", "Bandwidth (MB/s)", "Messages/s")
	}
	for bytes := 1; bytes <= 1<<20; bytes *= 2 {
		trip, err := bench.Measure(world, "pingpong", bytes, bench.Budget)
		if err != nil {
			return err
		}
		window, err := bench.Measure(world, "window", bytes, bench.Budget)
		if err != nil {
			return err
		}
		if rate := bench.Window / window.Seconds; world.Rank() == 0 {
			fmt.Printf("%9d %13.2f %17.1f %13.0f\n", bytes, trip.Seconds/2*1e6, rate*float64(bytes)/1e6, rate)
		}
	}
	return nil
}
