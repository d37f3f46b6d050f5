package check

import (
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
)

// A rank sends the accesses that it has completed to their judge: the target of a window, or the
// first rank of a file. The verdict is the same in whichever order they arrive.

// An access is a one-sided call, or a write to a file.
type access struct {
	caller
	period
	serial uint64
	does   string    // a verb
	runs   []stretch // the first maxRuns, in order

	modifies  bool
	exclusive bool      // under such a lock
	element   signature // of an accumulate, and otherwise empty
	data      uint64    // of a write to a file: a digest, which is not 0

	epoch epochID
	lasts bool // until the end of its epoch, so that nothing can order it within that

	fetches     bool // these two stay with the origin
	accompanied bool // another access to its target has been pending with it

	span node[*access] // at the judge
}

func (a *access) key() (rank int, serial uint64) { return a.rank, a.serial }

// An epochID is the same for all accesses between two fences, of one exposure, or of one collective write.
type epochID struct {
	kind   epochKind
	number uint64 // of an exposure, only the target knows it
}

type epochKind int

const (
	passive epochKind = iota
	fenced
	exposed
	collective
)

const maxRuns = 256

func newAccess(o *operation, does string) *access {
	x := o.event.Extent
	a := &access{caller: o.caller, serial: o.serial, does: does, modifies: x.Modifies}
	for at, n := range x.Runs {
		if a.runs = append(a.runs, stretch{at, at + int64(n)}); len(a.runs) == maxRuns {
			break
		}
	}
	if sortStretches(a.runs) && x.Modifies && o.event.OneSided {
		o.checker.fail(finding{rule: selfOverlap, sides: []string{o.side(o.action() + ", in a layout that has some bytes of the window twice")}})
	}
	if x.Element != nil {
		a.element = signatureOfFirst(x.Element, x.Element.Size())
	}
	return a
}

// digested is how much of a write tells it from another.
const digested = 64 << 10

func digest(e *comm.Event) uint64 {
	data := make([]byte, min(e.Buf.Size(), digested))
	e.Buf.Pack(data, 0)
	return uint64(e.Buf.Size())<<32 | uint64(crc32.ChecksumIEEE(data)) | 1<<63
}

func (w writer) access(a *access) writer {
	w = w.caller(a.caller).period(a.period).word(a.serial).text(a.does).flag(a.modifies).flag(a.exclusive).signature(a.element).word(a.data).
		number(int(a.epoch.kind)).word(a.epoch.number).flag(a.lasts).number(len(a.runs))
	for _, s := range a.runs {
		w = w.word(uint64(s.lo)).word(uint64(s.hi - s.lo))
	}
	return w
}

func (r *reader) access() *access {
	a := &access{
		caller: r.caller(), period: r.period(), serial: r.word(), does: r.text(), modifies: r.flag(), exclusive: r.flag(),
		element: r.signature(), data: r.word(), epoch: epochID{epochKind(r.number()), r.word()}, lasts: r.flag(),
	}
	for range r.length() {
		lo := int64(r.word())
		a.runs = append(a.runs, stretch{lo, lo + int64(r.word())})
	}
	return a
}

// accessesPerRequest keeps a request far below the engine's limit.
const accessesPerRequest = 256

func (c *checker) sendAccesses(judge int, on *comm.Comm, all []*access) {
	for some := range slices.Chunk(all, accessesPerRequest) {
		w := make(writer, 0, 256).number(askAccesses).word(on.Context()).text(on.Title()).number(len(some))
		for _, a := range some {
			w = w.access(a)
		}
		c.askLater(judge, w)
	}
}

// A history is what a judge remembers of a window's part, or of a file.
type history struct {
	context       uint64
	title         string
	read, written *node[*access]
	ring          []*access // the latest, of which the oldest is at next once it is full
	next          int
	pledges
}

const (
	maxRemembered = 1 << 13
	// An access is compared with so many whose ranges meet its own, of which so many may be repeats of one.
	maxCompared, maxRepeats = 256, 4
	// maxClosed is how many histories outlast their windows and files, for the accesses that arrive late.
	maxClosed = 8
)

func (c *checker) historyLocked(context uint64) *history {
	if c.histories[context] == nil {
		c.histories[context] = &history{context: context}
	}
	return c.histories[context]
}

