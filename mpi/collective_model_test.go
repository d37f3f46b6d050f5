package mpi_test

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/mpi"
)

// This file is a naive model of the 17 collectives: it makes the arguments of a
// call, and says what all of its memory must hold afterwards.

type callForm int

const (
	blockingForm callForm = iota
	nonblockingForm
	persistentForm
	callForms
)

var collectiveForms = [...][callForms]any{
	coll.Barrier:            {(*mpi.Comm).Barrier, (*mpi.Comm).Ibarrier, (*mpi.Comm).BarrierInit},
	coll.Bcast:              {mpi.Bcast[uint64], mpi.Ibcast[uint64], mpi.BcastInit[uint64]},
	coll.Gather:             {mpi.Gather[uint64], mpi.Igather[uint64], mpi.GatherInit[uint64]},
	coll.Gatherv:            {mpi.Gatherv[uint64], mpi.Igatherv[uint64], mpi.GathervInit[uint64]},
	coll.Scatter:            {mpi.Scatter[uint64], mpi.Iscatter[uint64], mpi.ScatterInit[uint64]},
	coll.Scatterv:           {mpi.Scatterv[uint64], mpi.Iscatterv[uint64], mpi.ScattervInit[uint64]},
	coll.Allgather:          {mpi.Allgather[uint64], mpi.Iallgather[uint64], mpi.AllgatherInit[uint64]},
	coll.Allgatherv:         {mpi.Allgatherv[uint64], mpi.Iallgatherv[uint64], mpi.AllgathervInit[uint64]},
	coll.Alltoall:           {mpi.Alltoall[uint64], mpi.Ialltoall[uint64], mpi.AlltoallInit[uint64]},
	coll.Alltoallv:          {mpi.Alltoallv[uint64], mpi.Ialltoallv[uint64], mpi.AlltoallvInit[uint64]},
	coll.Alltoallw:          {mpi.Alltoallw[uint64], mpi.Ialltoallw[uint64], mpi.AlltoallwInit[uint64]},
	coll.Reduce:             {mpi.Reduce[uint64], mpi.Ireduce[uint64], mpi.ReduceInit[uint64]},
	coll.Allreduce:          {mpi.Allreduce[uint64], mpi.Iallreduce[uint64], mpi.AllreduceInit[uint64]},
	coll.ReduceScatter:      {mpi.ReduceScatter[uint64], mpi.IreduceScatter[uint64], mpi.ReduceScatterInit[uint64]},
	coll.ReduceScatterBlock: {mpi.ReduceScatterBlock[uint64], mpi.IreduceScatterBlock[uint64], mpi.ReduceScatterBlockInit[uint64]},
	coll.Scan:               {mpi.Scan[uint64], mpi.Iscan[uint64], mpi.ScanInit[uint64]},
	coll.Exscan:             {mpi.Exscan[uint64], mpi.Iexscan[uint64], mpi.ExscanInit[uint64]},
}

const collectiveKinds = coll.Kind(len(collectiveForms))

// callCollective returns the request or persistent operation of the forms that have one.
func callCollective(c *mpi.Comm, kind coll.Kind, form callForm, args ...any) (mpi.Request, *mpi.Persistent, error) {
	in := []reflect.Value{reflect.ValueOf(c)}
	for _, arg := range args {
		in = append(in, reflect.ValueOf(arg))
	}
	out := reflect.ValueOf(collectiveForms[kind][form]).Call(in)
	request, _ := out[0].Interface().(mpi.Request)
	persistent, _ := out[0].Interface().(*mpi.Persistent)
	err, _ := out[len(out)-1].Interface().(error)
	return request, persistent, err
}

// chainMaps composes maps x -> a*x + b, each with a in its high half. An odd a loses nothing.
func chainMaps(first, then uint64) uint64 {
	a := uint32(then >> 32)
	return uint64(a*uint32(first>>32))<<32 | uint64(a*uint32(first)+uint32(then))
}

var chainOp = mpi.NewOp(func(in, inout []uint64) {
	for i := range in {
		inout[i] = chainMaps(in[i], inout[i])
	}
}, false)

// collectivePlan describes one call, alike on all ranks.
type collectivePlan struct {
	kind        coll.Kind
	form        callForm
	root, count int
	strides     [2]int // of the send and the receive side, in elements; above 1 it takes a derived layout
	inPlace     uint64 // a bit for each rank
	ordered     bool   // the op is not commutative
	scrambled   bool   // blocks lie in reverse order, with gaps
	seed        int
}

func (p *collectivePlan) is(kinds ...coll.Kind) bool { return slices.Contains(kinds, p.kind) }

func (p *collectivePlan) value(from, block, i, round int) uint64 {
	return (uint64(p.seed*8+round)<<40+uint64(from*64+block)<<24+uint64(i))*0x9e3779b97f4a7c15 | 1<<32
}

