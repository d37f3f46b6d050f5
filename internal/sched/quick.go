package sched

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
)

// A schedule is short if it has at most so many steps, each of so many contiguous bytes.
const (
	shortSteps = 256
	shortBytes = 4 << 10
)

// quickStep is a Step worked out for the engine's quick paths.
type quickStep struct {
	action    Action
	peer      int // number
	source    int32
	mem, from []byte
}

// MakeQuick readies a short schedule for RunQuick, and reports whether it is one.
func (s *Schedule) MakeQuick() bool {
	long := func(step Step) bool {
		_, contiguous := step.Buf.Contiguous()
		_, leftContiguous := step.Left.Contiguous()
		return !contiguous || !leftContiguous || step.Buf.Size() > shortBytes || step.Action > Fence
	}
	if len(s.steps) > shortSteps || s.Op.User() || slices.ContainsFunc(s.steps, long) {
		return false
	}
	s.delayReceives()
	s.quick = s.quick[:0]
	for i := range s.steps {
		step := &s.steps[i]
		q := quickStep{action: step.Action}
		q.mem, _ = step.Buf.Contiguous()
		q.from, _ = step.Left.Contiguous()
		if step.Action == Send || step.Action == Recv {
			q.peer, q.source = s.peer(step.Peer), int32(step.Word)
		}
		s.quick = append(s.quick, q)
	}
	return true
}

// delayReceives moves each receive to just before its fence, where it may
// block: nothing earlier can have used its buffer, and all sends have left.
func (s *Schedule) delayReceives() {
	order := func(step Step) int {
		if step.Action == Recv {
			return 1
		}
		return 0
	}
	for rest := s.steps; len(rest) > 0; {
		n := 0
		for n < len(rest) && rest[n].Action != Fence {
			n++
		}
		slices.SortStableFunc(rest[:n], func(a, b Step) int { return order(a) - order(b) })
		rest = rest[min(n+1, len(rest)):]
	}
}

// RunQuick runs as many steps as the quick paths allow, and reports whether
// that was all. Otherwise the engine must run the rest as a task.
func (s *Schedule) RunQuick(e *engine.Engine) bool {
	held := e.Lock()
	if held.Refuses(s.Context) { // which a schedule with no messages would not notice
		held.Unlock()
		return false
	}
	for i := range s.quick {
		q, done := &s.quick[i], true
		switch q.action {
		case Send:
			done = held.Send(q.peer, match.Key{Context: s.Context, Source: q.source, Tag: s.Tag}, q.mem)
		case Recv:
			_, done = held.Recv(q.peer, match.Key{Context: s.Context, Source: q.source, Tag: s.Tag}, q.mem)
		case Copy:
			copy(q.mem, q.from)
		case Reduce:
			step := &s.steps[i]
			s.Op.Apply(step.Buf, step.Left, step.Right)
		}
		if !done {
			held.Unlock()
			s.next = i
			return false
		}
	}
	held.Unlock()
	return true
}
