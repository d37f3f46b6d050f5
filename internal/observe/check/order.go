package check

import (
	"cmp"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
)

// Two accesses conflict only if neither can have come before the other. Much that orders ranks
// is out of the checker's sight, such as a flag in a window, so it does not trace what a rank
// knows. It lists the ways by which news may have reached the rank: its past. An access cannot
// be in a past if it ended after each of those ways had closed. That takes no message of its own,
// and does not depend on which rank is faster.

// A gate is a way for news. All ranks enter a barrier before any leaves, and the root enters
// a broadcast first. So what a rank does after one of these cannot be told through it.
type gate struct {
	context uint64 // 0 for the messages of a rank
	rank    int    // that rank, the root, or allRanks
}

const allRanks = comm.AnySource

// A mark is a gate and a count: of the collective's place, or of the accesses that the rank had ended.
type mark struct {
	gate
	count uint64
	heard uint64 // when it joined this rank's past
}

// A past never changes.
type past struct {
	unknown bool // anything may have come before
	marks   []mark
}

// An ending is the moment at which a rank has completed some accesses. It never changes.
type ending struct {
	count  uint64
	passed []mark // the latest gates that the rank had left
}

const maxMarks, maxPassed = 32, 8

// A period is the time for which a rank has an access or an epoch open.
type period struct {
	owner int
	start past
	end   ending
}

// mayPrecede reports whether p may have ended before q started.
func (p *period) mayPrecede(q *period) bool {
	elsewhere := p.owner != q.owner
	return elsewhere && q.start.unknown || slices.ContainsFunc(q.start.marks, func(m mark) bool {
		if m.context == 0 {
			return m.rank == p.owner && m.count >= p.end.count
		}
		return elsewhere && !slices.ContainsFunc(p.end.passed, func(left mark) bool {
			return left.context == m.context && left.count >= m.count && (left.rank == m.rank || left.rank == allRanks)
		})
	})
}

func (p *period) meets(q *period) bool { return !p.mayPrecede(q) && !q.mayPrecede(p) }

// order is a rank's own past. The checker's mutex guards it.
type order struct {
	self    int
	time    uint64 // grows with all news
	unknown uint64 // when the past last became so, or 0 if it is not
	marks   []mark // replaced, never changed
	last    ending
}

// blur says that the rank may have heard of anything.
func (o *order) blur() {
	o.time++
	o.unknown = o.time
}

func (o *order) hear(m mark) {
	o.time++
	m.heard = o.time
	marks := slices.Clone(o.marks)
	if i := slices.IndexFunc(marks, func(known mark) bool { return known.gate == m.gate }); i >= 0 {
		m.count = max(m.count, marks[i].count)
		marks[i] = m
	} else if len(marks) < maxMarks {
		marks = append(marks, m)
	} else {
		o.blur()
	}
	o.marks = marks
}

// merge takes in the past of a message's sender. What the rank has heard already is no news.
func (o *order) merge(p past) {
	if p.unknown {
		o.blur()
		return
	}
	for _, m := range p.marks {
		known := slices.ContainsFunc(o.marks, func(own mark) bool { return own.gate == m.gate && own.count >= m.count })
		if !known && m.gate != (gate{0, o.self}) {
			o.hear(m)
		}
	}
}

// pass says that the rank leaves a gate, which it had entered at some time. A barrier stands for all that it had heard by then.
func (o *order) pass(m mark, entered uint64) {
	if m.rank == allRanks {
		o.marks = slices.DeleteFunc(slices.Clone(o.marks), func(old mark) bool { return old.heard <= entered })
		if o.unknown <= entered {
			o.unknown = 0
		}
	}
	if m.rank != o.self {
		o.hear(m)
	}
	passed := append(make([]mark, 0, min(maxPassed, len(o.last.passed)+1)), m)
	for _, old := range o.last.passed {
		if old.gate == m.gate {
			passed[0].count = max(m.count, old.count)
		} else if len(passed) < maxPassed {
			passed = append(passed, old)
		}
	}
	o.last.passed = passed
}

func (o *order) end() ending {
	o.last.count++
	return o.last
}

// pastLocked is the rank's past at present. What other jobs pass on is out of sight.
func (c *checker) pastLocked() past {
	o := &c.order
	p := past{unknown: o.unknown != 0 || c.process.MetOtherJobs()}
	if !p.unknown {
		p.marks = slices.Clip(o.marks)
	}
	if o.last.count > 0 {
		p.marks = append(p.marks, mark{gate: gate{0, o.self}, count: o.last.count})
	}
	return p
}

