package group

import "github.com/tutti-mpi/tutti/internal/errs"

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
func (g Group[S]) Include(call string, ranges []Range) (Group[S], error) {
	members, err := g.pick(ranges)
	return derive(members, g), errs.In(call, g.Rank(), err)
}

// Exclude returns g without the listed ranks.
func (g Group[S]) Exclude(call string, ranges []Range) (Group[S], error) {
	listed, err := g.Include(call, ranges)
	if err != nil {
		return Group[S]{}, err
	}
	return g.Difference(listed), nil
}

// pick takes at most a step for each member, however long the ranges: the next would be a bad rank or a repeat.
func (g Group[S]) pick(ranges []Range) (members []int, err error) {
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
