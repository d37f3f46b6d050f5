package abi

import (
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/topology"
)

func (c *Call) topoTest(on *communicator, result ints) {
	result.set(int(must(on.core.TopoTest(c.name()))))
}

func dimensions(n int) int {
	if n < 0 {
		fail(errs.Dims, "%d dimensions", n)
	}
	return n
}

func (*Call) dimsCreate(nodes, n int, dims ints) {
	sizes := dims.read(dimensions(n))
	check(topology.DimsCreate(nodes, sizes))
	dims.write(sizes, n)
}

func (c *Call) cartCreate(on *communicator, n int, dims, periods ints, result address) {
	result.set(on.child(on.core.CartCreate(c.name(), dims.read(dimensions(n)), periods.readFlags(n), nil)))
}

func (c *Call) cartMap(on *communicator, n int, dims, periods, result ints) {
	result.set(must(on.core.CartMap(c.name(), dims.read(dimensions(n)), periods.readFlags(n))))
}

func (c *Call) cartdim(on *communicator) int {
	dims, _, _, err := on.core.CartGet(c.name())
	return len(must(dims, err))
}

func (c *Call) cartdimGet(on *communicator, result ints) { result.set(c.cartdim(on)) }

func (c *Call) cartGet(on *communicator, room int, dims, periods, coords ints) {
	sizes, wraps, place, err := on.core.CartGet(c.name())
	dims.write(must(sizes, err), room)
	periods.write(each(wraps, flag), room)
	coords.write(place, room)
}

func (c *Call) cartRank(on *communicator, coords, result ints) {
	result.set(must(on.core.CartRank(c.name(), coords.read(c.cartdim(on)))))
}

func (c *Call) cartCoords(on *communicator, rank, room int, coords ints) {
	coords.write(must(on.core.CartCoords(c.name(), rank)), room)
}

func (c *Call) cartShift(on *communicator, direction, disp int, source, dest ints) {
	from, to, err := on.core.CartShift(c.name(), direction, disp)
	source.set(must(from, err))
	dest.set(to)
}

func (c *Call) cartSub(on *communicator, remain ints, result address) {
	result.set(on.child(on.core.CartSub(c.name(), remain.readFlags(c.cartdim(on)), nil)))
}

func readGraph(nodes int, index, edges ints) (ends, targets []int) {
	if ends = index.read(length(nodes)); nodes > 0 {
		targets = edges.read(length(ends[nodes-1]))
	}
	return ends, targets
}

func (c *Call) graphCreate(on *communicator, nodes int, index, edges ints, result address) {
	ends, targets := readGraph(nodes, index, edges)
	result.set(on.child(on.core.GraphCreate(c.name(), ends, targets, nil)))
}

func (c *Call) graphMap(on *communicator, nodes int, index, edges, result ints) {
	ends, targets := readGraph(nodes, index, edges)
	result.set(must(on.core.GraphMap(c.name(), ends, targets)))
}

func (c *Call) graphdimsGet(on *communicator, nodes, edges ints) {
	ends, targets, err := on.core.GraphGet(c.name())
	nodes.set(len(must(ends, err)))
	edges.set(len(targets))
}

func (c *Call) graphGet(on *communicator, indexRoom, edgeRoom int, index, edges ints) {
	ends, targets, err := on.core.GraphGet(c.name())
	index.write(must(ends, err), indexRoom)
	edges.write(targets, edgeRoom)
}

func (c *Call) graphNeighborsCount(on *communicator, rank int, result ints) {
	result.set(len(must(on.core.GraphNeighbors(c.name(), rank))))
}

func (c *Call) graphNeighbors(on *communicator, rank, room int, result ints) {
	result.write(must(on.core.GraphNeighbors(c.name(), rank)), room)
}

// readWeights returns nil only for MPI_UNWEIGHTED.
func readWeights(weights ints, n int) []int {
	if weights.at == mpiUnweighted {
		return nil
	}
	return weights.read(n)
}

func (c *Call) distGraphCreate(on *communicator, n int, sources, degrees, destinations, weights ints, hints map[string]string, result address) {
	part := topology.EdgeList{Sources: sources.read(length(n)), Degrees: degrees.read(n)}
	edges := 0
	for _, degree := range part.Degrees {
		edges += length(degree)
	}
	part.Destinations, part.Weights = destinations.read(edges), readWeights(weights, edges)
	result.set(on.child(on.core.DistGraphCreate(c.name(), part, hints)))
}

func (c *Call) distGraphCreateAdjacent(on *communicator, in int, sources, sourceWeights ints, out int, destinations, destWeights ints,
	hints map[string]string, result address,
) {
	own := topology.Adjacency{
		Sources: sources.read(length(in)), SourceWeights: readWeights(sourceWeights, in),
		Destinations: destinations.read(length(out)), DestWeights: readWeights(destWeights, out),
	}
	own.Weighted = own.SourceWeights != nil && own.DestWeights != nil
	result.set(on.child(on.core.DistGraphCreateAdjacent(c.name(), own, hints)))
}

func (c *Call) distGraphNeighborsCount(on *communicator, in, out, weighted ints) {
	own := must(on.core.DistGraphNeighbors(c.name()))
	in.set(len(own.Sources))
	out.set(len(own.Destinations))
	weighted.setFlag(own.Weighted)
}

func (c *Call) distGraphNeighbors(on *communicator, inRoom int, sources, sourceWeights ints, outRoom int, destinations, destWeights ints) {
	own := must(on.core.DistGraphNeighbors(c.name()))
	sources.write(own.Sources, inRoom)
	destinations.write(own.Destinations, outRoom)
	if sourceWeights.at >= firstPage {
		sourceWeights.write(own.SourceWeights, inRoom)
	}
	if destWeights.at >= firstPage {
		destWeights.write(own.DestWeights, outRoom)
	}
}
