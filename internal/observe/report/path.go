package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tutti-mpi/tutti/internal/observe/trace"
)

// The critical path is found from the job's end backwards. It stays on a rank until it comes to a
// call that another rank entered, or sent to, while this one waited in it. Then it goes on from the latest of those.

// addSteps takes a slice's part in the critical path.
func (s *Summary) addSteps(e *event, l *line, start, end int64) {
	entry := step{at: start, link: e.Args.Link, rank: int32(e.Pid), peer: -1, line: l.number, kind: enters}
	if e.Cat == trace.Send {
		entry.peer = int32(e.Args.Peer)
	}
	if e.Args.Phase == trace.Arrived {
		if e.Args.Posted == nil {
			return
		}
		entry.at = min(nanoseconds(*e.Args.Posted), start)
	}
	s.steps.add(entry)
	if e.Args.Phase != trace.Blocked && e.Args.Phase != trace.Waited || end == start {
		return
	}
	exit := step{at: end, since: start, link: cmp.Or(e.Args.Link, e.Args.Awaits), rank: entry.rank, peer: -1, line: l.number}
	if e.Cat == trace.Receive || e.Cat == trace.Probe {
		exit.kind, exit.peer = receives, int32(e.Args.Peer)
	}
	s.steps.add(exit)
}

// ends reports whether a step of another rank may have ended a wait. A probe that takes no message knows only its sender.
func (cause *step) ends(wait *step) bool {
	if cause.kind != enters || cause.rank == wait.rank {
		return false
	}
	if wait.link == 0 {
		return cause.rank == wait.peer && cause.peer == wait.rank
	}
	return cause.link == wait.link
}

// lookBack is how many steps a walk remembers. Between hosts, a message may seem to have been sent just after it arrived.
const lookBack = 1 << 12

// walk follows the critical path through steps that come latest first.
type walk struct {
	summary *Summary
	seen    [lookBack]step
	count   int            // of all that it has seen
	sends   map[uint64]int // by link: the numbers of those in seen

	rank    int32
	time    int64 // from which on the path is known
	next    int32 // the line of the rank's next call
	wait    step
	waiting bool // time is within wait
}

func (s *Summary) findPath() error {
	w := &walk{summary: s, sends: map[uint64]int{}}
	err := s.steps.backwards(w.see)
	if w.waiting {
		w.leaveWait()
	}
	w.reach(0)
	return err
}

func (w *walk) see(s step) {
	if w.count == 0 {
		w.rank, w.time, w.next = s.rank, s.at, noLine
	}
	slot := &w.seen[w.count%lookBack]
	if slot.peer >= 0 && w.sends[slot.link] == w.count-lookBack {
		delete(w.sends, slot.link)
	}
	if *slot = s; s.kind == enters && s.peer >= 0 && s.link != 0 {
		w.sends[s.link] = w.count
	}
	w.count++
	for number := w.count - 1; number < w.count; {
		number = w.take(number)
	}
}

// take returns the number of the step to take next.
func (w *walk) take(number int) int {
	s := &w.seen[number%lookBack]
	if w.waiting && s.at < w.wait.since {
		w.leaveWait()
	}
	switch {
	case w.waiting && s.ends(&w.wait):
		w.reach(s.at)
		w.waiting, w.rank, w.next = false, s.rank, s.line
	case w.waiting || s.rank != w.rank:
	case s.kind == enters || s.kind == stops:
		w.reach(s.at)
		w.next = s.line
	default:
		w.reach(s.at)
		w.wait, w.waiting = *s, true
		if send, early := w.sends[s.link]; early && s.kind == receives && send < number && w.seen[send%lookBack].ends(s) {
			delete(w.sends, s.link)
			return send
		}
	}
	return number + 1
}

// leaveWait is for one that no other rank has ended.
func (w *walk) leaveWait() {
	w.reach(w.wait.since)
	w.waiting, w.next = false, w.wait.line
}

// reach extends the path back to a time.
func (w *walk) reach(time int64) {
	if time >= w.time {
		return
	}
	where := place{w.next, false}
	if w.waiting {
		where = place{w.wait.line, true}
	}
	w.summary.addToPath(int(w.rank), where, time, w.time)
	w.time = time
}

// place is a call, or the program's own work that leads up to one.
type place struct {
	line   int32
	inCall bool
}

// portion is a part of the critical path's time, and its ranks.
type portion struct {
	place
	time   float64
	byRank map[int]float64
}

// path is the critical path.
type path struct {
	whole   portion
	inCalls float64
	places  map[place]*portion
	entries int // of all byRank
}

// maxPathEntries bounds the pairs of a rank and a place. The time of further ones counts, but not their ranks.
const maxPathEntries = 1 << 15

func (s *Summary) addToPath(rank int, where place, start, end int64) {
	p, time := &s.path, float64(end-start)
	if p.places == nil {
		p.places, p.whole.byRank = map[place]*portion{}, map[int]float64{}
	}
	if p.places[where] == nil {
		p.places[where] = &portion{place: where, byRank: map[int]float64{}}
	}
	for _, part := range [...]*portion{&p.whole, p.places[where]} {
		part.time += time
		if _, known := part.byRank[rank]; known || p.entries < maxPathEntries {
			part.byRank[rank] += time
			if !known {
				p.entries++
			}
		}
	}
	if where.inCall {
		p.inCalls += time
	}
	critical := &s.rows[rank/s.perRow].critical
	s.spread(start, end, func(column int64, time float64) { critical[column] += time })
}

// ranks returns those of a portion, the one with most time first.
func (p *portion) ranks() []int {
	return slices.SortedFunc(maps.Keys(p.byRank), func(a, b int) int { return cmp.Or(cmp.Compare(p.byRank[b], p.byRank[a]), a-b) })
}

// longest returns up to n portions, the longest first. It leaves out those that would round to no share.
func (p *path) longest(n int) []*portion {
	all := slices.SortedFunc(maps.Values(p.places), func(a, b *portion) int {
		if a.time == b.time && a.line == b.line && a.inCall {
			return 1
		}
		return cmp.Or(cmp.Compare(b.time, a.time), cmp.Compare(a.line, b.line), -1)
	})
	all = slices.DeleteFunc(all, func(part *portion) bool { return part.time < p.whole.time/200 })
	return all[:min(n, len(all))]
}
