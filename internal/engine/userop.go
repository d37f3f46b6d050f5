package engine

import (
	"fmt"
	"runtime/debug"
	"slices"
)

// The program's own op may block, panic or end its goroutine. So a task that has come to one is
// deferred, and goes on where that harms nothing else: on a goroutine that waits for it, or on one of its own.

// Threads says where the ops of a C program may run. Any thread that is in a call will do.
type Threads struct {
	// InCall reports whether the running goroutine is such a thread.
	InCall func() bool
	// Confined forbids any other.
	Confined bool
}

// deferredTask is a task that waits for a goroutine on which to run an op.
type deferredTask struct {
	request *Request
	threads Threads // zero for an op in Go
}

func (t deferredTask) needsCaller() bool { return t.threads.Confined && t.threads.InCall() }

// maxOwnHandles bounds the search for a deferred task among those that a goroutine waits for.
const maxOwnHandles = 64

// MayRunOp reports whether Step may call RunOp. If not, Step must return false at once, and is called again where it may.
func (r *Request) MayRunOp(threads Threads) bool {
	if r.runner == opGoroutine || r.runner == itsCaller && (threads.InCall == nil || threads.InCall()) {
		return true
	}
	e := r.engine
	r.settle()
	r.left++
	e.deferred = append(e.deferred, deferredTask{r, threads})
	e.mu.Need()
	if threads.Confined {
		for _, s := range e.mu.Asleep() {
			e.mu.Rouse(s)
		}
	}
	return false
}

// RunOp runs the program's code without the lock. It calls failed, under the lock, if that does not return.
//
// If the op ends its goroutine, the lock stays free. So no function that may lead here defers an Unlock.
func (r *Request) RunOp(op func(), failed func(how string)) {
	e := r.engine
	r.settle()
	returned := false
	defer func() {
		if returned {
			return
		}
		p := recover()
		e.mu.Lock()
		if p != nil {
			failed(fmt.Sprintf("it panicked: %v\n%s", p, debug.Stack()))
			return
		}
		failed("it ended its goroutine")
		r.runner = anyGoroutine
		e.resume(r)
		if e.halted != nil { // nobody else may come
			e.runTasks()
		}
		e.mu.Unlock()
	}()
	e.mu.Unlock()
	op()
	returned = true
	e.mu.Lock()
}

// runDeferred lets the deferred tasks go on, and reports whether any has. The caller waits for the handles, and is not spinning.
func (e *Engine) runDeferred(handles []Handle) (worked bool) {
	for i := 0; i < len(e.deferred); {
		t := e.deferred[i]
		here := t.threads.InCall != nil && t.threads.InCall()
		if t.threads.InCall == nil {
			here = slices.Contains(handles[:min(len(handles), maxOwnHandles)], t.request.handle())
		}
		if !here && t.threads.Confined {
			i++
			continue
		}
		last := len(e.deferred) - 1
		e.deferred[i], e.deferred[last] = e.deferred[last], deferredTask{}
		e.deferred, worked = e.deferred[:last], true
		e.chores++
		if here {
			e.stepWithOps(t.request)
		} else {
			e.detachOps(t.request)
		}
	}
	return worked
}

func (e *Engine) detachOps(r *Request) {
	e.mu.Woke()
	go func() {
		e.mu.Lock()
		e.stepWithOps(r)
		e.mu.Unlock()
	}()
}

func (e *Engine) stepWithOps(r *Request) {
	r.runner = opGoroutine
	e.stepHeld(r)
}

// canDetachOps reports whether the background goroutine can get a deferred task going.
func (e *Engine) canDetachOps() bool {
	return slices.ContainsFunc(e.deferred, func(t deferredTask) bool { return !t.threads.Confined })
}
