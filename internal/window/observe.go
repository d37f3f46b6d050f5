package window

import (
	"sync"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// loans is the accesses whose buffers, as observers see it, are not yet the program's again.
type loans struct {
	mu       sync.Mutex // held until they have been told, so that no flush returns ahead of that
	byTarget map[int][]loan
	count    int
	recalled map[int][]*fetched // by target: those that the next completion copies back
}

type loan struct {
	watch      *engine.Watch
	hasRequest bool
	fetched    *fetched // may be nil
}

// fetched is the result of an access that has no request, on its way to the program's buffer.
type fetched struct {
	target  int
	standIn *comm.StandIn // nil once it has been copied back. The mutex of the loans guards it
}

// maxLoans bounds the memory of a long epoch. Observers hear that further accesses end at once.
const maxLoans = 1 << 14

// everyTarget stands for all ranks of the window.
const everyTarget = comm.AnySource

// performObserved is perform on a rank that has observers.
func (w *Window) performObserved(t *target, p *plan, wantRequest bool) (h engine.Handle, err error) {
	e := &comm.Event{Activity: comm.Accessing, Call: p.Call, Rank: p.Target, Buf: p.Origin}
	if e.OneSided, e.InEpoch, e.Result = true, !wantRequest, p.Result; p.Origin.Size() == 0 {
		e.Buf, e.Writes, e.Result = p.Result, true, p.Origin
	}
	e.Extent = p.extent()
	l := loan{hasRequest: wantRequest}
	if p.fetch && !wantRequest && w.canLend() {
		if e.StandIn = w.comm.StandIn(p.Result, p.Result); e.StandIn != nil {
			p.Result, l.fetched = e.StandIn.For(p.Result), &fetched{p.Target, e.StandIn}
		}
	}
	l.watch = w.comm.Observe(e)
	if wantRequest {
		p.watch = l.watch
	}
	switch h, err = w.perform(t, p, wantRequest); {
	case l.watch == nil || h != engine.Handle{}:
	case err != nil:
		w.comm.Finish(l.watch)
		return h, err
	case wantRequest:
		x := &engine.External{Watch: l.watch}
		h = w.comm.Engine().StartExternal(x)
		x.Complete(new(engine.Empty()))
	}
	if l.watch != nil {
		w.lend(p.Target, l)
	}
	return h, err
}

func (p *plan) extent() *comm.Extent {
	layout, origin, size := p.at.Type, p.at.Offset, p.size
	x := &comm.Extent{Modifies: p.writes(), Runs: func(yield func(int64, int) bool) {
		for at, length := range layout.Runs(0, size) {
			if !yield(int64(origin+at), length) {
				return
			}
		}
	}}
	if p.Verb > Get {
		x.Element = layout.Leaf()
	}
	return x
}

func (w *Window) canLend() bool {
	w.loans.mu.Lock()
	defer w.loans.mu.Unlock()
	return w.loans.count < maxLoans
}

func (w *Window) lend(rank int, l loan) {
	all := &w.loans
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.count == maxLoans {
		w.repay(l)
		return
	}
	if all.byTarget == nil {
		all.byTarget = map[int][]loan{}
	}
	all.byTarget[rank] = append(all.byTarget[rank], l)
	all.count++
}

// repay needs the mutex of the loans.
func (w *Window) repay(l loan) {
	if all, f := &w.loans, l.fetched; f != nil {
		if all.recalled == nil {
			all.recalled = map[int][]*fetched{}
		}
		all.recalled[f.target] = append(all.recalled[f.target], f)
	}
	if !l.hasRequest {
		w.comm.Finish(l.watch)
		return
	}
	w.comm.Engine().Expose(l.watch) // the request still wants its Wait
}

// recall ends the loans of the accesses to a rank, or to everyTarget. A call that
// completes them does so as it starts: from its end on, any goroutine may use the buffers.
func (w *Window) recall(rank int) {
	all := &w.loans
	all.mu.Lock()
	defer all.mu.Unlock()
	if rank != everyTarget {
		w.recallLocked(rank)
		return
	}
	for target := range all.byTarget {
		w.recallLocked(target)
	}
}

func (w *Window) recallLocked(rank int) {
	all := &w.loans
	for _, l := range all.byTarget[rank] {
		w.repay(l)
	}
	all.count -= len(all.byTarget[rank])
	delete(all.byTarget, rank)
}

// recalledFrom returns what a completion of the accesses to some targets must copy back. They
// stay listed until then, as another goroutine's completion may be the first to return.
func (w *Window) recalledFrom(ranks []int) (due []*fetched) {
	all := &w.loans
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, rank := range ranks {
		due = append(due, all.recalled[rank]...)
	}
	return due
}

// copyBack comes before other ranks hear of the completion, since a result may lie in a window.
func (w *Window) copyBack(due []*fetched) {
	all := &w.loans
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, f := range due {
		if f.standIn != nil { // then it is the first of its target, as each completion takes them in order
			f.standIn.CopyBack()
			f.standIn, all.recalled[f.target] = nil, all.recalled[f.target][1:]
		}
	}
}

// show tells the race detector of a step, and the critics if there are observers. The caller does not hold w.mu.
func (w *Window) show(call string, step comm.Step, promise Assert, ranks ...int) {
	w.showOrder()
	if w.watched {
		w.showObserved(call, step, promise, ranks)
	}
}

func (w *Window) showObserved(call string, step comm.Step, promise Assert, ranks []int) {
	w.comm.Reached(comm.Sync{Step: step, Call: call, Promise: promise, Ranks: append([]int(nil), ranks...), Local: w.local, Shared: w.flavor == Shared || w.queried.Load()})
}

func lockStep(exclusive bool) comm.Step {
	if exclusive {
		return comm.LockedExclusive
	}
	return comm.LockedShared
}

func flushStep(local bool) comm.Step {
	if local {
		return comm.FlushingLocally
	}
	return comm.Flushing
}

func (w *Window) observed() bool { return w != nil && w.watched && w.usable() == nil }

// synchronizing shows the observers a call that is not collective, and that completes the
// accesses to a rank, to everyTarget, or to ProcNull. Call leave when it returns.
func (w *Window) synchronizing(call string, completes int) (leave func()) {
	return w.observeSync(call, completes, false)
}

// releasing is synchronizing for a call that other ranks may be waiting for.
func (w *Window) releasing(call string, completes int) (leave func()) {
	return w.observeSync(call, completes, true)
}

func (w *Window) observeSync(call string, completes int, releases bool) (leave func()) {
	if !w.observed() {
		return func() {}
	}
	w.recall(completes)
	watch := w.comm.Observe(&comm.Event{Activity: comm.Accessing, Call: call, Blocking: true, Usage: comm.Usage{Releases: releases}})
	return func() { w.comm.Finish(watch) }
}

// Attend is [comm.Comm.Attend] for the window's calls.
func (w *Window) Attend() {
	w.comm.Attend()
	w.watched = w.comm.Observed()
}
