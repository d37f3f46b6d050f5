package comm

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
	"github.com/tutti-mpi/tutti/internal/shmem"
)

var errFinalized = errs.New(errs.Session, "the session has been finalized")

// Launcher is whatever started the rank.
type Launcher interface {
	// Resume says that the rank has opened a session, after closing its last one.
	Resume() error
	// Leaving says that the rank has nothing in flight any more, so that others may exit.
	Leaving()
	// Finalize says that the rank may now exit.
	Finalize() error
	// Abort ends the job, and does not return.
	Abort(code int)
}

// Process is what the sessions of one rank share.
type Process struct {
	Engine   *engine.Engine
	Arena    *shmem.Arena // nil if no other process shares the host
	Forced   *coll.Forced
	World    []int             // the peer numbers of the job's ranks
	HostOf   []int             // the host of each peer number; nil if all are on one
	AppNum   int               // the position of this rank's program on the launcher's command line
	Settings map[string]string // as they are in force, by their names as hints
	Launcher Launcher
	Crowded  bool // see coll.Group; all ranks agree
	Survives bool // the job goes on after a rank has died
	// Unwatched says that the launcher may overlook a death. The first Open then
	// meets the other ranks, which leaves each connected to one that would notice.
	Unwatched bool
	// HiddenThreads says that threads which Go cannot see may make calls, so that no wait is surely a deadlock.
	HiddenThreads atomic.Bool
	// Observers are set before the first Open.
	Observers []Observer
	// Noted, unless nil, reports whether an earlier run of the program has printed the checker's note with this key.
	Noted func(key string) bool
	// Recorder is set with them, and may be nil.
	Recorder Recorder
	// Touches reports whether a pending operation of any rank in this process uses mem.
	Touches func(mem []byte) bool
	// Outside is set before the first Open.
	Outside Outside

	foreigners foreigners
	buffer     bufferSlot
	agreeing   sync.Mutex // taken before the engine's lock
	assembly   assembly
	lastSpread atomic.Pointer[spread]
	drawn      atomic.Uint64 // how many fresh contexts

	mu       sync.Mutex
	open     int    // sessions
	paired   int    // those of them that have a number
	worlds   uint64 // how many have had a World in this epoch, which is how ranks pair them up
	epoch    uint64 // how often the last session has closed, on which all ranks agree
	farewell *state // on which the last session to close meets the other ranks
	parent   *state // nil unless the job was spawned
}

// Session is one user's access to the rank.
type Session struct {
	process     *Process
	scope       engine.Scope // its communicators
	world, self Comm
	number      uint64 // among the sessions that ranks pair up, from 1, or else 0
	// What the program has taken from it.
	tookWorld, tookOther atomic.Bool
	finalized            atomic.Bool
	buffer               bufferSlot
	parent               *Comm // guarded by the process's mutex

	requestedKinds *string // the AllocKindsHint that it was opened with, if any
}

// The roots from which contexts derive.
const (
	rootWorld = iota + 1
	rootFarewell
	rootFresh
	rootShrink
	rootSpawned
	rootParting
	rootChildren
	rootFromGroup
)

// freshContext returns a context that no other call returns, on any rank of a job that this one has met.
func (p *Process) freshContext() uint64 {
	return deriveContext(rootFresh+p.foreigners.job.Load(), uint64(p.Engine.Self()), p.drawn.Add(1))
}

// Open opens a session, whose World meets those that the other ranks open at the same place in
// their order. Only Unwatched or a Recorder makes it talk to other ranks.
func (p *Process) Open() (*Session, error) { return p.openSession(true) }

// OpenAlone is Open for a session whose World is never used to communicate, and so takes no place in that order.
func (p *Process) OpenAlone() (*Session, error) { return p.openSession(false) }

func (p *Process) openSession(paired bool) (*Session, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	world := sched.Party{Rank: p.Engine.Self(), Local: p.World}
	if p.farewell == nil {
		p.farewell = newState(p, nil, deriveContext(rootFarewell), world)
		p.farewell.observed = false
		if err := p.begin(); err != nil {
			p.farewell = nil
			return nil, err
		}
	} else if p.open == 0 {
		if err := p.Launcher.Resume(); err != nil {
			return nil, err
		}
	}
	p.open++
	context := p.freshContext()
	if paired {
		p.worlds++
		// With the depth in it, ranks that count differently rather wait than meet in the wrong sessions.
		context = deriveContext(rootWorld, p.epoch, uint64(p.paired)) + p.worlds*engine.Lanes
		p.paired++
	}
	s := &Session{process: p}
	s.world = s.predefined("MPI_COMM_WORLD", context, world)
	if paired {
		s.number = p.worlds
	}
	if s.number > 1 {
		s.world.state.record.SetName(fmt.Sprint("the World of this rank's session ", s.number))
	}
	s.self = s.predefined("MPI_COMM_SELF", p.freshContext(), sched.Party{Local: []int{p.Engine.Self()}})
	return s, nil
}

