package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// empty stands for any buffer of no bytes, which may have no type. Its messages are sent like others: the peer may have some.
var empty = datatype.Buffer{Type: datatype.Byte}

// move copies src to dst, unless it is already there.
func move(s *sched.Builder, dst, src datatype.Buffer) {
	if dst != src && dst.Size() > 0 {
		s.Copy(dst, src)
	}
}

// combine sets dst to the reduction of this rank's operand and a peer's, in rank order.
func combine(s *sched.Builder, dst, mine, theirs datatype.Buffer, mineFirst bool) {
	switch {
	case dst.Count == 0:
	case mineFirst:
		s.Reduce(dst, mine, theirs)
	default:
		s.Reduce(dst, theirs, mine)
	}
}

// spare is a scratch buffer that is made on first use, and again if it is too short.
// All its uses have one type.
type spare struct{ buf datatype.Buffer }

func (sp *spare) like(s *sched.Builder, model datatype.Buffer) datatype.Buffer {
	if sp.buf.Count < model.Count {
		sp.buf = s.Scratch(model.Count, model.Type)
	}
	return sp.buf.Slice(0, model.Count)
}

// absorb receives a peer's operand, waits for all pending steps, and sets dst to its reduction with mine.
// The operand lands in dst, unless that holds mine, or it is the left one of the program's op, which writes to the right.
func (sp *spare) absorb(s *sched.Builder, dst, mine datatype.Buffer, peer int, mineFirst bool) {
	theirs := dst
	if dst == mine || !mineFirst && s.Op.User() {
		theirs = sp.like(s, dst)
	}
	s.Recv(theirs, peer)
	s.Fence()
	combine(s, dst, mine, theirs, mineFirst)
}

// asBytes returns buf as raw bytes, if its memory is its packed form.
func asBytes(buf datatype.Buffer) (datatype.Buffer, bool) {
	memory, ok := buf.Contiguous()
	return datatype.Bytes(memory), ok
}
