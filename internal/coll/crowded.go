package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Where ranks share cores, every round makes each of them wait for its turn to run. These
// algorithms send more messages, so as to need one or two rounds.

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
	reduceInOrder(s, result, mine, theirs)
	for member := 1; member < t.size; member++ {
		s.Send(result, t.peer(member))
	}
}

// allPairsAllreduce has every member reduce all operands, so that none waits for
// another's second turn. It costs 1 round, and p n bytes on each.
func allPairsAllreduce(s *sched.Builder, t *team, mine, result datatype.Buffer) {
	operands := make([]datatype.Buffer, t.size)
	if operands[t.me] = mine; mine == result {
		operands[t.me] = s.Scratch(mine.Count, mine.Type)
		s.Copy(operands[t.me], mine)
	}
	for member := range operands {
		if member != t.me {
			operands[member] = s.Scratch(mine.Count, mine.Type)
			s.Send(operands[t.me], t.peer(member))
			s.Recv(operands[member], t.peer(member))
		}
	}
	s.Fence()
	reduceInOrder(s, result, operands[0], operands[1:])
}

func reduceInOrder(s *sched.Builder, result, first datatype.Buffer, rest []datatype.Buffer) {
	for _, operand := range rest {
		s.Reduce(result, first, operand)
		first = result
	}
}
