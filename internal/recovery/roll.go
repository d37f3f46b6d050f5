package recovery

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// roll lists the members of a communicator in one order on all of them. The groups of
// an intercommunicator are its sides 0 and 1, and any other has only side 0.
type roll struct {
	members     []int // peer numbers
	second      int   // the place at which side 1 starts
	place, side int   // this rank's
}

func rollOf(c *comm.Comm) roll {
	local, remote := c.Members()
	if jobs := c.Process().Jobs; c.IsInter() && jobs.Identity(local[0]).Compare(jobs.Identity(remote[0])) > 0 {
		return roll{members: slices.Concat(remote, local), second: len(remote), place: len(remote) + c.Rank(), side: 1}
	}
	return roll{members: c.Peers(), second: len(local), place: c.Rank()}
}

// heard returns the side whose flags this rank gets.
func (r roll) heard() int {
	if r.second == len(r.members) {
		return 0
	}
	return 1 - r.side
}

func (r roll) isLocal(place int) bool { return (place < r.second) == (r.side == 0) }

// firstOf names the first member in a set of places.
func (r roll) firstOf(set *big.Int) string { return r.name(int(set.TrailingZeroBits())) }

func (r roll) name(place int) string {
	rank := place
	if place >= r.second {
		rank -= r.second
	}
	if r.isLocal(place) {
		return fmt.Sprint("rank ", rank)
	}
	return fmt.Sprint("remote rank ", rank)
}

// without returns the groups that are left without a set of places.
func (r roll) without(set *big.Int) (party sched.Party) {
	for place, peer := range r.members {
		if place == r.place {
			party.Rank = len(party.Local)
		}
		switch {
		case set.Bit(place) != 0:
		case r.isLocal(place):
			party.Local = append(party.Local, peer)
		default:
			party.Remote = append(party.Remote, peer)
		}
	}
	return party
}
