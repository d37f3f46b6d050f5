// Package trace records what each rank does, and writes one Chrome trace-event
// file for the job. docs/traces.md describes the file.
//
// While the program runs, a rank only spools records of a few bytes. Finalize
// aligns the clocks, and each rank renders its records for rank 0 to write.
package trace

import (
	"encoding/binary"
	"errors"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/session"
)

// Tracer records one rank. It is both a comm.Observer and a session.Recorder.
type Tracer struct {
	rank, size int
	hostOf     []int
	process    *session.Process
	clock      clock
	output     output // of the first living rank
	spool      spool
	sends      atomic.Uint64

	// Only Begin, Leaving and Write use these.
	fix       fix // the last one taken
	closing   operation
	lanes     lanes
	namedDead map[int]bool // the dead ranks that the file names

	// mu guards the rest, and what changes in an operation or a wait. Followers may take it under the engine's lock.
	mu      sync.Mutex
	log     log
	forming *wait // which the next operation to be waited for joins
}

// New returns the tracer of a rank. Only the first living rank uses the path.
func New(p *session.Process, path string) *Tracer {
	return &Tracer{
		rank: p.Engine.Self(), size: len(p.World), hostOf: p.HostOf, process: p,
		clock: newClock(), output: output{path: path}, namedDead: map[int]bool{},
	}
}

// Begin implements session.Recorder. It fails on all ranks if any cannot write.
func (t *Tracer) Begin(all comm.Private) error {
	own := t.spool.open()
	if own == nil && (t.rank == 0 || t.process.Survives) {
		t.output.path, own = filepath.Abs(t.output.path) // the program may change its directory
	}
	var err error
	if t.process.Survives {
		err = t.beginAmongSurvivors(own)
	} else {
		err = t.begin(all, own)
	}
	if err != nil {
		return errors.Join(err, t.spool.close())
	}
	return nil
}

func (t *Tracer) begin(all comm.Private, err error) error {
	if err == nil && all.Rank() == 0 {
		t.output = output{path: t.output.path}
		err = t.output.create(t.size)
	}
	t.fix, err = (fix{}), all.Agree(explain(err))
	if err == nil {
		t.fix, err = t.align(all)
	}
	return err
}

// beginAmongSurvivors starts over until no rank has died meanwhile, so that a death fails no other rank's Init.
func (t *Tracer) beginAmongSurvivors(own error) error {
	left, err := t.process.Survivors()
	for err == nil {
		size, outcome := left.Size(), t.begin(left, own)
		left, err = t.process.Survivors()
		if err == nil && left.Size() == size {
			return outcome
		}
	}
	return err
}

func explain(err error) error {
	if err == nil {
		return nil
	}
	return errs.New(errs.IO, "cannot write the trace: %w", err)
}

var categories = [...]Category{
	comm.Sending: Send, comm.Receiving: Receive, comm.Probing: Probe, comm.Collecting: Collective,
	comm.Preparing: Setup, comm.Creating: Setup, comm.Accessing: Access,
}

// operation follows one of the program's operations.
type operation struct {
	tracer   *Tracer
	label    label
	message  message
	blocking bool
	peers    []int // of a receive: the ranks in the job that its sources stand for
	start    int64 // of a blocking call, or of the present wait
	wait     *wait
	number   [binary.MaxVarintLen64]byte // room for a send's note
}

