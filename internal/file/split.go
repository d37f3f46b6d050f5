package file

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// split is a split collective that has begun.
type split struct {
	way    Way
	call   string
	handle engine.Handle
}

// Begin starts a split collective. One that it refuses has no End, but still fails on the other ranks.
func (f *File) Begin(args *Access) error {
	if err := f.lock(); err != nil {
		return f.explain(args.Call, err)
	}
	a := &access{Access: *args}
	if f.split != nil {
		a.Refusal = errs.New(errs.Pending, "a file has one split collective at a time, and %s has had no End", f.split.call)
	}
	f.admit(a)
	x := &engine.External{Buf: args.Buf, Watch: f.observe(a, splitInTwo)}
	h := f.comm.Engine().StartExternal(x)
	refusal := a.Refusal
	if refusal == nil {
		f.split = &split{a.Way, a.Call, h}
	} else {
		h.Free()
	}
	f.launch(a, x)
	return f.explain(args.Call, refusal)
}

// End finishes the split collective, which must be of the same way.
func (f *File) End(call string, way Way, status *engine.Status) {
	err := f.lock()
	if err != nil {
		f.Comm().Finished(call, err).WaitInto(status)
		return
	}
	s := f.split
	switch {
	case s == nil:
		err = errs.New(errs.Request, "no Begin is pending")
	case s.way != way:
		err = errs.New(errs.Request, "the pending split collective is %s", s.call)
	default:
		f.split = nil
	}
	f.mu.Unlock()
	if err != nil {
		f.comm.Refused(call, comm.NoBegin, err)
		f.comm.Finished(call, err).WaitInto(status)
	} else {
		s.handle.WaitInto(status)
	}
}
