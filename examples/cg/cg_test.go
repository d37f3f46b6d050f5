package main

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/tutti-mpi/tutti/mpi"
)

// byCholesky builds the whole matrix anew, and solves with no iteration.
func byCholesky(t *testing.T, side int, b []float64) []float64 {
	t.Helper()
	a := mat.NewSymDense(len(b), nil)
	for i := range b {
		a.SetSym(i, i, 4)
		if i%side > 0 {
			a.SetSym(i, i-1, -1)
		}
		if i >= side {
			a.SetSym(i, i-side, -1)
		}
	}
	var factors mat.Cholesky
	if !factors.Factorize(a) {
		t.Fatal("the matrix is not positive definite")
	}
	var x mat.VecDense
	if err := factors.SolveVecTo(&x, mat.NewVecDense(len(b), b)); err != nil {
		t.Fatal(err)
	}
	return x.RawVector().Data
}

func TestAgreesWithGonum(t *testing.T) {
	for _, side := range []int{1, 2, 15} { // the small ones leave ranks without a row
		b := make([]float64, side*side)
		for i := range b {
			b[i] = math.Sqrt(float64(i + 1))
		}
		want := byCholesky(t, side, b)
		for _, ranks := range []int{1, 2, 3, 7} {
			got := make([]float64, len(b))
			err := mpi.Local(ranks, func(world *mpi.Comm) error {
				a := laplacian(world, side)
				x, _, err := solve(world, a, b[a.first:][:a.rows()])
				copy(got[a.first:], x)
				return err
			})
			if err != nil || !floats.EqualApprox(got, want, 1e-9) {
				t.Errorf("side %d on %d ranks: off by %g, error %v", side, ranks, floats.Distance(got, want, 2), err)
			}
		}
	}
}

func TestPassesItsOwnCheck(t *testing.T) {
	if err := mpi.Local(3, func(world *mpi.Comm) error { return run(world, 40) }); err != nil {
		t.Fatal(err)
	}
}
