package comm

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/sched"
	"github.com/tutti-mpi/tutti/internal/shmem"
)

// A StandIn is memory that an operation writes in place of the program's, under the checker.
// The program's then stays as it is until the end, so any change there is the program's own.
type StandIn struct {
	written []datatype.Buffer
	block   *shmem.Block // of the program's memory, if that is from Alloc
	lo      uintptr      // the address for which the start of mem stands
	mem     []byte
}

const (
	maxStandIn = 16 << 20
	// A stand-in may span this much, or sparseFactor times its data.
	smallStandIn, sparseFactor = 4 << 10, 16
	standInAlignment           = 64
)

// StandIn returns one for some parts of the memory at whole's origin.
// It returns nil if there is no checker, or they span too much.
func (c *Comm) StandIn(whole datatype.Buffer, written ...datatype.Buffer) *StandIn {
	if !c.state.observed || !c.session.process.Checked {
		return nil
	}
	s := &StandIn{lo: whole.Address()}
	hi, size := s.lo, 0
	for _, b := range written {
		if b.Size() > 0 {
			first, last := b.Type.Span(b.Count)
			s.lo, hi = min(s.lo, b.Address()+uintptr(first)), max(hi, b.Address()+uintptr(last))
			s.written, size = append(s.written, b), size+b.Size()
		}
	}
	if size == 0 || hi-s.lo > uintptr(min(maxStandIn, smallStandIn+sparseFactor*min(size, maxStandIn))) {
		return nil
	}
	s.lo &^= standInAlignment - 1
	s.mem, s.block = make([]byte, (hi-s.lo+standInAlignment)&^(standInAlignment-1)), shmem.Find(whole.Base)
	return s
}

// For returns the buffer that stands for b.
func (s *StandIn) For(b datatype.Buffer) datatype.Buffer {
	b.Base, b.Offset = unsafe.Pointer(unsafe.SliceData(s.mem)), int(b.Address()-s.lo)
	return b
}

// Fill copies the program's data, which an operation may read or leave as it is.
func (s *StandIn) Fill() {
	for _, b := range s.written {
		datatype.Copy(s.For(b), b)
	}
}

// CopyBack gives the program the result.
func (s *StandIn) CopyBack() {
	if s.block != nil && s.block.Freed() {
		return
	}
	for _, b := range s.written {
		datatype.Copy(b, s.For(b))
	}
}

// standInFor returns a stand-in for what a collective receives, and the arguments that use it, or else nil.
// Memory from Alloc has none: the engine must know that it is in use.
func (c *Comm) standInFor(call string, args *coll.Call) (*StandIn, *coll.Call) {
	if call == "" || !c.state.observed || !c.session.process.Checked || shmem.Find(args.Recv.Base) != nil {
		return nil, nil
	}
	own := new(*args)
	trial, err := c.plan(own) // as only valid arguments have a footprint
	if err != nil {
		return nil, nil
	}
	trial.Discard()
	s := c.StandIn(own.Recv.Buffer, own.Footprint(&c.state.group).Writes...)
	if s != nil {
		own.Recv.Buffer, own.Recv.Limit = s.For(own.Recv.Buffer), coll.Unlimited
	}
	return s, own
}

// startOnStandIn is Icollective, or returns false if the call gets no stand-in.
func (c *Comm) startOnStandIn(call string, args *coll.Call) (h engine.Handle, started bool) {
	standIn, moved := c.standInFor(call, args)
	if standIn == nil {
		return h, false
	}
	s, err := c.plan(moved)
	if err != nil {
		return c.Finished(call, err), true
	}
	s.Reserve()
	place := c.enqueue(s, args.Kind)
	op := c.operation(call, s)
	op.Watch = c.observeCollective(&Event{Activity: Collecting, Call: call, Place: place, Steps: s.Steps(), StandIn: standIn}, args)
	return c.state.engine.Start(op, s), true
}

// buildPersistent builds the schedule of a persistent collective. Its stand-in may be nil.
func (c *Comm) buildPersistent(call string, args *coll.Call) (s *sched.Schedule, standIn *StandIn, err error) {
	s = new(sched.Schedule)
	if standIn, moved := c.standInFor(call, args); standIn != nil {
		return s, standIn, coll.Build(&s.Builder, &c.state.group, moved)
	}
	return s, nil, coll.Build(&s.Builder, &c.state.group, args)
}
