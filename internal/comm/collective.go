package comm

import (
	"math"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Shape returns the ranks of c as the algorithms see them. The caller has checked c.
func (c *Comm) Shape() *coll.Group { return &c.state.group }

// plan builds a schedule for one round.
func (c *Comm) plan(args *coll.Call) (*sched.Schedule, error) {
	s := sched.Once()
	if err := coll.Build(&s.Builder, &c.state.group, args); err != nil {
		s.Discard()
		return nil, err
	}
	s.Party = &c.state.party
	return s, nil
}

// enqueue gives s the next place in the order, which only a call that has passed its checks takes.
func (c *Comm) enqueue(s *sched.Schedule, kind coll.Kind) (place uint64) {
	place = c.state.collectives.Add(1)
	c.address(s, laneCollective+uint64(kind), place)
	return place
}

// admitPlanned is enqueue that fills in the operation that runs s, and shows the call to the observers.
func (c *Comm) admitPlanned(op *engine.Op, s *sched.Schedule, args *coll.Call, blocking bool) {
	place := c.enqueue(s, args.Kind)
	op.Rank, op.Ctx, op.Context, op.Key.Context = c.state.party.Rank, c.ctx, c.state.record, s.Context
	if c.state.observed {
		op.Watch = c.observeCollective(&Event{Activity: Collecting, Call: op.Call, Blocking: blocking, Place: place, Steps: s.Steps()}, args)
	}
}

// operation describes the running of a schedule that has its address.
func (c *Comm) operation(call string, s *sched.Schedule) *engine.Op {
	return &engine.Op{Origin: c.Origin(call), Context: c.state.record, Key: match.Key{Context: s.Context}}
}

func (c *Comm) address(s *sched.Schedule, lane, number uint64) {
	s.Party, s.Context, s.Tag = &c.state.party, c.state.context+lane, int32(number&math.MaxInt32)
}

// Collective runs a collective to its end.
func (c *Comm) Collective(call string, args *coll.Call) error {
	if !c.Usable() {
		return c.Explain(call, c.whyUnusable())
	}
	plans := c.state.plans.take()
	s := plans.find(args)
	var err error
	if s == nil {
		if s, err = c.planAndKeep(args, plans); err != nil {
			plans.release()
			return c.Explain(call, err)
		}
	}
	var op engine.Op
	op.Call = call
	c.admitPlanned(&op, s, args, true)
	err = c.state.engine.Run(&op, s)
	plans.release()
	return err
}

// planAndKeep is plan that offers the schedule to the cache, which may be nil.
func (c *Comm) planAndKeep(args *coll.Call, plans *planCache) (*sched.Schedule, error) {
	s, err := c.plan(args)
	if err != nil || plans == nil {
		return s, err
	}
	return plans.keep(args, s), nil
}

// Icollective starts a collective.
func (c *Comm) Icollective(call string, args *coll.Call) engine.Handle {
	if !c.Usable() {
		return c.Finished(call, c.whyUnusable())
	}
	if c.state.observed {
		if h, started := c.startOnStandIn(call, args); started {
			return h
		}
	}
	plans := c.state.plans.take()
	s := plans.find(args)
	var err error
	switch {
	case s != nil:
	case plans != nil && plans.repeats(args):
		s, err = c.planAndKeep(args, plans)
	default:
		s, err = c.plan(args)
	}
	if err == nil {
		s.Reserve()
	}
	plans.release()
	if err != nil {
		return c.Finished(call, err)
	}
	var op engine.Op
	op.Call = call
	c.admitPlanned(&op, s, args, false)
	return c.state.engine.Start(&op, s)
}

// CollectiveInit makes a persistent collective. All its rounds have one tag:
// messages do not overtake, and a rank finishes a round before it starts the next.
func (c *Comm) CollectiveInit(call string, args *coll.Call) (*Persistent, error) {
	if err := c.Check(); err != nil {
		return nil, c.Explain(call, err)
	}
	s, standIn, err := c.buildPersistent(call, args)
	if err != nil {
		return nil, c.Explain(call, err)
	}
	place := c.state.persistents.Add(1)
	c.address(s, lanePersistent+uint64(args.Kind), place)
	var kept, given *coll.Call
	var made *callsite.Site
	if c.state.observed {
		kept, given, made = new(coll.Call), new(*args), callsite.Here()
		copyCall(kept, args)
		c.observeCollective(&Event{Activity: Preparing, Call: call, Place: place, Persistent: true, Steps: s.Steps()}, args)
	}
	var rounds uint64
	start := func() engine.Handle {
		rounds++
		op := c.operation(call, s)
		if kept != nil {
			op.Watch = c.observeCollective(&Event{
				Activity: Collecting, Call: call, Place: place, Persistent: true, Given: given, Made: made, StandIn: standIn, Round: rounds, repeats: s.Steps(),
			}, kept)
		} else if c.state.observed { // since the Init, so only a counter watches
			op.Watch = c.Observe(&Event{Activity: Collecting, Call: call, Round: rounds, repeats: s.Steps()})
		}
		return c.state.engine.Start(op, s)
	}
	return c.newPersistent(start, args.Send.Buffer, args.Recv.Buffer), nil
}
