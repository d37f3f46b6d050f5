package engine

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/callsite"
)

// sleeper is a goroutine that has stopped polling.
type sleeper struct {
	woken  chan struct{}
	roused bool           // and about to go on
	stack  callsite.Stack // for reports of hangs
	place  int            // in inSleep
}

func (e *Engine) rouse(s *sleeper) {
	s.roused, e.justWoke = true, true
	select {
	case s.woken <- struct{}{}:
	default:
	}
}

// await waits for a request that only the caller knows.
func (e *Engine) await(r *Request) {
	if r.stage != complete {
		e.watchContext(r)
		e.block(r)
	}
}

// block returns when r, which is pending, has completed. Another goroutine may have taken its result by then.
func (e *Engine) block(r *Request) { e.blockFor(r, true) }

// blockFor takes in all that has arrived, unless r is the last that the caller needs.
func (e *Engine) blockFor(r *Request, last bool) {
	h := r.handle()
	if w := r.origin.Watch; w != nil {
		w.Waiting(true)
		defer w.Waiting(false)
	}
	e.startSpinning()
	for s := (spinner{}); h.pending(); {
		if last {
			e.awaited = r
		}
		worked := e.progress()
		if h.pending() && !e.pause(&s, worked) && h.pending() {
			e.sleep([]Handle{h})
			s = spinner{}
		}
	}
	e.awaited = nil
	e.stopSpinning()
}

// blockAny returns when any of the handles may have completed.
func (e *Engine) blockAny(handles []Handle) {
	watches := tellWaiting(e, handles)
	e.startSpinning()
	for s, seen := (spinner{}), e.completions; e.completions == seen; {
		worked := e.progress()
		if e.completions == seen && !e.pause(&s, worked) && e.completions == seen {
			e.sleep(handles)
		}
	}
	for _, w := range watches {
		w.Waiting(false)
	}
	e.stopSpinning()
}

// sleep interrupts a spin until one of the pending handles completes.
func (e *Engine) sleep(handles []Handle) {
	if e.deferred.due() {
		return
	}
	s := takeLast(&e.sleepers)
	if s == nil {
		s = &sleeper{woken: make(chan struct{}, 1)}
	}
	s.roused = false
	s.stack.Take()
	for _, h := range handles {
		if h.request != nil && h.request.engine == e && h.pending() {
			rare := h.request.needRare()
			rare.sleepers = append(rare.sleepers, s)
		}
	}
	e.sleeping++
	s.place, e.inSleep = len(e.inSleep), append(e.inSleep, s)
	e.stopSpinning()
	e.mu.Unlock()
	<-s.woken
	e.mu.Lock()
	e.sleeping--
	if last := takeLast(&e.inSleep); last != s {
		e.inSleep[s.place], last.place = last, s.place
	}
	e.startSpinning()
	for _, h := range handles {
		if h.request != nil && h.request.engine == e && h.pending() {
			rare := h.request.rare
			rare.sleepers = slices.DeleteFunc(rare.sleepers, func(other *sleeper) bool { return other == s })
		}
	}
	select {
	case <-s.woken: // several of them completed
	default:
	}
	e.sleepers = append(e.sleepers, s)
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

// wait reports whether the result is this caller's.
func (h Handle) wait() bool {
	if h.owedLater() {
		h.request.engine.block(h.request)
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

// Look returns the state, and the result if there is one. It consumes that
// result if take is set, and first polls for it if poll is.
func (h Handle) Look(poll, take bool) (status Status, state State) {
	if h.request == nil {
		return Empty(), Null
	}
	e := h.request.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if poll && h.owedLater() {
		e.glance()
	}
	switch {
	case !h.owed():
		return Empty(), Null
	case h.owedLater():
		return Empty(), Pending
	}
	if h.request.result(&status); take {
		e.release(h.request)
	} else if poll {
		h.request.expose()
	}
	return status, Complete
}

var closed = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

// Done returns a channel that is closed when the operation has completed.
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
	if !h.owedLater() {
		return closed
	}
	rare := h.request.needRare()
	done := rare.done
	if done == nil {
		done = make(chan struct{})
		rare.done = done
		e.sleeping++
		e.relieve()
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
	if r.detached = true; r.origin.Watch != nil {
		r.origin.Watch.Delivered(true)
	}
	if r.stage == complete {
		e.release(r)
	} else if r.stage == unwanted {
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
