package mpi_test

import (
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// inlet says which rank sends to a block, and which of its own blocks.
type inlet struct{ rank, block int }

// neighborhood is a rank's edges, as a test expects them.
type neighborhood struct {
	comm *mpi.Comm
	in   []inlet
	outs int
}

func gridNeighborhood(grid *mpi.Comm) neighborhood {
	n := neighborhood{comm: grid}
	for d := range must(grid.CartdimGet()) {
		lower, upper, err := grid.CartShift(d, 1)
		ok(err)
		n.in, n.outs = append(n.in, inlet{lower, 2*d + 1}, inlet{upper, 2 * d}), n.outs+2
	}
	return n
}

// graphNeighborhood pairs the k-th edge from a source with that source's k-th edge to this rank.
func graphNeighborhood(graph *mpi.Comm, sources []int, dests [][]int) neighborhood {
	n := neighborhood{comm: graph, outs: len(dests[graph.Rank()])}
	next := map[int]int{}
	for _, source := range sources {
		block := next[source] + slices.Index(dests[source][next[source]:], graph.Rank())
		n.in, next[source] = append(n.in, inlet{source, block}), block+1
	}
	return n
}

// neighborCall is the arguments of one collective, and the receive buffer that it must leave.
type neighborCall struct {
	send, recv, want                       []int
	sendCounts, sendAt, recvCounts, recvAt []int
}

// plan gives each block the length that count says. Gathers send only block 0.
// With a gap, the received blocks lie apart and in reverse order.
func (n neighborhood) plan(gather bool, gap int, count func(inlet) int) (c neighborCall) {
	data := func(from inlet) []int {
		block := make([]int, count(from))
		for i := range block {
			block[i] = (from.rank*100+from.block)*1_000_000 + i + 1
		}
		return block
	}
	outs := n.outs
	if gather {
		outs = 1
	}
	for block := range outs {
		own := data(inlet{n.comm.Rank(), block})
		c.sendAt, c.sendCounts, c.send = append(c.sendAt, len(c.send)), append(c.sendCounts, len(own)), append(c.send, own...)
	}
	c.recvAt, c.recvCounts = make([]int, len(n.in)), make([]int, len(n.in))
	for i := range n.in {
		if gap > 0 {
			i = len(n.in) - 1 - i
		}
		from := n.in[i]
		if gather {
			from.block = 0
		}
		block := data(from)
		if from.rank == mpi.ProcNull {
			clear(block)
		}
		c.recvAt[i], c.recvCounts[i] = len(c.want), len(block)
		c.want = slices.Concat(c.want, block, make([]int, gap))
	}
	c.recv = make([]int, len(c.want))
	return c
}

// check runs the blocking, nonblocking and persistent form.
func (c neighborCall) check(run func() error, start func() mpi.Request, prepare func() (*mpi.Persistent, error)) {
	verify := func(err error) {
		ok(err)
		same(c.recv, c.want)
		clear(c.recv)
	}
	verify(run())
	verify(errOf(start().Wait()))
	p := must(prepare())
	verify(errOf(p.Start().Wait()))
	verify(errOf(p.Start().Wait()))
	ok(p.Free())
}

func (n neighborhood) checkAll() {
	for _, unit := range []int{0, 1, 5000} {
		n.checkUniform(func(inlet) int { return unit })
		n.checkVaried(func(from inlet) int { return (from.rank + from.block + 4) % 3 * unit })
	}
}

func (n neighborhood) checkUniform(count func(inlet) int) {
	g, c := n.comm, n.plan(true, 0, count)
	c.check(func() error { return mpi.NeighborAllgather(g, c.send, c.recv) },
		func() mpi.Request { return mpi.IneighborAllgather(g, c.send, c.recv) },
		func() (*mpi.Persistent, error) { return mpi.NeighborAllgatherInit(g, c.send, c.recv) })
	c = n.plan(false, 0, count)
	c.check(func() error { return mpi.NeighborAlltoall(g, c.send, c.recv) },
		func() mpi.Request { return mpi.IneighborAlltoall(g, c.send, c.recv) },
		func() (*mpi.Persistent, error) { return mpi.NeighborAlltoallInit(g, c.send, c.recv) })
}

func (n neighborhood) checkVaried(count func(inlet) int) {
	g, c := n.comm, n.plan(true, 2, count)
	c.check(func() error { return mpi.NeighborAllgatherv(g, c.send, c.recv, c.recvCounts, c.recvAt) },
		func() mpi.Request { return mpi.IneighborAllgatherv(g, c.send, c.recv, c.recvCounts, c.recvAt) },
		func() (*mpi.Persistent, error) {
			return mpi.NeighborAllgathervInit(g, c.send, c.recv, c.recvCounts, c.recvAt)
		})
	c = n.plan(false, 2, count)
	c.check(func() error {
		return mpi.NeighborAlltoallv(g, c.send, c.sendCounts, nil, c.recv, c.recvCounts, c.recvAt)
	},
		func() mpi.Request {
			return mpi.IneighborAlltoallv(g, c.send, c.sendCounts, c.sendAt, c.recv, c.recvCounts, c.recvAt)
		},
		func() (*mpi.Persistent, error) {
			return mpi.NeighborAlltoallvInit(g, c.send, c.sendCounts, c.sendAt, c.recv, c.recvCounts, c.recvAt)
		})

	// The same blocks, each as one item of its own type.
	typed := func(counts, at []int) (ones, bytes []int, types []*mpi.Datatype) {
		for i, count := range counts {
			elem := mpi.TypeOf[int]()
			ones, bytes, types = append(ones, 1), append(bytes, at[i]*elem.Size()), append(types, must(elem.Contiguous(count)))
		}
		return ones, bytes, types
	}
	sc, sd, st := typed(c.sendCounts, c.sendAt)
	rc, rd, rt := typed(c.recvCounts, c.recvAt)
	c.check(func() error { return mpi.NeighborAlltoallw(g, c.send, sc, sd, st, c.recv, rc, rd, rt) },
		func() mpi.Request { return mpi.IneighborAlltoallw(g, c.send, sc, sd, st, c.recv, rc, rd, rt) },
		func() (*mpi.Persistent, error) {
			return mpi.NeighborAlltoallwInit(g, c.send, sc, sd, st, c.recv, rc, rd, rt)
		})
}

// In a periodic dimension of size 1 or 2 both neighbours are one rank, and the two sides must not be swapped.
func TestNeighborCollectivesOnGrids(t *testing.T) {
	ranktest.Run(t, 4, func(world *mpi.Comm) {
		for _, dims := range [][]int{{}, {1}, {2}, {3}, {2, 2}, {1, 2, 1}} {
			for _, periodic := range []bool{false, true} {
				if grid := must(world.CartCreate(dims, slices.Repeat([]bool{periodic}, len(dims)), false)); grid != nil {
					gridNeighborhood(grid).checkAll()
				}
			}
		}
	})
}

func TestNeighborCollectivesOnGraphs(t *testing.T) {
	ranktest.Run(t, 4, func(world *mpi.Comm) {
		me := world.Rank()
		graphOf := func(lists [][]int) *mpi.Comm {
			var index, edges []int
			for _, list := range lists {
				edges = append(edges, list...)
				index = append(index, len(edges))
			}
			return must(world.GraphCreate(index, edges, false))
		}
		mutual := [][]int{{2, 1, 0, 1}, {0, 0}, {2, 0, 2}, {}}
		graphNeighborhood(graphOf(mutual), mutual[me], mutual).checkAll()

		// Repeated edges, loops, a rank that only receives, and one that only sends.
		dests := [][]int{{1, 0, 2, 1, 0}, {}, {1, 0}, {1, 1}}
		sources := [][]int{{0, 0, 2}, {0, 0, 2, 3, 3}, {0}, {}}[me]
		graphNeighborhood(graphOf(dests), sources, dests).checkAll()
		graphNeighborhood(must(world.DistGraphCreate([]int{me}, []int{len(dests[me])}, dests[me], nil, false)), sources, dests).checkAll()
		slices.Reverse(sources)
		graphNeighborhood(must(world.DistGraphCreateAdjacent(sources, nil, dests[me], nil, false)), sources, dests).checkAll()
	})
}

func TestNeighborHaloWithinOneSlice(t *testing.T) {
	ranktest.Goroutines(t, 2, func(world *mpi.Comm) {
		for _, size := range []int{1, 2} {
			ring := must(world.CartCreate([]int{size}, []bool{true}, false))
			if ring == nil {
				continue
			}
			me, other := byte(10*ring.Rank()), byte(10*((ring.Rank()+1)%size))
			cells := []byte{0, me + 1, me + 2, 0, 0, me + 3, me + 4, 0}
			column := must(mpi.TypeOf[byte]().Vector(2, 1, 4))
			ones, types := []int{1, 1}, []*mpi.Datatype{column, column}
			ok(mpi.NeighborAlltoallw(ring, cells, ones, []int{1, 2}, types, cells, ones, []int{0, 3}, types))
			same(cells, []byte{other + 2, me + 1, me + 2, other + 1, other + 4, me + 3, me + 4, other + 3})
		}
	})
}

func TestBadNeighborBuffersAreRefused(t *testing.T) {
	ranktest.Goroutines(t, 2, func(world *mpi.Comm) {
		ring := must(world.CartCreate([]int{2}, []bool{true}, false))
		two, three := make([]int, 2), make([]int, 3)
		fails(mpi.NeighborAlltoall(ring, three, two), mpi.ErrCount)
		fails(mpi.NeighborAlltoall(ring, two, two), mpi.ErrBuffer)
		fails(mpi.NeighborAllgatherv(ring, three[:1], two, []int{1, 2}, nil), mpi.ErrBuffer)
		fails(mpi.NeighborAllgatherv(ring, three[:1], two, []int{1, -1}, nil), mpi.ErrCount)
	})
}
