package comm

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// The lanes on which the death of any member fails every operation. A private
// communicator's messages are steps of its collectives, so theirs is one too.
const (
	collectiveLanes = 1<<laneService - 1<<laneCollective
	privateLanes    = collectiveLanes | 1<<laneMessages
)

// enroll tells the engine of s's members, if the job may outlive one.
func (p *Process) enroll(s *state, lanes uint64) {
	if p.Survives || s.spans {
		s.record.Enroll(s.party.Peers(), lanes)
	}
}

// Recovery returns the rank's service for engine.RecoveryContext. It is called once, before the engine starts.
func (p *Process) Recovery() engine.Service {
	p.assembly = assembly{}
	return p.assembly.hear
}

// ballot is the task of a rank's call for an agreement. It waits for an empty
// message from its own rank, so that whatever ends the job ends the wait.
type ballot struct {
	comm     *Comm
	number   uint64
	flag     int64
	conclude func(verdict vote) error // under the lock

	agreement *agreement
}

func (c *Comm) startBallot(call string, flag int, conclude func(number uint64, verdict vote) error) engine.Handle {
	if err := cmp.Or(c.Check(), c.checkIntra()); err != nil {
		return c.Finished(call, err)
	}
	b := &ballot{comm: c, number: c.state.agreements.Add(1), flag: int64(flag)}
	b.conclude = func(verdict vote) error { return conclude(b.number, verdict) }
	origin := engine.Origin{Call: call, Rank: c.Rank()}
	if c.state.observed {
		origin.Watch = c.Observe(&Event{Activity: Collecting, Call: call}) // with no Args and no Place: agreements have their own order
	}
	return c.state.engine.Start(&origin, c.state.context+engine.RecoveryLane, b)
}

func (b *ballot) Step(r *engine.Request) (over bool) {
	switch {
	case r.Err() != nil:
	case b.agreement != nil:
		r.Fail(b.conclude(b.agreement.vote))
	default:
		b.vote(r)
		return false
	}
	return true
}

func (b *ballot) vote(r *engine.Request) {
	s, all := b.comm.state, b.comm.session.process.assembly
	e, self := s.engine.Held(), s.engine.Self()
	key := match.Key{Context: s.context + engine.RecoveryLane, Source: int32(s.party.Rank), Tag: int32(b.number & math.MaxInt32)}
	r.Recv(key, self, datatype.Buffer{})

	a := all.find(deriveContext(s.context, b.number))
	a.members, a.rank, b.agreement = s.party.Local, s.party.Rank, a
	a.deliver = func(e *engine.Held) { e.Isend(&engine.Op{Key: key, Peer: self}, nil) }
	a.vote = vote{b.flag, a.lost(e), new(big.Int)}
	dead, acked := e.Dead(s.context)
	for _, peer := range dead[:acked] {
		a.vote.acked.SetBit(a.vote.acked, slices.Index(a.members, peer), 1)
	}
	a.answer(e)
	all.preside(e, a)
}

func (*ballot) Cancel(*engine.Request, error) error {
	return errs.New(errs.Request, "an agreement cannot be cancelled")
}

func (*ballot) Buffers(func(datatype.Buffer)) {}

// Iagree starts setting flag to the bitwise and of those of the ranks that
// live. It fails too, on all of them, if one has not acknowledged a death.
func (c *Comm) Iagree(call string, flag *int) engine.Handle {
	if flag == nil {
		return c.Finished(call, errs.New(errs.Arg, "the flag is nil"))
	}
	return c.startBallot(call, *flag, func(_ uint64, verdict vote) error {
		*flag = int(verdict.flag)
		if news := new(big.Int).AndNot(verdict.dead, verdict.acked); news.Sign() != 0 {
			return errs.New(errs.ProcFailed, "rank %d has died, and not every rank had acknowledged that", news.TrailingZeroBits())
		}
		return nil
	})
}

// Shrink returns the communicator of the ranks that are agreed to live.
func (c *Comm) Shrink(call string, info map[string]string) (*Comm, error) {
	var party sched.Party
	var context uint64
	err := c.startBallot(call, 0, func(number uint64, verdict vote) error {
		if verdict.dead.Sign() != 0 && !c.session.process.Survives {
			loss := cmp.Or(c.state.engine.Held().FirstLoss(c.state.party.Local),
				errs.New(errs.ProcFailed, "lost rank %d", verdict.dead.TrailingZeroBits()))
			return fmt.Errorf("%w; only a job under --survive goes on without it", loss)
		}
		context = deriveContext(c.state.context, number, 0, rootShrink)
		for rank, peer := range c.state.party.Local {
			if rank == c.Rank() {
				party.Rank = len(party.Local)
			}
			if verdict.dead.Bit(rank) == 0 {
				party.Local = append(party.Local, peer)
			}
		}
		return nil
	}).Wait().Err
	if err != nil {
		return nil, err
	}
	return c.hintedChild(context, party, info), nil
}

// meet is a barrier of the ranks that live.
func (c *Comm) meet(call string) error {
	if !c.session.process.Survives {
		return c.Collective(call, &coll.Call{Kind: coll.Barrier})
	}
	return c.startBallot(call, 0, func(uint64, vote) error { return nil }).Wait().Err
}

// Failed returns the members that this rank knows to have died, in the order in which it learnt of it.
func (c *Comm) Failed(call string) (Group, error) {
	if err := c.Check(); err != nil {
		return Group{}, c.Explain(call, err)
	}
	_ = c.state.engine.Trouble(0, nil) // for its progress
	e := c.state.engine.Lock()
	defer e.Unlock()
	dead, _ := e.Dead(c.state.context)
	return Group{members: dead}, nil
}

// AckFailed acknowledges the first n of Failed, and returns how many are acknowledged in all.
func (c *Comm) AckFailed(call string, n int) (acked int, err error) {
	if err = c.Check(); err == nil && n < 0 {
		err = errs.New(errs.Arg, "%d failures", n)
	}
	if err != nil {
		return 0, c.Explain(call, err)
	}
	e := c.state.engine.Lock()
	defer e.Unlock()
	return e.Acknowledge(c.state.context, n), nil
}

// Revoked reports whether this rank knows c to be revoked.
func (c *Comm) Revoked() bool {
	return c.Check() == nil && errs.ClassOf(c.state.engine.Trouble(c.state.context, nil)) == errs.Revoked
}
