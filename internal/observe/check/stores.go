package check

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
)

// The checker sees no store of the program's, but it sees what has changed in a rank's part between two fences.
// A Get of those bytes in that epoch conflicts with whatever has changed them, unless the owner may have told its
// origin that it was done. Had it been another access, that conflict would end the job. So this one waits for Finalize.

// watchedEnd is how much of each end of a part is compared. That is where a halo lies.
const watchedEnd = 32 << 10

// A snapshot is the ends of a part as a Fence has left them.
type snapshot struct {
	caller
	period // which ends with that Fence, as a store may come at once
	fences uint64
	taken  bool
	ends   [2][]byte
}

// A change is what an epoch between fences has done to a part.
type change struct {
	access
	before caller // the Fence that has opened the epoch
}

// endsOf returns the watched bytes of a part, and where the second lot starts.
func endsOf(part []byte) (ends [2][]byte, offset int) {
	first := min(len(part), watchedEnd)
	offset = max(first, len(part)-watchedEnd)
	return [2][]byte{part[:first], part[offset:]}, offset
}

// takeSnapshotLocked is called once the rank has passed the gate of a Fence.
func (c *checker) takeSnapshotLocked(w *windowState, fence caller) {
	s := &w.snapshot
	s.caller, s.fences, s.period = fence, w.fences, period{owner: c.self, end: c.order.end()}
	ends, _ := endsOf(w.local)
	s.taken = whileMapped(func() {
		for i, end := range ends {
			s.ends[i] = slices.Grow(s.ends[i][:0], len(end))[:len(end)]
			copyUnseen(s.ends[i], end)
		}
	})
}

// compareSnapshotLocked is called as the next Fence starts.
func (c *checker) compareSnapshotLocked(w *windowState, s *comm.Sync) {
	if !w.snapshot.taken || w.snapshot.fences != w.fences || s.Shared || c.sharesMemoryLocked(w) {
		return
	}
	ch := &change{access{period: w.snapshot.period, epoch: epochID{fenced, w.fences}}, w.snapshot.caller}
	ends, offset := endsOf(w.local)
	if !whileMapped(func() {
		ch.runs = appendChanged(nil, 0, ends[0], w.snapshot.ends[0])
		ch.runs = appendChanged(ch.runs, offset, ends[1], w.snapshot.ends[1])
	}) || ch.runs == nil {
		return
	}
	ch.caller = c.callerAt(s)
	ch.span = newNode(&ch.access, uint64(ch.runs[0].lo), uint64(ch.runs[len(ch.runs)-1].hi))
	h := c.historyLocked(w.comm.Context())
	h.changes = latest(h.changes, ch)
	h.read.find(&ch.span, func(a *access) bool { return c.suspectLocked(h, ch, a) })
}

// suspectLocked reports whether an access has read what was changing, and keeps the first such.
func (c *checker) suspectLocked(h *history, ch *change, a *access) bool {
	if a.epoch != ch.epoch || !a.lasts || a.modifies || a.atomic() || a.rank == c.self || ch.mayPrecede(&a.period) {
		return false
	}
	both := a.clash(&ch.access)
	if both == (stretch{}) {
		return false
	}
	if c.suspect == nil {
		c.suspect = &store{context: h.context, finding: finding{storeBesideGet, h.where(c.self), []string{
			a.describe(),
			ch.before.side("opens that epoch"),
			ch.side(fmt.Sprintf("closes it, and finds that the rank has changed %v", both)),
		}}}
	}
	return true
}

// whileMapped reports whether f has ended without a fault, which memory that a C program has freed may cause.
func whileMapped(f func()) (ok bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { ok = recover() == nil }()
	f()
	return
}

// A block is what the next two functions take at a time. Other ranks may be writing
// the part that they read. That is no race of the program's, and the detector must not see it.
type block [16]byte

//go:norace
//go:noinline
func copyUnseen(to, from []byte) {
	i := 0
	for ; i+len(block{}) <= len(from); i += len(block{}) {
		*(*block)(to[i:]) = *(*block)(from[i:])
	}
	for ; i < len(from); i++ {
		to[i] = from[i]
	}
}

// appendChanged appends the bytes that differ, as at most maxRuns further runs.
//
//go:norace
//go:noinline
func appendChanged(runs []stretch, offset int, now, then []byte) []stretch {
	for i, limit := 0, len(runs)+maxRuns; i < len(now) && len(runs) < limit; i++ {
		for i+len(block{}) < len(now) && *(*block)(now[i:]) == *(*block)(then[i:]) {
			i += len(block{})
		}
		switch at, last := int64(offset+i), len(runs)-1; {
		case now[i] == then[i]:
		case last >= 0 && runs[last].hi == at:
			runs[last].hi++
		default:
			runs = append(runs, stretch{at, at + 1})
		}
	}
	return runs
}