// items is the length of the block that one rank has for another.
func (p *collectivePlan) items(from, to int) int {
	share := func(key int) int { return (p.count*((key+p.seed)%4) + 2) / 3 }
	switch {
	case p.is(coll.Gatherv, coll.Allgatherv):
		return share(from)
	case p.is(coll.Scatterv, coll.ReduceScatter):
		return share(to)
	case p.is(coll.Alltoallv, coll.Alltoallw) && p.inPlace != 0:
		return share(from + to)
	case p.is(coll.Alltoallv, coll.Alltoallw):
		return share(from + 3*to)
	}
	return p.count
}

// modelSide places the blocks of one side in the memory of a call.
type modelSide struct {
	start, length, stride int
	counts, displs        []int
}

func newModelSide(start, blocks, stride int, scrambled bool, items func(block int) int) modelSide {
	s := modelSide{start: start, stride: stride, counts: make([]int, blocks), displs: make([]int, blocks)}
	for block := range blocks {
		if scrambled {
			block, s.length = blocks-1-block, s.length+stride
		}
		s.counts[block], s.displs[block] = items(block), s.length/stride
		s.length += items(block) * stride
	}
	return s
}

func (s modelSide) store(memory []uint64, value func(block, i int) uint64) {
	for block, count := range s.counts {
		for i := range count {
			memory[s.start+(s.displs[block]+i)*s.stride] = value(block, i)
		}
	}
}

func (s modelSide) layout() *mpi.Datatype { return must(mpi.TypeOf[uint64]().Resized(0, 8*s.stride)) }

// collectiveTrial is one rank's part in a planned call.
type collectiveTrial struct {
	collectivePlan
	c            *mpi.Comm
	send, recv   modelSide
	memory, want []uint64 // both sides, and guards around them
	round        int
	request      mpi.Request
	persistent   *mpi.Persistent
}

func newCollectiveTrial(c *mpi.Comm, p collectivePlan) *collectiveTrial {
	me, size := c.Rank(), c.Size()
	sends, recvs := 1, 1
	switch {
	case p.is(coll.Barrier):
		sends, recvs = 0, 0
	case p.is(coll.Bcast, coll.Scatter, coll.Scatterv) && me != p.root:
		sends = 0
	case p.is(coll.Gather, coll.Gatherv, coll.Reduce) && me != p.root:
		recvs = 0
	case p.is(coll.Scatter, coll.Scatterv, coll.ReduceScatter, coll.ReduceScatterBlock):
		sends = size
	case p.is(coll.Gather, coll.Gatherv, coll.Allgather, coll.Allgatherv):
		recvs = size
	case p.is(coll.Alltoall, coll.Alltoallv, coll.Alltoallw):
		sends, recvs = size, size
	}
	if p.inPlace != 0 || p.kind == coll.Bcast || p.kind >= coll.Reduce {
		p.strides[1] = p.strides[0]
	}
	t := &collectiveTrial{collectivePlan: p, c: c}
	t.send = newModelSide(1, sends, p.strides[0], p.scrambled && p.is(coll.Scatterv, coll.Alltoallv, coll.Alltoallw),
		func(to int) int { return p.items(me, to) })
	t.recv = newModelSide(t.send.length+2, recvs, p.strides[1], p.scrambled && p.is(coll.Gatherv, coll.Allgatherv, coll.Alltoallv, coll.Alltoallw),
		func(from int) int { return p.items(from, me) })
	t.memory = make([]uint64, t.recv.start+t.recv.length+1)
	switch {
	case sends == 0 || recvs == 0 || p.inPlace>>me&1 == 0 && p.kind != coll.Bcast:
	case p.is(coll.Gather, coll.Gatherv, coll.Allgather, coll.Allgatherv):
		t.send.start = t.recv.start + t.recv.displs[me]*t.recv.stride
	case p.is(coll.Scatter, coll.Scatterv):
		t.recv.start = t.send.start + t.send.displs[me]*t.send.stride
	default:
		t.recv.start = t.send.start
	}
	return t
}

// result is element i of a block of the receive side.
func (t *collectiveTrial) result(block, i int) uint64 {
	me, operands := t.c.Rank(), t.c.Size()
	switch t.kind {
	case coll.Bcast:
		return t.value(t.root, 0, i, t.round)
	case coll.Scatter, coll.Scatterv:
		return t.value(t.root, me, i, t.round)
	case coll.Gather, coll.Gatherv, coll.Allgather, coll.Allgatherv:
		return t.value(block, 0, i, t.round)
	case coll.Alltoall, coll.Alltoallv, coll.Alltoallw:
		return t.value(block, me, i, t.round)
	case coll.ReduceScatter, coll.ReduceScatterBlock:
		block = me
	case coll.Scan:
		operands = me + 1
	case coll.Exscan:
		operands = me
	}
	result := t.value(0, block, i, t.round)
	for from := 1; from < operands; from++ {
		if v := t.value(from, block, i, t.round); t.ordered {
			result = chainMaps(result, v)
		} else {
			result += v
		}
	}
	return result
}

