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

	quick []quickStep // parallel to the steps, after MakeQuick
	next  int
	once  bool
	busy  atomic.Bool
}

// Reserve makes the schedule Busy until the end of its next round.
func (s *Schedule) Reserve() { s.busy.Store(true) }

// Busy reports whether a round that was reserved has yet to end.
func (s *Schedule) Busy() bool { return s.busy.Load() }

// A schedule of more than maxSpareSteps is not kept: a later short one would hold all its memory.
const maxSpareSteps = 256

var spare = sync.Pool{New: func() any { return &Schedule{once: true} }}

// Once returns an empty schedule that discards itself after one round.
func Once() *Schedule { return spare.Get().(*Schedule) }

// Discard gives back a schedule from Once that will not run.
func (s *Schedule) Discard() {
	if s.Reset(); cap(s.steps) <= maxSpareSteps {
		clear(s.quick)
		s.Party, s.quick = nil, s.quick[:0]
		spare.Put(s)
	}
}

// Swap exchanges the steps of two schedules that are not running.
func (s *Schedule) Swap(other *Schedule) {
	s.Builder, other.Builder = other.Builder, s.Builder
	s.quick, other.quick = other.quick, s.quick
}

// Step implements engine.Task.
func (s *Schedule) Step(r *engine.Request) (over bool) {
	if err := r.Err(); err != nil && !isMismatch(err) {
		s.next = len(s.steps)
	}
	key := match.Key{Context: s.Context, Tag: s.Tag}
	for s.next < len(s.steps) {
		step := &s.steps[s.next]
		s.next++
		switch step.Action {
		case Send:
			key.Source = int32(step.Word)
			if r.Err() != nil {
				r.SendStamped(key, failedStamp, s.peer(step.Peer), datatype.Buffer{})
			} else if len(s.quick) == 0 || !r.SendQuick(s.peer(step.Peer), key, s.quick[s.next-1].mem) {
				r.SendStamped(key, engine.Stamp(step.Word), s.peer(step.Peer), step.Buf)
			}
		case Recv:
			r.RecvStamped(key, engine.Stamp(step.Word), s.peer(step.Peer), step.Buf)
		case Copy, Reduce:
			switch {
			case r.Err() != nil: // an operand may be scratch that no message has filled
			case step.Action == Reduce && s.Op.User():
				if !s.applyUserOp(r, step) {
					return false
				}
			case step.Buf.Size() > longStep:
				r.Unlocked(func() { s.apply(step) })
			default:
				s.apply(step)
			}
		case Fence:
			return false
		case Set:
			mem, _ := step.Buf.Contiguous()
			binary.NativeEndian.PutUint32(mem, step.Word)
		case Verify:
			if mem, _ := step.Buf.Contiguous(); slices.Max(mem) != 0 {
				r.Fail(errCountsDiffer)
				s.next = len(s.steps)
			}
		}
	}
	if r.Waiting() {
		return false
	}
	if err := r.Err(); err != nil {
		r.Restate(s.Explain(err))
	}
	s.next = 0
	if s.once {
		s.Discard()
	} else if s.Busy() {
		s.busy.Store(false)
	}
	return true
}

// A local step of more than longStep bytes lets other goroutines use the engine meanwhile.
const longStep = 1 << 20

// applyUserOp reports whether the step is done. Otherwise the task will be called again.
func (s *Schedule) applyUserOp(r *engine.Request, step *Step) bool {
	switch f := s.Op.Foreign(); {
	case f != nil && f.OnCaller():
		r.Unlocked(func() { s.apply(step) })
		return true
	case f != nil && f.Confined:
		s.next--
		r.Defer(f.OnCaller)
	default:
		r.Aside(func() { s.apply(step) }, func(how string) {
			r.Abandon(s.Party.Peers(), errs.New(errs.Op, "the op did not return: %s", how))
		})
	}
	return false
}

func (s *Schedule) apply(step *Step) {
	if step.Action == Copy {
		datatype.Copy(step.Buf, step.Left)
	} else {
		s.Op.Apply(step.Buf, step.Left, step.Right)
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
