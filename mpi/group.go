package mpi

import (
	"strconv"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/group"
)

// Group is an ordered set of ranks (MPI 5.0, section 7.3). It is an immutable
// value, whose operations are local. The zero value is the empty group.
type Group comm.Group

// Comparison is how alike two groups or two communicators are.
type Comparison int

// The results of [Group.Compare] and [Comm.Compare].
const (
	Ident     = Comparison(group.Ident)     // one communicator, or groups with the same members in the same order
	Congruent = Comparison(group.Congruent) // two communicators with the same members in the same order
	Similar   = Comparison(group.Similar)   // the same members in another order
	Unequal   = Comparison(group.Unequal)   // other members
)

// String returns the name of the constant.
func (c Comparison) String() string {
	if c < Ident || c > Unequal {
		return "Comparison(" + strconv.Itoa(int(c)) + ")"
	}
	return [...]string{"Ident", "Congruent", "Similar", "Unequal"}[c-Ident]
}

// Range is the ranks First, First+Stride and so on, as far as Last, which is
// included if a stride lands on it. Stride may be negative.
type Range struct{ First, Last, Stride int }

func (g Group) core() comm.Group { return comm.Group(g) }

func asGroup(g comm.Group, err error) (Group, error) { return Group(g), err }

// Group returns the group of c. For an intercommunicator it is the local one.
func (c *Comm) Group() (Group, error) { return asGroup(c.core().Group("Group")) }

// Size returns the number of members.
func (g Group) Size() int { return g.core().Size() }

// Rank returns the caller's rank in g, or [Undefined] if it is no member.
func (g Group) Rank() int { return g.core().Rank() }

// TranslateRanks returns the rank in other of each of the given ranks of g:
// [Undefined] for one that is not there, and [ProcNull] for ProcNull.
func (g Group) TranslateRanks(ranks []int, other Group) ([]int, error) {
	return g.core().TranslateRanks("TranslateRanks", ranks, other.core())
}

// Compare returns [Ident], [Similar] or [Unequal].
func (g Group) Compare(other Group) Comparison { return Comparison(g.core().Compare(other.core())) }

// Union returns the members of g, followed by those of other that are not in g.
func (g Group) Union(other Group) Group { return Group(g.core().Union(other.core())) }

// Intersection returns the members of g that are in other, in g's order.
func (g Group) Intersection(other Group) Group { return Group(g.core().Intersection(other.core())) }

// Difference returns the members of g that are not in other, in g's order.
func (g Group) Difference(other Group) Group { return Group(g.core().Difference(other.core())) }

// Incl returns the group of the given ranks of g, in the given order. No rank may be listed twice.
func (g Group) Incl(ranks ...int) (Group, error) {
	return asGroup(g.core().Include("Incl", group.Singles(ranks)))
}

// Excl returns g without the given ranks. No rank may be listed twice.
func (g Group) Excl(ranks ...int) (Group, error) {
	return asGroup(g.core().Exclude("Excl", group.Singles(ranks)))
}

// RangeIncl is [Group.Incl] of the ranks in the ranges.
func (g Group) RangeIncl(ranges ...Range) (Group, error) {
	return asGroup(g.core().Include("RangeIncl", coreRanges(ranges)))
}

// RangeExcl is [Group.Excl] of the ranks in the ranges.
func (g Group) RangeExcl(ranges ...Range) (Group, error) {
	return asGroup(g.core().Exclude("RangeExcl", coreRanges(ranges)))
}

func coreRanges(ranges []Range) []group.Range {
	converted := make([]group.Range, len(ranges))
	for i, r := range ranges {
		converted[i] = group.Range(r)
	}
	return converted
}
