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
	switch {
	case a.size == 0:
	case a.Write && a.Pointer != Shared && !a.atomic:
		e.Extent = &comm.Extent{Runs: a.view.runs(a.start, a.size), Modifies: true}
	case !a.Write && how != blocking:
		if e.StandIn = f.comm.StandIn(a.Buf, a.Buf); e.StandIn != nil {
			a.Buf = e.StandIn.For(a.Buf)
			a.memory = memory{a.Buf, a.view.external}
		}
	}
	if a.Collective {
		e.Place, e.Way = f.comm.NextPlace(), int(a.kind())<<2|int(a.Pointer)
	}
	return f.comm.Observe(e)
}

// looked tells the critics that the program may have learnt from the file what other ranks have done.
func (f *File) looked() { f.comm.Reached(comm.Sync{Step: comm.Looked}) }

// Attend is [comm.Comm.Attend] for the file's calls.
func (f *File) Attend() { f.comm.Attend() }
