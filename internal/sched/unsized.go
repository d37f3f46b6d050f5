package sched

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
)

// Unsized runs, once, the schedule of a reduction of one byte. Each byte of its
// buffers only stands for an operand, which may have any length and is never changed.
type Unsized struct {
	Schedule
	// Moved, unless nil, hears of each message, under the engine's lock.
	Moved func(peer, bytes int, sent bool)

	operands map[uintptr]*[]byte // by the address of the byte; used under the engine's lock
	combine  func(left, right []byte) []byte
}

// NewUnsized returns one with no steps. Combine runs where the program's op would.
func NewUnsized(combine func(left, right []byte) []byte) *Unsized {
	return &Unsized{operands: map[uintptr]*[]byte{}, combine: combine}
}

// Operand returns the place of the operand for which buf stands. An empty buffer stands for none.
func (s *Unsized) Operand(buf datatype.Buffer) *[]byte {
	if buf.Size() == 0 {
		return new([]byte)
	}
	if s.operands[buf.Address()] == nil {
		s.operands[buf.Address()] = new([]byte)
	}
	return s.operands[buf.Address()]
}

// Step implements engine.Task.
func (s *Unsized) Step(r *engine.Request) (over bool) {
	for ; s.next < len(s.steps) && r.Err() == nil; s.next++ {
		step := &s.steps[s.next]
		key, operand := match.Key{Context: s.Context, Source: int32(step.Word), Tag: s.Tag}, s.Operand(step.Buf)
		switch step.Action {
		case Send:
			s.tell(step, len(*operand))
			r.Send(key, s.peer(step.Peer), datatype.Bytes(*operand))
		case Recv:
			r.RecvUnsized(key, s.peer(step.Peer), func(bytes int) datatype.Buffer {
				s.tell(step, bytes)
				*operand = make([]byte, bytes)
				return datatype.Bytes(*operand)
			})
		case Copy:
			*operand = *s.Operand(step.Left)
		case Reduce:
			if !r.MayRunOp(engine.Threads{}) {
				return false
			}
			left, right := *s.Operand(step.Left), *s.Operand(step.Right)
			s.runOp(r, func() { *operand = s.combine(left, right) })
		default:
			if r.Waiting() {
				s.next++
				return false
			}
		}
	}
	return !r.Waiting()
}

func (s *Unsized) tell(step *Step, bytes int) {
	if s.Moved != nil {
		s.Moved(s.peer(step.Peer), bytes, step.Action == Send)
	}
}

// Length implements engine.Collective. The ranks need not agree on one.
func (*Unsized) Length() (bytes int, agreed bool) { return 0, false }
