package main

import (
	"errors"
	"math"
	"slices"

	"github.com/tutti-mpi/tutti/mpi"
)

// Temperatures, in degrees Celsius.
const cold, warm, hot = 20.0, 75.0, 100.0

// initial is the starting temperature at column x and row y. The plate is
// 1..size both ways; the frame around it never changes, and holds the heaters.
func initial(x, y, size int) float64 {
	switch {
	case y == 0 && x > size/8 && x <= size*5/8:
		return hot
	case y == size+1 && x > size/2, x == size+1 && y > size/2:
		return warm
	}
	return cold
}

// newGrid arranges the ranks in rows and columns. On a tiny plate, those for
// which no cell is left get nil.
func newGrid(world *mpi.Comm, size int) (*mpi.Comm, error) {
	dims := make([]int, 2)
	if err := mpi.DimsCreate(world.Size(), dims); err != nil {
		return nil, err
	}
	return world.CartCreate([]int{min(dims[0], size), min(dims[1], size)}, nil, false)
}

// A tile is one rank's rectangle of the plate, stored row by row inside a halo
// of one cell: a copy of the neighbours' outer cells, or part of the frame.
type tile struct {
	grid       *mpi.Comm
	size       int // cells along an edge of the plate
	top, left  int // the plate's rows above the tile, and its columns to the left
	rows, cols int
	sides      []side
	cur, next  []float64
}

// A side is what a tile trades with one neighbour.
type side struct {
	neighbor    int
	outer, halo int        // where the cells to send and to receive start
	line        mpi.Option // how they lie in memory
}

// at returns the index of the tile's column x and row y. Both count from 1; the halo is at 0.
func (t *tile) at(x, y int) int { return y*(t.cols+2) + x }

// share returns where part i of n starts among size cells, and its length.
func share(size, i, n int) (start, length int) { return size * i / n, size*(i+1)/n - size*i/n }

func newTile(grid *mpi.Comm, size int) (*tile, error) {
	dims, _, coords, err := grid.CartGet()
	if err != nil {
		return nil, err
	}
	t := &tile{grid: grid, size: size}
	t.top, t.rows = share(size, coords[0], dims[0])
	t.left, t.cols = share(size, coords[1], dims[1])
	for y := range t.rows + 2 {
		for x := range t.cols + 2 {
			t.cur = append(t.cur, initial(t.left+x, t.top+y, size))
		}
	}
	t.next = slices.Clone(t.cur)

	// Past the plate's edge the neighbour is ProcNull, with which messages do nothing.
	north, south, errRows := grid.CartShift(0, 1)
	west, east, errCols := grid.CartShift(1, 1)
	cell := mpi.TypeOf[float64]()
	column, errType := cell.Vector(t.rows, 1, t.cols+2) // one cell of each row
	t.sides = []side{
		{north, t.at(1, 1), t.at(1, 0), mpi.As(cell, t.cols)},
		{south, t.at(1, t.rows), t.at(1, t.rows+1), mpi.As(cell, t.cols)},
		{west, t.at(1, 1), t.at(0, 1), mpi.As(column, 1)},
		{east, t.at(t.cols, 1), t.at(t.cols+1, 1), mpi.As(column, 1)},
	}
	return t, errors.Join(errRows, errCols, errType)
}

// step does one Jacobi iteration. The inner cells need no halo, so they are
// computed while it travels.
func (t *tile) step() error {
	const tag = 0
	halo := make([]mpi.Request, 0, 8)
	for _, s := range t.sides {
		halo = append(halo,
			mpi.Irecv(t.grid, t.cur[s.halo:], s.neighbor, tag, s.line),
			mpi.Isend(t.grid, t.cur[s.outer:], s.neighbor, tag, s.line))
	}
	t.relax(2, t.cols-1, 2, t.rows-1)
	if err := mpi.Waitall(halo...); err != nil {
		return err
	}
	t.relax(1, t.cols, 1, 1)
	t.relax(1, t.cols, t.rows, t.rows)
	t.relax(1, 1, 1, t.rows)
	t.relax(t.cols, t.cols, 1, t.rows)
	t.cur, t.next = t.next, t.cur
	return nil
}

// relax sets each cell of columns x0..x1 and rows y0..y1 to the mean of its four
// neighbours. No product feeds a sum, so there is no multiply-add to fuse, and all processors agree.
func (t *tile) relax(x0, x1, y0, y1 int) {
	cur, next, width := t.cur, t.next, t.cols+2
	for y := y0; y <= y1; y++ {
		for i, last := t.at(x0, y), t.at(x1, y); i <= last; i++ {
			next[i] = (cur[i-width] + cur[i+width] + cur[i-1] + cur[i+1]) / 4
		}
	}
}

// lastChange returns the most that the last step changed any cell of the tile.
func (t *tile) lastChange() float64 {
	change := 0.0
	for y := 1; y <= t.rows; y++ {
		for i := t.at(1, y); i <= t.at(t.cols, y); i++ {
			change = max(change, math.Abs(t.cur[i]-t.next[i]))
		}
	}
	return change
}

// gather returns the whole plate on rank 0, and nil elsewhere. Datatypes cut
// each tile out of its halo and put it in its place.
func (t *tile) gather() ([]float64, error) {
	const tag = 1
	type place struct{ Top, Left, Rows, Cols int }
	var places []place
	var field []float64
	if t.grid.Rank() == 0 {
		places, field = make([]place, t.grid.Size()), make([]float64, t.size*t.size)
	}
	if err := mpi.Gather(t.grid, []place{{t.top, t.left, t.rows, t.cols}}, places, 0); err != nil {
		return nil, err
	}
	cell := mpi.TypeOf[float64]()
	inside, err := cell.Vector(t.rows, t.cols, t.cols+2)
	if err != nil {
		return nil, err
	}
	sent := mpi.Isend(t.grid, t.cur[t.at(1, 1):], 0, tag, mpi.As(inside, 1)) // rank 0 has yet to receive its own
	for rank, p := range places {
		block, err := cell.Vector(p.Rows, p.Cols, t.size)
		if err != nil {
			return nil, err
		}
		if _, err := mpi.Recv(t.grid, field[p.Top*t.size+p.Left:], rank, tag, mpi.As(block, 1)); err != nil {
			return nil, err
		}
	}
	return field, mpi.Waitall(sent)
}
