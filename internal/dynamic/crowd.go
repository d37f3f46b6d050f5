package dynamic

import "github.com/tutti-mpi/tutti/internal/transport/tcp"

// A crowd is the ranks of a host that this one knows of: those of its job, and the tied ones of others. A long message
// between jobs needs both its ranks for each filling of their ring, so neither may spin on a core that the other waits for.
type crowd struct {
	neighborhood uint64
	ownRanks     int
	cores        int // the most that any of the jobs has had, since their sets of cores usually overlap
	tied         map[tcp.Identity]bool
}

func newCrowd(own contact, ownRanks int) *crowd {
	return &crowd{neighborhood: own.Neighborhood, ownRanks: ownRanks, cores: int(own.Cores), tied: map[tcp.Identity]bool{}}
}

// tie counts a peer in or out, and reports whether there are then more ranks than cores because of other jobs.
func (c *crowd) tie(peer *contact, tied bool) bool {
	if tied && peer.Neighborhood == c.neighborhood {
		c.tied[peer.Identity], c.cores = true, max(c.cores, int(peer.Cores))
	} else {
		delete(c.tied, peer.Identity)
	}
	return len(c.tied) > 0 && c.ownRanks+len(c.tied) > c.cores
}
