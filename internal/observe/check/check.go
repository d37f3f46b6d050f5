// Package check finds a program's mistakes while it runs, and explains them.
//
// Each rank has a checker, which observes its calls. What needs two ranks to
// see travels as a note ahead of a message, or as a request to the other
// rank's handler. Before Finalize, and unless it is strict, the checker never waits
// for another rank's program, so a program does under it what it does without.
//
// Once a communicator is revoked or has lost a rank, its ranks give up at
// different calls and leave work undone. So nothing on it is judged any more.
package check

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// The first byte of a request to another rank's checker.
const (
	askRecord   = iota // a collective call, to compare
	askChase           // follow a chain of blocking sends
	askChased          // such a chain has ended
	askNote            // print a note, unless it has been
	askAccesses        // completed accesses to a window or a file, to compare
	askEpoch           // likewise an epoch of a window
	askHandover        // see announceHandover
	askEntered         // a rank has come to a collective that is delayed
	askMet             // the partner of a delayed operation has come
	askOverdue         // some delay has lasted too long
	askDeadlock        // the delays have led to one
)

// checker is the observer of one rank.
type checker struct {
	engine *engine.Engine
	self   int
	index  int // among the rank's observers
	strict bool
	end    func(report error)

	process *comm.Process

	screen atomic.Pointer[func(buf datatype.Buffer, writes bool)] // nil but in a C program

	ended  atomic.Bool // end has returned
	unsent atomic.Bool // a request of askLater may not have left

	// mu guards the rest. Followers and the handler take it under the engine's
	// lock, so its holder may make only those calls of the engine that need no lock.
	mu       sync.Mutex
	ledger   ledger
	chases   chases
	noted    map[string]bool          // the keys of the notes that this rank has printed or passed on
	started  uint64                   // the last serial number given
	pending  map[*operation]struct{}  // from admit until Delivered
	memory   memory                   // the regions of the operations that are not released
	inside   map[uint64]*operation    // by context: the blocking collective that has not returned
	lines    map[*callsite.Site]*line // those that have started an operation
	lastSend map[uint64]*blockingSend // by goroutine: the last followed one that has returned
	holds    map[hold]opening         // from Opened until Closed
	files    map[uint64]*fileState    // by context, while the file is open
	delays   delays

	order     order
	opening   map[uint64]uint64       // by context: the order's time as a window or a file began to open
	windows   map[uint64]*windowState // by context
	histories map[uint64]*history     // by context, of what this rank judges
	closed    []uint64                // the contexts of those that are no longer open, oldest first
	stores    []store
	suspect   *store // see suspectLocked
	exclusive int    // how many such locks the rank holds
	handovers bool   // see announceHandover
}

// line is what is known of one line of the program.
type line struct {
	text      string
	calls     int
	undelayed bool // see maxTicks
}

// Attach adds a checker to a rank's observers. It calls end with the report of
// a mistake, possibly under the engine's lock. If strict, a note is one too.
func Attach(p *comm.Process, strict bool, end func(report error)) {
	c := &checker{
		engine: p.Engine, self: p.Engine.Self(), index: len(p.Observers), strict: strict, end: end, process: p,
		ledger:    ledger{entries: map[place]*entry{}},
		noted:     map[string]bool{},
		pending:   map[*operation]struct{}{},
		inside:    map[uint64]*operation{},
		lines:     map[*callsite.Site]*line{},
		lastSend:  map[uint64]*blockingSend{},
		holds:     map[hold]opening{},
		files:     map[uint64]*fileState{},
		delays:    delays{open: map[uint64]*delay{}, gathered: map[place][]entrant{}},
		order:     order{self: p.Engine.Self()},
		opening:   map[uint64]uint64{},
		windows:   map[uint64]*windowState{},
		histories: map[uint64]*history{},
	}
	p.Checked = true
	p.Observers = append(p.Observers, c)
	p.Engine.KeepRecords()
	p.Engine.Handle(engine.CheckerContext, c.handle)
}