func (c *checker) closeHistoryLocked(context uint64) {
	if c.closed = append(c.closed, context); len(c.closed) > maxClosed {
		delete(c.histories, c.closed[0])
		c.closed = c.closed[1:]
	}
}

func (c *checker) onAccessesLocked(r *reader) {
	h := c.historyLocked(r.word())
	h.title = r.text()
	for range r.length() {
		a := r.access()
		c.holdToPledgesLocked(h, a)
		if found := h.add(a, c.self); found != nil {
			c.failIn(h.context, *found)
		}
	}
}

func (h *history) tree(a *access) **node[*access] {
	if a.modifies {
		return &h.written
	}
	return &h.read
}

func (h *history) forget(a *access) { *h.tree(a) = (*h.tree(a)).without(&a.span) }

// add returns a conflict with an earlier access, or nil.
func (h *history) add(a *access, judge int) (found *finding) {
	a.span = newNode(a, uint64(a.runs[0].lo), uint64(a.runs[len(a.runs)-1].hi))
	var oldest *access
	compared, repeats := 0, 0
	look := func(b *access) bool {
		if b.caller == a.caller && b.span.lo == a.span.lo && b.span.hi == a.span.hi {
			if repeats++; oldest == nil || b.serial < oldest.serial {
				oldest = b
			}
		}
		found = h.conflict(a, b, judge)
		compared++
		return found != nil || compared >= maxCompared
	}
	if h.written.find(&a.span, look) == nil {
		h.read.find(&a.span, look)
	}
	if repeats >= maxRepeats {
		h.forget(oldest)
	}
	if len(h.ring) < maxRemembered {
		h.ring = append(h.ring, a)
	} else {
		h.forget(h.ring[h.next])
		h.ring[h.next], h.next = a, (h.next+1)%maxRemembered
	}
	*h.tree(a) = (*h.tree(a)).with(&a.span)
	return found
}

func (a *access) atomic() bool { return a.element.bytes > 0 }

// concurrent reports whether nothing can have ordered two accesses.
func (a *access) concurrent(b *access) bool {
	if a.lasts && b.lasts && a.epoch == b.epoch {
		return true
	}
	return (a.rank == b.rank || !a.exclusive && !b.exclusive) && a.meets(&b.period)
}

// clash returns some bytes of both accesses, or none. Accumulates of one element may share whole elements.
func (a *access) clash(b *access) stretch {
	alike := a.atomic() && a.element.bytes == b.element.bytes && a.element.hash == b.element.hash
	mixed := a.element.count == 1 && a.element.item[0] == '{' // its runs need not start where it does
	for x, y := a.runs, b.runs; len(x) > 0 && len(y) > 0; {
		both := stretch{max(x[0].lo, y[0].lo), min(x[0].hi, y[0].hi)}
		if both.lo < both.hi && (!alike || !mixed && (x[0].lo-y[0].lo)%int64(a.element.bytes) != 0) {
			return both
		}
		if x[0].hi < y[0].hi {
			x = x[1:]
		} else {
			y = y[1:]
		}
	}
	return stretch{}
}

func (h *history) conflict(a, b *access, judge int) *finding {
	// Equal writes leave the same file in any order.
	if !a.modifies && !b.modifies || !a.concurrent(b) || a.data != 0 && a.data == b.data && slices.Equal(a.runs, b.runs) {
		return nil
	}
	both := a.clash(b)
	if both == (stretch{}) {
		return nil
	}
	a, b = byRank(a, b)
	f := &finding{conflictInWindow, fmt.Sprintf("%v of rank %d in %s", both, judge, h.title), []string{a.describe(), b.describe()}}
	switch {
	case a.data != 0:
		f.rule, f.where = conflictInFile, fmt.Sprintf("%v of %s", both, h.title)
	case a.atomic() && b.atomic():
		f.rule = unlikeAccumulates
	}
	return f
}

func (s stretch) String() string { return fmt.Sprintf("bytes %d to %d", s.lo, s.hi-1) }

func (a *access) describe() string {
	does := fmt.Sprint(a.does, " ", stretch{a.runs[0].lo, a.runs[len(a.runs)-1].hi})
	if len(a.runs) > 1 {
		does += ", with gaps"
	}
	if a.atomic() {
		does += ", as " + a.element.item
	}
	return a.side(does)
}
