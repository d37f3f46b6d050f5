package engine

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/progress"
)

// Director makes the choices that timing makes otherwise, so that a test can repeat them.
type Director interface {
	// Polled holds up a call that polls without blocking. The lock is not held.
	Polled()
	// First picks the place, of n, at which a list of requests is first looked at.
	First(n int) int
	// Holds reports whether it has yet to let something happen, so that the job is not stuck.
	Holds() bool
}

// Directed reports whether the rank has a Director, and so must leave no choice to a clock.
func (e *Engine) Directed() bool { return e.config.Director != nil }

// awaitTurn is the poll of a directed rank.
func (e *Engine) awaitTurn() {
	e.mu.Unlock()
	e.config.Director.Polled()
	e.mu.Lock()
	e.progress(1, nil)
	e.runDeferred(nil)
}

// firstOf returns the index at which to start a round of the handles.
func firstOf(handles []Handle) int {
	for _, h := range handles {
		if h.request != nil {
			if d := h.request.engine.config.Director; d != nil {
				return d.First(len(handles))
			}
			break
		}
	}
	return 0
}

// Drive calls deliver, unless that is nil, as if within a transport's Poll. It
// then does all the work that is pending, and reports whether any operation has completed since
// the last Drive: the background goroutine may have been quicker.
func (e *Engine) Drive(deliver func()) (completed bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if deliver != nil && e.halted == nil {
		deliver()
	}
	for e.progress(1, nil) || e.runDeferred(nil) {
	}
	completed, e.driven = e.mu.Completions != e.driven, e.mu.Completions
	return completed
}

// Asleep reports whether a goroutine sleeps in a wait that nothing has ended yet.
func (e *Engine) Asleep() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return !e.mu.Spinning() && slices.ContainsFunc(e.mu.Asleep(), func(s *progress.Sleeper) bool { return !s.Roused })
}

// Halted reports whether Halt has been called.
func (e *Engine) Halted() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.halted != nil
}
