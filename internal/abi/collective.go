package abi

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

func (c *Call) collective(on *communicator, args *coll.Call) {
	args.Send.Limit, args.Recv.Limit = limitOf(&args.Send.Buffer), limitOf(&args.Recv.Buffer)
	switch c.form {
	case blocking:
		check(on.core.Collective(c.name(), args))
	case nonblocking:
		c.deliver(&on.object, on.core.Icollective(c.name(), args))
	default:
		c.deliverPersistent(&on.object, must(on.core.CollectiveInit(c.name(), args)))
	}
}

// arrays is where a communicator's blocking collectives put their counts as Go's ints.
type arrays struct{ room []int }

// arraysOf returns nil for a call that goes on after it has returned.
func (c *Call) arraysOf(on *communicator) *arrays {
	if c.form != blocking {
		return nil
	}
	return &on.arrays
}

// maxKeptCounts bounds the memory of a communicator.
const maxKeptCounts = 1 << 10

// read is valid until the next collective.
func (a *arrays) read(from ints, n, place int) []int {
	const places = 4
	switch {
	case a == nil || n == 0 || n > maxKeptCounts: // no counts are still not nil
		return from.read(n)
	case from.size == 8: // which are Go's ints already
		return array[int](from.at, n)
	}
	if len(a.room) < places*n {
		a.room = make([]int, places*n)
	}
	to := a.room[place*(len(a.room)/places):][:n]
	for i, v := range array[int32](from.at, n) {
		to[i] = int(v)
	}
	return to
}

// The places in arrays of a side's counts, and next to them its displacements.
const sendArrays, recvArrays = 0, 2

// describe makes s the blocks of so many peers. Call it only where d is significant.
func (d data) describe(s *coll.Side, peers int, room *arrays, place int) {
	if d.many == nil {
		if peers == 0 && d.at < firstPage {
			d.count = 0
		}
		s.Buffer = d.buffer()
		return
	}
	s.Offset, s.MayOverlap = int(d.at), true
	s.Counts, s.Displs = room.read(d.many.counts, peers, place), room.read(d.many.displs, peers, place+1)
	if d.of != 0 {
		s.Type = committed(d.of).core
		if d.at >= firstPage {
			return
		}
	} else {
		s.Types = make([]*datatype.Type, peers)
	}
	for i, count := range s.Counts {
		if d.of == 0 {
			block := data{at: d.at + address(s.Displs[i]), count: count, of: array[handle](d.many.types, peers)[i]}
			s.Types[i] = block.buffer().Type
		} else {
			data{at: d.at + address(s.Displs[i]*s.Type.Extent()), count: count, of: d.of}.buffer()
		}
	}
}

// peers returns how many blocks a side has that has one for each rank.
func (on *communicator) peers() int {
	if on.core.IsInter() {
		return on.core.RemoteSize()
	}
	return on.core.Size()
}

// roles says whether this rank is the root of a call, and whether it is among those that the root serves.
func (on *communicator) roles(root int) (isRoot, served bool) {
	if on.core.IsInter() {
		return root == mpiRoot, root >= 0
	}
	return root == on.core.Rank(), true
}

func (c *Call) barrier(on *communicator) { c.collective(on, &coll.Call{Kind: coll.Barrier}) }

func (c *Call) bcast(d data, root int, on *communicator) {
	args := coll.Call{Kind: coll.Bcast, Root: root}
	if root != mpiProcNull {
		args.Recv.Buffer = d.buffer()
	}
	c.collective(on, &args)
}

func (c *Call) fan(kind coll.Kind, send, recv data, root int, on *communicator) {
	args := coll.Call{Kind: kind, Root: root}
	own, ownSide, all, allSide := send, &args.Send, recv, &args.Recv
	if kind == coll.Scatter || kind == coll.Scatterv {
		own, ownSide, all, allSide = all, allSide, own, ownSide
	}
	isRoot, served := on.roles(root)
	if args.InPlace = served && own.at == mpiInPlace; served && !args.InPlace {
		ownSide.Buffer = own.buffer()
	}
	if isRoot {
		all.describe(allSide, on.peers(), c.arraysOf(on), recvArrays)
	}
	c.collective(on, &args)
}

func (c *Call) exchange(kind coll.Kind, send, recv data, on *communicator) {
	args := coll.Call{Kind: kind, InPlace: send.at == mpiInPlace}
	out := on.peers()
	in := out
	if kind >= coll.NeighborAllgather {
		neighbors := on.core.Shape().Neighbors
		if neighbors == nil {
			fail(errs.Topology, "the communicator has no topology")
		}
		out, in = len(neighbors.Out), len(neighbors.In)
	}
	recv.describe(&args.Recv, in, c.arraysOf(on), recvArrays)
	if !args.InPlace {
		send.describe(&args.Send, out, c.arraysOf(on), sendArrays)
	}
	c.collective(on, &args)
}

// operands fills in a reduction. The send buffer has the count and type of d.
func operands(args *coll.Call, send address, d data, o *op, gives, gets bool) {
	args.InPlace = gives && send == mpiInPlace
	t := committed(d.of)
	args.Op, args.Recv.Count, args.Recv.Type = o.bind(t), d.count, t.core
	if gets || args.InPlace {
		args.Recv.Buffer = d.buffer()
	}
	if d.at = send; gives && !args.InPlace {
		args.Send.Buffer = d.buffer()
	}
}

func (c *Call) reduce(send address, d data, o handle, root int, on *communicator) {
	args := coll.Call{Kind: coll.Reduce, Root: root}
	if isRoot, served := on.roles(root); isRoot || served {
		operands(&args, send, d, c.op(o), served, isRoot)
	}
	c.collective(on, &args)
}

func (c *Call) reduction(kind coll.Kind, send address, d data, o *op, on *communicator) {
	args := coll.Call{Kind: kind}
	if kind == coll.Exscan && send == d.at && send != mpiBottom && d.count > 0 { // on rank 0 too, so that the ranks stay in step
		fail(errs.Buffer, "the send and receive buffers are the same, and the call is not in place")
	}
	operands(&args, send, d, o, true, kind != coll.Exscan || on.core.Rank() > 0)
	c.collective(on, &args)
}

func (c *Call) reduceScatter(send, recv address, counts ints, t *dtype, o *op, on *communicator) {
	args, all := coll.Call{Kind: coll.ReduceScatter}, c.arraysOf(on).read(counts, on.core.Size(), recvArrays)
	operands(&args, send, data{at: recv, count: all[on.core.Rank()], of: t.handle}, o, true, true)
	if args.InPlace {
		send = recv
	}
	data{at: send, count: slices.Max(all), of: t.handle}.buffer() // a rank that gets nothing still gives
	args.Recv.Counts = all
	c.collective(on, &args)
}

func (*Call) reduceLocal(in address, d data, o *op) {
	inout := screened(withinCopy(d.buffer()), true)
	d.at = in
	check(o.bind(committed(d.of)).Local(screened(withinCopy(d.buffer()), false), inout))
}
