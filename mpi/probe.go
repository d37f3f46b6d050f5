package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/option"
)

// Probe waits for a message that [Recv] would get, and leaves it there (MPI
// 5.0, section 3.8). Another goroutine may receive it first; [Comm.Mprobe] prevents that.
func (c *Comm) Probe(source, tag int) (status Status, err error) {
	c.core().Probe("Probe", source, tag, true, (*engine.Status)(&status))
	return status, status.Err
}

// Iprobe is [Comm.Probe] that does not wait, and reports whether there is a message.
func (c *Comm) Iprobe(source, tag int) (status Status, found bool, err error) {
	found = c.core().Probe("Iprobe", source, tag, false, (*engine.Status)(&status))
	return status, found, status.Err
}

// Message is one that a matched probe has set aside. It must be received, once, by [Mrecv] or [Imrecv].
type Message comm.Message

// Mprobe is [Comm.Probe] that sets the message aside for the caller.
func (c *Comm) Mprobe(source, tag int) (*Message, Status, error) {
	m, status := c.core().Mprobe("Mprobe", source, tag, true)
	return (*Message)(m), Status(status), status.Err
}

// Improbe is [Comm.Mprobe] that does not wait. The message is nil if there is none.
func (c *Comm) Improbe(source, tag int) (*Message, Status, error) {
	m, status := c.core().Mprobe("Improbe", source, tag, false)
	return (*Message)(m), Status(status), status.Err
}

// Mrecv receives m into buf.
func Mrecv[T any](m *Message, buf []T, opts ...Option) (Status, error) {
	return imrecv("Mrecv", m, buf, opts).Wait()
}

// Imrecv starts an [Mrecv].
func Imrecv[T any](m *Message, buf []T, opts ...Option) Request {
	return imrecv("Imrecv", m, buf, opts)
}

func imrecv[T any](call string, m *Message, buf []T, opts []Option) Request {
	core := (*comm.Message)(m)
	b, unit, err := option.Single(buf, opts, option.RecvAs, 0)
	if err != nil {
		return Request(core.Comm().Finished(call, err))
	}
	return Request(core.Irecv(call, b, unit))
}
