package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// A rank sends the record of each collective call to its two neighbours in the
// communicator, so that a mismatch shows even if the calls hang. It also sends it
// to those that it exchanges data with, so that a mismatch shows before wrong data
// does. Records are compared as they arrive, and nobody waits for them.
//
// A record travels ahead of its call's messages, and a rank enters its own before it
// starts. So two ranks have been compared before either receives from the other.

// ledger holds the places whose records have not all been compared.
type ledger struct {
	entries map[place]*entry
	kept    []place // of sparse entries, oldest first
	swept   int     // how many entries the last sweep left
	leaving bool    // the rank is in its last Finalize, and will start nothing more
}

type entry struct {
	own     *record // nil until this rank gets there
	early   []*record
	edges   map[int]edge // by peer; never changed
	awaited int          // how many of those have not been heard from
	sparse  bool         // a rank that has miscounted may yet send a record, unasked
}

// keptSparse is how many sparse entries stay in the ledger after their last expected record.
const keptSparse = 1024

// retire removes an entry, if it awaits nothing.
func (l *ledger) retire(e *entry) {
	if e.awaited != 0 {
		return
	}
	e.awaited = -1
	if !e.sparse {
		delete(l.entries, e.own.place)
		return
	}
	l.kept = append(l.kept, e.own.place)
	if len(l.kept) > keptSparse {
		delete(l.entries, l.kept[0])
		l.kept = l.kept[1:]
	}
}

// minSweep is the least growth between two sweeps.
const minSweep = 256

// sweep drops the entries of spoiled contexts, whose records may never all come. It
// waits for the ledger to double, so that its cost for each entry is constant.
func (l *ledger) sweep(spoiled func(context uint64) bool) {
	l.swept = min(l.swept, len(l.entries))
	if len(l.entries) < 2*l.swept+minSweep {
		return
	}
	maps.DeleteFunc(l.entries, func(p place, _ *entry) bool { return spoiled(p.context) })
	l.swept = len(l.entries)
}

func (l *ledger) at(p place) *entry {
	if l.entries[p] == nil {
		l.entries[p] = new(entry)
	}
	return l.entries[p]
}

func (c *checker) startCollective(o *operation) {
	e := o.event
	var f coll.Footprint
	if e.Args != nil {
		f = e.Args.Footprint(e.Comm.Shape())
		c.expectNews(o, &f)
	} else if e.Place == 0 {
		if e.Way > 0 { // any goroutine may start one, as it is there for when order has broken down
			c.publish(o, &f)
		}
		return
	}
	if e.Activity == comm.Collecting {
		o.slices = lend(e)
		for _, buf := range f.Reads {
			o.use(buf, false)
		}
		for _, buf := range f.Writes {
			o.use(buf, true)
		}
	}
	if !e.Persistent {
		c.enter(o)
	}
	if e.Place > 0 && (!e.Persistent || e.Activity == comm.Preparing) && !c.ended.Load() {
		c.publish(o, &f)
	}
	if e.Args != nil {
		c.delayCollective(o)
	}
}

// enter reports a collective that starts while another goroutine is inside one.
func (c *checker) enter(o *operation) {
	e := o.event
	c.mu.Lock()
	other := c.inside[e.Comm.Context()]
	if other == nil && (e.Blocking && e.Activity != comm.Creating || e.Lasts) {
		c.inside[e.Comm.Context()] = o
	}
	c.mu.Unlock()
	if other != nil {
		c.failOn(e.Comm, finding{concurrent, "on " + e.Comm.Title(), []string{other.side("has not returned"), o.side(errs.Say("starts on another goroutine"))}})
	}
}

// publish sends the record of a call to those that are to compare it, and compares it with theirs.
func (c *checker) publish(o *operation, f *coll.Footprint) {
	own, edges := newRecord(o, f), audience(o.event, f)
	if found := misfit(own, own, edges[c.self].out, edges[c.self].in); found != nil {
		c.fail(*found)
	}
	delete(edges, c.self)
	if !c.enterRecord(&entry{own: own, edges: edges, awaited: len(edges), sparse: f.Common == nil && len(f.Out)+len(f.In) > 0}) {
		return
	}
	head := slices.Clip(own.head(c.process))
	for rank, e := range edges {
		c.engine.Ask(rank, engine.CheckerContext, head.signatures(e.out).signatures(e.in))
	}
	// A sum of all counts tells every rank that some pair disagrees, and may outrun that pair's
	// records. No sum is complete without this rank's part, so its records have to arrive first.
	if slices.ContainsFunc(o.event.Steps, func(s sched.Step) bool { return s.Action == sched.Verify }) {
		c.awaitArrival(o.event.Comm.Origin("").Ctx)
	}
}

