package comm

import (
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// bufferSlot is where a communicator or a session has its buffer for buffered sends.
type bufferSlot struct {
	attached atomic.Pointer[engine.SendBuffer]
}

func (s *bufferSlot) take() *engine.SendBuffer { return s.attached.Swap(nil) }

// Buffers manages the buffer of a communicator or a session.
type Buffers struct {
	comm  *Comm
	place *bufferSlot // nil for the communicator's
}

// Buffers returns access to the communicator's own buffer.
func (c *Comm) Buffers() Buffers { return Buffers{comm: c} }

// SessionBuffers returns access to the buffer for those communicators of c's session that have none.
func (c *Comm) SessionBuffers() Buffers { return Buffers{c, &c.session.buffer} }

// ProcessBuffers returns access to the buffer for those sessions of c's rank that have none.
func (c *Comm) ProcessBuffers() Buffers { return Buffers{c, &c.session.process.buffer} }

func (b Buffers) slot() *bufferSlot {
	if b.place != nil {
		return b.place
	}
	return &b.comm.state.buffer
}

// Attach provides so many bytes, or engine.Automatic.
func (b Buffers) Attach(call string, bytes int) error {
	err := b.comm.Check()
	switch {
	case err != nil:
	case bytes < 0 && bytes != engine.Automatic:
		err = errs.New(errs.Arg, "a buffer of %d bytes", bytes)
	case !b.slot().attached.CompareAndSwap(nil, b.comm.state.engine.NewSendBuffer(bytes)):
		err = errs.New(errs.Buffer, "a buffer is attached already")
	}
	return b.comm.Explain(call, err)
}

// Detach removes the buffer, and waits until its messages have left it.
func (b Buffers) Detach(call string) error {
	if err := b.comm.Check(); err != nil {
		return b.comm.Explain(call, err)
	}
	buffer := b.slot().take()
	if buffer == nil {
		return b.comm.Explain(call, errs.New(errs.Buffer, "no buffer is attached"))
	}
	return buffer.Flush(new(b.comm.Origin(call))).Wait().Err
}

// Flush starts waiting until the messages now in the buffer, if there is one, have left it.
func (b Buffers) Flush(call string) engine.Handle {
	err := b.comm.Check()
	if err == nil {
		if buffer := b.slot().attached.Load(); buffer != nil {
			return buffer.Flush(new(b.comm.Origin(call)))
		}
	}
	return b.comm.Finished(call, err)
}

func (c *Comm) isendBuffered(op *engine.Op) engine.Handle {
	return c.state.engine.Failed(op.Origin, c.sendBuffered(op))
}

func (c *Comm) sendBuffered(op *engine.Op) error {
	for _, slot := range [...]*bufferSlot{&c.state.buffer, &c.session.buffer, &c.session.process.buffer} {
		if buffer := slot.attached.Load(); buffer != nil {
			return buffer.Send(op)
		}
	}
	return errs.New(errs.Buffer, "no buffer is attached; call AttachBuffer first")
}