func (c *checker) beginLocked() period { return period{owner: c.self, start: c.pastLocked()} }

func (w writer) marks(all []mark) writer {
	w = w.number(len(all))
	for _, m := range all {
		w = w.word(m.context).number(m.rank - allRanks).word(m.count)
	}
	return w
}

func (r *reader) marks() (all []mark) {
	for range r.length() {
		all = append(all, mark{gate: gate{r.word(), r.number() + allRanks}, count: r.word()})
	}
	return all
}

func (w writer) past(p past) writer { return w.flag(p.unknown).marks(p.marks) }
func (r *reader) past() past        { return past{r.flag(), r.marks()} }

func (w writer) period(p period) writer {
	return w.number(p.owner).past(p.start).word(p.end.count).marks(p.end.passed)
}

func (r *reader) period() period { return period{r.number(), r.past(), ending{r.word(), r.marks()}} }

// news is what the completion of an operation may tell its rank.
type news struct {
	anything bool
	gate     mark // unless its count is 0
	entered  uint64
}

// firstGate is the count of the barrier that opens a window or a file. Its collectives follow.
const firstGate = 1

func (n *news) through(e *comm.Event, rank int) {
	n.gate = mark{gate: gate{e.Comm.Context(), rank}, count: firstGate + e.Place}
}

// newsOf is for any event but the round of a partitioned transfer. F is nil unless that has Args.
func newsOf(e *comm.Event, f *coll.Footprint) (n news) {
	switch {
	case e.Activity == comm.Sending:
		n.anything = e.Mode == comm.Synchronous
	case e.Activity == comm.Receiving || e.Activity == comm.Probing || e.OneSided:
	case e.Lasts || e.Activity == comm.Accessing && e.Place > 0:
		n.through(e, allRanks)
	case e.Activity == comm.Accessing:
		n.anything = e.Writes || e.Shared
	case f == nil || e.Persistent || e.Comm.IsInter():
		n.anything = true
	default:
		n.ofCollective(e, f)
	}
	return n
}

func (n *news) ofCollective(e *comm.Event, f *coll.Footprint) {
	hasData := len(f.Common) == 1 && f.Common[0].Size() > 0
	switch kind := e.Args.Kind; {
	case kind == coll.Barrier,
		hasData && (kind == coll.Allreduce || kind == coll.Allgather || kind == coll.Alltoall || kind == coll.ReduceScatterBlock):
		n.through(e, allRanks)
	case hasData && (kind == coll.Bcast || kind == coll.Scatter):
		n.through(e, partners(e.Comm)[e.Args.Root])
	case kind == coll.Gather || kind == coll.Gatherv || kind == coll.Reduce:
		n.anything = e.Args.Root == e.Comm.Rank()
	default:
		n.anything = true
	}
}

// expectNews is called as the operation starts.
func (c *checker) expectNews(o *operation, f *coll.Footprint) {
	if o.news = newsOf(o.event, f); o.news.gate.count == 0 {
		return
	}
	c.mu.Lock()
	o.news.entered = c.order.time
	c.mu.Unlock()
	if o.news.gate.rank == allRanks {
		c.announceHandover(o.event.Comm)
	}
}

// takeNews is called as the operation completes. A failure, too, says something of other ranks.
func (c *checker) takeNews(o *operation) {
	n := &o.news
	if !n.anything && !o.failed && n.gate.count == 0 {
		return
	}
	unsure := n.anything || o.failed || o.spoiled()
	c.mu.Lock()
	defer c.mu.Unlock()
	if o.access != nil {
		o.access.end.passed = c.order.last.passed // a collective write comes before its own gate
	}
	if unsure {
		c.order.blur()
	} else {
		c.order.pass(n.gate, n.entered)
	}
	if w := c.windows[n.gate.context]; w != nil && w.snapshot.fences != w.fences {
		c.takeSnapshotLocked(w, o.caller)
	}
}

func (c *checker) blur() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.order.blur()
}

// byRank puts two things in the order of their reports.
func byRank[T interface{ key() (int, uint64) }](a, b T) (first, second T) {
	rankA, serialA := a.key()
	rankB, serialB := b.key()
	if cmp.Or(rankA-rankB, cmp.Compare(serialA, serialB)) > 0 {
		return b, a
	}
	return a, b
}
