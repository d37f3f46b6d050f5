package check

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
)

// windowState is a rank's side of a window as an origin. The checker's mutex guards it.
type windowState struct {
	comm  *comm.Comm
	local []byte

	fences  uint64
	lines   map[int]*accessLine // by target, as a rank of the window
	locks   map[int]*epoch      // likewise, or allRanks for a LockAll
	started *epoch              // between Start and Complete

	announced bool     // see announceHandover
	rest      *restful // nil unless the last synchronization has left the part at rest
	snapshot  snapshot
}

// accessLine is what an origin has to do with one target.
type accessLine struct {
	pending  []*access
	modifies bool   // one of those does
	wrote    bool   // the target has been told of a write under a lock
	locked   uint64 // the number of fences at the last lock that it has been told of
}

// maxPending bounds the memory of a long epoch.
const maxPending = 1 << 12

func (w *windowState) line(target int) *accessLine {
	if w.lines[target] == nil {
		w.lines[target] = new(accessLine)
	}
	return w.lines[target]
}

// startOneSided keeps an access until it completes.
func (c *checker) startOneSided(o *operation) {
	e, does := o.event, "reads"
	if e.Extent.Element != nil && e.Extent.Modifies {
		does = "updates"
	} else if e.Extent.Modifies {
		does = "writes"
	}
	a := newAccess(o, does)
	a.fetches = e.Writes || e.Result.Size() > 0
	c.mu.Lock()
	defer c.mu.Unlock()
	w := c.windows[e.Comm.Context()]
	if w == nil {
		return
	}
	o.news.anything = a.fetches && !e.InEpoch
	a.period = c.beginLocked()
	switch lock := cmp.Or(w.locks[e.Rank], w.locks[allRanks]); {
	case lock != nil:
		a.exclusive = lock.exclusive && lock.promise&comm.NoCheck == 0
		lock.targets[e.Rank] = true
	case w.started != nil:
		a.epoch.kind = exposed
	default:
		a.epoch = epochID{fenced, w.fences}
	}
	l := w.line(e.Rank)
	if n := len(l.pending); n >= maxPending && (l.modifies || !a.modifies) {
		return
	} else if n > 0 {
		a.accompanied, l.pending[n-1].accompanied = true, true
	}
	l.pending, l.modifies = append(l.pending, a), l.modifies || a.modifies
	if a.fetches && !e.InEpoch {
		o.access = a
	}
}

// endFetchLocked completes an access whose request has given the program its result.
func (c *checker) endFetchLocked(o *operation) {
	if w := c.windows[o.event.Comm.Context()]; w != nil {
		c.completeLocked(w, o.event.Rank, false, func(a *access) bool { return a == o.access })
	}
}

// completeLocked ends some accesses to a target, and reports whether it had any. Closing says that their epoch ends.
func (c *checker) completeLocked(w *windowState, target int, closing bool, ends func(*access) bool) (found bool) {
	l := w.lines[target]
	if l == nil || len(l.pending) == 0 {
		return false
	}
	end := c.order.end()
	var told []*access
	l.pending = slices.DeleteFunc(l.pending, func(a *access) bool {
		if !ends(a) {
			return false
		}
		if a.fetches {
			c.order.blur()
		}
		a.end, a.lasts = end, closing
		// An access under a lock is spared the trip if it can conflict with nothing.
		if a.epoch.kind != passive || a.accompanied || !a.start.unknown && !a.exclusive || a.modifies && !l.wrote {
			told, l.wrote = append(told, a), l.wrote || a.modifies && a.epoch.kind == passive
		}
		return true
	})
	l.modifies = l.modifies && len(l.pending) > 0
	c.sendAccesses(partners(w.comm)[target], w.comm, told)
	return true
}

// completeForLocked is completeLocked for the target of a step, which may be allRanks.
func (c *checker) completeForLocked(w *windowState, target int, closing bool, ends func(*access) bool) (found bool) {
	if target != allRanks {
		return c.completeLocked(w, target, closing, ends)
	}
	for _, target := range slices.Sorted(maps.Keys(w.lines)) {
		found = c.completeLocked(w, target, closing, ends) || found
	}
	return found
}

func everyAccess(*access) bool { return true }

