package comm

import (
	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// inRankOrder is the op for which a reduction of values is planned. It is never applied.
var inRankOrder = reduce.New(func(_, _ []byte) {}, false)

// ReduceBytes is a Reduce, Allreduce, Scan or Exscan whose operands are each of any length. It takes the
// steps that the plain call takes for one element. Combine must not change its arguments.
// The result is nil on a rank that gets none.
func (c *Comm) ReduceBytes(call string, kind coll.Kind, root int, mine []byte, combine func(left, right []byte) []byte) ([]byte, error) {
	if err := c.Check(); err != nil {
		return nil, c.Explain(call, err)
	}
	tokens := make([]byte, 2)
	args := coll.Call{Kind: kind, Root: root, Op: inRankOrder, Send: side(datatype.Bytes(tokens[:1])), Recv: side(datatype.Bytes(tokens[1:]))}
	s := sched.NewUnsized(combine)
	if err := coll.Build(&s.Builder, &c.state.group, &args); err != nil {
		return nil, c.Explain(call, err)
	}
	*s.Operand(args.Send.Buffer) = mine
	var op engine.Op
	op.Call = call
	c.admitPlanned(&op, &s.Schedule, &args, true)
	if op.Watch != nil {
		s.Moved = op.Watch.Follower.(Scale).Moved
	}
	if err := c.state.engine.Run(&op, s); err != nil {
		return nil, err
	}
	return *s.Operand(args.Recv.Buffer), nil
}
