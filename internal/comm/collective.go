package comm

import (
	"math"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Shape returns the ranks of c as the algorithms see them. The caller has checked c.
func (c *Comm) Shape() *coll.Group { return &c.state.group }

// plan builds a schedule for one round. Only a call that passes its checks takes a place in the order.
func (c *Comm) plan(args *coll.Call) (*sched.Schedule, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	s := sched.Once()
	if err := coll.Build(&s.Builder, &c.state.group, args); err != nil {
		s.Discard()
		return nil, err
	}
	c.address(s, laneCollective+uint64(args.Kind), c.state.collectives.Add(1))
	return s, nil
}

func (c *Comm) address(s *sched.Schedule, lane uint64, number uint64) {
	s.Party, s.Context, s.Tag = &c.state.party, c.state.context+lane, int32(number&math.MaxInt32)
}

// Collective runs a collective to its end.
func (c *Comm) Collective(call string, args *coll.Call) error {
	s, err := c.plan(args)
	if err != nil {
		return c.Explain(call, err)
	}
	origin := c.Origin(call)
	return c.state.engine.Run(&origin, s.Context, s).Err
}

// Icollective starts a collective.
func (c *Comm) Icollective(call string, args *coll.Call) engine.Handle {
	s, err := c.plan(args)
	if err != nil {
		return c.Finished(call, err)
	}
	origin := c.Origin(call)
	return c.state.engine.Start(&origin, s.Context, s)
}

// CollectiveInit makes a persistent collective. All its rounds have one tag:
// messages do not overtake, and a rank finishes a round before it starts the next.
func (c *Comm) CollectiveInit(call string, args *coll.Call) (*Persistent, error) {
	if err := c.Check(); err != nil {
		return nil, c.Explain(call, err)
	}
	s := new(sched.Schedule)
	if err := coll.Build(&s.Builder, &c.state.group, args); err != nil {
		return nil, c.Explain(call, err)
	}
	c.address(s, lanePersistent+uint64(args.Kind), c.state.persistents.Add(1))
	origin := c.Origin(call)
	start := func() engine.Handle { return c.state.engine.Start(&origin, s.Context, s) }
	return c.newPersistent(start, args.Send.Buffer, args.Recv.Buffer), nil
}
