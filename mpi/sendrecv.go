package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/option"
)

// Sendrecv sends and receives at once, so that a ring of them cannot deadlock
// (MPI 5.0, section 3.10). The two buffers must not overlap.
func Sendrecv[S, R any](c *Comm, send []S, dest, sendTag int, recv []R, source, recvTag int, opts ...Option) (status Status, err error) {
	out, in := comm.Transfer{Other: dest, Tag: sendTag}, comm.Transfer{Other: source, Tag: recvTag}
	if err := fillBoth("Sendrecv", &out, send, &in, recv, opts); err != nil {
		return Request(c.core().Finished("Sendrecv", err)).Wait()
	}
	c.core().Sendrecv(&out, &in, (*engine.Status)(&status))
	return status, status.Err
}

// Isendrecv starts a [Sendrecv].
func Isendrecv[S, R any](c *Comm, send []S, dest, sendTag int, recv []R, source, recvTag int, opts ...Option) Request {
	out, in := comm.Transfer{Other: dest, Tag: sendTag}, comm.Transfer{Other: source, Tag: recvTag}
	if err := fillBoth("Isendrecv", &out, send, &in, recv, opts); err != nil {
		return Request(c.core().Finished("Isendrecv", err))
	}
	return Request(c.core().Isendrecv(&out, &in))
}

// SendrecvReplace is [Sendrecv] with one buffer: what arrives replaces what is sent.
func SendrecvReplace[T any](c *Comm, buf []T, dest, sendTag, source, recvTag int, opts ...Option) (status Status, err error) {
	in := comm.NewTransfer("SendrecvReplace", datatype.Buffer{}, source, recvTag)
	if err := fill(in, buf, opts, option.As); err != nil {
		return Request(c.core().Finished(in.Call, err)).Wait()
	}
	c.core().Sendrecv(in.Replaced(dest, sendTag), in, (*engine.Status)(&status))
	return status, status.Err
}

// IsendrecvReplace starts a [SendrecvReplace].
func IsendrecvReplace[T any](c *Comm, buf []T, dest, sendTag, source, recvTag int, opts ...Option) Request {
	in := comm.NewTransfer("IsendrecvReplace", datatype.Buffer{}, source, recvTag)
	if err := fill(in, buf, opts, option.As); err != nil {
		return Request(c.core().Finished(in.Call, err))
	}
	return Request(c.core().Isendrecv(in.Replaced(dest, sendTag), in))
}

func fillBoth[S, R any](call string, out *comm.Transfer, send []S, in *comm.Transfer, recv []R, opts []Option) error {
	out.Call, in.Call = call, call
	if whole(out, send, datatype.Elem[S]()) && whole(in, recv, datatype.Elem[R]()) && len(opts) == 0 {
		return nil
	}
	set, err := option.Parse(opts, option.Layouts)
	if err == nil {
		out.Buf, _, err = option.Buffer(send, set.Send)
	}
	if err == nil {
		in.Buf, in.Unit, err = option.Buffer(recv, set.Recv)
	}
	return err
}
