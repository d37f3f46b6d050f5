package check

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// This file holds a window's epochs to their assertions, and keeps their kinds apart. The target judges.

// An epoch is what a Lock, a LockAll, a Start or a Post opens.
type epoch struct {
	caller
	period
	step      comm.Step
	exclusive bool
	promise   comm.Assert
	fences    uint64 // how many came before it

	targets map[int]bool // of a lock: those that have been accessed. It stays with the origin
	number  uint64       // of an exposure
}

func (e *epoch) key() (rank int, serial uint64) { return e.rank, e.end.count }

func (c *checker) callerAt(s *comm.Sync) caller { return caller{c.self, s.Call, s.Site.String()} }

func (c *checker) newEpochLocked(w *windowState, s *comm.Sync) *epoch {
	return &epoch{
		caller: c.callerAt(s), period: c.beginLocked(), step: s.Step, exclusive: s.Step == comm.LockedExclusive,
		promise: s.Promise, fences: w.fences, targets: map[int]bool{},
	}
}

// endEpochLocked sends an epoch to some targets, behind its accesses.
func (c *checker) endEpochLocked(w *windowState, e *epoch, targets []int) {
	e.end = c.order.end()
	for _, target := range targets {
		c.askLater(partners(w.comm)[target], make(writer, 0, 128).number(askEpoch).word(w.comm.Context()).text(w.comm.Title()).
			caller(e.caller).period(e.period).number(int(e.step)).flag(e.exclusive).number(int(e.promise)).word(e.fences))
	}
}

func (c *checker) onEpochLocked(r *reader) {
	h := c.historyLocked(r.word())
	h.title = r.text()
	e := &epoch{caller: r.caller(), period: r.period(), step: comm.Step(r.number()), exclusive: r.flag(), promise: comm.Assert(r.number()), fences: r.word()}
	if e.step != comm.Started {
		c.addEpochLocked(h, e)
	} else if posts := h.posts[e.rank]; len(posts) > 0 {
		h.posts[e.rank] = posts[1:]
		c.matchPostLocked(h, posts[0], e)
	}
}

// pledges is the part of a history that is about epochs.
type pledges struct {
	epochs    []*epoch         // the latest locks and exposures
	posts     map[int][]*epoch // by origin: the exposures whose Complete has not been heard of
	exposure  *epoch           // the latest
	noPut     []pledge         // the latest
	inFences  []*access        // one from each of the latest epochs between fences
	changes   []*change        // likewise
	lastWrite uint64           // the latest of those that has changed the part
	unsure    bool             // the part has been written under a lock
}

// A pledge is an assertion about an epoch.
type pledge struct {
	epoch epochID
	caller
}

// latest appends to a list of which only the end matters.
func latest[T any](list []T, item T) []T {
	const most = 32
	return append(list[max(len(list)-most+1, 0):], item)
}

func (h *history) where(target int) string { return fmt.Sprintf("rank %d in %s", target, h.title) }

func (e *epoch) describe() string {
	does := "takes a shared lock"
	if e.step == comm.Posting {
		return e.side("exposes it")
	} else if e.exclusive {
		does = "takes an exclusive lock"
	}
	if e.promise&comm.NoCheck != 0 {
		does += ", and asserts " + errs.Say("NoCheck")
	}
	return e.side(does)
}

func (c *checker) addEpochLocked(h *history, e *epoch) {
	for _, other := range h.epochs {
		var broken *rule
		switch {
		case (e.step == comm.Posting) != (other.step == comm.Posting):
			broken = lockedAndExposed
		case e.step != comm.Posting && (e.exclusive || other.exclusive) && (e.promise|other.promise)&comm.NoCheck != 0:
			broken = falseNoCheck
		}
		if broken != nil && e.meets(&other.period) {
			a, b := byRank(e, other)
			c.failIn(h.context, finding{broken, h.where(c.self), []string{a.describe(), b.describe()}})
		}
	}
	h.epochs = latest(h.epochs, e)
	for _, a := range h.inFences {
		c.keepLockFromFencesLocked(h, e, a)
	}
}

func (c *checker) keepLockFromFencesLocked(h *history, lock *epoch, a *access) {
	if lock.step != comm.Posting && lock.fences == a.epoch.number {
		c.failIn(h.context, finding{lockedAndExposed, h.where(c.self), []string{a.describe() + ", between two fences", lock.describe() + ", between the same two"}})
	}
}

// pledgeLocked keeps a NoPut, before any access of the epoch can start.
func (c *checker) pledgeLocked(w *windowState, s *comm.Sync, id epochID) {
	if s.Promise&comm.NoPut != 0 {
		h := c.historyLocked(w.comm.Context())
		h.noPut = latest(h.noPut, pledge{id, c.callerAt(s)})
	}
}

func (c *checker) postLocked(w *windowState, s *comm.Sync) {
	h, e := c.historyLocked(w.comm.Context()), c.newEpochLocked(w, s)
	e.end = c.order.end() // of the Post alone
	if e.number = 1; h.exposure != nil {
		e.number += h.exposure.number
	} else {
		h.posts = map[int][]*epoch{}
	}
	h.exposure, h.title = e, w.comm.Title()
	for _, origin := range s.Ranks {
		rank := partners(w.comm)[origin]
		h.posts[rank] = append(h.posts[rank], e)
	}
	c.pledgeLocked(w, s, epochID{exposed, e.number})
}

