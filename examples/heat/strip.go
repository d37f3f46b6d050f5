package main

import (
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

// A strip is one rank's rows of the plate, numbered 1..rows. Rows 0 and rows+1
// are its halo: a copy of a neighbour's outer row, or part of the frame.
type strip struct {
	world     *mpi.Comm
	size      int // cells along an edge of the plate
	share     int // rows for each rank; the last ranks may get fewer, or none
	rows      int
	up, down  int // the neighbours' ranks
	cur, next [][]float64
}

func newStrip(world *mpi.Comm, size int) *strip {
	share := (size + world.Size() - 1) / world.Size()
	above := min(world.Rank()*share, size)
	s := &strip{world: world, size: size, share: share, rows: min(share, size-above)}

	// Messages to and from ProcNull do nothing, so the edges need no special case.
	s.up, s.down = mpi.ProcNull, mpi.ProcNull
	if above > 0 && s.rows > 0 {
		s.up = world.Rank() - 1
	}
	if above+s.rows < size {
		s.down = world.Rank() + 1
	}

	for y := range s.rows + 2 {
		row := make([]float64, size+2)
		for x := range row {
			row[x] = initial(x, above+y, size)
		}
		s.cur, s.next = append(s.cur, row), append(s.next, slices.Clone(row))
	}
	return s
}

// step does one Jacobi iteration. The inner rows need no halo, so they are
// computed while it travels.
func (s *strip) step() error {
	const tag = 0
	halo := []mpi.Request{
		mpi.Irecv(s.world, s.cur[0], s.up, tag),
		mpi.Irecv(s.world, s.cur[s.rows+1], s.down, tag),
		mpi.Isend(s.world, s.cur[1], s.up, tag),
		mpi.Isend(s.world, s.cur[s.rows], s.down, tag),
	}
	for y := 2; y < s.rows; y++ {
		s.relax(y)
	}
	if err := mpi.Waitall(halo...); err != nil {
		return err
	}
	if s.rows > 0 {
		s.relax(1)
		s.relax(s.rows)
	}
	s.cur, s.next = s.next, s.cur
	return nil
}

// relax sets each cell of row y to the mean of its four neighbours. No product
// feeds a sum, so there is no multiply-add to fuse, and all processors agree.
func (s *strip) relax(y int) {
	above, row, below, out := s.cur[y-1], s.cur[y], s.cur[y+1], s.next[y]
	for x := 1; x < len(row)-1; x++ {
		out[x] = (above[x] + below[x] + row[x-1] + row[x+1]) / 4
	}
}

// lastChange returns the most that the last step changed any cell of the strip.
func (s *strip) lastChange() float64 {
	change := 0.0
	for y := 1; y <= s.rows; y++ {
		for x, t := range s.cur[y] {
			change = max(change, math.Abs(t-s.next[y][x]))
		}
	}
	return change
}

// gather returns the whole plate on rank 0, and nil elsewhere.
func (s *strip) gather() ([]float64, error) {
	// Gather takes equal blocks. Only the last strips are short, so all their
	// padding lands after the plate.
	block := make([]float64, s.share*s.size)
	for y := range s.rows {
		copy(block[y*s.size:], s.cur[y+1][1:s.size+1])
	}
	if s.world.Rank() != 0 {
		return nil, mpi.Gather(s.world, block, []float64(nil), 0)
	}
	field := make([]float64, len(block)*s.world.Size())
	err := mpi.Gather(s.world, block, field, 0)
	return field[:s.size*s.size], err
}
