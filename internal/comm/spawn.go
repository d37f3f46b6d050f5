package comm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"strconv"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// Program is one part of a job to spawn.
type Program struct {
	Command string
	Args    []string
	Procs   int
	Info    map[string]string
	// Started is set by Spawn. It is less than Procs only under the hint soft.
	Started int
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
func (c *Comm) Spawn(call string, programs []Program, root int) (*Comm, error) {
	return c.link(call, root, nil, func(letter []byte) ([]byte, error) {
		if err := checkPrograms(programs); err != nil {
			return nil, err
		}
		if c.ctx != nil && c.ctx.Err() != nil {
			return nil, errs.New(errs.Spawn, "%w", c.ctx.Err())
		}
		p := c.session.process
		port, err := p.openPort(nil)
		if err != nil {
			return nil, err
		}
		defer func() { _ = port.Close() }()
		err = startLargest(programs, func(sized []Program) error { return p.Outside.Spawner.Spawn(sized, port.Name()) })
		if err != nil {
			return nil, err
		}
		letter = append(encodeInherited(programs), letter...)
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
		if err := p.checkHints(); err != nil {
			return err
		}
	}
	return nil
}

// encodeInherited returns one line, which goes ahead of the parents' letter: the hints of each program that has ranks.
func encodeInherited(programs []Program) []byte {
	var all []map[string]string
	for i, p := range programs {
		if p.Started > 0 {
			info := p.inherited()
			info[appNumHint] = cmp.Or(info[appNumHint], strconv.Itoa(i)) // the launcher counts only these
			all = append(all, info)
		}
	}
	line, _ := json.Marshal(all) // strings never fail
	return append(line, '\n')
}

// inherit takes the hints of this rank's program from what encodeInherited has made.
func (p *Process) inherit(line []byte) (err error) {
	var all []map[string]string
	if json.Unmarshal(line, &all) != nil || p.AppNum < 0 || p.AppNum >= len(all) {
		return errs.New(errs.Spawn, "the parents have not described program %d: they may use another release", p.AppNum)
	}
	p.Outside.spawnedWith = all[p.AppNum]
	p.AppNum, err = strconv.Atoi(p.Outside.spawnedWith[appNumHint])
	delete(p.Outside.spawnedWith, appNumHint)
	return err
}

// SpawnHints returns the entries of MPI_INFO_ENV that come from the call that spawned this rank. They must not be changed.
func (p *Process) SpawnHints() map[string]string { return p.Outside.spawnedWith }

// MeetParents is called by all ranks of a spawned job before they have
// observers or a session. Only rank 0 asks for the parents' port.
func (p *Process) MeetParents(port func() (string, error)) error {
	all := Comm{state: newState(p, nil, deriveContext(rootSpawned), sched.Party{Rank: p.Engine.Self(), Local: p.World}), session: &Session{process: p}}
	var name string
	// The parents are told of success only when every rank has got this far.
	err := Private{&all}.Barrier()
	if err == nil && all.Rank() == 0 {
		name, err = port()
	}
	if err != nil {
		return err
	}
	const call = "connecting to the parents"
	var inherited []byte
	parents, err := all.link(call, 0, nil, func(letter []byte) ([]byte, error) {
		answer, err := all.atPort(nil, func(ctx context.Context) ([]byte, error) { return tcp.Connect(ctx, name, letter, nil) })
		inherited, answer, _ = bytes.Cut(answer, []byte{'\n'})
		return answer, err
	})
	if err == nil {
		inherited, err = all.spreadNews(call, 0, inherited, nil)
	}
	if err == nil {
		err = p.inherit(inherited)
	}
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