func (c *checker) waitLocked(w *windowState) {
	if h := c.historyLocked(w.comm.Context()); h.exposure != nil {
		whole := *h.exposure
		whole.end = c.order.end()
		c.addEpochLocked(h, &whole)
	}
}

func (c *checker) matchPostLocked(h *history, post, start *epoch) {
	says := func(e *epoch) string {
		if e.promise&comm.NoCheck == 0 {
			return e.side("does not assert " + errs.Say("NoCheck"))
		}
		return e.side("asserts " + errs.Say("NoCheck"))
	}
	if (post.promise^start.promise)&comm.NoCheck != 0 {
		c.failIn(h.context, finding{oneSidedNoCheck, h.where(c.self), []string{says(post), says(start)}})
	} else if start.promise&comm.NoCheck != 0 && !post.mayPrecede(&start.period) {
		c.failIn(h.context, finding{earlyStart, h.where(c.self), []string{says(start), post.side("may come later")}})
	}
}

// holdToPledgesLocked also finds the exposure of an access that has arrived.
func (c *checker) holdToPledgesLocked(h *history, a *access) {
	switch a.epoch.kind {
	case exposed:
		if posts := h.posts[a.rank]; len(posts) > 0 {
			a.epoch.number = posts[0].number
		} else {
			a.lasts = false
		}
	case fenced:
		for _, ch := range h.changes {
			c.suspectLocked(h, ch, a)
		}
		if !slices.ContainsFunc(h.inFences, func(known *access) bool { return known.epoch == a.epoch }) {
			h.inFences = latest(h.inFences, a)
			for _, e := range h.epochs {
				c.keepLockFromFencesLocked(h, e, a)
			}
		}
	}
	if !a.modifies || a.data != 0 {
		return
	}
	for _, p := range h.noPut {
		if p.epoch == a.epoch {
			c.failIn(h.context, finding{falseNoPut, h.where(c.self), []string{p.side("asserts " + errs.Say("NoPut")), a.describe()}})
		}
	}
	if h.unsure = h.unsure || a.epoch.kind == passive; a.epoch.kind == fenced {
		h.lastWrite = max(h.lastWrite, a.epoch.number)
	}
	c.stores = slices.DeleteFunc(c.stores, func(s store) bool {
		return s.context == h.context && (h.unsure || a.epoch == epochID{fenced, s.fences})
	})
}

func (c *checker) holdToNoPrecedeLocked(w *windowState, s *comm.Sync) {
	if s.Promise&comm.NoPrecede == 0 {
		return
	}
	for _, target := range slices.Sorted(maps.Keys(w.lines)) {
		if pending := w.lines[target].pending; len(pending) > 0 && pending[0].epoch.kind == fenced {
			c.failIn(w.comm.Context(), finding{falseNoPrecede, "on " + w.comm.Title(), []string{
				fmt.Sprintf("%s of rank %d", pending[0].describe(), partners(w.comm)[target]),
				c.callerAt(s).side("completes that, and asserts " + errs.Say("NoPrecede")),
			}})
			return
		}
	}
}

// restful is a rank's part as a Fence or a Wait has left it.
type restful struct {
	caller
	sum uint64
}

// A store is a change of a part in spite of NoStore. It stands unless the access that has made it arrives before Finalize.
type store struct {
	context, fences uint64
	finding
}

func (c *checker) holdToNoStoreLocked(w *windowState, s *comm.Sync) {
	rest, local := w.rest, datatype.Bytes(w.local)
	w.rest = nil
	if s.Step == comm.Fenced || s.Step == comm.Waited {
		w.rest = &restful{c.callerAt(s), hashEndsOn(0, local)}
		return
	}
	if rest == nil || s.Promise&comm.NoStore == 0 || hashEndsOn(0, local) == rest.sum || c.sharesMemoryLocked(w) {
		return
	}
	if h := c.historyLocked(w.comm.Context()); !h.unsure && (h.lastWrite < w.fences || h.lastWrite == 0) {
		c.stores = latest(c.stores, store{h.context, w.fences, finding{falseNoStore, "on " + w.comm.Title(), []string{
			rest.side("is the synchronization before"),
			c.callerAt(s).side("asserts " + errs.Say("NoStore") + ", and finds the rank's part changed"),
		}}})
	}
}

// sharesMemoryLocked reports whether the accesses to another window may change this rank's part.
func (c *checker) sharesMemoryLocked(w *windowState) bool {
	for _, other := range c.windows {
		if other != w && (other.local == nil || datatype.Overlap(w.local, other.local)) {
			return true
		}
	}
	return false
}

func (c *checker) findStoresLocked() {
	for _, s := range c.stores {
		c.failIn(s.context, s.finding)
	}
	if s := c.suspect; s != nil {
		c.failIn(s.context, s.finding)
	}
}