func (s *Session) predefined(name string, context uint64, party sched.Party) Comm {
	made := newState(s.process, &s.scope, context, party)
	made.labels.name = name
	made.record.SetName(name)
	return Comm{state: made, session: s}
}

// begin is what the first Open does with the other ranks.
func (p *Process) begin() error {
	if p.Unwatched {
		all := Comm{state: p.farewell, session: &Session{process: p}}
		if err := all.meet("Init"); err != nil {
			return err
		}
	}
	return p.beginRecording()
}

// World returns the communicator of all the job's ranks.
func (s *Session) World() *Comm {
	if s == nil || s.process == nil {
		return nil
	}
	return &s.world
}

// Self returns the communicator of this rank alone.
func (s *Session) Self() *Comm {
	if s == nil || s.process == nil {
		return nil
	}
	return &s.self
}

// TakeWorld is World for the program.
func (s *Session) TakeWorld() *Comm {
	if s.World() != nil {
		s.tookWorld.Store(true)
	}
	return s.World()
}

// TakeSelf is Self for the program.
func (s *Session) TakeSelf() *Comm {
	if s.Self() != nil {
		s.tookOther.Store(true)
	}
	return s.Self()
}

// Process returns the rank that s belongs to.
func (s *Session) Process() *Process { return s.process }

// Finalized reports whether Finalize has been called.
func (s *Session) Finalized() bool { return s.World().Check() != nil }

// Finalize deletes the attributes of Self and then of World, while their
// callbacks can still communicate. It closes the session even if they fail.
func (s *Session) Finalize(call string) error {
	if err := s.World().Check(); err != nil {
		return s.World().Explain(call, err)
	}
	err := errors.Join(s.self.discardAttributes(), s.world.discardAttributes())
	return errors.Join(s.world.Explain(call, err), s.close(call))
}

// close waits, in the rank's last session, for all other ranks to close
// theirs: until then they may need this rank's memory and progress.
func (s *Session) close(call string) error {
	if s.finalized.Swap(true) {
		return s.World().Explain(call, s.World().whyUnusable())
	}
	p := s.process
	p.mu.Lock()
	defer p.mu.Unlock()
	p.open--
	if s.number > 0 {
		p.paired--
	}
	if s.number > 0 && s.number == p.worlds && s.tookOther.Load() && !s.tookWorld.Load() {
		p.worlds-- // a library's, which other ranks may never have opened
		s.world.state.cleanup.Stop()
		s.world.state.record.Unopen()
	}
	defer p.Engine.CloseScope(&s.scope, errFinalized)
	if p.open > 0 {
		return nil
	}
	p.tellLeaving()
	part := p.awaitConnected(s.world.Origin(call))
	// After the first barrier every receive has been posted, and after the second nothing is in flight.
	farewell := Comm{state: p.farewell, session: &Session{process: p}}
	if err := farewell.meet(call); err != nil {
		return err
	}
	var unrecorded error
	if len(p.Observers) > 0 {
		p.Engine.Echo()
		if err := farewell.meet(call); err != nil {
			return err
		}
		if p.Recorder != nil {
			unrecorded = p.Recorder.Write(Private{&farewell})
		}
		for _, o := range p.Observers {
			o.Finalizing()
		}
		// No rank withdraws an offer, or leaves, before all observers have looked.
		if err := farewell.meet(call); err != nil {
			return err
		}
	}
	p.Engine.Settle(errFinalized)
	part()
	p.Launcher.Leaving()
	if err := farewell.meet(call); err != nil {
		return err
	}
	p.Engine.WithdrawAll(errFinalized)
	p.epoch, p.worlds = p.epoch+1, 0
	p.Outside.Spawner.Wait()
	return s.world.Explain(call, cmp.Or(p.Launcher.Finalize(), unrecorded))
}

// Abort ends the job with the code. It does not return, unless c is nil.
func (c *Comm) Abort(code int) error {
	if c == nil || c.session == nil {
		return c.Check()
	}
	c.session.process.Launcher.Abort(code)
	return nil
}
