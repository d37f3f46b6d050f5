// Package topology is the arithmetic of grids and graphs of ranks (MPI 5.0, chapter 8). It sends nothing.
package topology

import (
	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/group"
)

// Kind says which shape a Topology has.
type Kind int

// The kinds, as in the standard ABI.
const (
	KindNone      Kind = group.Undefined
	KindCart      Kind = 211
	KindGraph     Kind = 212
	KindDistGraph Kind = 213
)

// Topology is the shape of a communicator, as one rank sees it. It never changes, so duplicates share it.
type Topology struct {
	Kind      Kind
	Neighbors coll.Neighbors

	// Only the one of its Kind is set.
	Grid      Grid
	Graph     Graph
	Adjacency Adjacency
}

func (k Kind) String() string {
	switch k {
	case KindCart:
		return "Cartesian topology"
	case KindGraph:
		return "graph topology"
	case KindDistGraph:
		return "distributed graph topology"
	}
	return "no topology"
}

// checkRanks returns an error unless all of the named list are from 0 to size-1.
func checkRanks(name string, ranks []int, size int) error {
	for i, rank := range ranks {
		if uint(rank) >= uint(size) {
			return errs.New(errs.Rank, "%s[%d] is %d, which is not from 0 to %d", name, i, rank, size-1)
		}
	}
	return nil
}
