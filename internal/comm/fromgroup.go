package comm

import (
	"hash/fnv"
	"slices"
	"sync"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// MaxStringTag is the most bytes in the tag of a communicator that is made from groups.
const MaxStringTag = 1023

// tally counts the communicators that a rank has made from each group with each tag.
// Their members count alike, in whichever sessions, so they agree on a context with no message.
type tally struct {
	mu   sync.Mutex
	made map[uint64]uint64
}

// contextOf returns the next context for these members and tag. Each kind of call has its own salt.
func (p *Process) contextOf(identities []uint64, tag string, salt uint64) uint64 {
	text := fnv.New64a()
	_, _ = text.Write([]byte(tag)) // never fails
	series := deriveContext(slices.Concat([]uint64{text.Sum64(), salt}, identities)...)
	t := &p.fromGroups
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.made == nil {
		t.made = map[uint64]uint64{}
	}
	t.made[series]++
	return deriveContext(series, t.made[series])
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
		id := p.Identity(peer)
		all[i] = deriveContext(id.Job, uint64(id.Rank))
	}
	return all
}

func (g Group) checkMaker(tag string) error {
	switch {
	case g.place == 0:
		return errs.New(errs.Group, "the caller is not in the group of %d", g.Size())
	case len(tag) > MaxStringTag:
		return errs.New(errs.Arg, "the tag has %d bytes, and the limit is %d", len(tag), MaxStringTag)
	}
	return g.session.check()
}

func (g Group) communicator(tag string, salt uint64) *Comm {
	p := g.session.process
	return g.session.world.child(p.contextOf(p.identities(g.members...), tag, salt), sched.Party{Rank: g.Rank(), Local: g.members})
}

// CommCreate returns the communicator of g, in the session from which g derives. It is nil for the empty group.
func (g Group) CommCreate(call, tag string, info map[string]string) (*Comm, error) {
	if g.Size() == 0 {
		return nil, nil
	}
	if err := g.checkMaker(tag); err != nil {
		return nil, errs.In(call, g.Rank(), err)
	}
	c := g.communicator(tag, saltIntra)
	c.state.labels.info = info
	c.takePlace() // with no parent, observers see the call as the first collective of its result
	return c, nil
}

// IntercommCreate joins g to remote. Only the leader need know that group and its leader.
func (g Group) IntercommCreate(call string, leader int, remote Group, remoteLeader int, tag string, info map[string]string) (*Comm, error) {
	if g.Size() == 0 {
		return nil, nil
	}
	if err := g.checkMaker(tag); err != nil {
		return nil, errs.In(call, g.Rank(), err)
	}
	var bridge Bridge
	if g.Rank() == leader {
		bridge = g.bridgeTo(remote, remoteLeader, tag)
	}
	// The program cannot disconnect these two, which it never sees.
	side := g.communicator(tag, saltSide)
	defer side.untie()
	if bridge.Peer != nil {
		defer bridge.Peer.untie()
	}
	return side.IntercommCreate(call, leader, bridge, info)
}

// bridgeTo makes an intercommunicator of just the two leaders.
func (g Group) bridgeTo(remote Group, leader int, tag string) Bridge {
	if leader < 0 || leader >= remote.Size() {
		return Bridge{refusal: errs.New(errs.Rank, "remote leader %d is not in a group of %d", leader, remote.Size())}
	}
	p, self, other := g.session.process, g.members[g.Rank()], remote.members[leader]
	if slices.Contains(g.members, other) {
		return Bridge{refusal: errs.New(errs.Rank, "remote leader %d is in the local group", leader)}
	}
	both := p.identities(self, other)
	slices.Sort(both)
	return Bridge{Peer: g.session.world.child(p.contextOf(both, tag, saltLeaders), sched.Party{Local: []int{self}, Remote: []int{other}})}
}
