package comm

import (
	"cmp"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Split returns the communicator of the ranks with this color, ordered by key
// and then by rank. It is nil for Undefined, and for a color that the remote group lacks.
func (c *Comm) Split(call string, color, key int, info map[string]string) (*Comm, error) {
	if err := c.Check(); err != nil {
		return nil, c.Explain(call, err)
	}
	if color < 0 && color != Undefined {
		return nil, c.Explain(call, errs.New(errs.Arg, "color %d is negative, and not Undefined", color))
	}
	local, remote, err := c.poll(call, color, key)
	if err != nil {
		return nil, err
	}
	context, old := c.nextContext(uint64(color)), &c.state.party
	if color == Undefined {
		return nil, nil
	}
	party := sched.Party{Local: withColor(color, local, old.Local), Remote: withColor(color, remote, old.Remote)}
	if c.IsInter() && len(party.Remote) == 0 {
		return nil, nil
	}
	party.Rank = slices.Index(party.Local, old.Local[old.Rank])
	return c.Child(context, party, info), nil
}

// withColor returns the members of a color in their new order. Choices holds a color and a key for each.
func withColor(color int, choices, members []int) (chosen []int) {
	for rank := range members {
		if choices[2*rank] == color {
			chosen = append(chosen, rank)
		}
	}
	slices.SortStableFunc(chosen, func(a, b int) int { return cmp.Compare(choices[2*a+1], choices[2*b+1]) })
	for i, rank := range chosen {
		chosen[i] = members[rank]
	}
	return chosen
}

// poll gathers the values of every rank in the local group, and in the remote one if there is one.
func (c *Comm) poll(call string, mine ...int) (local, remote []int, err error) {
	defer c.Measure(call).End()
	own := c.state.group
	own.RemoteSize = 0
	if local, err = c.gatherAs(call, &own, mine); err != nil || !c.IsInter() {
		return local, nil, err
	}
	remote, err = c.gatherAs(call, &c.state.group, mine)
	return local, remote, err
}

// gatherAs is an Allgather on c, with a shape that may leave out the remote group.
func (c *Comm) gatherAs(call string, shape *coll.Group, mine []int) ([]int, error) {
	all := make([]int, len(mine)*cmp.Or(shape.RemoteSize, shape.Size))
	args := coll.Call{Kind: coll.Allgather, Send: wordSide(mine), Recv: wordSide(all)}
	args.Recv.Count = args.Send.Count
	s := sched.Once()
	if err := coll.Build(&s.Builder, shape, &args); err != nil {
		s.Discard()
		return nil, c.Explain(call, err)
	}
	c.address(s, laneCollective+uint64(args.Kind), c.takePlace())
	return all, c.state.engine.Run(c.operation(call, s), s)
}

func wordSide[W int | uint64](words []W) coll.Side {
	buf := wordBuffer(words)
	return coll.Side{Buffer: buf, Limit: buf.Size()}
}
