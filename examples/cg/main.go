// Cg solves a sparse linear system by conjugate gradients:
//
//	tutti run -n 4 ./examples/cg
//
// Each rank owns a range of the matrix's rows. The right-hand side is made from
// a known solution, against which the program checks its answer.
package main

import (
	"flag"
	"fmt"
	"math"
	"slices"

	"github.com/tutti-mpi/tutti/mpi"
)

const (
	maxSide   = 4096
	tolerance = 1e-12 // of the residual, relative to the right-hand side
	maxError  = 1e-6
)

func main() {
	side := flag.Int("side", 200, "`points` along an edge of the grid")
	flag.Parse()
	mpi.Main(func(world *mpi.Comm) error { return run(world, *side) })
}

func run(world *mpi.Comm, side int) error {
	if side < 1 || side > maxSide {
		return fmt.Errorf("-side %d: want 1 to %d", side, maxSide)
	}
	a := laplacian(world, side)
	known, b := make([]float64, side*side), make([]float64, a.rows())
	for i := range known {
		known[i] = math.Cos(float64(i))
	}
	a.multiply(b, known)

	x, steps, err := solve(world, a, b)
	if err != nil {
		return err
	}
	worst := 0.0
	for i := range x {
		worst = max(worst, math.Abs(x[i]-known[a.first+i]))
	}
	if worst, err = mpi.AllreduceOne(world, worst, mpi.Max); err != nil {
		return err
	}
	if math.IsNaN(worst) || worst > maxError {
		return fmt.Errorf("the solution is off by %.1e", worst)
	}
	if world.Rank() == 0 {
		fmt.Printf("solved for %d unknowns in %d steps, largest error %.1e\n", len(known), steps, worst)
	}
	return nil
}

// solve returns this rank's rows of the x for which a x = b.
func solve(world *mpi.Comm, a *matrix, b []float64) (x []float64, steps int, err error) {
	counts := make([]int, world.Size())
	if err := mpi.Allgather(world, []int{a.rows()}, counts); err != nil {
		return nil, 0, err
	}
	x = make([]float64, a.rows())
	r, ap := slices.Clone(b), make([]float64, a.rows())
	direction := make([]float64, a.columns)
	p := direction[a.first:][:a.rows()] // this rank's own block, so the gather below is in place
	copy(p, r)

	rr, err := mpi.AllreduceOne(world, dot(r, r), mpi.Sum)
	if err != nil {
		return nil, 0, err
	}
	// A reduction gives all ranks the same bits, so they leave the loop together.
	for goal := tolerance * tolerance * rr; rr > goal; steps++ {
		if steps == 10*a.columns {
			return nil, steps, fmt.Errorf("no convergence in %d steps", steps)
		}
		if err := mpi.Allgatherv(world, p, direction, counts, nil); err != nil {
			return nil, steps, err
		}
		a.multiply(ap, direction)
		pap, err := mpi.AllreduceOne(world, dot(p, ap), mpi.Sum)
		if err != nil {
			return nil, steps, err
		}
		alpha := rr / pap
		addScaled(r, -alpha, ap)

		// Nothing in this step needs the new x, so it is computed while the sum travels.
		next := []float64{dot(r, r)}
		sum := mpi.Iallreduce(world, next, next, mpi.Sum)
		addScaled(x, alpha, p)
		if _, err := sum.Wait(); err != nil {
			return nil, steps, err
		}

		beta := next[0] / rr
		for i := range p {
			p[i] = r[i] + beta*p[i]
		}
		rr = next[0]
	}
	return x, steps, nil
}
