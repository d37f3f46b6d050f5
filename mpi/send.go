package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/option"
)

// Send sends buf to dest, and returns when buf may be reused (MPI 5.0, section
// 3.2). That may be before the receive starts, or only after; a send to self never waits.
func Send[T any](c *Comm, buf []T, dest, tag int, opts ...Option) error {
	return send("Send", comm.Standard, c, buf, dest, tag, opts)
}

// Ssend is [Send] that returns only once a receive has matched the message.
func Ssend[T any](c *Comm, buf []T, dest, tag int, opts ...Option) error {
	return send("Ssend", comm.Synchronous, c, buf, dest, tag, opts)
}

// Bsend is [Send] that never waits: it copies the message into the attached
// buffer, or fails with [ErrBuffer]. See [Session.AttachBuffer].
func Bsend[T any](c *Comm, buf []T, dest, tag int, opts ...Option) error {
	return send("Bsend", comm.Buffered, c, buf, dest, tag, opts)
}

// Rsend is [Send] with a promise that the receive has been posted.
func Rsend[T any](c *Comm, buf []T, dest, tag int, opts ...Option) error {
	return send("Rsend", comm.Ready, c, buf, dest, tag, opts)
}

// Isend starts a [Send] (MPI 5.0, section 3.7). Until it completes, buf may be
// read, and used by other sends, but not changed.
func Isend[T any](c *Comm, buf []T, dest, tag int, opts ...Option) Request {
	return isend("Isend", comm.Standard, c, buf, dest, tag, opts)
}

// Issend starts an [Ssend].
func Issend[T any](c *Comm, buf []T, dest, tag int, opts ...Option) Request {
	return isend("Issend", comm.Synchronous, c, buf, dest, tag, opts)
}

// Ibsend starts a [Bsend], which is complete at once.
func Ibsend[T any](c *Comm, buf []T, dest, tag int, opts ...Option) Request {
	return isend("Ibsend", comm.Buffered, c, buf, dest, tag, opts)
}

// Irsend starts an [Rsend].
func Irsend[T any](c *Comm, buf []T, dest, tag int, opts ...Option) Request {
	return isend("Irsend", comm.Ready, c, buf, dest, tag, opts)
}

// SendInit prepares a [Send] that can be started many times (MPI 5.0, section 3.9).
func SendInit[T any](c *Comm, buf []T, dest, tag int, opts ...Option) (*Persistent, error) {
	return sendInit("SendInit", comm.Standard, c, buf, dest, tag, opts)
}

// SsendInit prepares an [Ssend] that can be started many times.
func SsendInit[T any](c *Comm, buf []T, dest, tag int, opts ...Option) (*Persistent, error) {
	return sendInit("SsendInit", comm.Synchronous, c, buf, dest, tag, opts)
}

// BsendInit prepares a [Bsend] that can be started many times.
func BsendInit[T any](c *Comm, buf []T, dest, tag int, opts ...Option) (*Persistent, error) {
	return sendInit("BsendInit", comm.Buffered, c, buf, dest, tag, opts)
}

// RsendInit prepares an [Rsend] that can be started many times.
func RsendInit[T any](c *Comm, buf []T, dest, tag int, opts ...Option) (*Persistent, error) {
	return sendInit("RsendInit", comm.Ready, c, buf, dest, tag, opts)
}

func send[T any](call string, mode comm.Mode, c *Comm, buf []T, dest, tag int, opts []Option) error {
	t := comm.Transfer{Other: dest, Tag: tag, Mode: mode}
	t.Call = call
	if !whole(&t, buf, datatype.Elem[T]()) || len(opts) > 0 {
		if err := fill(&t, buf, opts, option.SendAs); err != nil {
			return c.core().Explain(t.Call, err)
		}
	}
	return c.core().Send(&t)
}

func isend[T any](call string, mode comm.Mode, c *Comm, buf []T, dest, tag int, opts []Option) Request {
	t := comm.Transfer{Other: dest, Tag: tag, Mode: mode}
	t.Call = call
	if !whole(&t, buf, datatype.Elem[T]()) || len(opts) > 0 {
		if err := fill(&t, buf, opts, option.SendAs); err != nil {
			return Request(c.core().Finished(t.Call, err))
		}
	}
	return Request(c.core().Isend(&t))
}

func sendInit[T any](call string, mode comm.Mode, c *Comm, buf []T, dest, tag int, opts []Option) (*Persistent, error) {
	b, _, err := option.Single(buf, opts, option.SendAs, option.WithInfo)
	if err != nil {
		return nil, c.core().Explain(call, err)
	}
	t := comm.NewTransfer(call, b, dest, tag)
	t.Mode = mode
	return persistent(c.core().SendInit(t))
}
