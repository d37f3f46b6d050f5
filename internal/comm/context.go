package comm

import (
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// The lanes of a context.
const (
	laneMessages   = engine.MessageLane
	laneCollective = 1  // plus the coll.Kind, so that different kinds never match
	lanePersistent = 24 // likewise
	laneSparse     = 46 // tagged with the place in the order of collectives
	laneService    = 48 // of a file's or a window's private communicator
	laneCreation   = 47 // among the makers of a communicator who are not all of its parent
	lanePartitions = 56 // and the next
)

// The lanes on which the death of any member fails every operation. A private
// communicator's messages are steps of its collectives, so theirs is one too.
const (
	collectiveLanes = 1<<laneService - 1<<laneCollective
	privateLanes    = collectiveLanes | 1<<laneMessages
)

// enroll tells the engine of s's members, if the job may outlive one.
func (p *Process) enroll(s *state, lanes uint64) {
	if p.Survives || s.spans {
		s.record.Enroll(s.party.Peers(), lanes)
	}
}

// The seeds from which contexts derive. Each use has its own, so that no two meet.
const (
	SeedWorld = iota + 1
	SeedFinalize
	seedFresh
	SeedShrink
	SeedSpawned
	SeedDisconnect
	seedChildren
	seedFromGroup
)

// DeriveContext makes a context from values that its ranks already agree on,
// so that they need not talk. It is a hash of 58 bits: among a million
// communicators of one rank, two clash with a chance of one in 500,000.
func DeriveContext(values ...uint64) uint64 {
	var h uint64
	for _, v := range values {
		h = sched.Mix(h ^ v)
	}
	return h &^ (engine.Lanes - 1)
}

// nextContext takes the next place in the order of c's collectives, and returns
// a context for a communicator made there. Those made at once differ in salt.
// Successive ones are neighbours, which the engine remembers cheaply once they are freed.
func (c *Comm) nextContext(salt uint64) uint64 {
	c.takePlace()
	return DeriveContext(c.state.context, seedChildren, salt) + c.state.children.Add(1)*engine.Lanes
}

// FreshContext returns a context that no other call returns, on any rank of a job that this one has met.
func (p *Process) FreshContext() uint64 {
	return DeriveContext(seedFresh+p.job.Load(), uint64(p.Engine.Self()), p.drawn.Add(1))
}