// Reached implements comm.Critic.
func (c *checker) Reached(s *comm.Sync) {
	c.mu.Lock()
	switch context := s.Comm.Context(); s.Step {
	case comm.Opening:
		c.opening[context] = c.order.time
	case comm.Open:
		c.order.pass(mark{gate: gate{context, allRanks}, count: firstGate}, c.opening[context])
		delete(c.opening, context)
		if c.files[context] == nil && !s.Comm.Spans() {
			c.windows[context] = &windowState{comm: s.Comm, local: s.Local, lines: map[int]*accessLine{}, locks: map[int]*epoch{}}
		}
	case comm.Freed:
		delete(c.windows, context)
		c.closeHistoryLocked(context)
	default:
		if s.Step == comm.Looked {
			c.order.blur()
		}
		if w := c.windows[context]; w != nil {
			c.synchronizeLocked(w, s)
		}
	}
	c.mu.Unlock()
	if s.Step == comm.Opening {
		c.announceHandover(s.Comm)
	}
	c.sendPending()
}

func (c *checker) synchronizeLocked(w *windowState, s *comm.Sync) {
	c.holdToNoStoreLocked(w, s)
	switch s.Step {
	case comm.Fencing:
		c.holdToNoPrecedeLocked(w, s)
		c.compareSnapshotLocked(w, s)
		c.completeForLocked(w, allRanks, true, everyAccess)
		c.pledgeLocked(w, s, epochID{fenced, w.fences + 1})
	case comm.Fenced:
		w.fences++
	case comm.Posting:
		c.postLocked(w, s)
	case comm.Waited:
		c.waitLocked(w)
		c.order.blur()
	case comm.Started:
		w.started = c.newEpochLocked(w, s)
		c.order.blur()
	case comm.Completing:
		c.completeForLocked(w, allRanks, true, everyAccess)
		c.endEpochLocked(w, w.started, s.Ranks)
		w.started = nil
	case comm.LockedShared, comm.LockedExclusive:
		c.lockLocked(w, s)
	case comm.Unlocking:
		c.completeForLocked(w, s.Ranks[0], false, everyAccess)
		c.unlockLocked(w, s.Ranks[0])
	case comm.Flushing, comm.FlushingLocally:
		// A flush of nothing is how some programs poll their own part.
		if !c.completeForLocked(w, s.Ranks[0], false, func(a *access) bool { return a.fetches || s.Step == comm.Flushing }) {
			c.order.blur()
		}
	}
}

// lockLocked counts an exclusive lock as news, since it waits for all earlier holders.
func (c *checker) lockLocked(w *windowState, s *comm.Sync) {
	waits := s.Promise&comm.NoCheck == 0
	if waits && c.handovers {
		c.order.blur()
	}
	w.locks[s.Ranks[0]] = c.newEpochLocked(w, s)
	if s.Step == comm.LockedExclusive {
		c.exclusive++
		if waits {
			c.order.blur()
		}
	}
}

func (c *checker) unlockLocked(w *windowState, target int) {
	lock, self := w.locks[target], w.comm.Rank()
	delete(w.locks, target)
	if lock.exclusive {
		c.exclusive--
	}
	if len(lock.targets) == 0 && (target == self || target == allRanks) { // it was for loads and stores
		c.order.blur()
	}
	if target == allRanks {
		target = self
	}
	lock.targets[target] = true
	told := slices.DeleteFunc(slices.Sorted(maps.Keys(lock.targets)), func(target int) bool {
		l := w.line(target)
		sameFences := l.locked == lock.fences
		l.locked = lock.fences
		return lock.start.unknown && sameFences && target != self
	})
	c.endEpochLocked(w, lock, told)
}

// announceHandover comes before a barrier. A rank that holds an exclusive lock across one may
// mean others to wait for its Unlock. From then on, their shared locks count as news too.
func (c *checker) announceHandover(barrier *comm.Comm) {
	var ranks []int
	c.mu.Lock()
	for _, w := range c.windows {
		if c.exclusive == 0 {
			break
		}
		if !w.announced && slices.ContainsFunc(slices.Collect(maps.Values(w.locks)), func(l *epoch) bool { return l.exclusive }) {
			w.announced, ranks = true, append(ranks, partners(w.comm)...)
		}
	}
	c.mu.Unlock()
	if ranks == nil {
		return
	}
	slices.Sort(ranks)
	for _, rank := range slices.Compact(ranks) {
		c.askLater(rank, writer{}.number(askHandover))
	}
	c.awaitArrival(barrier.Origin("").Ctx)
}
