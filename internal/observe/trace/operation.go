package trace

import (
	"encoding/binary"
	"sync"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// recorder turns a rank's events into records.
type recorder struct {
	clock clock

	// mu guards the rest, and what changes in an operation or a wait. Followers may take it under the engine's lock.
	mu      sync.Mutex
	sink    sink
	opened  uint64 // how many calls and waits have begun
	forming *wait  // which the next operation to be waited for joins
}

// A sink takes records, which it may not keep.
type sink interface {
	add(of label, phase Phase, r record)
}

var categories = [...]Category{
	comm.Sending: Send, comm.Receiving: Receive, comm.Probing: Probe, comm.Collecting: Collective,
	comm.Preparing: Setup, comm.Creating: Setup, comm.Accessing: Access,
}

// operation follows one of the program's operations.
type operation struct {
	recorder *recorder
	label    label
	message  message
	legs     []leg
	blocking bool
	peers    []int  // of a receive or a probe: the ranks in the job that its sources stand for
	posted   int64  // when it started
	opening  uint64 // of a blocking call
	waited   int64  // when the present wait began
	wait     *wait
	number   [binary.MaxVarintLen64]byte // room for a send's note
}

// describe returns an operation that has yet to begin.
func (r *recorder) describe(e *comm.Event) *operation {
	name, _ := e.Comm.Name(e.Call) // a persistent request outlives its communicator, and the name
	op := &operation{recorder: r, message: noMessage, blocking: e.Blocking}
	op.label = label{call: e.Call, site: e.Site, category: categories[e.Activity], comm: name}
	switch {
	case e.Activity == comm.Sending:
		op.message = message{peer: peersOf(e.Comm)[e.Rank], tag: e.Tag, bytes: e.Buf.Size()}
	case e.Activity == comm.Receiving, e.Activity == comm.Probing:
		op.peers = peersOf(e.Comm)
	case e.Activity == comm.Collecting:
		op.message.link = linkOf(e)
		op.addSteps(e.Comm, e.Planned())
	case e.Activity == comm.Accessing, e.Lasts:
		op.describeAccess(e)
	default:
		op.blocking = false // the rank hears no more of it
	}
	return op
}

func (op *operation) describeAccess(e *comm.Event) {
	op.label.category, op.label.fetches = Access, e.Writes
	if e.Comm.OfWindow() {
		op.label.on = Window
	} else if e.Comm.IsPrivate() {
		op.label.on = File
	}
	if e.Buf.Type != nil {
		op.message.bytes = e.Buf.Size()
	}
	switch {
	case e.OneSided:
		target := peersOf(e.Comm)[e.Rank]
		op.legs = append(op.legs, leg{target, 1, op.message.bytes, !e.Writes})
		if e.Result.Size() > 0 {
			op.legs = append(op.legs, leg{target, 1, e.Result.Size(), false})
		}
	case e.Place > 0:
		op.message.link = linkOf(e)
	case op.label.on == Window:
		op.message.link, op.label.onlyAwaits = linkOf(e), !e.Releases
	}
}

// linkOf returns a number that all ranks give to one collective call. It is above every
// message's, and JavaScript can hold it. The synchronizations of a window have one together.
func linkOf(e *comm.Event) uint64 {
	const lowest = 1 << 52
	mixed := comm.DeriveContext(e.Comm.Context(), e.Place, e.Round, e.Agreement, uint64(e.Activity))
	return lowest | mixed/engine.Lanes%lowest
}

func (op *operation) addSteps(c *comm.Comm, steps []sched.Step) {
	local, remote := c.Members()
	for i := range steps {
		if step := &steps[i]; step.Action == sched.Send || step.Action == sched.Recv {
			members := local
			rank, isRemote := sched.SplitPeer(step.Peer)
			if isRemote {
				members = remote
			}
			op.addLeg(members[rank], step.Buf.Size(), step.Action == sched.Send)
		}
	}
}

// addLeg keeps the list short when an algorithm sends in pieces.
func (op *operation) addLeg(peer, bytes int, sent bool) {
	const lookBack = 4
	for i := max(len(op.legs)-lookBack, 0); i < len(op.legs); i++ {
		if l := &op.legs[i]; l.peer == peer && l.sent == sent {
			l.messages, l.bytes = l.messages+1, l.bytes+bytes
			return
		}
	}
	op.legs = append(op.legs, leg{peer, 1, bytes, sent})
}

func peersOf(c *comm.Comm) []int {
	local, remote := c.Members()
	if len(remote) > 0 {
		return remote
	}
	return local
}

// begin records the start of an operation, and returns its follower.
func (r *recorder) begin(op *operation, e *comm.Event) engine.Follower {
	op.posted = r.clock.now()
	if op.blocking || op.label.category != Receive {
		r.mu.Lock()
		defer r.mu.Unlock()
		if op.blocking {
			op.opening = r.openLocked(op, op.posted, e)
		} else {
			r.sink.add(op.label, Started, record{start: op.posted, end: op.posted, message: op.message, legs: op.legs})
		}
	}
	if e.Partitions > 0 && e.Activity == comm.Sending {
		return round{op, e.Buf.Size() / e.Partitions}
	}
	return op
}

// openLocked records what the rank waits for, in case it never returns. The event may be nil.
func (r *recorder) openLocked(op *operation, start int64, e *comm.Event) (opening uint64) {
	r.opened++
	open := record{start: start, end: start, message: op.message, opening: r.opened}
	if e != nil && op.peers != nil && e.Rank != comm.AnySource {
		open.peer, open.tag = op.peers[e.Rank], e.Tag
	}
	open.bytes = -1
	r.sink.add(op.label, Unfinished, open)
	return r.opened
}

// measure is comm.Meter's Measure.
func (r *recorder) measure(e *comm.Event) comm.Gauge {
	op := r.describe(e)
	op.blocking, op.message.link = true, linkOf(e)+1 // not that of the call which takes the place
	r.begin(op, e)
	return op
}

// Moved implements comm.Scale.
func (op *operation) Moved(peer, bytes int, sent bool) {
	op.recorder.mu.Lock()
	defer op.recorder.mu.Unlock()
	op.addLeg(peer, bytes, sent)
}

// Matched implements engine.Follower.
func (op *operation) Matched(envelope match.Key, size int, note []byte, _ bool) {
	if source := int(envelope.Source); uint(source) < uint(len(op.peers)) {
		link, _ := binary.Uvarint(note)
		op.recorder.mu.Lock()
		defer op.recorder.mu.Unlock()
		op.message = message{peer: op.peers[source], tag: int(envelope.Tag), bytes: size, link: link}
	}
}

// Completed implements engine.Follower.
func (op *operation) Completed(status *engine.Status) {
	if op.blocking && op.peers == nil && status.Err == nil {
		return
	}
	r := op.recorder
	r.mu.Lock()
	defer r.mu.Unlock()
	// Matched comes neither for a probe, nor for a short message without a note whose receive was posted first.
	if status.Err == nil && !status.Cancelled && op.message.peer < 0 && uint(status.Source) < uint(len(op.peers)) {
		op.message = message{peer: op.peers[status.Source], tag: status.Tag, bytes: status.Bytes}
	}
	switch {
	case op.blocking && status.Err != nil:
		op.legs = nil // nobody knows how far it has come
	case !op.blocking:
		if op.label.category == Receive {
			now := r.clock.now()
			r.sink.add(op.label, Arrived, record{start: now, end: now, pending: now - op.posted, message: op.message})
		}
		r.forming = nil
		if op.wait != nil {
			op.wait.endWith(op)
		}
	}
}

// Delivered implements engine.Follower.
func (op *operation) Delivered(bool) {
	if r := op.recorder; op.blocking {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.sink.add(op.label, Blocked, record{start: op.posted, end: r.clock.now(), message: op.message, legs: op.legs, opening: op.opening})
	}
}

// wait is the operations for which a goroutine waits at once, as in Waitany or
// Sendrecv. Its time goes to just one of them: the last to complete.
//
// The engine does not say who waits, so those that start in a row count as one
// wait. If they were two, each still gets a slice unless both end together.
type wait struct {
	members  int
	ender    *operation
	since    int64
	opening  uint64
	recorded bool
}

func (w *wait) endWith(op *operation) {
	if w.ender == nil || op.waited < w.since {
		w.since = op.waited
	}
	w.ender = op
}

// Waiting implements engine.Follower.
func (op *operation) Waiting(starts bool) {
	if op.blocking {
		return
	}
	r := op.recorder
	r.mu.Lock()
	defer r.mu.Unlock()
	if starts {
		if op.wait == nil { // or another goroutine waits for it already
			op.waited = r.clock.now()
			if r.forming == nil {
				r.forming = &wait{opening: r.openLocked(op, op.waited, nil)}
			}
			op.wait = r.forming
			op.wait.members++
		}
		return
	}
	w := op.wait
	op.wait, r.forming = nil, nil
	if w == nil {
		return
	}
	w.members--
	if w.members == 0 && w.ender == nil && !w.recorded {
		w.endWith(op) // something else has woken the goroutine
	}
	if w.ender == op {
		awaited := noMessage // another slice has the rest
		awaited.link = op.message.link
		r.sink.add(op.label, Waited, record{start: w.since, end: r.clock.now(), message: awaited, opening: w.opening})
		w.ender, w.recorded = nil, true
	}
}
