package file

import (
	"cmp"
	"slices"
)

// reach is what each rank tells the others of its part in a collective access.
type reach struct {
	lo, hi int64 // the bytes of the file that it spans
	size   int64 // of its data
	alone  int64 // 1 if the access cannot be done by an aggregator
}

// runCollective takes two phases where the ranks' accesses interleave, and goes directly otherwise.
func (f *File) runCollective(a *access) (int, error) {
	if _, _, err := f.meet(a.kind(), a.Refusal, nil); err != nil {
		return 0, err
	}
	use := a.hints.aggregation(a.Write)
	var own reach
	if a.size > 0 {
		own = reach{lo: a.view.place(a.start), hi: a.view.place(a.start+int64(a.size)-1) + 1, size: int64(a.size)}
		if a.view.overlaps || a.atomic || use == disable {
			own.alone = 1
		}
	}
	words, err := f.comm.Allgather(own.lo, own.hi, own.size, own.alone)
	if err != nil {
		return 0, err
	}
	var reaches []reach
	for w := range slices.Chunk(words, 4) {
		if w[2] > 0 {
			reaches = append(reaches, reach{w[0], w[1], w[2], w[3]})
		}
	}
	if aggregates(use, reaches) {
		return f.twoPhase(new(*a), reaches[0].lo) // a copy, or every access would be on the heap
	}
	n, err := f.direct(a)
	return n, f.comm.Agree(err)
}

// aggregates sorts the reaches, and reports whether the access takes two phases.
func aggregates(use toggle, reaches []reach) bool {
	if len(reaches) == 0 || slices.ContainsFunc(reaches, func(r reach) bool { return r.alone != 0 }) {
		return false
	}
	slices.SortFunc(reaches, func(a, b reach) int { return cmp.Compare(a.lo, b.lo) })
	return use == enable || interleave(reaches)
}

// interleave reports whether one of the sorted reaches starts among the holes of another.
func interleave(reaches []reach) bool {
	var holesUntil int64
	for _, r := range reaches {
		if r.lo < holesUntil {
			return true
		}
		if r.hi-r.lo > r.size {
			holesUntil = max(holesUntil, r.hi)
		}
	}
	return false
}
