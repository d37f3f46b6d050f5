package session

import "github.com/tutti-mpi/tutti/internal/comm"

// ConnectToParents is called by all ranks of a spawned job before they have
// observers or a session. Only rank 0 asks for the parents' port.
func (p *Process) ConnectToParents(port func() (string, error)) error {
	parents, err := p.Dynamic.ConnectToParents(p.AppNum, port)
	if err != nil {
		return err
	}
	p.parent, p.spawnHints, p.AppNum = parents.Comm, parents.Hints, parents.AppNum
	return nil
}

// SpawnHints returns the entries of MPI_INFO_ENV that come from the call that spawned this rank. They must not be changed.
func (p *Process) SpawnHints() map[string]string { return p.spawnHints }

// Parent returns the intercommunicator to the ranks that spawned this job, or nil if there is none any more.
func (s *Session) Parent() *comm.Comm {
	if s.World().Check() != nil {
		return nil
	}
	p := s.process
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.parent.Check() != nil {
		return nil
	}
	if s.parent == nil {
		s.parent = s.scope.View(p.parent)
	}
	return s.parent
}
