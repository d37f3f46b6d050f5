// Package group is the arithmetic of ordered sets of ranks (MPI 5.0, section 7.3). It sends nothing.
//
// A member is a peer number: the engine's name for a process, which all groups of one rank share.
package group

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Undefined is the rank of a process that is no member, as in the standard ABI.
const Undefined = -32766

// Group is an immutable, ordered set of ranks, as one process sees it: its owner. The zero value is the empty group.
// S is the session from which it derives, which the arithmetic only passes on.
type Group[S comparable] struct {
	members []int // peer numbers by rank; shared with communicators, and never written
	place   int   // the owner's rank plus one, or 0 if it is no member
	session S     // zero unless a source of the group had the owner as a member
}

// New returns the group of the members, which must never change. The owner is members[rank].
func New[S comparable](members []int, rank int, session S) Group[S] {
	return Group[S]{members, rank + 1, session}
}

// OfOthers returns a group of members that the owner is not among.
func OfOthers[S comparable](members []int) Group[S] { return Group[S]{members: members} }

// Members returns the peer numbers by rank, which the caller must not change.
func (g Group[S]) Members() []int { return g.members }

// Session returns the session from which g derives. It is set if the owner is a member.
func (g Group[S]) Session() S { return g.session }

// SameValue reports, in constant time, whether one group is a copy of the other.
func (g Group[S]) SameValue(other Group[S]) bool {
	return g.place == other.place && g.session == other.session && len(g.members) == len(other.members) &&
		(len(g.members) == 0 || &g.members[0] == &other.members[0])
}

// Comparison is how alike two groups or communicators are.
type Comparison int

// The results of a comparison, from the most alike to the least, as in the standard ABI.
const (
	Ident Comparison = iota + 201
	Congruent
	Similar
	Unequal
)

// Size returns the number of members.
func (g Group[S]) Size() int { return len(g.members) }

// Rank returns the owner's rank, or Undefined.
func (g Group[S]) Rank() int {
	if g.place == 0 {
		return Undefined
	}
	return g.place - 1
}

// derive makes a group of members that all come from the sources, which know the owner if it is one of them.
func derive[S comparable](members []int, sources ...Group[S]) Group[S] {
	for _, g := range sources {
		if g.place > 0 {
			return Group[S]{members, slices.Index(members, g.members[g.place-1]) + 1, g.session}
		}
	}
	return Group[S]{members: members}
}

// Union returns the members of g, and then the rest of other's.
func (g Group[S]) Union(other Group[S]) Group[S] {
	return derive(slices.Concat(g.members, Without(other.members, g.members)), g, other)
}

// Intersection returns the members of g that are in other.
func (g Group[S]) Intersection(other Group[S]) Group[S] {
	return derive(Common(g.members, other.members), g)
}

// Difference returns the members of g that are not in other.
func (g Group[S]) Difference(other Group[S]) Group[S] {
	return derive(Without(g.members, other.members), g)
}

// Compare returns Ident, Similar or Unequal.
func (g Group[S]) Compare(other Group[S]) Comparison { return Compare(g.members, other.members) }

func (g Group[S]) checkRank(rank int) error {
	if rank < 0 || rank >= len(g.members) {
		return errs.New(errs.Rank, "a group of %d has no rank %d", len(g.members), rank)
	}
	return nil
}

// TranslateRanks returns the rank in other of each of g's ranks, or Undefined. ProcNull stays itself.
func (g Group[S]) TranslateRanks(call string, ranks []int, other Group[S]) ([]int, error) {
	inOther, translated := RanksByPeer(other.members), make([]int, len(ranks))
	for i, rank := range ranks {
		if rank == coll.ProcNull {
			translated[i] = coll.ProcNull
		} else if err := g.checkRank(rank); err != nil {
			return nil, errs.In(call, g.Rank(), err)
		} else if there, found := inOther[g.members[rank]]; found {
			translated[i] = there
		} else {
			translated[i] = Undefined
		}
	}
	return translated, nil
}
