package comm

import (
	"runtime"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Probe looks for a message without receiving it. Its status counts bytes.
func (c *Comm) Probe(call string, source, tag int, block bool, status *engine.Status) (found bool) {
	var op engine.Op
	t := Transfer{Unit: 1, Rank: source, Tag: tag}
	switch err := c.recvOp(&op, call, &t); {
	case err != nil:
		*status = c.failure(call, err)
		return false
	case source == ProcNull:
		*status = fromProcNull()
		return true
	case c.state.observed && block:
		c.observeRecv(&op, Probing, &t, true)
	}
	found = c.state.engine.Probe(&op, block, status)
	runtime.KeepAlive(c)
	return found
}

// Message is one that a matched probe has set aside.
type Message struct {
	comm        *Comm
	claimed     *engine.Message // nil if it is from ProcNull
	source, tag int
}

// Mprobe is Probe that sets the message aside. It returns nil if it found none.
func (c *Comm) Mprobe(call string, source, tag int, block bool) (*Message, engine.Status) {
	var op engine.Op
	if err := c.recvOp(&op, call, &Transfer{Unit: 1, Rank: source, Tag: tag}); err != nil {
		return nil, c.failure(call, err)
	}
	if source == ProcNull {
		return &Message{comm: c}, fromProcNull()
	}
	if c.state.observed && block {
		c.observeRecv(&op, Probing, &Transfer{Rank: source, Tag: tag}, true)
	}
	claimed, status := c.state.engine.Claim(&op, block)
	if claimed == nil {
		return nil, status
	}
	return &Message{c, claimed, status.Source, status.Tag}, status
}

// Comm returns the communicator of the probe, or nil for a nil message.
func (m *Message) Comm() *Comm {
	if m == nil {
		return nil
	}
	return m.comm
}

// Irecv starts receiving the message. It has matched, so no context withdraws it.
func (m *Message) Irecv(call string, buf datatype.Buffer, unit int) engine.Handle {
	c := m.Comm()
	switch {
	case c == nil:
		return c.Finished(call, errs.New(errs.Request, "the message is nil"))
	case c.session.finalized.Load():
		return c.Finished(call, errFinalized)
	case m.claimed == nil:
		return c.state.engine.Completed(c.Origin(call), fromProcNull())
	}
	op := engine.Op{Origin: c.Origin(call), Buf: buf, Unit: unit}
	if c.state.observed {
		op.Watch = c.Observe(&Event{Activity: Receiving, Call: call, Rank: m.source, Tag: m.tag, Buf: buf, Writes: true, Claimed: true})
	}
	return m.claimed.Receive(&op)
}
