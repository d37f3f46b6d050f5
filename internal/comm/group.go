package comm

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Group is an immutable, ordered set of ranks. The zero value is the empty group.
type Group struct {
	members []int    // peer numbers by rank; shared with communicators, and never written
	place   int      // the owner's rank plus one, or 0 if it is no member
	session *Session // from which it derives, if the owner is a member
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

// Group returns the local group.
func (c *Comm) Group(call string) (Group, error) {
	if err := c.Check(); err != nil {
		return Group{}, c.Explain(call, err)
	}
	return Group{c.state.party.Local, c.state.party.Rank + 1, c.session}, nil
}

// Size returns the number of members.
func (g Group) Size() int { return len(g.members) }

// Rank returns the owner's rank, or Undefined.
func (g Group) Rank() int {
	if g.place == 0 {
		return Undefined
	}
	return g.place - 1
}

// groupOf makes a group of members that all come from the sources, which know the owner if it is one of them.
func groupOf(members []int, sources ...Group) Group {
	for _, g := range sources {
		if g.place > 0 {
			return Group{members, slices.Index(members, g.members[g.place-1]) + 1, g.session}
		}
	}
	return Group{members: members}
}

func ranksByPeer(members []int) map[int]int {
	ranks := make(map[int]int, len(members))
	for rank, peer := range members {
		ranks[peer] = rank
	}
	return ranks
}

// filter returns, in order, the members that are in others, or those that are not.
func filter(members, others []int, in bool) (kept []int) {
	ranks := ranksByPeer(others)
	for _, peer := range members {
		if _, found := ranks[peer]; found == in {
			kept = append(kept, peer)
		}
	}
	return kept
}

// Union returns the members of g, and then the rest of other's.
func (g Group) Union(other Group) Group {
	return groupOf(slices.Concat(g.members, filter(other.members, g.members, false)), g, other)
}

// Intersection returns the members of g that are in other.
func (g Group) Intersection(other Group) Group {
	return groupOf(filter(g.members, other.members, true), g)
}

// Difference returns the members of g that are not in other.
func (g Group) Difference(other Group) Group {
	return groupOf(filter(g.members, other.members, false), g)
}

// Compare returns Ident, Similar or Unequal.
func (g Group) Compare(other Group) Comparison { return compareMembers(g.members, other.members) }

func compareMembers(a, b []int) Comparison {
	switch {
	case slices.Equal(a, b):
		return Ident
	case len(a) == len(b) && len(filter(a, b, false)) == 0:
		return Similar
	}
	return Unequal
}

func (g Group) checkRank(rank int) error {
	if rank < 0 || rank >= len(g.members) {
		return errs.New(errs.Rank, "a group of %d has no rank %d", len(g.members), rank)
	}
	return nil
}

// TranslateRanks returns the rank in other of each of g's ranks, or Undefined. ProcNull stays itself.
func (g Group) TranslateRanks(call string, ranks []int, other Group) ([]int, error) {
	inOther, translated := ranksByPeer(other.members), make([]int, len(ranks))
	for i, rank := range ranks {
		if rank == ProcNull {
			translated[i] = ProcNull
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

// Range is the ranks First, First+Stride and so on, as far as Last.
type Range struct{ First, Last, Stride int }

// Singles returns a range for each rank.
func Singles(ranks []int) []Range {
	ranges := make([]Range, len(ranks))
	for i, rank := range ranks {
		ranges[i] = Range{rank, rank, 1}
	}
	return ranges
}

// Include returns the group of the listed ranks, in the order of the list.
func (g Group) Include(call string, ranges []Range) (Group, error) {
	members, err := g.pick(ranges)
	return groupOf(members, g), errs.In(call, g.Rank(), err)
}

// Exclude returns g without the listed ranks.
func (g Group) Exclude(call string, ranges []Range) (Group, error) {
	listed, err := g.Include(call, ranges)
	if err != nil {
		return Group{}, err
	}
	return g.Difference(listed), nil
}

// pick takes at most a step for each member, however long the ranges: the next would be a bad rank or a repeat.
func (g Group) pick(ranges []Range) (members []int, err error) {
	picked := make([]bool, len(g.members))
	for _, r := range ranges {
		if r.Stride == 0 || r.Stride > 0 && r.First > r.Last || r.Stride < 0 && r.First < r.Last {
			return nil, errs.New(errs.Arg, "a stride of %d does not lead from %d to %d", r.Stride, r.First, r.Last)
		}
		for rank := r.First; ; rank += r.Stride {
			if err := g.checkRank(rank); err != nil {
				return nil, err
			}
			if picked[rank] {
				return nil, errs.New(errs.Rank, "rank %d is listed twice", rank)
			}
			picked[rank], members = true, append(members, g.members[rank])
			// Written so that no stride overflows.
			if r.Stride > 0 && r.Last-rank < r.Stride || r.Stride < 0 && r.Last > rank+r.Stride {
				break
			}
		}
	}
	return members, nil
}
