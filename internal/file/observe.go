package file

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// form is how the program waits for an access.
type form uint8

const (
	blocking form = iota
	nonblocking
	splitInTwo
)

// observe shows an access that has been admitted to the observers, if there are any.
// It needs the lock, so that collectives have their places in the order of their tickets.
func (f *File) observe(a *access, how form) *engine.Watch {
	if !f.comm.Observed() {
		return nil
	}
	e := &comm.Event{Activity: comm.Accessing, Call: a.Call, Blocking: how == blocking, Writes: !a.Write}
	e.Shared, e.Split = a.Pointer == Shared, how == splitInTwo
	if a.Refusal == nil {
		e.Buf = a.Buf
	}
	if a.Collective {
		e.Place, e.Way = f.comm.NextPlace(), int(a.kind())<<2|int(a.Pointer)
	}
	return f.comm.Observe(e)
}
