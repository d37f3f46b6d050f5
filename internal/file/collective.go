package file

import (
	"cmp"
	"errors"
	"slices"
)

// reach is what each rank tells rank 0 of its part in a collective access.
type reach struct {
	lo, hi int64 // the bytes of the file that it spans
	size   int64 // of its data
	runs   int64 // an estimate, or alone
}

const (
	// alone stands for the runs of an access that cannot be done by an aggregator.
	alone     = -1
	reachSize = 4 * wordSize // in a note
)

// runCollective takes two phases where that pays, and goes directly otherwise.
func (f *File) runCollective(a *access) (int, error) {
	answer, err := f.meet(a.kind(), a.Refusal, a)
	if err != nil {
		return 0, err
	}
	if answer.what == noteTwoPhase {
		n, err := f.twoPhase(new(*a), answer.number, wordAt(answer.rest, 0)) // a copy, or every access would be on the heap
		if !errors.Is(err, errOverfull) {
			return n, err
		}
	}
	n, err := f.direct(a)
	return n, f.agree(err)
}

// reachNote makes a rank's note in a collective access that is not ordered.
func (f *File) reachNote(a *access) {
	if a.size == 0 {
		f.meeting.note(noteData, 0)
		return
	}
	lo, hi := a.view.reach(a.start, a.size)
	runs := a.view.countRuns(a.start, a.size)
	if a.view.overlaps || a.atomic || a.hints.aggregation(a.Write) == disable {
		runs = alone
	}
	f.meeting.note(noteData, 0, lo, hi, int64(a.size), runs)
}

// chooseMethod makes the answer of rank 0 to the reaches of all ranks that have data.
func (f *File) chooseMethod(a *access, reaches []byte) {
	m := &f.meeting
	m.reaches = m.reaches[:0]
	var hi int64
	for r := range slices.Chunk(reaches, reachSize) {
		m.reaches = append(m.reaches, reach{wordAt(r, 0), wordAt(r, 1), wordAt(r, 2), wordAt(r, 3)})
		hi = max(hi, wordAt(r, 1))
	}
	slices.SortFunc(m.reaches, func(a, b reach) int { return cmp.Compare(a.lo, b.lo) })
	if aggregates(a.hints.aggregation(a.Write), a.Write, f.storage.local, m.reaches) {
		m.note(noteTwoPhase, m.reaches[0].lo, hi)
	} else {
		m.note(noteDone, 0)
	}
}

// aggregates reports whether an access with those sorted reaches takes two phases.
func aggregates(use toggle, write, local bool, reaches []reach) bool {
	if len(reaches) == 0 || slices.ContainsFunc(reaches, func(r reach) bool { return r.runs == alone }) {
		return false
	}
	return use == enable || interleave(reaches) && (!local || tradingPays(write, reaches))
}

// These are costs on a local file system, in the bytes that could be copied in the same time.
const (
	writeCallCost = 32 << 10
	tradeRankCost = 128 << 10 // the messages of two phases, for each rank
	tradeByteCost = 3
	// In a long write, runs that are less than wholeRun leave the ranks queueing for the file's lock, and the page cache in small pieces.
	longWrite, wholeRun = 4 << 20, 1 << 20
	splitByteCost       = 4
)

// tradingPays reports whether two phases cost less than what the holes would add to a direct access.
func tradingPays(write bool, reaches []reach) bool {
	var direct, traded float64 // which cannot overflow
	for _, r := range reaches {
		if write {
			direct += float64(r.runs) * writeCallCost
			if r.size >= longWrite && r.runs > r.size/wholeRun {
				direct += splitByteCost * float64(r.size)
			}
		} else {
			direct += min(float64(r.hi-r.lo-r.size), float64(r.runs)*float64(localSieve.period))
		}
		traded += tradeRankCost + tradeByteCost*float64(r.size)
	}
	return traded < direct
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
