package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/topology"
)

// DimsCreate replaces the zeros of dims so that their product is nodes, which
// is at most 2^31-1 (MPI 5.0, section 8.5.2). The new entries never rise, and
// the first is as close to the last as can be. An error leaves dims alone.
func DimsCreate(nodes int, dims []int) error {
	return errs.In("DimsCreate", Undefined, topology.DimsCreate(nodes, dims))
}

// CartCreate returns a communicator whose ranks form a grid, numbered with the
// last dimension varying fastest (MPI 5.0, section 8.5.1). It is a collective.
// Ranks beyond the grid get nil. A periodic dimension wraps around; nil periods
// mean that none does. Reorder allows new rank numbers, but Tutti keeps the old.
func (c *Comm) CartCreate(dims []int, periods []bool, reorder bool, opts ...Option) (*Comm, error) {
	return c.construct("CartCreate", opts, func(call string, info Info) (*comm.Comm, error) {
		return c.core().CartCreate(call, dims, periods, info)
	})
}

// CartSub cuts the grid into grids of the dimensions that remain, and returns
// the caller's. It is a collective.
func (c *Comm) CartSub(remain []bool, opts ...Option) (*Comm, error) {
	return c.construct("CartSub", opts, func(call string, info Info) (*comm.Comm, error) {
		return c.core().CartSub(call, remain, info)
	})
}

// CartMap returns the rank that [Comm.CartCreate] would give the caller, or [Undefined].
func (c *Comm) CartMap(dims []int, periods []bool) (int, error) {
	return c.core().CartMap("CartMap", dims, periods)
}

// CartdimGet returns the number of the grid's dimensions.
func (c *Comm) CartdimGet() (int, error) {
	dims, _, _, err := c.core().CartGet("CartdimGet")
	return len(dims), err
}

// CartGet returns the grid's shape, and the caller's coordinates.
func (c *Comm) CartGet() (dims []int, periods []bool, coords []int, err error) {
	return c.core().CartGet("CartGet")
}

// CartRank returns the rank at coords. Only a periodic dimension takes a coordinate outside the grid.
func (c *Comm) CartRank(coords []int) (int, error) { return c.core().CartRank("CartRank", coords) }

// CartCoords returns the coordinates of a rank.
func (c *Comm) CartCoords(rank int) ([]int, error) { return c.core().CartCoords("CartCoords", rank) }

// CartShift returns the ranks to receive from and send to, so that data moves
// by disp along the dimension direction. Past an edge they are [ProcNull].
func (c *Comm) CartShift(direction, disp int) (source, dest int, err error) {
	return c.core().CartShift("CartShift", direction, disp)
}
