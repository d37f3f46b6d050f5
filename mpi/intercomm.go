package mpi

import "github.com/tutti-mpi/tutti/internal/comm"

// IntercommCreate joins the group of c to a disjoint one, whose ranks make the
// same call (MPI 5.0, section 7.6). In the result, destinations, sources and
// roots are ranks of the other group.
//
// All ranks of c name the same localLeader. The other arguments matter only on
// that rank, which reaches the other group's leader as rank remoteLeader of
// peer. Calls that two leaders make at the same time need different tags, which
// have nothing to do with those of messages.
func (c *Comm) IntercommCreate(localLeader int, peer *Comm, remoteLeader, tag int, opts ...Option) (*Comm, error) {
	return c.construct("IntercommCreate", opts, func(call string, info Info) (*comm.Comm, error) {
		return c.core().IntercommCreate(call, localLeader, comm.Bridge{Peer: peer.core(), RemoteLeader: remoteLeader, Tag: tag}, info)
	})
}

// Merge returns an intracommunicator of both groups of an intercommunicator.
// The ranks of a group all pass the same high, and the group that passes true
// comes last. If both pass the same, the one whose rank 0 is earlier in World comes
// first; between jobs the order is then arbitrary.
func (c *Comm) Merge(high bool, opts ...Option) (*Comm, error) {
	return c.construct("Merge", opts, func(call string, info Info) (*comm.Comm, error) {
		return c.core().Merge(call, high, info)
	})
}

// IsInter reports whether c is an intercommunicator.
func (c *Comm) IsInter() bool { return c.core().IsInter() }

// RemoteSize returns the size of the remote group, or 0 if c is no intercommunicator.
func (c *Comm) RemoteSize() int { return c.core().RemoteSize() }

// RemoteGroup returns the remote group of an intercommunicator.
func (c *Comm) RemoteGroup() (Group, error) { return asGroup(c.core().RemoteGroup("RemoteGroup")) }
