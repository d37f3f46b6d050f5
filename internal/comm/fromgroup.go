package comm

import (
	"errors"
	"hash/fnv"
	"math/bits"
	"slices"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// MaxStringTag is the most bytes in the tag of a communicator that is made from groups.
const MaxStringTag = 1023

// drawContext gives the members a fresh context, from the first down a binomial tree. The caller is members[me].
// Calls meet by their members, tag and salt, in their order, in whichever sessions. Nothing is kept for a tag afterwards.
func (p *Process) drawContext(origin engine.Origin, members []int, me int, tag string, salt uint64) (uint64, error) {
	text := fnv.New64a()
	_, _ = text.Write([]byte(tag)) // never fails
	meeting := DeriveContext(slices.Concat([]uint64{seedFromGroup, text.Sum64(), salt}, p.identities(members...))...) + laneCreation
	context, step := []uint64{p.FreshContext()}, 1<<bits.Len(uint(me))
	op := engine.Op{Origin: origin, Key: match.Key{Context: meeting}, Buf: wordBuffer(context)}
	var err error
	if me > 0 {
		context[0], op.Peer = 0, members[me-step/2]
		err = p.Engine.Irecv(&op).Wait().Err
	}
	for ; me+step < len(members); step *= 2 {
		op.Peer = members[me+step]
		_ = p.Engine.Send(&op, false) // a death shows in the first call on the result
	}
	if err == nil && context[0] == 0 {
		err = origin.Explain(errs.New(errs.ProcFailed, "a member of the group has died"))
	}
	return context[0], err
}

// The salts.
const (
	saltIntra = iota
	saltSide
	saltLeaders
)

// identities returns what all ranks call the peers.
func (p *Process) identities(peers ...int) []uint64 {
	all := make([]uint64, len(peers))
	for i, peer := range peers {
		id := p.Jobs.Identity(peer)
		all[i] = DeriveContext(id.Job, uint64(id.Rank))
	}
	return all
}

func checkMaker(g Group, tag string) error {
	switch {
	case g.Rank() == Undefined:
		return errs.New(errs.Group, "the caller is not in the group of %d", g.Size())
	case len(tag) > MaxStringTag:
		return errs.New(errs.Arg, "the tag has %d bytes, and the limit is %d", len(tag), MaxStringTag)
	}
	return g.Session().check()
}

func communicatorOf(g Group, call, tag string, salt uint64) (*Comm, error) {
	context, err := g.Session().process.drawContext(engine.Origin{Call: call, Rank: g.Rank()}, g.Members(), g.Rank(), tag, salt)
	if err != nil {
		return nil, err
	}
	return g.Session().newComm(context, sched.Party{Rank: g.Rank(), Local: g.Members()}), nil
}

// CreateFromGroup returns the communicator of g, in the session from which g derives. It is nil for the empty group.
func CreateFromGroup(g Group, call, tag string, info map[string]string) (*Comm, error) {
	if g.Size() == 0 {
		return nil, nil
	}
	if err := checkMaker(g, tag); err != nil {
		return nil, errs.In(call, g.Rank(), err)
	}
	c, err := communicatorOf(g, call, tag, saltIntra)
	if err != nil {
		return nil, err
	}
	c.state.labels.info = info
	c.takePlace() // with no parent, observers see the call as the first collective of its result
	return c, nil
}

// IntercommFromGroups joins g to remote. Only the leader need know that group and its leader.
func IntercommFromGroups(g Group, call string, leader int, remote Group, remoteLeader int, tag string, info map[string]string) (*Comm, error) {
	if g.Size() == 0 {
		return nil, nil
	}
	if err := checkMaker(g, tag); err != nil {
		return nil, errs.In(call, g.Rank(), err)
	}
	side, err := communicatorOf(g, call, tag, saltSide)
	if err != nil {
		return nil, err
	}
	defer side.discard()
	var bridge Bridge
	if g.Rank() == leader {
		bridge = bridgeBetween(g, call, remote, remoteLeader, tag)
	}
	if bridge.Peer != nil {
		defer bridge.Peer.discard()
	}
	return side.IntercommCreate(call, leader, bridge, info)
}

// discard frees and disconnects a communicator that the program never sees.
func (c *Comm) discard() {
	c.Untie()
	c.state.record.Release()
}

// bridgeBetween makes an intercommunicator of just the two leaders.
func bridgeBetween(g Group, call string, remote Group, leader int, tag string) Bridge {
	if leader < 0 || leader >= remote.Size() {
		return Bridge{refusal: errs.New(errs.Rank, "remote leader %d is not in a group of %d", leader, remote.Size())}
	}
	p, self, other := g.Session().process, g.Members()[g.Rank()], remote.Members()[leader]
	if slices.Contains(g.Members(), other) {
		return Bridge{refusal: errs.New(errs.Rank, "remote leader %d is in the local group", leader)}
	}
	both := []int{self, other}
	slices.SortFunc(both, func(a, b int) int { return p.Jobs.Identity(a).Compare(p.Jobs.Identity(b)) })
	context, err := p.drawContext(engine.Origin{Call: call, Rank: g.Rank()}, both, slices.Index(both, self), tag, saltLeaders)
	if err != nil {
		return Bridge{refusal: errors.Unwrap(err)} // which names no call
	}
	return Bridge{Peer: g.Session().newComm(context, sched.Party{Local: []int{self}, Remote: []int{other}})}
}
