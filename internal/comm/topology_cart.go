package comm

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// grid numbers its points row by row: the last coordinate varies fastest.
type grid struct {
	dims    []int
	periods []bool
}

func (g grid) coords(rank int) []int {
	coords := make([]int, len(g.dims))
	for d, n := range slices.Backward(g.dims) {
		coords[d], rank = rank%n, rank/n
	}
	return coords
}

// step returns the rank that lies disp points along dimension d, whose points
// are stride ranks apart, or ProcNull.
func (g grid) step(rank, d, stride, disp int) int {
	n := g.dims[d]
	from := rank / stride % n
	if !g.periods[d] && (disp < -from || disp >= n-from) {
		return ProcNull
	}
	return rank + (wrap(from+disp%n, n)-from)*stride
}

func wrap(i, n int) int { return (i%n + n) % n }

func product(dims []int) int {
	p := 1
	for _, n := range dims {
		p *= n
	}
	return p
}

// topology returns the grid as a rank sees it.
func (g grid) topology(rank int) *Topology {
	neighbors := make([]int, 0, 2*len(g.dims))
	stride := product(g.dims)
	for d, n := range g.dims {
		stride /= n
		neighbors = append(neighbors, g.step(rank, d, stride, -1), g.step(rank, d, stride, 1))
	}
	return &Topology{kind: Cart, grid: g, neighbors: coll.Neighbors{In: neighbors, Out: neighbors, Cartesian: true}}
}

// checkGrid returns why c cannot hold the grid, or nil. Nil periods are all false.
func (c *Comm) checkGrid(dims []int, periods []bool) error {
	if err := c.checkShapeable(); err != nil {
		return err
	}
	if periods != nil && len(periods) != len(dims) {
		return errs.New(errs.Dims, "%d periods for %d dimensions", len(periods), len(dims))
	}
	room := c.Size()
	for d, n := range dims {
		if n < 1 {
			return errs.New(errs.Dims, "dims[%d] is %d, which is not positive", d, n)
		}
		room /= n
	}
	if room == 0 {
		return errs.New(errs.Dims, "a grid of %v has more points than the %d ranks", dims, c.Size())
	}
	return nil
}

// CartCreate lays a grid over the first ranks of c. It returns nil on the others.
func (c *Comm) CartCreate(call string, dims []int, periods []bool, info map[string]string) (*Comm, error) {
	if err := c.checkGrid(dims, periods); err != nil {
		return nil, c.Explain(call, err)
	}
	g := grid{slices.Clone(dims), make([]bool, len(dims))}
	copy(g.periods, periods)
	return c.shapeFirst(call, product(dims), info, func() *Topology { return g.topology(c.Rank()) })
}

// CartMap returns the rank that CartCreate would give the caller, or Undefined.
func (c *Comm) CartMap(call string, dims []int, periods []bool) (int, error) {
	if err := c.checkGrid(dims, periods); err != nil {
		return Undefined, c.Explain(call, err)
	}
	return c.amongFirst(product(dims)), nil
}

// CartGet returns copies of the grid's shape, and the caller's place in it.
func (c *Comm) CartGet(call string) (dims []int, periods []bool, coords []int, err error) {
	t, err := c.topologyOf(call, Cart)
	if err != nil {
		return nil, nil, nil, err
	}
	return slices.Clone(t.grid.dims), slices.Clone(t.grid.periods), t.grid.coords(c.Rank()), nil
}

// CartCoords returns the place of a rank.
func (c *Comm) CartCoords(call string, rank int) ([]int, error) {
	t, err := c.topologyOf(call, Cart)
	if err != nil {
		return nil, err
	}
	if err := c.checkMember(call, rank); err != nil {
		return nil, err
	}
	return t.grid.coords(rank), nil
}

// CartRank returns the rank at a place. Coordinates wrap in periodic dimensions.
func (c *Comm) CartRank(call string, coords []int) (int, error) {
	t, err := c.topologyOf(call, Cart)
	if err != nil {
		return Undefined, err
	}
	if len(coords) != len(t.grid.dims) {
		return Undefined, c.Explain(call, errs.New(errs.Dims, "%d coordinates for %d dimensions", len(coords), len(t.grid.dims)))
	}
	rank := 0
	for d, n := range t.grid.dims {
		if !t.grid.periods[d] && uint(coords[d]) >= uint(n) {
			return Undefined, c.Explain(call, errs.New(errs.Arg,
				"coords[%d] is %d, which is not from 0 to %d, and the dimension is not periodic", d, coords[d], n-1))
		}
		rank = rank*n + wrap(coords[d], n)
	}
	return rank, nil
}

// CartShift returns the ranks that lie disp points behind and ahead in a dimension.
func (c *Comm) CartShift(call string, direction, disp int) (source, dest int, err error) {
	t, err := c.topologyOf(call, Cart)
	if err != nil {
		return Undefined, Undefined, err
	}
	g := t.grid
	if uint(direction) >= uint(len(g.dims)) {
		return Undefined, Undefined, c.Explain(call, errs.New(errs.Dims, "direction %d in a grid of %d dimensions", direction, len(g.dims)))
	}
	if g.periods[direction] {
		disp %= g.dims[direction] // the lowest int has no negative
	}
	stride := product(g.dims[direction+1:])
	return g.step(c.Rank(), direction, stride, -disp), g.step(c.Rank(), direction, stride, disp), nil
}

// CartSub returns the grid of the ranks that differ from the caller only in the dimensions that remain.
func (c *Comm) CartSub(call string, remain []bool, info map[string]string) (*Comm, error) {
	t, err := c.topologyOf(call, Cart)
	if err != nil {
		return nil, err
	}
	if len(remain) != len(t.grid.dims) {
		return nil, c.Explain(call, errs.New(errs.Dims, "%d flags for %d dimensions", len(remain), len(t.grid.dims)))
	}
	if err := c.admit(call); err != nil {
		return nil, err
	}
	var sub grid
	var party sched.Party
	members := []int{0} // their ranks in c, counting the dimensions so far
	for d, at := range t.grid.coords(c.Rank()) {
		n := t.grid.dims[d]
		first, count := at, 1
		if remain[d] {
			first, count = 0, n
			sub.dims, sub.periods = append(sub.dims, n), append(sub.periods, t.grid.periods[d])
			party.Rank = party.Rank*n + at
		}
		wider := make([]int, 0, len(members)*count)
		for _, member := range members {
			for i := range count {
				wider = append(wider, member*n+first+i)
			}
		}
		members = wider
	}
	for _, member := range members {
		party.Local = append(party.Local, c.state.party.Local[member])
	}
	return c.shaped(c.nextContext(uint64(members[0])), party, info, sub.topology(party.Rank)), nil
}
