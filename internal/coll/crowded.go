package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Where ranks share cores, every round makes each of them wait for its turn to run. These
// algorithms go through member 0, so that a rank needs one turn for the whole call.

// linearBarrier costs 2 rounds of empty messages.
func linearBarrier(s *sched.Builder, t *team) {
	s.Fence()
	if t.me > 0 {
		s.Send(datatype.Buffer{}, t.peer(0))
		s.Recv(datatype.Buffer{}, t.peer(0))
		return
	}
	for member := 1; member < t.size; member++ {
		s.Recv(datatype.Buffer{}, t.peer(member))
	}
	s.Fence()
	for member := 1; member < t.size; member++ {
		s.Send(datatype.Buffer{}, t.peer(member))
	}
}

// linearAllreduce costs 2 rounds, and p n bytes on member 0.
func linearAllreduce(s *sched.Builder, t *team, mine, result datatype.Buffer) {
	if t.me > 0 {
		s.Send(mine, t.peer(0))
		if mine == result {
			s.Fence()
		}
		s.Recv(result, t.peer(0))
		return
	}
	theirs := make([]datatype.Buffer, t.size-1)
	for i := range theirs {
		theirs[i] = s.Scratch(mine.Count, mine.Type)
		s.Recv(theirs[i], t.peer(i+1))
	}
	s.Fence()
	for _, operand := range theirs {
		combine(s, result, mine, operand, true)
		mine = result
	}
	for member := 1; member < t.size; member++ {
		s.Send(result, t.peer(member))
	}
}
