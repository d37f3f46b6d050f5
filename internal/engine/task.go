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

// Start starts a task on the context of op, of which it uses nothing else but the origin.
func (e *Engine) Start(op *Op, t Task) Handle {
	e.mu.Lock()
	r := e.startTask(op, t, anyGoroutine)
	e.leftPending(r)
	h := r.handle()
	e.mu.Unlock()
	return h
}

// Run is Start, and then waits.
func (e *Engine) Run(op *Op, t Task) (err error) {
	e.mu.Lock()
	r := e.callerTask
	if c := op.Context; op.usualOn(c) && op.live() {
		r.setOrigin(&op.Origin)
		r.entry.Key.Context, r.context, r.task = op.Key.Context, c, t
		over := t.Step(r)
		if over && r == e.callerTask && r.status.Err == nil {
			r.context, r.task, r.origin.Ctx = nil, nil, nil
			e.mu.Unlock()
			return nil
		}
		r.settle()
		e.carryOn(r, over)
	} else {
		r = e.startTask(op, t, itsCaller)
	}
	if r.stage != complete {
		e.block(r, r, nil)
	}
	if r.status.Err != nil {
		err = r.origin.Explain(r.status.Err)
	}
	e.release(r)
	e.mu.Unlock()
	return err
}

func (e *Engine) startTask(op *Op, t Task, first runner) *Request {
	c := op.Context
	if c == nil || !c.usual {
		c = e.recordOf(op)
	}
	r := e.newRequest()
	r.setOrigin(&op.Origin)
	r.entry.Key.Context, r.peer, r.task, r.stage, r.left, r.runner = op.Key.Context, NoPeer, t, stepping, 1, first
	if !e.trackLogged(r, c) {
		e.enter(r)
	}
	if !c.usual || !op.live() {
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
func (e *Engine) stepHeld(r *Request) { e.carryOn(r, r.task.Step(r)) }

// carryOn follows a Step, and takes more until the task is over or must wait.
func (e *Engine) carryOn(r *Request, over bool) {
	for ; !over; over = r.task.Step(r) {
		if r.left > 1 {
			r.left--
			r.runner = anyGoroutine
			return
		}
	}
	r.task = nil
	e.finishUnlessDelayed(r)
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
	e.setFrame(key, buf)
	if !r.context.usual || !e.pushEager(peer) {
		e.startSend(r.ownChild(key, peer, buf), false)
	}
}

// Recv is Send for a receive. With a stamp other than 0, the key's source is
// unused, and it fails with a Mismatch unless the message has that stamp and fills buf.
//
// Last says that the task has nothing to do before it waits, but for more receives. A
// blocking call then polls for the message at once, and may well need no child.
func (r *Request) Recv(key match.Key, stamp Stamp, peer int, buf datatype.Buffer, last bool) {
	e, c := r.engine, r.context
	if stamp != 0 {
		key.Source = int32(peer)
	}
	if last && r.runner == itsCaller && !r.Waiting() && c.usual && len(e.dead) == 0 && (!c.unexpected.MayHold(key) || c.unexpected.Find(key) == nil) {
		w := &e.caller
		w.key, w.stamp, w.peer, w.buf, w.unit, w.parent = key, stamp, peer, buf, 0, r
		if e.pollAsCaller(c) || w.takeRequest() != nil {
			return
		}
	}
	child := r.ownChild(key, peer, buf)
	child.stamp = stamp
	e.startReceive(child)
}

func (r *Request) ownChild(key match.Key, peer int, buf datatype.Buffer) *Request {
	e := r.engine
	child := e.newRequest()
	child.origin.Call, child.entry.Key, child.peer, child.buf, child.unit = "", key, peer, buf, 0
	r.adopt(child)
	if !e.trackLogged(child, r.context) {
		e.enter(child)
	}
	return child
}

func (r *Request) adopt(child *Request) {
	r.settle()
	child.parent = r
	r.left++
}

func (r *Request) child(op *Op) *Request {
	child := r.engine.requestFor(op)
	r.adopt(child)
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
	r.settle()
	r.status.Err = cause
	e := r.engine
	e.revokeAll(r.entry.Key.Context, peers, e.newRevocation(reasonFor(cause), e.config.Self))
}

// Unlocked runs f, which is long but Tutti's own, without the engine's lock.
func (r *Request) Unlocked(f func()) {
	r.settle()
	r.engine.mu.Unlock()
	f()
	r.engine.mu.Lock()
}
