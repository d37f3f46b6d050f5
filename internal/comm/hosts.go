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

// spreadOf takes members of this job, and what hostsOf has said of them.
func (p *Process) spreadOf(party sched.Party, hosts *coll.Hosts) coll.Spread {
	switch members := party.Local; {
	case p.HostOf == nil || len(members) < 2:
		return coll.OneHost
	case hosts != nil || len(party.Remote) > 0:
		return coll.Mixed
	case p.HostOf[members[0]] == p.HostOf[members[1]]:
		return coll.OneHost
	}
	return coll.OneAHost
}
