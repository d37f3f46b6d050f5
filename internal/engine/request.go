package engine

import (
	"context"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/progress"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// Status is the result of an operation.
type Status struct {
	Source, Tag, Count, Bytes int
	Err                       error
	Cancelled                 bool
}

// Statuses go by pointer and are set field by field. Go copies a struct of this
// size with wide loads, which stall on the narrow stores that have just filled it.

// Clear makes s the Empty status.
func (s *Status) Clear() {
	s.Source, s.Tag, s.Count, s.Bytes, s.Cancelled = match.AnySource, match.AnyTag, 0, 0, false
	if s.Err != nil { // storing a pointer costs more than looking at it
		s.Err = nil
	}
}

func (s *Status) set(from *Status) {
	s.Source, s.Tag, s.Count, s.Bytes, s.Err, s.Cancelled = from.Source, from.Tag, from.Count, from.Bytes, from.Err, from.Cancelled
}

// Empty is the status of a null request, and of operations that receive no message.
func Empty() Status { return Status{Source: match.AnySource, Tag: match.AnyTag} }

// Origin is the program's call behind an operation.
type Origin struct {
	Call  string
	Rank  int             // the caller's, in its communicator
	Ctx   context.Context // nil if it can never be cancelled
	Watch *Watch          // nil unless the rank has observers
}

// Explain names the call and the rank in err, unless it is nil or there is no call.
func (o *Origin) Explain(err error) error {
	return errs.In(o.Call, o.Rank, err)
}

// NoPeer is the Peer of a receive from any source.
const NoPeer = -1

// Op describes a send, a receive or a probe.
type Op struct {
	Origin
	Context *Context  // the record of Key.Context, if the caller has it
	Key     match.Key // in a send, Source is the sender's rank
	Peer    int       // the other side's peer number
	Buf     datatype.Buffer
	Unit    int // the bytes that count as one in Status.Count
	// SharesResult lets an Isend that is complete at once return Sent.
	SharesResult bool
}

type stage uint8

const (
	unused   stage = iota
	posted         // a receive, not matched
	probing        // a probe that has found nothing
	queued         // a send of which nothing has left
	unwanted       // a synchronous send whose receiver has freed the communicator, or one that has a Delay
	offered        // a send by rendezvous, not known to be matched
	moving         // matched, or past recall
	stepping       // a Task
	stalled        // posted, but a death ends every wait for it; see stall.go
	complete       // its result is not yet delivered
)

// Request is a started operation. It is reused, so outside the engine only a
// Task holds one; all others hold a Handle.
type Request struct {
	engine *Engine
	id     uint64 // grows with each use
	stage  stage
	flags
	logged, filed bool  // see pendingSet
	stamp         Stamp // 0 unless it is a stamped receive

	entry  match.Entry[match.Receive[*Request]] // holds the key of any kind of request
	peer   int
	buf    datatype.Buffer
	unit   int
	left   int // bytes still to move; in a Task, its unfinished children
	status Status
	origin Origin

	context *Context // nil unless it is pending
	number  uint64   // in the order of starting
	name    uint64   // by which a peer knows it, or 0
	parent  *Request
	task    Task
	rare    *rareState

	place   int // on its context's roster, if it is filed
	claimed *message
}

// flags are all false in a new request.
type flags struct {
	synchronous  bool   // a send that must not complete before it matches
	claims       bool   // a receive with no buffer: a matched probe, or one that has a Room
	staysPending bool   // a receive that a death stalls
	detached     bool   // nobody will ask for its result
	reports      bool   // a child whose status becomes its parent's
	refused      bool   // it has failed to start
	withdrawing  bool   // the peer has been asked to forget the offer
	contextEnded bool   // that has been acted on
	reading      bool   // the fabric is filling its buffer
	runner       runner // of a task
}

// runner says who takes a task's present steps.
type runner uint8

const (
	anyGoroutine runner = iota
	opGoroutine         // one on which the program's op may run
	itsCaller           // that of the blocking call that has just started it; so may the op
)

// rareState is what most requests do without. A request has it only while it is pending.
type rareState struct {
	sleepers []*progress.Sleeper
	done     chan struct{}
	stopCtx  func() bool
	cause    error  // of the withdrawal under way
	onDone   func() // runs under the lock
	room     Room   // of a receive that has no buffer yet

	exposure transport.Exposure // of a send's buffer

	addresses []uintptr // in Engine.inUse, while it is filed
}

func (r *Request) needRare() *rareState {
	if r.rare == nil {
		r.rare = takeLast(&r.engine.rares)
	}
	if r.rare == nil {
		r.rare = new(rareState)
	}
	return r.rare
}

// Handle refers to one operation. The zero Handle is null, and so is every
// copy of one whose result has been delivered.
type Handle struct {
	request *Request
	id      uint64
}

func (r *Request) handle() Handle { return Handle{r, r.id} }

// These need the lock of the request's engine. An operation that has been
// freed may be pending, but owes the program no result.
func (h Handle) pending() bool   { return h.request.id == h.id && h.request.stage != complete }
func (h Handle) owed() bool      { return h.request.id == h.id && !h.request.detached }
func (h Handle) owedLater() bool { return h.owed() && h.request.stage != complete }

// unanswered reports whether a wait for the operation must go on, and blocks whether one for its result must.
func (h Handle) unanswered() bool { return h.request.id == h.id && h.request.stage < stalled }
func (h Handle) blocks() bool     { return h.owed() && h.request.stage < stalled }

// maxSpareRequests are kept, so that steady traffic allocates nothing.
const maxSpareRequests = 1 << 14

func (e *Engine) newRequest() *Request {
	n := len(e.requests) - 1
	if n < 0 {
		return e.allocateRequest()
	}
	r := e.requests[n] // the slice keeps it beyond its length, which is bounded too
	e.requests = e.requests[:n]
	return r
}

func (e *Engine) allocateRequest() *Request {
	r := &Request{engine: e, status: Empty()}
	r.entry.Value.Owner = r
	return r
}

// requestFor returns a tracked request, which must be finished.
func (e *Engine) requestFor(op *Op) *Request {
	c := op.Context
	if c == nil || !c.usual {
		c = e.recordOf(op)
	}
	r := e.newRequest()
	r.setOrigin(&op.Origin)
	r.entry.Key, r.peer, r.buf, r.unit = op.Key, op.Peer, op.Buf, op.Unit
	if !e.trackLogged(r, c) {
		e.enter(r)
	}
	return r
}

// release takes back a complete request. A spare one has an empty status, and no flag, context.Context, watch or parent.
func (e *Engine) release(r *Request) {
	if r.origin.Watch != nil || r.origin.Ctx != nil {
		r.dropOrigin()
	}
	r.flags = flags{}
	if r == e.sent {
		return
	}
	r.id, r.stage, r.stamp = r.id+1, unused, 0
	r.status.Clear()
	if len(e.requests) < maxSpareRequests {
		e.requests = append(e.requests, r)
	}
}

func (r *Request) dropOrigin() {
	w := r.origin.Watch
	r.origin.Ctx, r.origin.Watch = nil, nil
	if w != nil && !r.detached {
		w.Delivered(false)
	}
}

// finish completes r. From here on the engine does not touch its buffer.
func (e *Engine) finish(r *Request) {
	r.stage = complete
	r.buf.Base = nil
	e.mu.Completions++
	if r.context != nil {
		if c := e.untrack(r); c != nil {
			e.forget(r, c)
		}
	}
	if r.name != 0 || r.origin.Watch != nil || r.rare != nil {
		e.announce(r)
	}
	if r.parent != nil {
		e.childDone(r)
	} else if r.detached {
		e.release(r)
	}
}

// announce tells all who know of r, but for its parent, that it has completed.
func (e *Engine) announce(r *Request) {
	r.endStall()
	if r.name != 0 {
		e.names.takeBack(r)
	}
	if r.origin.Watch != nil {
		r.origin.Watch.Completed(&r.status)
	}
	if s := r.rare; s != nil {
		r.rare = nil
		e.notify(s)
		if len(e.rares) < maxSpareRequests {
			e.rares = append(e.rares, s)
		}
	}
}

func (e *Engine) fail(r *Request, err error) {
	r.status.Err = err
	e.finish(r)
}

// wake ends the sleep of all who wait for a request.
func (e *Engine) wake(s *rareState) {
	for _, sleeper := range s.sleepers {
		e.mu.Rouse(sleeper)
	}
	s.sleepers = s.sleepers[:0]
	if s.done != nil {
		close(s.done)
		s.done = nil
		e.mu.Relieve()
	}
}

func (e *Engine) notify(s *rareState) {
	e.wake(s)
	if s.stopCtx != nil {
		s.stopCtx()
	}
	if s.exposure != nil && e.halted == nil { // or else the transport's own Close does
		s.exposure.Withdraw()
	}
	onDone := s.onDone
	s.stopCtx, s.cause, s.onDone, s.room, s.exposure = nil, nil, nil, nil, nil
	if onDone != nil {
		onDone()
	}
}

// result stores the status of a complete request.
func (r *Request) result(status *Status) {
	status.set(&r.status)
	if status.Err != nil {
		status.Err = r.origin.Explain(status.Err)
	}
}

// deliver hands out the result of a complete request, once. A stalled one gives its error, and stays.
func (e *Engine) deliver(r *Request, status *Status) {
	status.set(&r.status)
	if status.Err != nil {
		status.Err = e.deliverErr(r)
		return
	}
	e.release(r)
}

// deliverErr is deliver for a caller that wants only the error.
func (e *Engine) deliverErr(r *Request) (err error) {
	if r.status.Err != nil {
		err = r.origin.Explain(r.status.Err)
		if r.stage == stalled {
			e.progress(1, nil) // a loop of such calls must get the message in the end
			return err
		}
	}
	e.release(r)
	return err
}

// Completed returns a handle whose result is status. A nil engine will do.
func (e *Engine) Completed(origin Origin, status Status) Handle {
	if e == nil {
		e = &Engine{halted: errNoEngine}
	}
	e.mu.Lock()
	r := e.newRequest()
	r.origin, r.status, r.refused = origin, status, status.Err != nil
	e.finish(r)
	h := r.handle()
	e.mu.Unlock()
	return h
}

// Failed returns a handle whose result is err. A nil engine will do.
func (e *Engine) Failed(origin Origin, err error) Handle {
	status := Empty()
	status.Err = err
	return e.Completed(origin, status)
}

// Refusal takes the result of an operation that has failed to start, and returns nil for any other.
// Only the goroutine that got h from its call may ask.
func (h Handle) Refusal() error {
	if h.request == nil || !h.request.refused {
		return nil
	}
	return h.Wait().Err
}