// Start implements comm.Observer.
func (c *checker) Start(e *comm.Event) (f engine.Follower, note []byte) {
	c.sendPending()
	o := c.newOperation(e)
	if e.Partitions > 0 {
		return c.startRound(o)
	}
	c.startOnFile(o)
	if e.Args == nil {
		c.expectNews(o, nil)
	}
	switch e.Activity {
	case comm.Sending:
		o.use(e.Buf, false)
		note = o.noteForReceiver()
	case comm.Receiving:
		o.use(e.Buf, true)
	case comm.Accessing:
		o.use(e.Buf, e.Writes)
		o.use(e.Result, true)
		if e.Extent != nil && e.OneSided {
			c.startOneSided(o)
		} else if e.Extent != nil {
			c.startWrite(o)
		}
		if e.Place > 0 {
			c.startCollective(o)
		}
	case comm.Collecting, comm.Preparing, comm.Creating:
		c.startCollective(o)
	}
	followed := e.Activity != comm.Preparing && (e.Activity != comm.Creating || e.Lasts)
	if followed {
		c.admit(o)
	} else {
		c.blur()
	}
	c.sendPending()
	if c.ended.Load() {
		c.engine.Halt(ErrEnded) // so that a wrong call moves no data while the job ends
	}
	if !followed {
		return nil, nil
	}
	return o, note
}

// handle answers another rank's checker. The engine calls it under its lock, as the request arrives.
func (c *checker) handle(from int, request []byte) {
	for _, d := range c.answer(from, &reader{string(request)}) {
		d.End()
	}
}

func (c *checker) answer(from int, r *reader) (ended []*delay) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch r.number() {
	case askRecord:
		c.onRecordLocked(from, r)
	case askChase:
		c.onChaseLocked(r)
	case askChased:
		c.chases.open--
	case askNote:
		c.printOnceLocked(r.text(), r.text())
	case askAccesses:
		c.onAccessesLocked(r)
	case askEpoch:
		c.onEpochLocked(r)
	case askHandover:
		c.handovers = true
	case askEntered:
		c.onEnteredLocked(from, r)
	case askMet:
		return c.onMetLocked(r.word())
	case askOverdue:
		return c.onOverdueLocked()
	case askDeadlock:
		return c.onDeadlockLocked(r.text())
	}
	return nil
}

// askLater sends a request to a rank's checker, whichever locks the caller holds.
func (c *checker) askLater(rank int, request []byte) {
	c.engine.AskLater(rank, engine.CheckerContext, request)
	c.unsent.Store(true)
}

// sendPending puts the requests of askLater ahead of what the program sends next. Their
// order would otherwise be up to the background goroutine, and no seed could repeat a run.
func (c *checker) sendPending() {
	if c.unsent.Load() && c.unsent.Swap(false) {
		c.engine.Attend()
	}
}

// Leaving implements comm.Leaver.
func (c *checker) Leaving() {
	c.findRefusals()
	c.mu.Lock()
	c.ledger.leaving = true
	c.findSkippedLocked(false)
	c.mu.Unlock()
	c.findLeftOpen()
	c.sendPending()
}

// Finalizing implements comm.Observer.
func (c *checker) Finalizing() {
	c.finishChases()
	c.findUncompleted()
	c.findUnreceived()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.findSkippedLocked(true)
	c.findStoresLocked()
	c.ledger.leaving = false
	c.ledger.kept = nil
	clear(c.ledger.entries)
	clear(c.holds)
	clear(c.windows)
	clear(c.histories)
	c.order.blur() // the next session may have the same contexts
	c.order.last.passed, c.stores, c.suspect, c.exclusive = nil, nil, nil, 0
}

// findUncompleted reports the requests whose result the program has neither taken nor freed.
func (c *checker) findUncompleted() {
	f := finding{rule: uncompleted}
	for _, o := range c.pendingWhere(func(o *operation) bool { return !o.spoiled() }) {
		f.sides = append(f.sides, o.side(o.action()))
	}
	if f.sides != nil {
		c.fail(f)
	}
}

// pendingWhere returns some of the pending operations, in the order in which they started.
func (c *checker) pendingWhere(wanted func(*operation) bool) (some []*operation) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for o := range c.pending {
		if wanted(o) {
			some = append(some, o)
		}
	}
	slices.SortFunc(some, func(a, b *operation) int { return cmp.Compare(a.serial, b.serial) })
	return some
}
