package window

import (
	"cmp"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/spinlock"
)

// inbox is the target's side of the rings to it.
type inbox struct {
	cursors []cursors // by origin; nil if no rank queues accesses to this one
	data    []byte    // the rings, one after another
	size    int       // of each

	latest atomic.Int32 // the origin that was last served

	mu      sync.Mutex // held by the handler, and guards the rest
	closed  bool       // the memory may be gone
	returns bool       // the handler has sent itself a request
	rounds  int        // how often it will yet return for nothing
}

func (in *inbox) ring(origin int) ring {
	return ring{&in.cursors[origin], in.data[origin*in.size:][:in.size]}
}

// pending reports whether any ring has records.
func (in *inbox) pending() bool {
	for i := range in.cursors {
		if c := &in.cursors[i]; c.head.Load() != c.tail.Load() {
			return true
		}
	}
	return false
}

// attend applies what others have queued, unless that means a wait. It reports whether it has.
func (w *Window) attend() bool {
	in := &w.inbox
	if in.cursors == nil {
		return false
	}
	g := in.ring(int(in.latest.Load()))
	g.touch(g.head.Load())
	return in.pending() && w.tryInbox(true)
}

// tryInbox is drainInbox that does not wait, and reports whether it had the latch. Polled is false in the handler.
func (w *Window) tryInbox(polled bool) bool {
	r := w.targets[w.rank].remote
	if !r.mu.TryLock() {
		return false
	}
	defer r.mu.Unlock()
	if !r.gate.latch.try(w.rank) && !w.seize(&r.gate.latch, !polled) {
		return false
	}
	r.latched = true
	w.applyInbox(r, polled)
	r.unlatch()
	return true
}

// drainInbox returns when all that others have published so far has been applied.
func (w *Window) drainInbox() error {
	if !w.inbox.pending() {
		return nil
	}
	r := w.targets[w.rank].remote
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.latch(); err != nil {
		return err
	}
	w.applyInbox(r, true)
	r.unlatch()
	return nil
}

// An origin that has been served in time will likely ask again. So the handler keeps returning for a few
// microseconds, and a run of accesses needs one request. Between its rounds the rank makes other progress.
const (
	lingerRounds = 12
	lingerPolls  = 64
)

// answerCall is the handler of a window with rings. It must not wait, so if the latch is taken it returns later.
func (w *Window) answerCall(from int, _ []byte) {
	in := &w.inbox
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.closed || in.cursors == nil {
		return
	}
	members, _ := w.comm.Members()
	if from == members[w.rank] {
		in.returns = false
	} else if origin := slices.Index(members, from); origin >= 0 {
		in.cursors[origin].called.Store(false)
	}
	g := in.ring(int(in.latest.Load()))
	for polls := 0; in.rounds > 0 && polls < lingerPolls && g.head.Load() == g.tail.Load(); polls++ {
		g.touch(g.head.Load())
	}
	switch {
	case !in.pending():
		in.rounds = max(in.rounds-1, 0)
		if in.rounds == 0 {
			return
		}
	case !w.tryInbox(false):
		runtime.Gosched() // the holder may need this processor, or this core
		spinlock.YieldCore()
	case w.lingersFor(&in.cursors[in.latest.Load()]):
		in.rounds = lingerRounds
	default:
		in.rounds = 0
		return
	}
	if !in.returns {
		in.returns = true
		w.comm.Engine().Ask(members[w.rank], w.comm.ServiceContext(), attendRequest)
	}
}

// lingersFor is false for a rank that computes: it comes too late for its origins, and is to be left alone.
func (w *Window) lingersFor(c *cursors) bool { return c.prompt.Load() && !w.comm.Process().SharesCores }

func (in *inbox) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed = true
}

// applyInbox needs the mutex of r, which is this rank's own remote, and the latch.
func (w *Window) applyInbox(r *remote, polled bool) {
	in := &w.inbox
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	for origin := range in.cursors {
		c := &in.cursors[origin]
		tail := c.tail.Load()
		if c.head.Load() == tail {
			continue
		}
		w.showOrder()
		// An origin that has died at its own records may have applied some, which must not happen twice.
		if !c.applying.Load() {
			_ = r.applyRecords(s, in.ring(origin), tail, w.targets[origin].remote) // its own memory cannot fail
		}
		w.showOrder()
		if polls := polled || w.lingersFor(c); c.polled.Load() != polls {
			c.polled.Store(polls)
		}
		c.head.Store(tail)
		if int(in.latest.Load()) != origin {
			in.latest.Store(int32(origin))
		}
	}
}

// applyRecords carries out the records from the head of a ring to a position, under the latch.
// Origin is nil if they are this rank's own.
func (r *remote) applyRecords(s *scratch, g ring, tail uint32, origin *remote) error {
	var st step
	for position := g.head.Load(); position != tail; {
		var lent uintptr
		position, lent = g.read(position, &st)
		if st.spans == nil {
			continue
		}
		if lent != 0 && !origin.borrow(s, &st, lent) {
			g.failure.Store(failedToRead)
			continue
		}
		switch err := r.perform(s, &st); {
		case err == nil:
		case errors.Is(err, errs.RMARange): // the memory has been taken back since the origin checked
			g.failure.Store(failedOutside)
		default:
			return cmp.Or(err, r.flush(s))
		}
	}
	return r.flush(s)
}

// borrow gives a step its operand, which r's rank, or this one if r is nil, holds until head has passed it.
func (r *remote) borrow(s *scratch, st *step, address uintptr) bool {
	if r == nil {
		st.operand = memoryAt(address, st.size)
		return true
	}
	st.operand = s.operand[:st.size]
	return !r.window.isLost(r.rank) && s.batch.Add(r.lender, st.operand, address, false) == nil && s.batch.Flush() == nil
}
