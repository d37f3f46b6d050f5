// Package session opens and closes the sessions of a rank, and answers for what they know:
// process sets, hints and the environment (MPI 5.0, chapter 11).
package session

import (
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Session is one user's access to the rank.
type Session struct {
	// These are set before the program has it.
	process        *Process
	scope          *comm.Scope // of its communicators
	world, self    *comm.Comm
	number         uint64  // among the sessions that ranks pair up, from 1, or else 0
	requestedKinds *string // the comm.AllocKindsHint that it was opened with, if any

	tookWorld, tookOther atomic.Bool // what the program has taken from it
	parent               *comm.Comm  // guarded by the process's mutex
}

// Of returns the session from which c derives, or nil.
func Of(c *comm.Comm) *Session {
	s, _ := c.Session().(*Session)
	return s
}

// World returns the communicator of all the job's ranks.
func (s *Session) World() *comm.Comm {
	if s == nil {
		return nil
	}
	return s.world
}

// Self returns the communicator of this rank alone.
func (s *Session) Self() *comm.Comm {
	if s == nil {
		return nil
	}
	return s.self
}

// TakeWorld is World for the program.
func (s *Session) TakeWorld() *comm.Comm {
	if s.World() != nil {
		s.tookWorld.Store(true)
	}
	return s.World()
}

// TakeSelf is Self for the program.
func (s *Session) TakeSelf() *comm.Comm {
	if s.Self() != nil {
		s.tookOther.Store(true)
	}
	return s.Self()
}

// Process returns the rank that s belongs to.
func (s *Session) Process() *Process { return s.process }

// Finalized reports whether Finalize has been called.
func (s *Session) Finalized() bool { return s.World().Check() != nil }

// Buffers returns access to the buffer of the session's communicators that have none.
func (s *Session) Buffers() comm.Buffers {
	if s.World() == nil {
		return comm.Buffers{}
	}
	return s.world.SessionBuffers()
}

// Abort ends the job of c with the code. It does not return, unless c is nil.
func Abort(c *comm.Comm, code int) error {
	s := Of(c)
	if s == nil {
		return c.Check()
	}
	s.process.Launcher.Abort(code)
	return nil
}

// Sibling opens another session on the rank of s, which may have been finalized.
func (s *Session) Sibling(call string) (*Session, error) {
	if s.World() == nil {
		return nil, errs.In(call, comm.Undefined, comm.ErrNoSession)
	}
	sibling, err := s.process.Open()
	return sibling, s.World().Explain(call, err)
}

// check returns why s cannot be used, or nil.
func (s *Session) check() error {
	if s.World() == nil {
		return comm.ErrNoSession
	}
	return s.World().Check()
}
