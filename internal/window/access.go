package window

import (
	"errors"
	"math"
	"math/bits"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// Verb is the kind of an Access.
type Verb uint8

// The verbs. FetchAndOp is a GetAccumulate of one element.
const (
	Put Verb = iota
	Get
	Accumulate
	GetAccumulate
	CompareAndSwap
)

// Access is the arguments of a one-sided call.
type Access struct {
	Call string
	Verb Verb
	Op   reduce.Op
	// Origin goes to the target, and Result gets what was there. Compare is the packed element of a CompareAndSwap.
	Origin, Result datatype.Buffer
	Compare        []byte
	Target, Disp   int
	Layout         option.Layout // at the target
	// Refusal is what the caller found wrong with the arguments.
	Refusal error
}

// plan is an access, with what its checks have found out.
type plan struct {
	Access
	update
	at   datatype.Buffer // in the target's part, of which Base is the start if that is mapped
	size int             // the packed bytes of at that take part
	unit int             // of them, how many change as one

	watch *engine.Watch // of its request; may be nil
}

// maxPiece bounds what one step of an access holds in memory, or under a lock.
const maxPiece = 64 << 10

// piece returns the bytes of the step that starts at offset: whole units, of which a limit holds at least one.
func (p *plan) piece(offset, limit int) int {
	if p.size-offset <= limit {
		return p.size - offset
	}
	return limit / p.unit * p.unit
}

// Own returns the buffer of a Put or a Get.
func (a *Access) Own() datatype.Buffer {
	if a.Verb == Get {
		return a.Result
	}
	return a.Origin
}

// Copy starts a Put or a Get, which the next flush or the end of the epoch completes.
// Its arguments are in the order that keeps those of a short one in registers.
func (w *Window) Copy(own datatype.Buffer, rank, disp int, layout option.Layout, verb Verb, call string) error {
	if t := w.reachable(rank); t != nil && own.Type == layout.Type && own.Count == layout.Count {
		here, _ := own.Contiguous()
		if there := t.bytes(disp, len(here)); len(there) > 0 && own.Type.StartsAtOrigin() {
			if verb == Get {
				here, there = there, here
			}
			if len(there) == 8 { // a call would cost more than the copy
				storeWord(there, loadWord(here))
			} else {
				datatype.Move(there, here)
			}
			return nil
		}
	}
	return w.planCopy(own, rank, disp, layout, verb, call)
}

func (w *Window) planCopy(own datatype.Buffer, rank, disp int, layout option.Layout, verb Verb, call string) error {
	var p plan
	p.Call, p.Verb, p.Target, p.Disp, p.Layout = call, verb, rank, disp, layout
	if verb == Get {
		p.Result = own
	} else {
		p.Origin = own
	}
	_, err := w.start(&p, false)
	return w.Explain(call, err)
}

// Do starts an access, which the next flush or the end of the epoch completes.
func (w *Window) Do(a *Access) error {
	var p plan
	p.Access = *a
	_, err := w.start(&p, false)
	return w.Explain(a.Call, err)
}

// Start starts an access, and returns a request for the moment from which its buffers are free.
func (w *Window) Start(a *Access) engine.Handle {
	var p plan
	p.Access = *a
	h, err := w.start(&p, true)
	switch {
	case h != engine.Handle{}:
		return h
	case w == nil:
		return (*comm.Comm)(nil).Finished(a.Call, err)
	}
	return w.comm.Finished(a.Call, err)
}

// start returns the null handle if the buffers are free already, or nobody asked.
func (w *Window) start(p *plan, wantRequest bool) (h engine.Handle, err error) {
	if err := w.usable(); err != nil {
		return h, err
	}
	if p.Refusal != nil || p.Target == comm.ProcNull {
		return h, p.Refusal
	}
	t, err := w.target(p.Target)
	if err == nil {
		err = p.locate(t)
	}
	if err == nil {
		err = p.choose()
	}
	if err == nil {
		err = w.enter(p.Target)
		if err != nil && errors.Is(err, errs.RMASync) {
			w.comm.Refused(p.Call, comm.OutsideEpoch, err)
		}
	}
	switch {
	case err != nil || p.size == 0:
		return h, err
	case w.watched:
		return w.performObserved(t, p, wantRequest)
	}
	return w.perform(t, p, wantRequest)
}

func (w *Window) perform(t *target, p *plan, wantRequest bool) (engine.Handle, error) {
	switch {
	case w.server != nil:
		return w.request(p, wantRequest)
	case t.remote != nil:
		return engine.Handle{}, t.remote.access(t, p, wantRequest)
	}
	return engine.Handle{}, w.apply(t, p)
}

func (p *plan) locate(t *target) error {
	overflow, at := bits.Mul(uint(p.Disp), uint(t.unit))
	if overflow != 0 || at > math.MaxInt {
		return errs.New(errs.RMARange, "displacement %d is outside the window of rank %d", p.Disp, p.Target)
	}
	p.at = datatype.Bytes(t.mem)
	p.at.Offset, p.at.Count, p.at.Type = int(at), p.Layout.Count, p.Layout.Type
	if !p.at.Within(t.size) {
		lo, hi := p.at.Type.Span(p.at.Count)
		return errs.New(errs.RMARange, "the access covers bytes %d to %d of the window of rank %d, which has %d",
			p.at.Offset+lo, p.at.Offset+hi, p.Target, t.size)
	}
	return nil
}

// choose finds what to do to how many bytes. As with a message, the side that gets data may have room to spare.
func (p *plan) choose() (err error) {
	p.fetch = p.Verb != Put && p.Verb != Accumulate
	p.op, p.size, p.unit = reduce.PackedReplace, p.Origin.Size(), 1
	switch p.Verb {
	case Put:
	case Get:
		p.op = reduce.PackedNoOp
	case CompareAndSwap:
		p.compare, p.unit = p.Compare, len(p.Compare)
		if p.unit > maxPiece {
			return errs.New(errs.Type, "an element of %d bytes is more than the %d that can change at once", p.unit, maxPiece)
		}
	default:
		err = p.chooseOp()
	}
	if p.op == reduce.PackedNoOp {
		p.size = p.at.Size()
	}
	switch {
	case err != nil:
		return err
	case p.size > p.at.Size():
		return errs.New(errs.Truncate, "the origin has %d bytes, and the target's layout holds %d", p.size, p.at.Size())
	case p.fetch && p.size > p.Result.Size():
		return errs.New(errs.Truncate, "the target's layout has %d bytes, and the buffer for them holds %d", p.size, p.Result.Size())
	case p.unit > 1 && p.size%p.unit != 0:
		return errs.New(errs.Type, "the origin's %d bytes end inside an element of %v", p.size, p.at.Type.Leaf())
	}
	return nil
}

func (p *plan) chooseOp() (err error) {
	if p.op, err = p.Op.Packed(p.at.Type); err != nil || p.at.Size() == 0 {
		return err
	}
	leaf := p.at.Type.Leaf()
	if leaf == nil {
		return errs.New(errs.Type, "the target's layout %v is built of several types", p.at.Type)
	}
	for _, own := range [...]*datatype.Buffer{&p.Origin, &p.Result} {
		if own.Size() > 0 && own.Type != leaf && !sameElements(own.Type, leaf) {
			return errs.New(errs.Type, "the origin's %v and the target's %v have different elements", own.Type, p.at.Type)
		}
	}
	p.unit = leaf.Size()
	if p.unit > maxPiece {
		p.unit = p.op.Unit()
	}
	return nil
}

func sameElements(t, leaf *datatype.Type) bool {
	kind, uniform := t.Uniform()
	leafKind, leafUniform := leaf.Uniform()
	return t.Leaf() == leaf || uniform && leafUniform && kind == leafKind
}
