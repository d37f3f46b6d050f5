package engine

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/progress"
)

// await waits for a request that only the caller knows.
func (e *Engine) await(r *Request) {
	if r.stage != complete {
		e.block(r, r, nil)
	}
}

// block returns when r, which is pending, has completed or stalled. Another goroutine may have taken its result by then.
// Last is r if the caller needs no other, and else nil. It will also wait for the others.
func (e *Engine) block(r, last *Request, others []Handle) {
	h, watch := r.handle(), r.origin.Watch
	if watch != nil {
		watch.Waiting(true)
	}
	e.mu.StartSpinning()
	e.heedContext(r)
	for s := (progress.Spinner{}); h.unanswered(); {
		worked := e.progress(e.looksForRequest(e.looks(), r), last)
		if len(e.deferred) > 0 {
			if others == nil {
				others = []Handle{h}
			}
			worked = e.runOwnOps(others) || worked
		}
		if !h.unanswered() {
			break
		}
		if !e.mu.Pause(&s, worked) && h.unanswered() {
			e.sleep([]Handle{h})
			s = progress.Spinner{}
		}
		if h.pending() {
			e.heedContext(r)
		}
	}
	e.mu.StopSpinning()
	if watch != nil {
		watch.Waiting(false)
	}
}

// looks returns how often a wait's next poll may look for a frame.
func (e *Engine) looks() int {
	if e.hasChores() || len(e.deferred) > 0 {
		return 1
	}
	return e.mu.Looks()
}

// runOwnOps is runDeferred for a goroutine that is spinning. An op may take long, and others must poll meanwhile.
func (e *Engine) runOwnOps(handles []Handle) bool {
	e.mu.StopSpinning()
	worked := e.runDeferred(handles)
	e.mu.StartSpinning()
	return worked
}

// A call that waits for any of several looks at their contexts again after so many polls that kept it awake.
const pollsPerLook = 256

// blockAny returns when any of the handles may have completed, or after a while.
func (e *Engine) blockAny(handles []Handle) {
	watches := tellWaiting(e, handles)
	e.mu.StartSpinning()
	busyPolls := 0
	for s, seen := (progress.Spinner{}), e.mu.Completions; e.mu.Completions == seen && busyPolls < pollsPerLook; {
		worked := e.progress(e.looks(), nil)
		if worked {
			busyPolls++
		}
		if len(e.deferred) > 0 {
			worked = e.runOwnOps(handles) || worked
		}
		if e.mu.Completions == seen && !e.mu.Pause(&s, worked) && e.mu.Completions == seen {
			e.sleep(handles)
		}
	}
	for _, w := range watches {
		w.Waiting(false)
	}
	e.mu.StopSpinning()
}

// sleep interrupts a spin until one of the pending handles completes.
func (e *Engine) sleep(handles []Handle) {
	if slices.ContainsFunc(e.deferred, deferredTask.needsCaller) {
		return
	}
	s := e.mu.NewSleeper()
	for _, h := range handles {
		if h.request != nil && h.request.engine == e && h.pending() {
			rare := h.request.needRare()
			rare.sleepers = append(rare.sleepers, s)
			e.unwatched = e.unwatched || h.request.origin.Ctx != nil
		}
	}
	e.watchContexts()
	e.mu.Sleep(s)
	for _, h := range handles {
		if h.request != nil && h.request.engine == e && h.pending() {
			rare := h.request.rare
			rare.sleepers = slices.DeleteFunc(rare.sleepers, func(other *progress.Sleeper) bool { return other == s })
		}
	}
}

// Wait returns the operation's result, once it has one.
func (h Handle) Wait() (status Status) {
	h.WaitInto(&status)
	return status
}

// WaitInto is Wait that stores the result.
func (h Handle) WaitInto(status *Status) {
	if h.request == nil {
		status.Clear()
		return
	}
	e := h.request.engine
	e.mu.Lock()
	if h.wait() {
		e.deliver(h.request, status)
	} else {
		status.Clear()
	}
	e.mu.Unlock()
}

// TakeInto is WaitInto for a caller that has seen the operation complete or stall, and must not wait.
func (h Handle) TakeInto(status *Status) {
	e := h.request.engine
	e.mu.Lock()
	switch {
	case !h.owed():
		status.Clear()
	case h.blocks():
		h.request.resumed(status)
	default:
		e.deliver(h.request, status)
	}
	e.mu.Unlock()
}

// wait reports whether the result is this caller's.
func (h Handle) wait() bool {
	if h.blocks() {
		h.request.engine.block(h.request, h.request, nil)
	}
	return h.owed()
}

// State is how far an operation has got.
type State uint8

// The states of a Handle.
const (
	Null State = iota
	Pending
	Complete
)

// answer is Complete for a complete request, and Pending for a stalled one: both pairs are neighbours.
func (r *Request) answer() State { return Complete - State(complete-r.stage) }

// Look returns the state, and the result or a stall's error. It consumes that
// result if take is set, and first polls for it if poll is.
func (h Handle) Look(poll, take bool) (status Status, state State) {
	status.Clear()
	if h.request == nil {
		return status, Null
	}
	r, e := h.request, h.request.engine
	e.mu.Lock()
	if poll && h.owedLater() {
		e.pollFor(r, r, []Handle{h})
	}
	switch {
	case !h.owed():
		state = Null
	case h.blocks():
		state = Pending
	case take:
		state = r.answer()
		e.deliver(r, &status)
	default:
		state = r.answer()
		r.result(&status)
		if poll {
			r.expose()
		}
	}
	e.mu.Unlock()
	return status, state
}

// pollFor is block for a call that does not wait.
func (e *Engine) pollFor(r, last *Request, handles []Handle) {
	e.heedContext(r)
	e.pollOnce(e.looksForRequest(1, r), last, handles)
}

var closed = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

// Done returns a channel that is closed when the operation has completed or stalled.
func (h Handle) Done() <-chan struct{} {
	if h.request == nil {
		return closed
	}
	e := h.request.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if h.owed() {
		h.request.expose()
	}
	if !h.blocks() {
		return closed
	}
	rare := h.request.needRare()
	done := rare.done
	if done == nil {
		done = make(chan struct{})
		rare.done = done
		e.watchContexts()
		e.mu.Rely()
	}
	return done
}

// Free gives up the result. The operation goes on.
func (h Handle) Free() {
	if h.request == nil {
		return
	}
	e := h.request.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if !h.owed() {
		return
	}
	r := h.request
	r.detached = true
	if r.origin.Watch != nil {
		r.origin.Watch.Delivered(true)
	}
	switch r.stage {
	case complete:
		e.release(r)
	case unwanted:
		e.finish(r)
	}
}

// Pending reports whether the operation goes on, even if it has been freed.
func (h Handle) Pending() bool {
	if h.request == nil {
		return false
	}
	e := h.request.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	return h.pending()
}
