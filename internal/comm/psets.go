package comm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/group"
)

// The process sets.
const (
	PsetWorld = "mpi://WORLD"
	PsetSelf  = "mpi://SELF"
)

// Sibling opens another session on the rank of s, which may have been finalized.
func (s *Session) Sibling(call string) (*Session, error) {
	if s.World() == nil {
		return nil, errs.In(call, Undefined, errNoSession)
	}
	sibling, err := s.process.Open()
	return sibling, s.World().Explain(call, err)
}

var errNoSession = errs.New(errs.Session, "the session is nil")

// check returns why s cannot be used, or nil.
func (s *Session) check() error {
	if s.World() == nil {
		return errNoSession
	}
	return s.World().Check()
}

// Psets returns the names of the process sets that the rank is in.
func (s *Session) Psets(call string) ([]string, error) {
	if err := s.check(); err != nil {
		return nil, s.World().Explain(call, err)
	}
	return []string{PsetWorld, PsetSelf}, nil
}

// pset returns the peer numbers in a process set.
func (s *Session) pset(name string) ([]int, error) {
	switch err := s.check(); {
	case err != nil:
		return nil, err
	case strings.EqualFold(name, PsetWorld):
		return s.world.state.party.Local, nil
	case strings.EqualFold(name, PsetSelf):
		return s.self.state.party.Local, nil
	}
	return nil, errs.New(errs.Arg, "the process set %q is neither %s nor %s", name, PsetWorld, PsetSelf)
}

// PsetInfo describes a process set.
func (s *Session) PsetInfo(call, name string) (map[string]string, error) {
	members, err := s.pset(name)
	if err != nil {
		return nil, s.World().Explain(call, err)
	}
	return map[string]string{"mpi_size": strconv.Itoa(len(members))}, nil
}

// GroupFromPset returns the group of a process set.
func (s *Session) GroupFromPset(call, name string) (Group, error) {
	members, err := s.pset(name)
	if err != nil {
		return Group{}, s.World().Explain(call, err)
	}
	s.tookOther.Store(true)
	return group.New(members, slices.Index(members, s.process.Engine.Self()), s), nil
}
