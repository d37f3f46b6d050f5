package sched

import (
	"encoding/binary"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// Party is the ranks among which schedules run.
type Party struct {
	Rank          int
	Local, Remote []int // peer numbers by rank
}

// Peers returns the peer numbers of both groups.
func (p *Party) Peers() []int { return append(p.Local[:len(p.Local):len(p.Local)], p.Remote...) }

// Schedule is a list of steps that the engine can run as a task, one round at a time.
type Schedule struct {
	Builder
	Party   *Party
	Context uint64
	Tag     int32

	next int
	once bool
	busy atomic.Bool
}

// Reserve makes a schedule that is kept Busy until the end of its next round.
func (s *Schedule) Reserve() {
	if !s.once {
		s.busy.Store(true)
	}
}

// Busy reports whether a round that was reserved has yet to end.
func (s *Schedule) Busy() bool { return s.busy.Load() }

// A schedule of more than maxSpareSteps is not kept: a later short one would hold all its memory.
const maxSpareSteps = 256

var spare = sync.Pool{New: func() any { return &Schedule{once: true} }}

// Once returns an empty schedule that discards itself after one round.
func Once() *Schedule { return spare.Get().(*Schedule) }

// Discard gives back a schedule from Once that will not run.
func (s *Schedule) Discard() {
	s.Reset()
	if cap(s.steps) <= maxSpareSteps {
		s.Party = nil
		spare.Put(s)
	}
}

// Swap exchanges the steps of two schedules that are not running.
func (s *Schedule) Swap(other *Schedule) { s.Builder, other.Builder = other.Builder, s.Builder }

// A schedule is small if it has at most maxSpareSteps, and so many bytes of scratch.
const maxSmallScratch = 16 << 10

// Small reports whether the schedule is cheap to keep.
func (s *Schedule) Small() bool {
	return len(s.steps) <= maxSpareSteps && s.scratch.size() <= maxSmallScratch
}

// maxLateReceive bytes cost less to copy twice than a posted receive costs.
const maxLateReceive = 4 << 10

// Polish readies a schedule that will run many times. Between two fences, short receives move to
// the end, where a blocking call can poll for them: no step there may use their buffers anyway.
func (s *Schedule) Polish() {
	isRecv := func(step Step) int {
		if step.Action == Recv {
			return 1
		}
		return 0
	}
	for rest := s.steps; len(rest) > 0; {
		n := 0
		for n < len(rest) && rest[n].Action != Fence && rest[n].Action != Verify {
			n++
		}
		phase := rest[:n]
		rest = rest[min(n+1, len(rest)):]
		if slices.ContainsFunc(phase, func(step Step) bool { return step.Action == Recv && step.Buf.Size() > maxLateReceive }) {
			continue
		}
		slices.SortStableFunc(phase, func(a, b Step) int { return isRecv(a) - isRecv(b) })
		for i := range phase {
			phase[i].Last = phase[i].Action == Recv
		}
	}
}

// Step implements engine.Task.
func (s *Schedule) Step(r *engine.Request) (over bool) {
	if err := r.Err(); err != nil && !isMismatch(err) {
		s.next = len(s.steps)
	}
	for s.next < len(s.steps) {
		step := &s.steps[s.next]
		switch step.Action {
		case Send:
			key, buf := match.Key{Context: s.Context, Source: int32(step.Word), Tag: s.Tag}, step.Buf
			if s.tainted(r) {
				key.Source, buf = int32(failedStamp), datatype.Buffer{}
			}
			r.Send(key, s.peer(step.Peer), buf)
		case Recv:
			r.Recv(match.Key{Context: s.Context, Tag: s.Tag}, engine.Stamp(step.Word), s.peer(step.Peer), step.Buf, step.Last)
		case Fence:
			if r.Waiting() || r.Err() != nil {
				s.next++
				return false
			}
		default:
			if step.Action == Copy && r.Err() == nil && step.Buf.Size() <= longStep {
				datatype.Copy(step.Buf, step.Left)
			} else if !s.tainted(r) && !s.compute(r, step) {
				return false
			}
		}
		s.next++
	}
	if r.Waiting() {
		return false
	}
	s.next = 0
	if s.once || s.Busy() || r.Err() != nil {
		s.end(r)
	}
	return true
}

func (s *Schedule) end(r *engine.Request) {
	if err := r.Err(); err != nil {
		r.Restate(s.Explain(err))
	}
	if s.once {
		s.Discard()
	} else if s.Busy() {
		s.busy.Store(false)
	}
}

// A local step of more than longStep bytes lets other goroutines use the engine meanwhile.
const longStep = 1 << 20

// compute takes a step that needs no message, unless it must wait for another goroutine.
func (s *Schedule) compute(r *engine.Request, step *Step) (done bool) {
	switch {
	case step.Action == Set:
		mem, _ := step.Buf.Contiguous()
		binary.NativeEndian.PutUint32(mem, step.Word)
	case step.Action == Verify:
		if mem, _ := step.Buf.Contiguous(); slices.Max(mem) != 0 {
			r.Fail(errCountsDiffer)
			s.next = len(s.steps)
		}
	case step.Action == Reduce && s.Op.User():
		return s.applyUserOp(r, step)
	case step.Buf.Size() > longStep:
		r.Unlocked(func() { s.apply(step) })
	default:
		s.apply(step)
	}
	return true
}

func (s *Schedule) applyUserOp(r *engine.Request, step *Step) (done bool) {
	var threads engine.Threads
	if f := s.Op.Foreign(); f != nil {
		threads = engine.Threads{InCall: f.OnCaller, Confined: f.Confined}
	}
	if !r.MayRunOp(threads) {
		return false
	}
	s.runOp(r, func() { s.apply(step) })
	return true
}

func (s *Schedule) runOp(r *engine.Request, op func()) {
	r.RunOp(op, func(how string) {
		r.Abandon(s.Party.Peers(), errs.New(errs.Op, "the op did not return: %s", how))
		s.next = len(s.steps)
	})
}

func (s *Schedule) apply(step *Step) {
	switch step.Action {
	case Reduce:
		s.Op.Apply(step.Buf, step.Left, step.Right)
	case Copy:
		datatype.Copy(step.Buf, step.Left)
	default:
		reduce.Divide(step.Buf, int(step.Word))
	}
}

func (s *Schedule) peer(peer int) int {
	if rank, isRemote := SplitPeer(peer); isRemote {
		return s.Party.Remote[rank]
	}
	return s.Party.Local[peer]
}

// Cancel implements engine.Task. The peers count on this rank's part, so a context revokes the communicator.
func (s *Schedule) Cancel(r *engine.Request, cause error) error {
	if cause == nil {
		return errs.New(errs.Request, "a collective cannot be cancelled; use a context, which revokes the communicator")
	}
	r.MarkCancelled()
	r.Abandon(s.Party.Peers(), cause)
	return nil
}

// Buffers implements engine.Task.
func (s *Schedule) Buffers(each func(datatype.Buffer)) {
	for i := range s.steps {
		step := &s.steps[i]
		each(step.Buf)
		each(step.Left)
		each(step.Right)
	}
}
