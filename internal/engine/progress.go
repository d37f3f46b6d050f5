package engine

import (
	"github.com/tutti-mpi/tutti/internal/progress"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// poll takes in frames, and looks for one so many times. It never drops the lock.
func (e *Engine) poll(looks int) bool {
	e.unpolled = 0
	return e.transports.Poll(looks)
}

// poller is one transport, or several.
type poller interface{ Poll(looks int) (worked bool) }

type several []transport.Transport

func (all several) Poll(int) (worked bool) {
	for _, t := range all {
		worked = t.Poll(1) || worked
	}
	return worked
}

func pollerOf(all []transport.Transport) poller {
	if len(all) == 1 {
		return all[0]
	}
	return several(all)
}

// hasChores reports whether there is work that no frame will announce.
func (e *Engine) hasChores() bool {
	return e.tasks.size|e.copies.size|len(e.backlog) != 0 || e.handlersBusy()
}

// progress does a bounded amount of whatever is to be done, but for the program's ops. It takes in no
// more frames once the awaited request, which may be nil, can go on. It may drop the lock for a while.
func (e *Engine) progress(looks int, awaited *Request) (worked bool) {
	e.mu.Polls++
	if e.halted == nil {
		e.awaited = awaited
		worked = e.poll(looks)
		e.awaited = nil
	}
	if e.handlersBusy() {
		e.chores++
		e.runHandlers()
		worked = true
	}
	if len(e.backlog)|e.copies.size != 0 && e.halted == nil {
		worked = e.moveData() || worked
	}
	for e.tasks.size > 0 {
		e.chores++
		e.step(e.tasks.pop())
		worked = true
	}
	return worked
}

func (e *Engine) moveData() (worked bool) {
	worked = e.flushBacklog()
	if worked {
		e.chores++
	}
	if e.copies.size > 0 && e.tasks.size == 0 {
		e.chores++
		e.stepCopy()
		worked = true
	}
	return worked
}

// looksFor raises a single look for a frame from a peer, if ranks share cores and that one has a core now. A
// rank that receives from any peer expects the one that it last sent to.
func (e *Engine) looksFor(looks, number int) int {
	more := e.mu.LooksInCrowd()
	if more == 0 || e.hasChores() {
		return looks
	}
	if number == NoPeer {
		number = e.lastSentTo
	}
	if number < len(e.peers) && e.onCore(e.peers[number]) {
		return more
	}
	return looks
}

func (e *Engine) onCore(p *peer) bool {
	return p != nil && p.neighbor != nil && e.halted == nil && p.neighbor.OnCore()
}

// looksForRequest is looksFor the source of r, if that is a receive.
func (e *Engine) looksForRequest(looks int, r *Request) int {
	if looks > 1 || r == nil || r.stage != posted {
		return looks
	}
	return e.looksFor(looks, r.peer)
}

// pollOnce is the progress of a call that does not block, and asks about the handles. It reports whether anything may have changed.
func (e *Engine) pollOnce(looks int, awaited *Request, handles []Handle) bool {
	if e.config.Director != nil {
		e.awaitTurn()
		return true
	}
	worked := e.progress(looks, awaited)
	if len(e.deferred) > 0 {
		worked = e.runDeferred(handles) || worked
	}
	return worked || e.mu.Missed()
}

// work is the face that the engine shows its driver.
type work Engine

var _ progress.Work = (*work)(nil)

func (w *work) Progress() (worked, helped, soon bool) {
	e := (*Engine)(w)
	e.watchContexts()
	chores := e.chores
	worked = e.progress(1, nil)
	worked = e.runDeferred(nil) || worked
	// Room in a ring, or the next piece of a message, comes sooner than a wake-up would.
	return worked, e.chores != chores, len(e.backlog) > 0
}

func (w *work) Arm() bool {
	e := (*Engine)(w)
	if e.halted != nil {
		return true
	}
	for _, t := range e.config.Transports {
		t.Arm()
	}
	worked := e.poll(1)
	return !e.flushBacklog() && !worked && e.copies.size+e.tasks.size == 0 && !e.handlersBusy() && !e.unwatched && !e.canDetachOps()
}

func (w *work) Disarm() {
	if w.halted != nil {
		return
	}
	for _, t := range w.config.Transports {
		t.Disarm()
	}
}

func (w *work) Halted() bool { return w.halted != nil }

func (w *work) Crowd() (before, all int) {
	if w.crowd == nil || w.halted != nil {
		return 0, 0
	}
	return w.crowd.Polling()
}

func (w *work) Yielding(starts bool) {
	if w.crowd != nil && w.halted == nil {
		w.crowd.Yielding(starts)
	}
}

// ServeThreads says that the callers are the threads of a C program.
func (e *Engine) ServeThreads() { e.mu.ServeThreads() }

// Stopped returns a channel that is closed soon after Halt.
func (e *Engine) Stopped() <-chan struct{} { return e.mu.Stopped() }
