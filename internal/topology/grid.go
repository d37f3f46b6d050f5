package topology

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/group"
)

// Grid numbers its points row by row: the last coordinate varies fastest.
type Grid struct {
	Dims    []int
	Periods []bool // one for each dimension
}

// Coords returns the place of a rank.
func (g Grid) Coords(rank int) []int {
	coords := make([]int, len(g.Dims))
	for d, n := range slices.Backward(g.Dims) {
		coords[d], rank = rank%n, rank/n
	}
	return coords
}

// step returns the rank that lies disp points along dimension d, whose points
// are stride ranks apart, or ProcNull.
func (g Grid) step(rank, d, stride, disp int) int {
	n := g.Dims[d]
	from := rank / stride % n
	if !g.Periods[d] && (disp < -from || disp >= n-from) {
		return coll.ProcNull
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

// Topology returns the grid as a rank sees it.
func (g Grid) Topology(rank int) *Topology {
	neighbors := make([]int, 0, 2*len(g.Dims))
	stride := product(g.Dims)
	for d, n := range g.Dims {
		stride /= n
		neighbors = append(neighbors, g.step(rank, d, stride, -1), g.step(rank, d, stride, 1))
	}
	return &Topology{Kind: KindCart, Grid: g, Neighbors: coll.Neighbors{In: neighbors, Out: neighbors, Cartesian: true}}
}

// NewGrid returns a copy of a grid that must fit on size ranks. Nil periods are all false.
func NewGrid(dims []int, periods []bool, size int) (Grid, error) {
	if periods != nil && len(periods) != len(dims) {
		return Grid{}, errs.New(errs.Dims, "%d periods for %d dimensions", len(periods), len(dims))
	}
	room := size
	for d, n := range dims {
		if n < 1 {
			return Grid{}, errs.New(errs.Dims, "dims[%d] is %d, which is not positive", d, n)
		}
		room /= n
	}
	if room == 0 {
		return Grid{}, errs.New(errs.Dims, "a grid of %v has more points than the %d ranks", dims, size)
	}
	g := Grid{slices.Clone(dims), make([]bool, len(dims))}
	copy(g.Periods, periods)
	return g, nil
}

// Size returns the number of points.
func (g Grid) Size() int { return product(g.Dims) }

// Rank returns the rank at a place. Coordinates wrap in periodic dimensions.
func (g Grid) Rank(coords []int) (int, error) {
	if len(coords) != len(g.Dims) {
		return group.Undefined, errs.New(errs.Dims, "%d coordinates for %d dimensions", len(coords), len(g.Dims))
	}
	rank := 0
	for d, n := range g.Dims {
		if !g.Periods[d] && uint(coords[d]) >= uint(n) {
			return group.Undefined, errs.New(errs.Arg,
				"coords[%d] is %d, which is not from 0 to %d, and the dimension is not periodic", d, coords[d], n-1)
		}
		rank = rank*n + wrap(coords[d], n)
	}
	return rank, nil
}

// Shift returns the ranks that lie disp points behind and ahead of rank in a dimension.
func (g Grid) Shift(rank, direction, disp int) (source, dest int, err error) {
	if uint(direction) >= uint(len(g.Dims)) {
		return group.Undefined, group.Undefined, errs.New(errs.Dims, "direction %d in a grid of %d dimensions", direction, len(g.Dims))
	}
	if g.Periods[direction] {
		disp %= g.Dims[direction] // the lowest int has no negative
	}
	stride := product(g.Dims[direction+1:])
	return g.step(rank, direction, stride, -disp), g.step(rank, direction, stride, disp), nil
}

// Sub returns the grid of the points that differ from rank only in the dimensions that remain,
// and their ranks in g, which rise.
func (g Grid) Sub(rank int, remain []bool) (sub Grid, members []int, err error) {
	if len(remain) != len(g.Dims) {
		return sub, nil, errs.New(errs.Dims, "%d flags for %d dimensions", len(remain), len(g.Dims))
	}
	members = []int{0} // counting only the dimensions so far
	for d, at := range g.Coords(rank) {
		n := g.Dims[d]
		first, count := at, 1
		if remain[d] {
			first, count = 0, n
			sub.Dims, sub.Periods = append(sub.Dims, n), append(sub.Periods, g.Periods[d])
		}
		wider := make([]int, 0, len(members)*count)
		for _, member := range members {
			for i := range count {
				wider = append(wider, member*n+first+i)
			}
		}
		members = wider
	}
	return sub, members, nil
}
