package engine

import (
	"time"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// A C program's signal handler stops its thread wherever that is, and may make calls meanwhile.

// ComesToRest reports whether, within a time, there is a moment when no goroutine holds the lock or polls.
// Otherwise it says whether the lock was ever free.
func (e *Engine) ComesToRest(within time.Duration) (rests, everFree bool) {
	for start := time.Now(); !rests && time.Since(start) < within; time.Sleep(time.Millisecond) {
		if e.mu.TryLock() {
			rests, everFree = !e.mu.Spinning(), true
			e.mu.Unlock()
		}
	}
	return rests, everFree
}

// GiveUpCall takes the engine from a call that will never go on, and may hold the lock. What that
// call had half done stays so. So the engine is then fit only to be closed, and even that may fail.
func (e *Engine) GiveUpCall(holdsLock bool) {
	if !holdsLock {
		e.mu.Lock()
	}
	for e.mu.Spinning() {
		e.mu.StopSpinning()
	}
	e.caller.context, e.awaited, e.frame, e.handling = nil, nil, transport.Frame{}, false
	e.mu.Unlock()
}
