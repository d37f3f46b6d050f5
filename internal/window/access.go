package window

import (
	"cmp"
	"errors"
	"math"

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

// plan is an access that has passed its checks.
type plan struct {
	*Access
	update
	at   datatype.Buffer // in the target's part, of which Base is the start if the window is direct
	size int             // the packed bytes of at that take part
	unit int             // of them, how many change as one

	watch *engine.Watch // of its request; may be nil
}

// maxPiece bounds what one step of an access holds in memory, or under a lock.
const maxPiece = 64 << 10

// piece returns the bytes of the step that starts at offset.
func (p *plan) piece(offset int) int { return min(p.size-offset, maxPiece/p.unit*p.unit) }

// Do starts an access, which the next flush or the end of the epoch completes.
func (w *Window) Do(a *Access) error {
	_, err := w.start(a, false)
	return w.Explain(a.Call, err)
}

// Start starts an access, and returns a request for the moment from which its buffers are free.
func (w *Window) Start(a *Access) engine.Handle {
	h, err := w.start(a, true)
	switch {
	case h != engine.Handle{}:
		return h
	case w == nil:
		return (*comm.Comm)(nil).Finished(a.Call, err)
	}
	return w.comm.Finished(a.Call, err)
}

// start returns the null handle if the buffers are free already, or nobody asked.
func (w *Window) start(a *Access, wantRequest bool) (h engine.Handle, err error) {
	if err := cmp.Or(w.usable(), a.Refusal); err != nil || a.Target == comm.ProcNull {
		return h, err
	}
	t, err := w.target(a.Target)
	if err != nil {
		return h, err
	}
	p := plan{Access: a, unit: 1}
	if err = p.locate(t); err == nil {
		err = p.choose()
	}
	if err == nil {
		if err = w.enter(a.Target); errors.Is(err, errs.RMASync) {
			w.comm.Refused(a.Call, comm.OutsideEpoch, err)
		}
	}
	switch {
	case err != nil || p.size == 0:
		return h, err
	case w.comm.Observed():
		return w.performObserved(t, &p, wantRequest)
	}
	return w.perform(t, &p, wantRequest)
}

func (w *Window) perform(t *target, p *plan, wantRequest bool) (engine.Handle, error) {
	if w.server == nil {
		return engine.Handle{}, w.apply(t, p)
	}
	return w.request(p, wantRequest)
}

func (p *plan) locate(t *target) error {
	if p.Disp < 0 || p.Disp > math.MaxInt/t.unit {
		return errs.New(errs.RMARange, "displacement %d is outside the window of rank %d", p.Disp, p.Target)
	}
	p.at = datatype.Bytes(t.mem)
	p.at.Offset, p.at.Count, p.at.Type = p.Disp*t.unit, p.Layout.Count, p.Layout.Type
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
	switch p.op, p.size = reduce.PackedReplace, p.Origin.Size(); p.Verb {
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
	case p.size%max(p.unit, 1) != 0:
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
	for _, own := range [...]datatype.Buffer{p.Origin, p.Result} {
		if own.Size() > 0 && !sameElements(own.Type, leaf) {
			return errs.New(errs.Type, "the origin's %v and the target's %v have different elements", own.Type, p.at.Type)
		}
	}
	if p.unit = leaf.Size(); p.unit > maxPiece {
		p.unit = p.op.Unit()
	}
	return nil
}

func sameElements(t, leaf *datatype.Type) bool {
	kind, uniform := t.Uniform()
	leafKind, leafUniform := leaf.Uniform()
	return t.Leaf() == leaf || uniform && leafUniform && kind == leafKind
}