// Start implements comm.Observer.
func (t *Tracer) Start(e *comm.Event) (_ engine.Follower, note []byte) {
	t.spill()
	name, _ := e.Comm.Name(e.Call) // a persistent request outlives its communicator, and the name
	op := &operation{tracer: t, label: label{e.Call, e.Site, categories[e.Activity], name}, message: noMessage, blocking: e.Blocking}
	switch e.Activity {
	case comm.Sending:
		flow := t.sends.Add(1)*uint64(t.size) + uint64(t.rank)
		op.message = message{peer: peersOf(e.Comm)[e.Rank], tag: e.Tag, bytes: e.Buf.Size(), flow: flow}
		note = binary.AppendUvarint(op.number[:0], flow)
	case comm.Receiving:
		op.peers = peersOf(e.Comm)
	case comm.Creating:
		if e.Lasts {
			op.label.category = Access
		}
	case comm.Accessing:
		if e.Buf.Type != nil {
			op.message.bytes = e.Buf.Size()
		}
	}
	op.start = t.clock.now()
	if op.label.category == Setup || !e.Blocking && e.Activity != comm.Receiving {
		t.mu.Lock()
		t.recordLocked(op, Started, op.start, op.start)
		t.mu.Unlock()
	}
	if e.Partitions > 0 && e.Activity == comm.Sending {
		return round{op, e.Buf.Size() / e.Partitions}, note
	}
	return op, note
}

func peersOf(c *comm.Comm) []int {
	local, remote := c.Members()
	if len(remote) > 0 {
		return remote
	}
	return local
}

// Finalizing implements comm.Observer.
func (*Tracer) Finalizing() {}

// Leaving implements comm.Leaver.
func (t *Tracer) Leaving() {
	t.closing = operation{label: label{call: "Finalize", site: callsite.Here(), category: Finalize}, message: noMessage, start: t.clock.now()}
}

func (t *Tracer) recordLocked(op *operation, phase Phase, start, end int64) {
	r := record{start: start, end: end, message: op.message}
	if phase == Waited {
		r.message = noMessage // another slice has it
	}
	t.log.add(op.label, phase, &r)
}

// spill moves a full log to the spool. No lock of the engine is held.
func (t *Tracer) spill() {
	if t.log.full.Load() {
		t.spool.add(t.takeLog)
	}
}

func (t *Tracer) takeLog(spare []byte) []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.log.swap(spare)
}

// Matched implements engine.Follower.
func (op *operation) Matched(envelope match.Key, size int, note []byte, _ bool) {
	if source := int(envelope.Source); uint(source) < uint(len(op.peers)) {
		flow, _ := binary.Uvarint(note)
		op.tracer.mu.Lock()
		defer op.tracer.mu.Unlock()
		op.message = message{peer: op.peers[source], tag: int(envelope.Tag), bytes: size, flow: flow}
	}
}

// Completed implements engine.Follower.
func (op *operation) Completed(*engine.Status) {
	if op.blocking {
		return
	}
	t := op.tracer
	t.mu.Lock()
	defer t.mu.Unlock()
	if op.label.category == Receive {
		now := t.clock.now()
		t.recordLocked(op, Arrived, now, now)
	}
	t.forming = nil
	if op.wait != nil {
		op.wait.endWith(op)
	}
}

// Delivered implements engine.Follower.
func (op *operation) Delivered(bool) {
	if t := op.tracer; op.blocking {
		t.mu.Lock()
		t.recordLocked(op, Blocked, op.start, t.clock.now())
		t.mu.Unlock()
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
	recorded bool
}

func (w *wait) endWith(op *operation) {
	if w.ender == nil || op.start < w.since {
		w.since = op.start
	}
	w.ender = op
}

// Waiting implements engine.Follower.
func (op *operation) Waiting(starts bool) {
	if op.blocking {
		return
	}
	t := op.tracer
	t.mu.Lock()
	defer t.mu.Unlock()
	if starts {
		if op.wait == nil { // or another goroutine waits for it already
			if t.forming == nil {
				t.forming = new(wait)
			}
			op.wait, op.start = t.forming, t.clock.now()
			op.wait.members++
		}
		return
	}
	w := op.wait
	op.wait, t.forming = nil, nil
	if w == nil {
		return
	}
	w.members--
	if w.members == 0 && w.ender == nil && !w.recorded {
		w.endWith(op) // something else has woken the goroutine
	}
	if w.ender == op {
		t.recordLocked(op, Waited, w.since, t.clock.now())
		w.ender, w.recorded = nil, true
	}
}
