package session

import (
	"cmp"
	"errors"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/recovery"
)

// Finalize deletes the attributes of Self and then of World, while their
// callbacks can still communicate. It closes the session even if they fail.
func (s *Session) Finalize(call string) error {
	if err := s.World().Check(); err != nil {
		return s.World().Explain(call, err)
	}
	err := errors.Join(s.self.DiscardAttributes(), s.world.DiscardAttributes())
	return errors.Join(s.world.Explain(call, err), s.close(call))
}

func (s *Session) close(call string) error {
	if !s.scope.Finalize() {
		return s.world.Explain(call, comm.ErrFinalized)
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
		s.world.Unopen()
	}
	defer s.scope.Close()
	if p.open > 0 {
		return nil
	}
	return p.leave(s.world, call)
}

// leave follows the rank's last session. It waits for all other ranks to close
// theirs: until then they may need this rank's memory and progress.
func (p *Process) leave(world *comm.Comm, call string) error {
	p.tellLeaving()
	disconnect := p.Dynamic.AwaitConnected(world.Origin(call))
	// After the first barrier every receive has been posted, and after the one that follows Settle nothing is in flight.
	if err := recovery.Barrier(p.job, call); err != nil {
		return err
	}
	var unrecorded error
	if len(p.Observers) > 0 {
		p.Engine.Echo()
		if err := recovery.Barrier(p.job, call); err != nil {
			return err
		}
		if p.Recorder != nil {
			unrecorded = p.Recorder.Write(comm.Private{Comm: p.job})
		}
		for _, o := range p.Observers {
			o.Finalizing()
		}
		// No rank withdraws an offer, or leaves, before all observers have looked.
		if err := recovery.Barrier(p.job, call); err != nil {
			return err
		}
	}
	p.Engine.Settle(comm.ErrFinalized)
	disconnect()
	p.parent = nil
	if err := recovery.Barrier(p.job, call); err != nil {
		return err
	}
	// No rank exits before all have withdrawn, or what is pending with it would report a failure.
	p.Engine.WithdrawAll(comm.ErrFinalized)
	p.Launcher.Leaving()
	if err := recovery.Barrier(p.job, call); err != nil {
		return err
	}
	p.Engine.Confirm()
	p.epoch, p.worlds = p.epoch+1, 0
	p.Dynamic.Spawner.Wait()
	return world.Explain(call, cmp.Or(p.Launcher.Finalize(), unrecorded))
}

func (p *Process) tellLeaving() {
	for _, o := range p.Observers {
		if leaver, ok := o.(comm.Leaver); ok {
			leaver.Leaving()
		}
	}
}

// IsFinalizeContext reports whether a context is the one on which the ranks meet in Finalize.
func IsFinalizeContext(context uint64) bool {
	return context&^(engine.Lanes-1) == comm.DeriveContext(comm.SeedFinalize)
}
