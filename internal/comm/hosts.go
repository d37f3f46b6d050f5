package comm

import (
	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// spread is the hosts of one list of members.
type spread struct {
	members []int
	hosts   *coll.Hosts
}

// hostsOf remembers its last answer, so that duplicates of a communicator share one.
func (p *Process) hostsOf(party sched.Party) *coll.Hosts {
	members := party.Local
	if p.HostOf == nil || len(party.Remote) > 0 || len(members) < 3 || p.spans(party) {
		return nil
	}
	if last := p.lastSpread.Load(); last != nil && len(last.members) == len(members) && &last.members[0] == &members[0] {
		return last.hosts
	}
	hosts := coll.NewHosts(party.Rank, len(members), func(rank int) int { return p.HostOf[members[rank]] })
	p.lastSpread.Store(&spread{members, hosts})
	return hosts
}
