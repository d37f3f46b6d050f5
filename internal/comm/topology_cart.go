package comm

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/sched"
	"github.com/tutti-mpi/tutti/internal/topology"
)

// newGrid returns the grid, or why c cannot hold it.
func (c *Comm) newGrid(dims []int, periods []bool) (topology.Grid, error) {
	if err := c.checkShapeable(); err != nil {
		return topology.Grid{}, err
	}
	return topology.NewGrid(dims, periods, c.Size())
}

// CartCreate lays a grid over the first ranks of c. It returns nil on the others.
func (c *Comm) CartCreate(call string, dims []int, periods []bool, info map[string]string) (*Comm, error) {
	g, err := c.newGrid(dims, periods)
	if err != nil {
		return nil, c.Explain(call, err)
	}
	return c.shapeFirst(call, g.Size(), info, func() *topology.Topology { return g.Topology(c.Rank()) })
}

// CartMap returns the rank that CartCreate would give the caller, or Undefined.
func (c *Comm) CartMap(call string, dims []int, periods []bool) (int, error) {
	g, err := c.newGrid(dims, periods)
	if err != nil {
		return Undefined, c.Explain(call, err)
	}
	return c.amongFirst(g.Size()), nil
}

// CartGet returns copies of the grid's shape, and the caller's place in it.
func (c *Comm) CartGet(call string) (dims []int, periods []bool, coords []int, err error) {
	t, err := c.topologyOf(call, topology.KindCart)
	if err != nil {
		return nil, nil, nil, err
	}
	return slices.Clone(t.Grid.Dims), slices.Clone(t.Grid.Periods), t.Grid.Coords(c.Rank()), nil
}

// CartCoords returns the place of a rank.
func (c *Comm) CartCoords(call string, rank int) ([]int, error) {
	t, err := c.topologyOf(call, topology.KindCart)
	if err != nil {
		return nil, err
	}
	if err := c.checkMember(call, rank); err != nil {
		return nil, err
	}
	return t.Grid.Coords(rank), nil
}

// CartRank returns the rank at a place. Coordinates wrap in periodic dimensions.
func (c *Comm) CartRank(call string, coords []int) (int, error) {
	t, err := c.topologyOf(call, topology.KindCart)
	if err != nil {
		return Undefined, err
	}
	rank, err := t.Grid.Rank(coords)
	return rank, c.Explain(call, err)
}

// CartShift returns the ranks that lie disp points behind and ahead in a dimension.
func (c *Comm) CartShift(call string, direction, disp int) (source, dest int, err error) {
	t, err := c.topologyOf(call, topology.KindCart)
	if err != nil {
		return Undefined, Undefined, err
	}
	source, dest, err = t.Grid.Shift(c.Rank(), direction, disp)
	return source, dest, c.Explain(call, err)
}

// CartSub returns the grid of the ranks that differ from the caller only in the dimensions that remain.
func (c *Comm) CartSub(call string, remain []bool, info map[string]string) (*Comm, error) {
	t, err := c.topologyOf(call, topology.KindCart)
	if err != nil {
		return nil, err
	}
	sub, members, err := t.Grid.Sub(c.Rank(), remain)
	if err != nil {
		return nil, c.Explain(call, err)
	}
	if err := c.admit(call); err != nil {
		return nil, err
	}
	party := sched.Party{Rank: slices.Index(members, c.Rank())}
	for _, member := range members {
		party.Local = append(party.Local, c.state.party.Local[member])
	}
	return c.shaped(c.nextContext(uint64(members[0])), party, info, sub.Topology(party.Rank)), nil
}