// awaitArrival returns when the other ranks have had all that this one has sent, which
// takes no call of their programs, or else when ctx ends. That may be nil.
func (c *checker) awaitArrival(ctx context.Context) {
	if ctx == nil {
		c.engine.Echo()
		return
	}
	arrived := make(chan struct{})
	go func() {
		defer close(arrived)
		c.engine.Echo()
	}()
	select {
	case <-arrived:
	case <-ctx.Done():
	}
}

// enterRecord puts this rank's entry into the ledger, and compares it with the
// records that came early. It returns false if the context is no longer judged.
func (c *checker) enterRecord(e *entry) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.engine.Spoiled(e.own.context) && !e.own.agreement {
		return false
	}
	c.ledger.sweep(c.engine.Spoiled)
	for _, theirs := range c.ledger.at(e.own.place).early {
		c.compareLocked(e, theirs)
	}
	c.ledger.entries[e.own.place] = e
	c.ledger.retire(e)
	return true
}

// audience returns the peers with which this one exchanges records. If
// calls match, each of those counts this rank among its own.
func audience(e *comm.Event, f *coll.Footprint) map[int]edge {
	edges := map[int]edge{}
	local, remote := e.Comm.Members()
	me := e.Comm.Rank()
	for _, neighbor := range [...]int{me - 1, me + 1} {
		if neighbor >= 0 && neighbor < len(local) {
			edges[local[neighbor]] = edge{}
		}
	}
	if me == 0 && len(remote) > 0 {
		edges[remote[0]] = edge{}
	}
	for _, step := range e.Steps {
		if step.Action != sched.Send && step.Action != sched.Recv {
			continue
		}
		if rank, isRemote := sched.SplitPeer(step.Peer); isRemote {
			edges[remote[rank]] = edge{}
		} else {
			edges[local[rank]] = edge{}
		}
	}
	ranks := partners(e.Comm)
	for _, b := range f.Out {
		if rank := ranks[b.Partner]; b.Size() > 0 {
			edges[rank] = edge{append(edges[rank].out, signatureOf(b.Buffer)), nil}
		}
	}
	for _, b := range f.In {
		if rank := ranks[b.Partner]; b.Size() > 0 {
			edges[rank] = edge{edges[rank].out, append(edges[rank].in, signatureOf(b.Buffer))}
		}
	}
	return edges
}

func (c *checker) onRecordLocked(from int, r *reader) {
	theirs := r.record(c.process, from)
	c.ledger.sweep(c.engine.Spoiled)
	entry := c.ledger.at(theirs.place)
	if entry.own != nil {
		c.compareLocked(entry, theirs)
		c.ledger.retire(entry)
		return
	}
	entry.early = append(entry.early, theirs)
	if c.ledger.leaving && !c.ended.Load() && !theirs.cancellable && !c.engine.Spoiled(theirs.context) { // the earlier records have passed
		c.findSkippedLocked(false)
	}
}

// compareLocked gives the same report whichever of the two ranks looks.
func (c *checker) compareLocked(e *entry, theirs *record) {
	own := *e.own
	mine, expected := e.edges[theirs.peer]
	own.edge = mine
	if expected {
		e.awaited--
	}
	a, b := &own, theirs
	if a.rank > b.rank {
		a, b = b, a
	}
	if found := cmp.Or(disagreement(a, b), misfit(a, b, a.out, b.in), misfit(b, a, b.out, a.in)); found != nil {
		c.fail(*found)
	}
}

// findSkippedLocked reports the first call that another rank has made, and this one never will.
// One that has a context may yet be cancelled, until all ranks are finalizing.
func (c *checker) findSkippedLocked(final bool) {
	var first *record
	for _, e := range c.ledger.entries {
		for _, r := range e.early {
			if (final || !r.cancellable) && !c.engine.Spoiled(r.context) &&
				(first == nil || cmp.Or(cmp.Compare(r.number, first.number), r.rank-first.rank, cmp.Compare(r.site, first.site)) < 0) {
				first = r
			}
		}
	}
	if first != nil {
		c.fail(finding{skipped, first.where(), []string{first.side(""), fmt.Sprintf("rank %d: Finalize", c.self)}})
	}
}
