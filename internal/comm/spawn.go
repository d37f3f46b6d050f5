package comm

import (
	"context"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Program is one part of a job to spawn.
type Program struct {
	Command string
	Args    []string
	Procs   int
	Info    map[string]string
}

// Spawner starts further jobs.
type Spawner interface {
	// Spawn returns when all ranks of the new job have started and are about
	// to connect to the port. If it fails, none of them ever will.
	Spawn(programs []Program, port string) error
	// Wait returns when this process may exit without harm to those that it has spawned.
	Wait()
}

// Spawn starts a job, and links c's group with it. The programs matter only on the root.
// Either all processes start or none, so each one's error code is the call's.
func (c *Comm) Spawn(call string, programs []Program, root int) (*Comm, error) {
	return c.link(call, root, nil, func(letter []byte) ([]byte, error) {
		if err := checkPrograms(programs); err != nil {
			return nil, err
		}
		if c.ctx != nil && c.ctx.Err() != nil {
			return nil, errs.New(errs.Spawn, "%w", c.ctx.Err())
		}
		p := c.session.process
		port, err := p.openPort()
		if err != nil {
			return nil, err
		}
		defer func() { _ = port.Close() }()
		if err := p.Outside.Spawner.Spawn(programs, port.Name()); err != nil {
			return nil, errs.New(errs.Spawn, "%w", err)
		}
		// It is too late to cancel: the children count on their parents.
		return c.WithContext(context.Background()).atPort(nil, func(ctx context.Context) ([]byte, error) { return port.Accept(ctx, letter) })
	})
}

func checkPrograms(programs []Program) error {
	if len(programs) == 0 {
		return errs.New(errs.Arg, "no program to spawn")
	}
	for _, p := range programs {
		if p.Command == "" {
			return errs.New(errs.Arg, "a command is empty")
		}
		if p.Procs < 1 {
			return errs.New(errs.Arg, "%d processes of %s; want at least 1", p.Procs, p.Command)
		}
	}
	return nil
}

// MeetParents is called by all ranks of a spawned job before they have
// observers or a session. Only rank 0 asks for the parents' port.
func (p *Process) MeetParents(port func() (string, error)) error {
	all := Comm{state: newState(p, deriveContext(rootSpawned), sched.Party{Rank: p.Engine.Self(), Local: p.World}), session: &Session{process: p}}
	var name string
	// The parents are told of success only when every rank has got this far.
	err := Private{&all}.Barrier()
	if err == nil && all.Rank() == 0 {
		name, err = port()
	}
	if err != nil {
		return err
	}
	parents, err := all.Connect("connecting to the parents", name, 0, nil)
	if err != nil {
		return err
	}
	p.parent = parents.state
	return parents.SetName("", "MPI_COMM_PARENT")
}

// Parent returns the intercommunicator to the ranks that spawned this job, or nil if there is none any more.
func (s *Session) Parent() *Comm {
	if s.World().Check() != nil {
		return nil
	}
	p := s.process
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.parent == nil || p.parent.freed.Load() {
		return nil
	}
	if s.parent == nil {
		s.parent = &Comm{state: p.parent, session: s}
	}
	return s.parent
}
