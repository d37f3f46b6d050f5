package mpi

import "github.com/tutti-mpi/tutti/internal/comm"

// Persistent is an operation with fixed arguments that can be started many
// times, one round after another (MPI 5.0, sections 3.9 and 6.13).
type Persistent comm.Persistent

func persistent(p *comm.Persistent, err error) (*Persistent, error) { return (*Persistent)(p), err }

// Start starts a round with what the buffers now hold, and returns a fresh
// request for it. That fails with [ErrRequest] if the previous round is pending.
func (p *Persistent) Start() Request { return Request((*comm.Persistent)(p).Start("Start")) }

// Free forbids further rounds. One that is pending goes on.
func (p *Persistent) Free() error { return (*comm.Persistent)(p).Free("Free") }

// Startall starts a round of each operation, in order.
func Startall(ps ...*Persistent) []Request {
	reqs := make([]Request, len(ps))
	for i, p := range ps {
		reqs[i] = p.Start()
	}
	return reqs
}
