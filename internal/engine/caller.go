package engine

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/match"
)

// caller is the receive of the blocking call that is polling. It stands last among the posted
// receives of its context, for one poll and so under one hold of the lock. A short message that
// the matcher gives it needs no request. Any other kind of frame has it make one first.
type caller struct {
	context *Context // nil unless there is such a receive, and it has neither a message nor a request
	key     match.Key
	stamp   Stamp
	peer    int
	buf     datatype.Buffer
	unit    int
	parent  *Request

	// The outcome of the poll: a message's envelope in key and its size, or else -1 and perhaps a request.
	size    int
	request *Request
}

// pollAsCaller polls for e.caller, which is filled in but for its context, and reports whether that has its message.
// No unexpected message may match it, and nothing may refuse or watch it.
func (e *Engine) pollAsCaller(c *Context) bool {
	w := &e.caller
	w.context, w.size = c, -1
	looks := 1
	if !e.hasChores() {
		looks = e.mu.LooksAlone()
	}
	if looks == 1 && w.parent == nil { // the peer of a collective mostly waits for others
		looks = e.looksFor(1, w.peer)
	}
	e.mu.Polls++
	e.poll(looks)
	w.context, w.buf.Base, e.awaited = nil, nil, nil
	return w.size >= 0
}

// settleCaller comes before anything that may concern a posted receive.
func (e *Engine) settleCaller() {
	if e.caller.context != nil {
		e.postCaller()
	}
}

// postCaller turns the caller's receive into a request. Its origin is left to the caller.
func (e *Engine) postCaller() {
	w := &e.caller
	r := e.newRequest()
	r.origin.Call, r.entry.Key, r.stamp, r.peer, r.buf, r.unit = "", w.key, w.stamp, w.peer, w.buf, w.unit
	if w.parent != nil {
		w.parent.adopt(r)
	}
	e.track(r, w.context)
	r.stage = posted
	w.context.posted.Post(&r.entry)
	w.context, w.request = nil, r
	if w.parent == nil {
		e.awaited = r
	}
}

// takeRequest returns the request that postCaller has made during the poll, or nil.
func (w *caller) takeRequest() (r *Request) {
	r, w.request = w.request, nil
	return r
}

// The task of a blocking call takes its first Step on Engine.callerTask, which is not tracked. Most short
// collectives end in that Step, under one hold of the lock, and leave the request ready for the next.

func (e *Engine) renewCallerTask() {
	r := e.newRequest()
	r.peer, r.stage, r.left, r.runner = NoPeer, stepping, 1, itsCaller
	e.callerTask = r
}

// settle makes a task an ordinary pending one. It comes before it has a child, the lock is dropped, or the pending are listed.
func (r *Request) settle() {
	if r == r.engine.callerTask {
		r.engine.trackCallerTask()
	}
}

func (e *Engine) trackCallerTask() {
	if r := e.callerTask; r.context != nil {
		e.renewCallerTask()
		e.track(r, r.context)
	}
}

// fits reports whether a message needs nothing but copying into a receive's buffer.
func fits(buf datatype.Buffer, want, got Stamp, size int) bool {
	return got == want && (size == buf.Size() || size < buf.Size() && want == 0)
}
