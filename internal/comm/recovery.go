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
	"github.com/tutti-mpi/tutti/internal/group"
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

// Recovery returns the rank's handler for engine.RecoveryContext. It is called once, before the engine starts.
func (p *Process) Recovery() engine.Handler {
	p.assembly = assembly{}
	return func(from int, request []byte) {
		p.agreeing.Lock()
		defer p.agreeing.Unlock()
		p.assembly.hear(p.Engine, from, request)
	}
}

// ballot is the task of a rank's call for an agreement. It waits for an empty
// message from its own rank, so that whatever ends the job ends the wait.
type ballot struct {
	decided  engine.Op // that message
	waits    bool
	verdict  vote                     // set before that is sent
	conclude func(verdict vote) error // under the engine's lock
}

func (c *Comm) startBallot(call string, flag int, conclude func(number uint64, verdict vote) error) engine.Handle {
	if err := cmp.Or(c.Check(), c.checkIntra()); err != nil {
		return c.Finished(call, err)
	}
	s, number := c.state, c.state.agreements.Add(1)
	key := match.Key{Context: s.context + engine.RecoveryLane, Source: int32(s.party.Rank), Tag: int32(number & math.MaxInt32)}
	b := &ballot{decided: engine.Op{Key: key, Peer: s.engine.Self()}}
	b.conclude = func(verdict vote) error { return conclude(number, verdict) }
	origin := engine.Origin{Call: call, Rank: c.Rank()}
	if s.observed {
		origin.Watch = c.Observe(&Event{Activity: Collecting, Call: call}) // with no Args and no Place: agreements have their own order
	}
	h := s.engine.Start(&engine.Op{Origin: origin, Key: key}, b)
	c.vote(b, number, int64(flag))
	return h
}

func (b *ballot) Step(r *engine.Request) (over bool) {
	switch {
	case r.Err() != nil:
	case b.waits:
		r.Fail(b.conclude(b.verdict))
	default:
		b.waits = true
		r.Recv(b.decided.Key, 0, b.decided.Peer, datatype.Buffer{}, false)
		return false
	}
	return true
}

func (c *Comm) vote(b *ballot, number uint64, flag int64) {
	s, p := c.state, c.session.process
	p.agreeing.Lock()
	defer p.agreeing.Unlock()
	a := p.assembly.find(deriveContext(s.context, number))
	a.members, a.rank = s.party.Local, s.party.Rank
	a.deliver = func(e *engine.Engine) {
		b.verdict = a.vote
		e.SendThen(&b.decided, nil)
	}
	dead, acked := s.record.Dead()
	a.vote = vote{flag, a.lost(s.engine), new(big.Int)}
	for _, peer := range dead[:acked] {
		a.vote.acked.SetBit(a.vote.acked, slices.Index(a.members, peer), 1)
	}
	a.answer(s.engine)
	p.assembly.preside(s.engine, a)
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
	var dead *big.Int
	var context uint64
	err := c.startBallot(call, 0, func(number uint64, verdict vote) error {
		dead, context = verdict.dead, deriveContext(c.state.context, number, 0, rootShrink)
		return nil
	}).Wait().Err
	if err != nil {
		return nil, err
	}
	if dead.Sign() != 0 && !c.session.process.Survives {
		loss := cmp.Or(c.state.engine.FirstLoss(c.state.party.Local), errs.New(errs.ProcFailed, "lost rank %d", dead.TrailingZeroBits()))
		return nil, c.Explain(call, fmt.Errorf("%w; only a job under --survive goes on without it", loss))
	}
	var party sched.Party
	for rank, peer := range c.state.party.Local {
		if rank == c.Rank() {
			party.Rank = len(party.Local)
		}
		if dead.Bit(rank) == 0 {
			party.Local = append(party.Local, peer)
		}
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
	dead, _ := c.state.record.Dead()
	return group.OfOthers[*Session](dead), nil
}

// AckFailed acknowledges the first n of Failed, and returns how many are acknowledged in all.
func (c *Comm) AckFailed(call string, n int) (acked int, err error) {
	if err = c.Check(); err == nil && n < 0 {
		err = errs.New(errs.Arg, "%d failures", n)
	}
	if err != nil {
		return 0, c.Explain(call, err)
	}
	return c.state.record.Acknowledge(n), nil
}

// Revoked reports whether this rank knows c to be revoked.
func (c *Comm) Revoked() bool {
	return c.Check() == nil && errs.ClassOf(c.state.engine.Trouble(c.state.context, nil)) == errs.Revoked
}
