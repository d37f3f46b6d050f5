package main

import "github.com/tutti-mpi/tutti/mpi"

// A matrix is one rank's rows of a square sparse matrix, in compressed form.
type matrix struct {
	first   int   // the number of its first row
	columns int   // and rows of the whole matrix
	starts  []int // row i is entries[starts[i]:starts[i+1]]
	entries []entry
}

type entry struct {
	column int
	value  float64
}

// laplacian is the five-point operator on a square grid, which is symmetric and positive definite.
func laplacian(world *mpi.Comm, side int) *matrix {
	n := side * side
	a := &matrix{first: n * world.Rank() / world.Size(), columns: n, starts: []int{0}}
	for row := a.first; row < n*(world.Rank()+1)/world.Size(); row++ {
		a.entries = append(a.entries, entry{row, 4})
		for _, step := range [][2]int{{0, -1}, {-1, 0}, {1, 0}, {0, 1}} {
			if x, y := row%side+step[0], row/side+step[1]; min(x, y) >= 0 && max(x, y) < side {
				a.entries = append(a.entries, entry{y*side + x, -1})
			}
		}
		a.starts = append(a.starts, len(a.entries))
	}
	return a
}

func (a *matrix) rows() int { return len(a.starts) - 1 }

// multiply sets y to this rank's rows of a x, where x is a whole vector.
func (a *matrix) multiply(y, x []float64) {
	for i := range y {
		y[i] = 0
		for _, e := range a.entries[a.starts[i]:a.starts[i+1]] {
			y[i] += e.value * x[e.column]
		}
	}
}

func dot(x, y []float64) (sum float64) {
	for i := range x {
		sum += x[i] * y[i]
	}
	return sum
}

func addScaled(y []float64, factor float64, x []float64) {
	for i := range y {
		y[i] += factor * x[i]
	}
}
