package main

import (
	"fmt"
	"io"

	"github.com/tutti-mpi/tutti/mpi"
)

const (
	checkEvery  = 100  // steps between tests for convergence
	reportEvery = 5000 // steps between progress lines
)

// solve iterates until the plate settles or the steps run out. On rank 0 it
// returns the whole field, row by row.
func solve(world *mpi.Comm, p problem, progress io.Writer) ([]float64, error) {
	grid, err := newGrid(world, p.size)
	if err != nil || grid == nil {
		return nil, err
	}
	t, err := newTile(grid, p.size)
	if err != nil {
		return nil, err
	}
	taken, err := resume(t, p, progress)
	if err != nil {
		return nil, err
	}
	for step := taken + 1; step <= p.steps; step++ {
		if err := t.step(); err != nil {
			return nil, err
		}
		if p.afterStep != nil {
			if err := p.afterStep(step); err != nil {
				return nil, err
			}
		}
		if step%checkEvery == 0 {
			// A maximum is exact, so any number of ranks stops at the same step.
			change, err := mpi.AllreduceOne(grid, t.lastChange(), mpi.Max)
			if err != nil {
				return nil, err
			}
			if change < p.tolerance {
				fmt.Fprintf(progress, "converged after %d steps\n", step)
				return t.gather() // unsaved, or a resumed run would go past this step
			}
			if step%reportEvery == 0 {
				fmt.Fprintf(progress, "step %6d: largest change %.2e\n", step, change)
			}
		}
		if p.checkpoint != "" && step%p.saveEvery == 0 {
			if err := t.save(p.checkpoint, step); err != nil {
				return nil, err
			}
		}
	}
	fmt.Fprintf(progress, "stopped after %d steps, not converged\n", p.steps)
	return t.gather()
}

// resume loads the problem's checkpoint, if it has one, and returns the steps already taken.
func resume(t *tile, p problem, progress io.Writer) (taken int, err error) {
	if p.checkpoint == "" {
		return 0, nil
	}
	if taken, err = t.restore(p.checkpoint); err != nil || taken == 0 {
		return 0, err
	}
	if taken > p.steps {
		return 0, fmt.Errorf("%s: the checkpoint is at step %d, past -steps %d", p.checkpoint, taken, p.steps)
	}
	fmt.Fprintf(progress, "resumed after %d steps\n", taken)
	return taken, nil
}
