// Heat finds the steady temperature of a square plate with heaters on its
// edges, and draws it:
//
//	tutti run -n 4 ./examples/heat
//
// The ranks form a grid. Each owns a tile of the plate, and trades its outer rows
// and columns with its neighbours on every step. The result has the same bits
// on any number of ranks.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

// A problem says what to solve, and when to stop.
type problem struct {
	size      int     // cells along an edge of the plate
	steps     int     // the most steps to take
	tolerance float64 // stop once a step changes no cell by this much
}

const (
	maxSize     = 16384
	checkEvery  = 100  // steps between tests for convergence
	reportEvery = 5000 // steps between progress lines
)

func main() {
	var p problem
	flag.IntVar(&p.size, "size", 256, "`cells` along an edge of the plate")
	flag.IntVar(&p.steps, "steps", 100_000, "the most steps to take")
	flag.Float64Var(&p.tolerance, "tolerance", 1e-4, "stop once a step changes no cell by this many `degrees`")
	output := flag.String("output", "heat.png", "the picture's `file`")
	flag.Parse()

	mpi.Main(func(world *mpi.Comm) error {
		if err := p.validate(); err != nil {
			return err
		}
		if world.Rank() != 0 {
			_, err := solve(world, p, io.Discard)
			return err
		}
		fmt.Printf("plate: %d x %d cells, ranks: %d\n", p.size, p.size, world.Size())
		start := time.Now()
		field, err := solve(world, p, os.Stdout)
		if err != nil {
			return err
		}
		if err := draw(*output, field, p.size); err != nil {
			return err
		}
		fmt.Printf("checksum %016x\n", checksum(field))
		fmt.Printf("wrote %s after %.1f s\n", *output, time.Since(start).Seconds())
		return nil
	})
}

func (p problem) validate() error {
	if p.size < 1 || p.size > maxSize {
		return fmt.Errorf("-size %d: want 1 to %d", p.size, maxSize)
	}
	if p.steps < 0 {
		return fmt.Errorf("-steps %d: want 0 or more", p.steps)
	}
	return nil
}

// solve iterates until the plate settles or the steps run out. On rank 0 it
// returns the whole field, row by row.
func solve(world *mpi.Comm, p problem, progress io.Writer) ([]float64, error) {
	grid, err := newGrid(world, p.size)
	if grid == nil {
		return nil, err
	}
	t, err := newTile(grid, p.size)
	if err != nil {
		return nil, err
	}
	for step := 1; step <= p.steps; step++ {
		if err := t.step(); err != nil {
			return nil, err
		}
		if step%checkEvery != 0 {
			continue
		}
		// A maximum is exact, so any number of ranks stops at the same step.
		change := []float64{t.lastChange()}
		if err := mpi.Allreduce(grid, change, change, mpi.Max); err != nil {
			return nil, err
		}
		if change[0] < p.tolerance {
			fmt.Fprintf(progress, "converged after %d steps\n", step)
			return t.gather()
		}
		if step%reportEvery == 0 {
			fmt.Fprintf(progress, "step %6d: largest change %.2e\n", step, change[0])
		}
	}
	fmt.Fprintf(progress, "stopped after %d steps, not converged\n", p.steps)
	return t.gather()
}
