package mpi

import (
	"io"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/dynamic"
	"github.com/tutti-mpi/tutti/internal/option"
)

// OpenPort returns the name of a new port of this rank, at which [Comm.Accept]
// waits for other groups (MPI 5.0, section 11.9). The name is one word, and holds
// the port's secret: whoever knows it can connect.
//
// The port listens on loopback, unless the job has other hosts or TUTTI_INTERFACE is set.
// The hint "ip_address" picks one of those addresses, and "ip_port" the number.
func (s *Session) OpenPort(opts ...Option) (string, error) {
	set, err := option.Parse(opts, option.WithInfo)
	if err != nil {
		return "", s.World().core().Explain("OpenPort", err)
	}
	return dynamic.OpenPort(s.core().World(), "OpenPort", set.Info)
}

// ClosePort closes a port of this rank. Calls that wait on it fail with
// [ErrPort]. Communicators that were made through it go on.
func (s *Session) ClosePort(port string) error {
	return dynamic.ClosePort(s.core().World(), "ClosePort", port)
}

// Accept waits for a group to connect to a port, and returns the
// intercommunicator between c's ranks and those. All ranks of c name the same root,
// which has opened the port. Only the root's port and context matter; if that
// context ends first, or the seconds of the hint "timeout" pass, all ranks get
// [ErrPort], and c stays usable.
func (c *Comm) Accept(port string, root int, opts ...Option) (*Comm, error) {
	return c.construct("Accept", opts, func(call string, info Info) (*comm.Comm, error) {
		return dynamic.Accept(c.core(), call, port, root, info)
	})
}

// Connect is the other end of [Comm.Accept]. It fails with [ErrPort] at once if the port is
// not open, and once that has accepted nobody for TUTTI_CONNECT_TIMEOUT, by default 3 minutes.
// The hint "timeout", or a deadline of the root's context, takes the place of that limit.
func (c *Comm) Connect(port string, root int, opts ...Option) (*Comm, error) {
	return c.construct("Connect", opts, func(call string, info Info) (*comm.Comm, error) {
		return dynamic.Connect(c.core(), call, port, root, info)
	})
}

// Join returns the intercommunicator between this rank and the one that calls
// Join at the other end of conn, which is idle before and after. Secrets pass through it.
func (s *Session) Join(conn io.ReadWriter, opts ...Option) (*Comm, error) {
	return s.Self().construct("Join", opts, func(call string, info Info) (*comm.Comm, error) {
		return dynamic.Join(s.core().Self(), call, conn, info)
	})
}

// Disconnect waits for the sends and receives that are pending on c, and for
// its other ranks to call it, and then frees c (MPI 5.0, section 11.10.4). Ranks of
// different jobs wait for each other in [Session.Finalize] unless they have
// disconnected every communicator that they shared; [Comm.Free] does not count.
func (c *Comm) Disconnect() error { return dynamic.Disconnect(c.core(), "Disconnect") }

// PublishName lets others find a port by the name of a service. They are the
// ranks of this job and of those related to it by [Comm.Spawn], or else all that
// have the same TUTTI_NAMES. A name that is taken is [ErrService].
func (s *Session) PublishName(service, port string) error {
	return dynamic.PublishName(s.core().World(), "PublishName", service, port)
}

// LookupName returns the port of a service, or [ErrName]. It does not wait.
func (s *Session) LookupName(service string) (string, error) {
	return dynamic.LookupName(s.core().World(), "LookupName", service)
}

// UnpublishName undoes [Session.PublishName], or returns [ErrService].
func (s *Session) UnpublishName(service, port string) error {
	return dynamic.UnpublishName(s.core().World(), "UnpublishName", service, port)
}
