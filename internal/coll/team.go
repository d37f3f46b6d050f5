package coll

import (
	"github.com/tutti-mpi/tutti/internal/sched"
)

// team is the set of ranks that runs an algorithm, seen from one of them.
// Algorithms count its members from 0, and reduce in that order.
type team struct {
	me, size int
	first    int   // the place of member 0 in ranks
	ranks    []int // the peer at each place; nil if that is the place itself
	table    *Table
	crowded  bool
	spread   Spread
}

func (g *Group) team() team {
	return team{me: g.Rank, size: g.Size, table: g.Table, crowded: g.Crowded, spread: g.Spread}
}

// peer returns the schedule's number for a member.
func (t *team) peer(member int) int {
	if t.ranks != nil {
		return t.ranks[t.first+member]
	}
	return t.first + member
}

// wrap brings a member in [-size, 2*size) back onto the ring, with no division.
func (t *team) wrap(member int) int {
	switch {
	case member < 0:
		return member + t.size
	case member >= t.size:
		return member - t.size
	}
	return member
}

// withoutFirst returns the team of all members but 0.
func (t *team) withoutFirst() team {
	return team{me: t.me - 1, size: t.size - 1, first: t.first + 1, ranks: t.ranks, table: t.table, spread: t.spread}
}

// partners are the ranks with which a member exchanges blocks directly: its
// own team, or the remote group of an intercommunicator.
type partners struct {
	team
	count  int
	remote bool
}

func (g *Group) partners() partners {
	if g.RemoteSize > 0 {
		return partners{g.team(), g.RemoteSize, true}
	}
	return partners{g.team(), g.Size, false}
}

func (p *partners) partner(i int) int {
	if p.remote {
		return sched.Remote(i)
	}
	return p.peer(i)
}

func (p *partners) isSelf(i int) bool { return !p.remote && i == p.me }
