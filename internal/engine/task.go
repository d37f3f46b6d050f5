package engine

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/match"
)

// Task is an operation made of sends and receives, its children. The engine
// calls its methods under the lock, and only they may use the Request.
type Task interface {
	// Step starts more children, or reports that the task is over. It is
	// called first at the start, then whenever all children have completed.
	Step(r *Request) (over bool)
	// Cancel is asked by the program, with a nil cause, or by a context. It may refuse with an error.
	Cancel(r *Request, cause error) error
	// Buffers names the memory that the task itself, or a later child, may use.
	Buffers(each func(datatype.Buffer))
}

// Start starts a task on a context.
func (e *Engine) Start(origin *Origin, context uint64, t Task) Handle {
	e.mu.Lock()
	r := e.startTask(origin, context, t)
	e.leftPending(r)
	h := r.handle()
	e.mu.Unlock()
	return h
}

// Run is Start, and then waits.
func (e *Engine) Run(origin *Origin, context uint64, t Task) error {
	e.mu.Lock()
	r := e.startTask(origin, context, t)
	e.await(r)
	err := e.deliverErr(r)
	e.mu.Unlock()
	return err
}

func (e *Engine) startTask(origin *Origin, context uint64, t Task) *Request {
	r := e.newRequest()
	r.setOrigin(origin)
	r.entry.Key.Context, r.peer, r.task, r.stage, r.left = context, NoPeer, t, stepping, 1
	e.track(r, e.record(context))
	if !e.untroubled(r.context, origin) {
		e.refuseTask(r)
	}
	e.stepHeld(r)
	return r
}

func (e *Engine) refuseTask(r *Request) {
	err := e.refusal(r)
	if r.status.Cancelled {
		r.contextEnded = true
		_ = r.task.Cancel(r, err) // only the program is refused
	} else {
		r.status.Err = err
	}
}

func (e *Engine) step(r *Request) {
	if r.left == 0 {
		r.left = 1
		e.stepHeld(r)
	}
}

// stepHeld holds one count of left itself, so that children which complete at once do not queue r.
func (e *Engine) stepHeld(r *Request) {
	for !r.task.Step(r) {
		if r.left > 1 {
			r.left--
			r.onOpGoroutine = false
			return
		}
	}
	r.task = nil
	e.finish(r)
}

func (e *Engine) childDone(child *Request) {
	r := child.parent
	if child.reports {
		earlier := r.status.Err
		r.status.set(&child.status)
		r.status.Err = earlier
	}
	if child.status.Err != nil {
		r.Fail(child.status.Err)
	}
	child.parent, child.detached = nil, true // its result is part of the parent's
	e.release(child)
	e.resume(r)
}

// resume ends one of the things that a task waits for.
func (e *Engine) resume(r *Request) {
	r.left--
	if r.left == 0 {
		e.tasks.push(r)
		e.mu.Need()
	}
}

func (e *Engine) runTasks() {
	for e.tasks.size > 0 {
		e.step(e.tasks.pop())
	}
}

// Send starts a child that sends buf to a peer, on one of the lanes of r's context. The key's source may be a Stamp.
func (r *Request) Send(key match.Key, peer int, buf datatype.Buffer) {
	e := r.engine
	if r.context.troubled || !e.pushEager(e.peer(peer), key, buf) {
		e.startSend(r.ownChild(key, peer, buf), false)
	}
}

// Recv is Send for a receive. With a stamp other than 0, the key's source is
// unused, and it fails with a Mismatch unless the message has that stamp and fills buf.
func (r *Request) Recv(key match.Key, stamp Stamp, peer int, buf datatype.Buffer) {
	if stamp != 0 {
		key.Source = int32(peer)
	}
	child := r.ownChild(key, peer, buf)
	child.stamp = stamp
	r.engine.startReceive(child)
}

func (r *Request) ownChild(key match.Key, peer int, buf datatype.Buffer) *Request {
	child := r.engine.newRequest()
	child.origin.Call, child.entry.Key, child.peer, child.buf, child.unit, child.parent = "", key, peer, buf, 0, r
	r.left++
	r.engine.track(child, r.context)
	return child
}

func (r *Request) child(op *Op) *Request {
	child := r.engine.requestFor(op)
	child.parent = r
	r.left++
	return child
}

// Waiting reports, during Step, whether any child is pending.
func (r *Request) Waiting() bool { return r.left > 1 }

// Err returns the task's first error, which may be a child's.
func (r *Request) Err() error { return r.status.Err }

// Fail makes err the task's result, unless it has an error already.
func (r *Request) Fail(err error) {
	if r.status.Err == nil {
		r.status.Err = err
	}
}

// Restate replaces the task's error.
func (r *Request) Restate(err error) { r.status.Err = err }

// MarkCancelled makes the task's status say that it was cancelled.
func (r *Request) MarkCancelled() { r.status.Cancelled = true }

// Abandon fails the task with cause, and revokes its context so that none of the peers waits for it.
func (r *Request) Abandon(peers []int, cause error) {
	r.status.Err = cause
	r.engine.revokeAll(r.entry.Key.Context, peers)
}

// Unlocked runs f, which is long but Tutti's own, without the engine's lock.
func (r *Request) Unlocked(f func()) {
	r.engine.mu.Unlock()
	f()
	r.engine.mu.Lock()
}
