package session

import (
	"fmt"
	"sync"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/dynamic"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/recovery"
)

// Launcher is whatever started the rank.
type Launcher interface {
	// Resume says that the rank has opened a session, after closing its last one.
	Resume() error
	// Leaving says that the rank has nothing in flight any more, so that others may exit.
	Leaving()
	// Finalize says that the rank may now exit.
	Finalize() error
	// Failing says that the rank has printed why it will now exit with an error.
	Failing()
	// Abort ends the job, and does not return.
	Abort(code int)
}

// Process is a whole rank: what its sessions share. Its exported fields are set before the first Open.
type Process struct {
	*comm.Process
	Dynamic  *dynamic.Process
	Launcher Launcher
	Recorder Recorder          // may be nil
	AppNum   int               // the position of this rank's program on the launcher's command line
	Settings map[string]string // as they are in force, by their names as hints
	// Unwatched says that the launcher may overlook a death. The first Open then
	// meets the other ranks, which leaves each connected to one that would notice.
	Unwatched bool
	// Fatal, in a rank that is a process, ends the job with a message and an exit code. Of several ranks that call it, one is heard.
	Fatal func(report error, code int)

	spawnHints map[string]string // nil unless the job was spawned; set before the first Open

	mu     sync.Mutex // guards the rest, and is held throughout an Open or a Finalize
	open   int        // sessions
	paired int        // those of them that have a number
	worlds uint64     // how many have had a World in this epoch, which is how ranks pair them up
	epoch  uint64     // how often the last session has closed, on which all ranks agree
	job    *comm.Comm // on which ranks meet in Init and Finalize; nil until the first Open
	parent *comm.Comm // nil unless the job was spawned, and after its last Finalize
}

// Open opens a session, whose World meets those that the other ranks open at the same place in
// their order. Only Unwatched or a Recorder makes it talk to other ranks.
func (p *Process) Open() (*Session, error) { return p.openSession(true) }

// OpenAlone is Open for a session whose World is never used to communicate, and so takes no place in that order.
func (p *Process) OpenAlone() (*Session, error) { return p.openSession(false) }

func (p *Process) openSession(paired bool) (*Session, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.job == nil {
		p.job = p.JobComm(comm.DeriveContext(comm.SeedFinalize))
		if err := p.begin(); err != nil {
			p.job = nil
			return nil, err
		}
	} else if p.open == 0 {
		if err := p.Launcher.Resume(); err != nil {
			return nil, err
		}
	}
	p.open++
	s := &Session{process: p}
	s.scope = p.NewScope(s)
	context := p.FreshContext()
	if paired {
		p.worlds++
		// With the depth in it, ranks that count differently rather wait than meet in the wrong sessions.
		context = comm.DeriveContext(comm.SeedWorld, p.epoch, uint64(p.paired)) + p.worlds*engine.Lanes
		p.paired++
		s.number = p.worlds
	}
	s.world = s.scope.World(context)
	if s.number > 1 {
		s.world.Record().SetName(fmt.Sprint("the World of this rank's session ", s.number))
	}
	s.self = s.scope.Self()
	return s, nil
}

// begin is what the first Open does with the other ranks.
func (p *Process) begin() error {
	if p.Unwatched {
		if err := recovery.Barrier(p.job, "Init"); err != nil {
			return err
		}
	}
	if p.Recorder == nil {
		return nil
	}
	return p.Recorder.Begin(comm.Private{Comm: p.job})
}
