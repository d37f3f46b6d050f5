package mpi

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/observe/profile"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/rank"
	"github.com/tutti-mpi/tutti/internal/session"
)

// Session is a program's access to its rank (MPI 5.0, chapter 11).
type Session session.Session

func (s *Session) core() *session.Session { return (*session.Session)(s) }

// Main runs f as this process's rank: it calls [Init], f and
// [Session.Finalize]. An error is printed and ends the whole job with exit
// code 1. A panic ends it with 2. Under "tutti run --survive" the other ranks
// first go on to their end.
func Main(f func(world *Comm) error, opts ...Option) {
	p, err := join(opts)
	if err != nil {
		fmt.Fprintln(os.Stderr, "tutti:", err)
		os.Exit(1)
	}
	err = errors.New("its goroutine exited without returning")
	defer func() {
		if err != nil && panicking() {
			rank.SaveTrace(fmt.Errorf("rank %d panicked", p.Engine.Self()))
			rank.Client(p).FlushProfiles()
		} else if err != nil {
			fmt.Fprintf(os.Stderr, "tutti: rank %d: %v\n", p.Engine.Self(), err)
			rank.SaveTrace(fmt.Errorf("rank %d: %w", p.Engine.Self(), err))
			p.Launcher.Failing()
			os.Exit(1)
		}
	}()
	err = rank.RunSession(p, func(world *comm.Comm) error {
		session.Of(world).RequestAllocKinds(infoIn(opts))
		return f((*Comm)(world))
	})
}

// Init opens a session. The first call in a process joins the job: it waits
// for the other ranks to start, and its options configure the rank. Later
// calls are local, also after every session has been finalized. Sessions that
// are open together have separate worlds, whose messages never mix.
func Init(opts ...Option) (*Session, error) {
	p, err := join(opts)
	if err != nil {
		return nil, err
	}
	s, err := p.Open()
	if err != nil {
		return nil, errs.In("Init", p.Engine.Self(), err)
	}
	s.RequestAllocKinds(infoIn(opts))
	return (*Session)(s), nil
}

func join(opts []Option) (p *session.Process, err error) {
	set, err := option.Parse(opts, option.WithInfo)
	if err == nil {
		p, err = rank.Process(set.Info)
	}
	if err == nil {
		profile.Start(rank.Client(p))
	}
	return p, errs.In("Init", Undefined, err)
}

// Local runs f as a job of n ranks, each a goroutine of this process, and
// returns when all have. If one returns an error, panics or aborts, the calls
// of the others fail with [ErrProcAborted], and Local returns that first failure.
// With the hint tutti_survive the others go on, and Local still returns it.
func Local(n int, f func(world *Comm) error, opts ...Option) error {
	set, err := option.Parse(opts, option.WithInfo)
	if err != nil {
		return errs.In("Local", Undefined, err)
	}
	return rank.Local(n, set.Info, func(world *comm.Comm) error {
		session.Of(world).RequestAllocKinds(set.Info)
		return f((*Comm)(world))
	})
}

// World returns the communicator of all ranks of the job.
func (s *Session) World() *Comm { return (*Comm)(s.core().TakeWorld()) }

// Self returns the communicator that holds only this rank.
func (s *Session) Self() *Comm { return (*Comm)(s.core().TakeSelf()) }

// Finalize closes the session; its communicators then fail with [ErrSession].
// The last session of a rank waits for the other ranks to close theirs. A rank
// that exits without that fails the job.
//
// Deferred, it does nothing during a panic, which then ends the job at once. A
// panic lasts until the deferred function that recovers it has returned.
func (s *Session) Finalize() error {
	if panicking() {
		return s.core().World().Explain("Finalize", errs.New(errs.Other, "skipped during a panic; if that is recovered, call it after the recovering function returns"))
	}
	return s.core().Finalize("Finalize")
}

// Finalized reports whether Finalize has been called.
func (s *Session) Finalized() bool { return s.core().Finalized() }

// panicking reports whether the caller runs as part of a panic. Recovering
// would tell too, but only in the deferred function itself, and would change the report.
func panicking() bool {
	var callers [64]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers[:])])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); frame.Function == "runtime.gopanic" {
			return true
		}
	}
	return false
}
