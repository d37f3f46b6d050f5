package comm

import (
	"cmp"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/topology"
)

// DistGraphCreateAdjacent makes a graph of which each rank knows its own edges.
func (c *Comm) DistGraphCreateAdjacent(call string, own topology.Adjacency, info map[string]string) (*Comm, error) {
	if err := cmp.Or(c.checkShapeable(), own.Check(c.Size())); err != nil {
		return nil, c.Explain(call, err)
	}
	return c.shapeFirst(call, c.Size(), info, own.Clone().Topology)
}

// DistGraphNeighbors returns the graph's own slices, which the caller must not change.
func (c *Comm) DistGraphNeighbors(call string) (topology.Adjacency, error) {
	t, err := c.topologyOf(call, topology.KindDistGraph)
	if err != nil {
		return topology.Adjacency{}, err
	}
	return t.Adjacency, nil
}

// DistGraphCreate makes the graph of all the edges that any rank names.
func (c *Comm) DistGraphCreate(call string, part topology.EdgeList, info map[string]string) (*Comm, error) {
	if err := cmp.Or(c.checkShapeable(), part.Check(c.Size())); err != nil {
		return nil, c.Explain(call, err)
	}
	weighted, err := c.agreeOnWeights(call, part)
	if err != nil {
		return nil, err
	}
	named, err := SparseExchangeOf(c, call, part.ByEnd())
	if err != nil {
		return nil, err
	}
	own := topology.Assemble(c.Rank(), named, weighted)
	return c.shapeFirst(call, c.Size(), info, own.Topology)
}

// agreeOnWeights reports whether any rank gives weights. One that names no edge need not know.
func (c *Comm) agreeOnWeights(call string, part topology.EdgeList) (bool, error) {
	with, without := 0, 1
	votes := []int{Undefined, Undefined} // the highest rank of each sort
	if part.Weights != nil {
		votes[with] = c.Rank()
	} else if len(part.Destinations) > 0 {
		votes[without] = c.Rank()
	}
	elem, err := datatype.Of[int]()
	if err != nil {
		return false, c.Explain(call, err)
	}
	args := coll.Call{Kind: coll.Allreduce, Op: reduce.Max, InPlace: true}
	args.Recv.Buffer, args.Recv.Limit = option.Whole(votes, elem)
	args.Send = args.Recv
	if err := c.Collective(call, &args); err != nil {
		return false, err
	}
	if votes[with] >= 0 && votes[without] >= 0 {
		return false, c.Explain(call, errs.New(errs.Arg, "rank %d gives weights, and rank %d gives edges without", votes[with], votes[without]))
	}
	return votes[with] >= 0, nil
}
