package mpi

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
)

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
	const usual = 16 // so many stay on the stack of a caller that does not keep them
	return appendStarted(make([]Request, 0, usual), ps)
}

// appendStarted stays a call, so that Startall is small enough to be inlined.
//
//go:noinline
func appendStarted(reqs []Request, ps []*Persistent) []Request {
	reqs = slices.Grow(reqs, len(ps))
	for _, p := range ps {
		reqs = append(reqs, p.Start())
	}
	return reqs
}
