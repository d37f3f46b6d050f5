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
}

type loan struct {
	watch      *engine.Watch
	hasRequest bool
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
	l := loan{w.comm.Observe(e), wantRequest}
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

func (w *Window) repay(l loan) {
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

func (w *Window) observed() bool { return w != nil && w.watched && w.usable() == nil }

// synchronizing shows the observers a call that is not collective, and that completes the
// accesses to a rank, to everyTarget, or to ProcNull. Call leave when it returns.
func (w *Window) synchronizing(call string, completes int) (leave func()) {
	if !w.observed() {
		return func() {}
	}
	w.recall(completes)
	watch := w.comm.Observe(&comm.Event{Activity: comm.Accessing, Call: call, Blocking: true})
	return func() { w.comm.Finish(watch) }
}
