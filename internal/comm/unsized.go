package comm

import (
	"runtime"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// CheckRecv returns why a receive would be refused, or nil. The error names no call.
func (c *Comm) CheckRecv(source, tag int) error {
	return c.checkRecv(&Transfer{Other: source, Tag: tag})
}

// IrecvUnsized starts a receive of any number of elem. From ProcNull it only finishes.
func (c *Comm) IrecvUnsized(call string, elem *datatype.Type, source, tag int, into engine.Unsized) engine.Handle {
	t := NewTransfer(call, datatype.Buffer{Type: elem}, source, tag)
	t.Unit = elem.Size()
	if err := c.checkRecv(t); err != nil {
		return c.Finished(call, err)
	}
	if source == ProcNull {
		status := fromProcNull()
		status.Err = into.Finish(&status)
		return c.state.engine.Completed(c.Origin(call), status)
	}
	c.bind(t, source)
	return c.startUnsized(t, into)
}

// startUnsized starts a bound receive whose buffer has only a type.
func (c *Comm) startUnsized(t *Transfer, into engine.Unsized) engine.Handle {
	if c.state.observed {
		t.Watch = c.Observe(&Event{Activity: Receiving, Call: t.Call, Rank: t.Other, Tag: t.Tag, Buf: t.Buf, Writes: true, AnyLength: true})
	}
	h := c.state.engine.IrecvUnsized(&t.Op, into)
	runtime.KeepAlive(c)
	return h
}
