package engine

import "github.com/tutti-mpi/tutti/internal/datatype"

// External is an operation that goes on outside the engine, and ends with Complete.
type External struct {
	// Buf is the memory that it uses.
	Buf datatype.Buffer
	// Watch may be nil.
	Watch *Watch
	// OnCancel answers Handle.Cancel, under the lock. If it is nil, that has no effect.
	OnCancel func() error

	request *Request
}

// StartExternal returns the handle of x. The error of its result is delivered as it is.
func (e *Engine) StartExternal(x *External) Handle {
	e.mu.Lock()
	defer e.mu.Unlock()
	r := e.newRequest()
	r.origin, r.peer, r.task, r.stage, r.left = Origin{Watch: x.Watch}, NoPeer, x, stepping, 1
	r.entry.Key.Context, x.request = RecoveryContext, r
	e.track(r, e.own)
	e.mu.Woke() // a goroutine of the caller's will complete it
	return r.handle()
}

// Complete ends the operation. It is called once.
func (x *External) Complete(status *Status) {
	r, e := x.request, x.request.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	r.status.set(status)
	r.task = nil
	e.finish(r)
}

// Step implements Task. It is never called, as the request has no children.
func (*External) Step(*Request) bool { return false }

// Cancel implements Task.
func (x *External) Cancel(*Request, error) error {
	if x.OnCancel == nil {
		return nil
	}
	return x.OnCancel()
}

// Buffers implements Task.
func (x *External) Buffers(each func(datatype.Buffer)) { each(x.Buf) }
