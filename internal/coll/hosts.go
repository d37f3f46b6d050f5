package coll

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Hosts says how the ranks of a communicator are spread, as one of them sees it.
// With it, barriers, broadcasts and reductions work within each host, and cross
// the network only among leaders: the lowest rank of each host.
type Hosts struct {
	hostOf  []int // by rank, numbered in the order of the leaders
	leaders []int
	local   []int // the ranks of this host
	rank    int
	place   int  // of rank in local
	blocked bool // each host has consecutive ranks, so that going by host keeps their order
}

// NewHosts returns the spread of size ranks, or nil if knowing it would gain
// nothing: they are all on one host, or no two are.
func NewHosts(rank, size int, hostOf func(rank int) int) *Hosts {
	h := &Hosts{hostOf: make([]int, size), rank: rank, blocked: true}
	numbers := map[int]int{}
	for r := range size {
		number, seen := numbers[hostOf(r)]
		if !seen {
			number = len(h.leaders)
			numbers[hostOf(r)], h.leaders = number, append(h.leaders, r)
		}
		h.hostOf[r], h.blocked = number, h.blocked && number == len(h.leaders)-1
		if r == rank {
			h.place = len(h.local)
		}
		if hostOf(r) == hostOf(rank) {
			h.local = append(h.local, r)
		}
	}
	if len(h.leaders) == 1 || len(h.leaders) == size {
		return nil
	}
	return h
}

// teams returns this host's ranks, and the leaders, of which this rank is one only if it leads.
func (h *Hosts) teams(table *Table) (local, leaders team, leads bool) {
	local = team{me: h.place, size: len(h.local), ranks: h.local, table: table, spread: OneHost}
	leaders = team{me: h.hostOf[h.rank], size: len(h.leaders), ranks: h.leaders, table: table, spread: OneAHost}
	return local, leaders, h.place == 0
}

// serves reports whether a reduction may go by host.
func (h *Hosts) serves(s *sched.Builder) bool { return h != nil && (h.blocked || s.Op.Commutative()) }

// barrier lets a leader speak for its host.
// Cost: 2 log(ranks a host) local rounds, and log(hosts) over the network.
func (h *Hosts) barrier(s *sched.Builder, table *Table) {
	local, leaders, leads := h.teams(table)
	barrier(s, &local)
	if leads {
		barrier(s, &leaders)
	}
	s.Fence()
	binomialBcast(s, local.tree(0), datatype.Buffer{})
}

// bcast brings the data to each host once.
func (h *Hosts) bcast(s *sched.Builder, table *Table, buf datatype.Buffer, root int) {
	local, leaders, leads := h.teams(table)
	source := max(slices.Index(h.local, root), 0)
	if source > 0 {
		bcast(s, &local, buf, source)
		s.Fence()
	}
	if leads {
		bcast(s, &leaders, buf, h.hostOf[root])
		s.Fence()
	}
	if source == 0 {
		bcast(s, &local, buf, 0)
	}
}

// allreduce sends one vector a host through the network. All ranks get a copy of a leader's bits.
func (h *Hosts) allreduce(s *sched.Builder, table *Table, mine, result datatype.Buffer) {
	local, leaders, leads := h.teams(table)
	if leads {
		reduceTo(s, &local, mine, result, 0)
		s.Fence()
		allreduce(s, &leaders, result, result)
	} else {
		reduceTo(s, &local, mine, datatype.Buffer{}, 0)
	}
	s.Fence()
	bcast(s, &local, result, 0)
}

// reduce is allreduce for one root, to which its leader hands the result.
func (h *Hosts) reduce(s *sched.Builder, table *Table, mine, result datatype.Buffer, root int) {
	local, leaders, leads := h.teams(table)
	if !leads {
		reduceTo(s, &local, mine, datatype.Buffer{}, 0)
		if h.rank == root {
			s.Fence()
			s.Recv(result, h.local[0])
		}
		return
	}
	if h.rank != root {
		result = s.Scratch(mine.Count, mine.Type)
	}
	reduceTo(s, &local, mine, result, 0)
	s.Fence()
	if leaders.me != h.hostOf[root] {
		reduceTo(s, &leaders, result, datatype.Buffer{}, h.hostOf[root])
		return
	}
	reduceTo(s, &leaders, result, result, leaders.me)
	if h.rank != root {
		s.Fence()
		s.Send(result, root)
	}
}
