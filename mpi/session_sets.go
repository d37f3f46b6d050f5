package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/session"
)

// The process sets that every session has (MPI 5.0, section 11.3.2).
const (
	PsetWorld = session.PsetWorld // all ranks of the job
	PsetSelf  = session.PsetSelf  // the caller alone
)

// MaxStringTag is the most bytes in the tag of [Group.CommCreate] and [Group.IntercommCreate].
const MaxStringTag = comm.MaxStringTag

// Init opens another session on the rank of s, which may have been finalized.
// It is the function [Init], but serves the ranks of [Local] too.
func (s *Session) Init(opts ...Option) (*Session, error) {
	if _, err := option.Parse(opts, option.WithInfo); err != nil {
		return nil, s.core().World().Explain("Init", err)
	}
	sibling, err := s.core().Sibling("Init")
	return (*Session)(sibling), err
}

// Info returns the hints in force: "thread_level", "mpi_memory_alloc_kinds", and each TUTTI_* setting in lower case.
func (s *Session) Info() (Info, error) { return s.core().Info("Info") }

// Psets returns the names of the process sets that the rank is in.
func (s *Session) Psets() ([]string, error) { return s.core().Psets("Psets") }

// PsetInfo describes a process set. The key "mpi_size" has its number of ranks.
func (s *Session) PsetInfo(name string) (Info, error) { return s.core().PsetInfo("PsetInfo", name) }

// GroupFromPset returns the group of a process set.
func (s *Session) GroupFromPset(name string) (Group, error) {
	return asGroup(s.core().GroupFromPset("GroupFromPset", name))
}

// CommCreate returns the communicator of g, in the session from which g derives
// (MPI 5.0, section 7.4.2). It is nil for the empty group.
//
// All members call it with the same tag, and none waits for another. Calls with
// equal groups and tags pair up in order, so those that a rank makes at the same time need different tags.
func (g Group) CommCreate(tag string, opts ...Option) (*Comm, error) {
	return g.construct("CommCreate", opts, func(call string, info Info) (*comm.Comm, error) {
		return comm.CreateFromGroup(g.core(), call, tag, info)
	})
}

// IntercommCreate joins g to a disjoint group, whose members make the same call
// with the same tag (MPI 5.0, section 7.6.2). It is nil if g is empty. Remote and
// remoteLeader, a rank in it, matter only on localLeader.
func (g Group) IntercommCreate(localLeader int, remote Group, remoteLeader int, tag string, opts ...Option) (*Comm, error) {
	return g.construct("IntercommCreate", opts, func(call string, info Info) (*comm.Comm, error) {
		return comm.IntercommFromGroups(g.core(), call, localLeader, remote.core(), remoteLeader, tag, info)
	})
}

func (g Group) construct(call string, opts []Option, build func(call string, info Info) (*comm.Comm, error)) (*Comm, error) {
	set, err := option.Parse(opts, option.WithInfo)
	if err != nil {
		return nil, errs.In(call, g.Rank(), err)
	}
	made, err := build(call, set.Info)
	return (*Comm)(made), err
}
