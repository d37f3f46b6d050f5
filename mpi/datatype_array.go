package mpi

import "github.com/tutti-mpi/tutti/internal/datatype"

// Order says which dimension of an array varies fastest in memory.
type Order int

// The storage orders.
const (
	OrderC       = Order(datatype.OrderC)       // the last, as in Go
	OrderFortran = Order(datatype.OrderFortran) // the first
)

// Distribution says how [Datatype.Darray] deals one dimension of an array to ranks.
type Distribution int

// The distributions.
const (
	DistributeNone   = Distribution(datatype.DistributeNone)   // the dimension is not divided
	DistributeBlock  = Distribution(datatype.DistributeBlock)  // one block to each rank
	DistributeCyclic = Distribution(datatype.DistributeCyclic) // blocks in turn, round and round
)

// DistributeDfltDarg asks [Datatype.Darray] for the usual block size: an even share for [DistributeBlock],
// and 1 for [DistributeCyclic].
const DistributeDfltDarg = datatype.DefaultDarg

// Subarray returns the block of subsizes items at starts, in an array of sizes items of t. Starts count from
// zero, and the block may be empty. The extent is that of the whole array.
func (t *Datatype) Subarray(sizes, subsizes, starts []int, order Order) (*Datatype, error) {
	return CombinerSubarray.made(t.typeMap().Subarray(sizes, subsizes, starts, datatype.ArrayOrder(order)))
}

// Darray returns the share of one rank, out of size, of an array of gsizes items of t. Dimension d is dealt to
// psizes[d] ranks by distribs[d], in blocks of dargs[d] items. The grid of ranks is numbered row by row, in
// either order. The extent is that of the whole array.
func (t *Datatype) Darray(size, rank int, gsizes []int, distribs []Distribution, dargs, psizes []int, order Order) (*Datatype, error) {
	converted := make([]datatype.Distribution, len(distribs))
	for d, distrib := range distribs {
		converted[d] = datatype.Distribution(distrib)
	}
	return CombinerDarray.made(t.typeMap().Darray(size, rank, gsizes, converted, dargs, psizes, datatype.ArrayOrder(order)))
}
