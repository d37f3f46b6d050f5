package comm

import (
	"runtime"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Probe looks for a message without receiving it. Its status counts bytes.
func (c *Comm) Probe(call string, source, tag int, block bool, status *engine.Status) (found bool) {
	t := Transfer{Other: source, Tag: tag}
	t.Call, t.Unit = call, 1
	if !c.Usable() || !c.state.accepts(&t) {
		*status = c.withoutMessage(&t, c.orRevoked(c.checkRecv(&t)))
		return status.Err == nil
	}
	c.bind(&t, source)
	if c.state.observed && block {
		c.observeRecv(&t, Probing, true)
	}
	found = c.state.engine.Probe(&t.Op, block, status)
	if found && c.state.observed {
		c.Reached(Sync{Step: Looked})
	}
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
	t := Transfer{Other: source, Tag: tag}
	t.Call, t.Unit = call, 1
	if err := c.checkRecv(&t); err != nil {
		return nil, c.failure(call, err)
	}
	if source == ProcNull {
		if err := c.orRevoked(nil); err != nil {
			return nil, c.failure(call, err)
		}
		return &Message{comm: c}, fromProcNull()
	}
	c.bind(&t, source)
	if c.state.observed && block {
		c.observeRecv(&t, Probing, true)
	}
	claimed, status := c.state.engine.Claim(&t.Op, block)
	if claimed == nil {
		return nil, status
	}
	if c.state.observed && !block {
		c.Reached(Sync{Step: Looked})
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
		return c.Finished(call, ErrFinalized)
	case m.claimed == nil:
		return c.state.engine.Completed(c.Origin(call), fromProcNull())
	}
	op := engine.Op{Origin: c.Origin(call), Buf: buf, Unit: unit}
	if c.state.observed {
		op.Watch = c.Observe(&Event{Activity: Receiving, Call: call, Rank: m.source, Tag: m.tag, Buf: buf, Writes: true, Claimed: true})
	}
	return m.claimed.Receive(&op)
}
