// Package recovery lets the ranks of a communicator go on after some have died:
// they learn who has, agree in spite of it, and shrink to the survivors.
package recovery

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/group"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Iagree starts setting flag to the bitwise and of those of the ranks that
// live. It fails too, on all of them, if one has not acknowledged a death.
func Iagree(c *comm.Comm, call string, flag *int) engine.Handle {
	if flag == nil {
		return c.Finished(call, errs.New(errs.Arg, "the flag is nil"))
	}
	return start(c, call, *flag, func(_ uint64, decision vote) error {
		*flag = int(decision.flag)
		if news := new(big.Int).AndNot(decision.dead, decision.acked); news.Sign() != 0 {
			return errs.New(errs.ProcFailed, "rank %d has died, and not every rank had acknowledged that", news.TrailingZeroBits())
		}
		return nil
	})
}

// Shrink returns the communicator of the ranks that are agreed to live.
func Shrink(c *comm.Comm, call string, info map[string]string) (*comm.Comm, error) {
	var dead *big.Int
	var context uint64
	err := start(c, call, 0, func(number uint64, decision vote) error {
		dead, context = decision.dead, comm.DeriveContext(c.Context(), number, 0, comm.SeedShrink)
		return nil
	}).Wait().Err
	if err != nil {
		return nil, err
	}
	if dead.Sign() != 0 && !c.Process().Survives {
		loss := cmp.Or(c.Engine().FirstLoss(c.Peers()), errs.New(errs.ProcFailed, "lost rank %d", dead.TrailingZeroBits()))
		return nil, c.Explain(call, fmt.Errorf("%w; only a job under --survive goes on without it", loss))
	}
	var party sched.Party
	for rank, peer := range c.Peers() {
		if rank == c.Rank() {
			party.Rank = len(party.Local)
		}
		if dead.Bit(rank) == 0 {
			party.Local = append(party.Local, peer)
		}
	}
	return c.Child(context, party, info), nil
}

// Barrier is a barrier of the ranks that live.
func Barrier(c *comm.Comm, call string) error {
	if !c.Process().Survives {
		return c.Collective(call, &coll.Call{Kind: coll.Barrier})
	}
	return start(c, call, 0, func(uint64, vote) error { return nil }).Wait().Err
}

// Failed returns the members that this rank knows to have died, in the order in which it learnt of it.
func Failed(c *comm.Comm, call string) (comm.Group, error) {
	if err := c.Check(); err != nil {
		return comm.Group{}, c.Explain(call, err)
	}
	_ = c.Engine().Trouble(0, nil) // for its progress
	dead, _ := c.Record().Dead()
	return group.OfOthers[*comm.Scope](dead), nil
}

// AckFailed acknowledges the first n of Failed, and returns how many are acknowledged in all.
func AckFailed(c *comm.Comm, call string, n int) (acked int, err error) {
	if err = c.Check(); err == nil && n < 0 {
		err = errs.New(errs.Arg, "%d failures", n)
	}
	if err != nil {
		return 0, c.Explain(call, err)
	}
	return c.Record().Acknowledge(n), nil
}
