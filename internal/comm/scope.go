package comm

import (
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
)

var (
	// ErrFinalized is the error of a call in a session that has been finalized.
	ErrFinalized = errs.New(errs.Session, "the session has been finalized")
	// ErrNoSession is the error of a call on a nil session.
	ErrNoSession = errs.New(errs.Session, "the session is nil")
)

// Session is what a communicator asks of the session from which it derives.
type Session interface {
	// AllocKinds returns the value of AllocKindsHint.
	AllocKinds() string
	// Pset returns the peer numbers in a process set.
	Pset(name string) ([]int, error)
}

// Scope is what the communicators of one session share.
type Scope struct {
	process   *Process     // never changes, like owner
	owner     Session      // nil if its communicators are the library's own
	contexts  engine.Scope // guarded by the engine
	finalized atomic.Bool  // never cleared
	buffer    bufferSlot   // for the communicators that have none
}

// NewScope returns the scope of a new session.
func (p *Process) NewScope(owner Session) *Scope { return &Scope{process: p, owner: owner} }

// World makes the scope's communicator of all the job's ranks.
func (s *Scope) World(context uint64) *Comm {
	return s.predefined("MPI_COMM_WORLD", context, s.process.worldParty())
}

// Self makes the scope's communicator of this rank alone.
func (s *Scope) Self() *Comm {
	return s.predefined("MPI_COMM_SELF", s.process.FreshContext(), sched.Party{Local: []int{s.process.Engine.Self()}})
}

func (s *Scope) predefined(name string, context uint64, party sched.Party) *Comm {
	made := s.newComm(context, party)
	made.state.predefined, made.state.labels.name = true, name
	made.state.record.SetName(name)
	return made
}

// newComm makes a communicator. If that spans jobs, it ties its members together.
func (s *Scope) newComm(context uint64, party sched.Party) *Comm {
	made := &Comm{state: newState(s.process, &s.contexts, context, party), session: s}
	if made.state.spans {
		made.state.engine.Tie(party.Peers(), 1)
	}
	return made
}

// View returns the same communicator as c, as one of s: what is made from it belongs to s.
func (s *Scope) View(c *Comm) *Comm { return &Comm{state: c.state, session: s} }

// Finalize refuses all further calls on the scope's communicators. It reports whether it is the first to.
func (s *Scope) Finalize() bool { return !s.finalized.Swap(true) }

// Close follows Finalize, and has the engine close the contexts.
func (s *Scope) Close() { s.process.Engine.CloseScope(&s.contexts, ErrFinalized) }

// check returns why s cannot be used, or nil.
func (s *Scope) check() error {
	switch {
	case s == nil:
		return ErrNoSession
	case s.finalized.Load():
		return ErrFinalized
	}
	return nil
}
