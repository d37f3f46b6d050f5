package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/option"
)

// Sendrecv sends and receives at once, so that a ring of them cannot deadlock
// (MPI 5.0, section 3.10). The two buffers must not overlap.
func Sendrecv[S, R any](c *Comm, send []S, dest, sendTag int, recv []R, source, recvTag int, opts ...Option) (Status, error) {
	return isendrecv("Sendrecv", c, send, dest, sendTag, recv, source, recvTag, opts).Wait()
}

// Isendrecv starts a [Sendrecv].
func Isendrecv[S, R any](c *Comm, send []S, dest, sendTag int, recv []R, source, recvTag int, opts ...Option) Request {
	return isendrecv("Isendrecv", c, send, dest, sendTag, recv, source, recvTag, opts)
}

// SendrecvReplace is [Sendrecv] with one buffer: what arrives replaces what is sent.
func SendrecvReplace[T any](c *Comm, buf []T, dest, sendTag, source, recvTag int, opts ...Option) (Status, error) {
	return isendrecvReplace("SendrecvReplace", c, buf, dest, sendTag, source, recvTag, opts).Wait()
}

// IsendrecvReplace starts a [SendrecvReplace].
func IsendrecvReplace[T any](c *Comm, buf []T, dest, sendTag, source, recvTag int, opts ...Option) Request {
	return isendrecvReplace("IsendrecvReplace", c, buf, dest, sendTag, source, recvTag, opts)
}

func isendrecv[S, R any](call string, c *Comm, send []S, dest, sendTag int, recv []R, source, recvTag int, opts []Option) Request {
	out, in := comm.Transfer{Rank: dest, Tag: sendTag}, comm.Transfer{Rank: source, Tag: recvTag}
	set, err := option.Parse(opts, option.Layouts)
	if err == nil {
		out.Buf, _, err = option.Buffer(send, set.Send)
	}
	if err == nil {
		in.Buf, in.Unit, err = option.Buffer(recv, set.Recv)
	}
	if err != nil {
		return Request(c.core().Finished(call, err))
	}
	return Request(c.core().Isendrecv(call, &out, &in))
}

func isendrecvReplace[T any](call string, c *Comm, buf []T, dest, sendTag, source, recvTag int, opts []Option) Request {
	t := comm.Transfer{Rank: source, Tag: recvTag}
	if err := fill(&t, buf, opts, option.As); err != nil {
		return Request(c.core().Finished(call, err))
	}
	return Request(c.core().IsendrecvReplace(call, dest, sendTag, &t))
}