func (t *collectiveTrial) arguments() []any {
	memory := func(s modelSide) []uint64 {
		if len(s.counts) == 0 {
			return nil
		}
		return t.memory[s.start:][:s.length]
	}
	displs := func(s modelSide, unit int) (scaled []int) {
		if t.scrambled {
			for _, d := range s.displs {
				scaled = append(scaled, d*unit)
			}
		}
		return scaled
	}
	me, op := t.c.Rank(), mpi.Sum
	if t.ordered {
		op = chainOp
	}
	send, sendCounts, sendLayout := memory(t.send), slices.Clone(t.send.counts), t.send.layout()
	recv, recvCounts, recvLayout := memory(t.recv), slices.Clone(t.recv.counts), t.recv.layout()
	if t.send.stride == t.recv.stride {
		recvLayout = sendLayout
	}
	var args []any
	switch t.kind {
	case coll.Barrier:
		return nil
	case coll.Bcast:
		args = []any{recv, t.root}
	case coll.Gather, coll.Scatter:
		args = []any{send, recv, t.root}
	case coll.Gatherv:
		args = []any{send, recv, recvCounts, displs(t.recv, 1), t.root}
	case coll.Scatterv:
		args = []any{send, sendCounts, displs(t.send, 1), recv, t.root}
	case coll.Allgather, coll.Alltoall:
		args = []any{send, recv}
	case coll.Allgatherv:
		args = []any{send, recv, recvCounts, displs(t.recv, 1)}
	case coll.Alltoallv:
		args = []any{send, sendCounts, displs(t.send, 1), recv, recvCounts, displs(t.recv, 1)}
	case coll.Alltoallw:
		return []any{
			send, sendCounts, displs(t.send, 8*t.send.stride), slices.Repeat([]*mpi.Datatype{sendLayout}, t.c.Size()),
			recv, recvCounts, displs(t.recv, 8*t.recv.stride), slices.Repeat([]*mpi.Datatype{recvLayout}, t.c.Size()),
		}
	case coll.Reduce:
		args = []any{send, recv, op, t.root}
	case coll.ReduceScatter:
		args = []any{send, recv, sendCounts, op}
	default:
		args = []any{send, recv, op}
	}
	if t.send.stride > 1 && (t.kind == coll.Bcast || t.kind >= coll.Reduce) {
		return append(args, mpi.As(sendLayout, t.count))
	}
	if t.send.stride > 1 {
		args = append(args, mpi.SendAs(sendLayout, t.items(me, me)))
	}
	if t.recv.stride > 1 {
		args = append(args, mpi.RecvAs(recvLayout, t.items(me, me)))
	}
	return args
}

// call makes the call, and at once takes back its counts and displacements.
func (t *collectiveTrial) call() {
	args := t.arguments()
	var err error
	t.request, t.persistent, err = callCollective(t.c, t.kind, t.form, args...)
	t.succeeded(err)
	for _, arg := range args {
		if numbers, is := arg.([]int); is {
			clear(numbers)
		}
	}
}

// start begins a round with fresh data. Call has made a persistent operation before.
func (t *collectiveTrial) start() {
	t.round++
	clear(t.memory)
	t.send.store(t.memory, func(block, i int) uint64 { return t.value(t.c.Rank(), block, i, t.round) })
	if t.want = slices.Clone(t.memory); t.kind != coll.Exscan || t.c.Rank() > 0 {
		t.recv.store(t.want, t.result)
	}
	if t.form == persistentForm {
		t.request = t.persistent.Start()
	} else {
		t.call()
	}
}

func (t *collectiveTrial) finish() {
	t.succeeded(errOf(t.request.Wait()))
	for i, got := range t.memory {
		if got != t.want[i] {
			t.succeeded(fmt.Errorf("element %d is %#x, want %#x; send is %+v, recv %+v", i, got, t.want[i], t.send, t.recv))
		}
	}
}

func (t *collectiveTrial) succeeded(err error) {
	if err != nil {
		panic(fmt.Sprintf("%v on rank %d of %d, %+v: %v", t.kind, t.c.Rank(), t.c.Size(), t.collectivePlan, err))
	}
}

func (t *collectiveTrial) run() {
	if t.form == persistentForm {
		t.call()
		defer func() { ok(t.persistent.Free()) }()
		t.start()
		t.finish()
	}
	t.start()
	t.finish()
}
