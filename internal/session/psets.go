package session

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/group"
)

// The process sets.
const (
	PsetWorld = "mpi://WORLD"
	PsetSelf  = "mpi://SELF"
)

// Psets returns the names of the process sets that the rank is in.
func (s *Session) Psets(call string) ([]string, error) {
	if err := s.check(); err != nil {
		return nil, s.World().Explain(call, err)
	}
	return []string{PsetWorld, PsetSelf}, nil
}

// Pset implements comm.Session.
func (s *Session) Pset(name string) ([]int, error) {
	switch err := s.check(); {
	case err != nil:
		return nil, err
	case strings.EqualFold(name, PsetWorld):
		return s.world.Peers(), nil
	case strings.EqualFold(name, PsetSelf):
		return s.self.Peers(), nil
	}
	return nil, errs.New(errs.Arg, "the process set %q is neither %s nor %s", name, PsetWorld, PsetSelf)
}

// PsetInfo describes a process set.
func (s *Session) PsetInfo(call, name string) (map[string]string, error) {
	members, err := s.Pset(name)
	if err != nil {
		return nil, s.World().Explain(call, err)
	}
	return map[string]string{"mpi_size": strconv.Itoa(len(members))}, nil
}

// GroupFromPset returns the group of a process set.
func (s *Session) GroupFromPset(call, name string) (comm.Group, error) {
	members, err := s.Pset(name)
	if err != nil {
		return comm.Group{}, s.World().Explain(call, err)
	}
	s.tookOther.Store(true)
	return group.New(members, slices.Index(members, s.process.Engine.Self()), s.scope), nil
}
