package engine

import (
	"fmt"
	"runtime/debug"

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
	e.watchContext(r)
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
	r.entry.Key.Context, r.peer, r.task, r.stage, r.left = context, NoPeer, t, stepping, 0
	e.track(r, e.record(context))
	if !e.untroubled(r.context, origin) {
		if err := e.refusal(r); r.status.Cancelled {
			_ = t.Cancel(r, err)
		} else {
			r.status.Err = err
		}
	}
	e.step(r)
	return r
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
			return
		}
	}
	r.task, r.left = nil, 0
	e.finish(r)
}

func (e *Engine) childDone(child *Request) {
	r := child.parent
	if child.reports {
		earlier := r.status.Err
		r.status.set(&child.status)
		r.status.Err = earlier
	}
	r.Fail(child.status.Err)
	e.resume(r)
}

// resume ends one of the things that a task waits for.
func (e *Engine) resume(r *Request) {
	if r.left--; r.left == 0 {
		e.tasks.push(r)
		e.needProgress()
	}
}

func (e *Engine) runTasks() {
	for e.tasks.size > 0 {
		e.step(e.tasks.pop())
	}
}

// Send starts a child that sends buf to a peer.
func (r *Request) Send(key match.Key, peer int, buf datatype.Buffer) {
	op := Op{Key: key, Peer: peer, Buf: buf}
	if e := r.engine; !e.sendAtOnce(&op) {
		e.startSend(r.child(&op), false)
	}
}

// SendQuick is Engine.SendQuick.
func (r *Request) SendQuick(peer int, key match.Key, data []byte) bool {
	return r.engine.Held().Send(peer, key, data)
}

// Recv starts a child that receives into buf.
func (r *Request) Recv(key match.Key, peer int, buf datatype.Buffer) {
	r.engine.startReceive(r.child(&Op{Key: key, Peer: peer, Buf: buf}))
}

// SendStamped is Send to a peer's RecvStamped. The key's source is unused.
func (r *Request) SendStamped(key match.Key, stamp Stamp, peer int, buf datatype.Buffer) {
	key.Source = int32(stamp)
	r.Send(key, peer, buf)
}

// RecvStamped is Recv that fails with a Mismatch unless the message has that stamp, and fills buf.
func (r *Request) RecvStamped(key match.Key, stamp Stamp, peer int, buf datatype.Buffer) {
	key.Source = int32(peer)
	child := r.child(&Op{Key: key, Peer: peer, Buf: buf})
	child.stamp = stamp
	r.engine.startReceive(child)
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

// Aside runs the program's code on a goroutine of its own, where it may block,
// panic or exit without holding up the rank. Step must return false at once.
// It is called again as soon as f has ended, after failed if f did not return.
func (r *Request) Aside(f func(), failed func(how string)) {
	e := r.engine
	r.left++
	e.justWoke = true
	go func() {
		trouble := "it ended its goroutine"
		defer func() {
			if p := recover(); p != nil {
				trouble = fmt.Sprintf("it panicked: %v\n%s", p, debug.Stack())
			}
			e.mu.Lock()
			defer e.mu.Unlock()
			if trouble != "" {
				failed(trouble)
			}
			e.stepHeld(r)
		}()
		f()
		trouble = ""
	}()
}
