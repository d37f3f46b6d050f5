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
)

// Iagree starts setting flag to the bitwise and of those of the ranks that live: of the remote
// group, if there is one. It fails too, on all of them, if one has not acknowledged a death.
func Iagree[F int | int32](c *comm.Comm, call string, flag *F) engine.Handle {
	if flag == nil {
		return c.Finished(call, errs.New(errs.Arg, "the flag is nil"))
	}
	return start(c, call, ballot{flag: int64(*flag), way: wayAgree}, func(t *task) error {
		*flag = F(t.decision.flags[t.roll.heard()])
		if news := new(big.Int).AndNot(t.decision.dead, t.decision.acked); news.Sign() != 0 {
			return errs.New(errs.ProcFailed, "%s has died, and not every rank had acknowledged that", t.roll.firstOf(news))
		}
		return nil
	})
}

// Shrink returns the communicator of the ranks that are agreed to live.
func Shrink(c *comm.Comm, call string, info map[string]string) (*comm.Comm, error) {
	made, h := Ishrink(c, call, info)
	if err := h.Wait().Err; err != nil {
		return nil, err
	}
	return made, nil
}

// Ishrink starts a Shrink. The communicator becomes valid when that succeeds, and must be left alone until it completes.
func Ishrink(c *comm.Comm, call string, info map[string]string) (*comm.Comm, engine.Handle) {
	made := new(comm.Comm)
	return made, start(c, call, ballot{way: wayShrink}, func(t *task) error {
		left, err := t.survivors(c, info)
		if err == nil {
			*made = *left
		}
		return err
	})
}

// survivors returns the communicator of the ranks that live by the decision of t, an agreement on c.
func (t *task) survivors(c *comm.Comm, info map[string]string) (*comm.Comm, error) {
	dead := t.decision.dead
	if dead.Sign() != 0 && !c.Process().Survives {
		loss := cmp.Or(c.Engine().FirstLoss(c.Peers()), errs.New(errs.ProcFailed, "lost %s", t.roll.firstOf(dead)))
		return nil, fmt.Errorf("%w; only a job under --survive goes on without it", loss)
	}
	party := t.roll.without(dead)
	if c.IsInter() && len(party.Remote) == 0 {
		return nil, errs.New(errs.Comm, "every rank of the remote group has died")
	}
	return c.Child(comm.DeriveContext(c.Context(), t.number, 0, comm.SeedShrink), party, info), nil
}

// Barrier is a barrier of the ranks that live.
func Barrier(c *comm.Comm, call string) error {
	if !c.Process().Survives {
		return c.Collective(call, &coll.Call{Kind: coll.Barrier})
	}
	return start(c, call, ballot{}, func(*task) error { return nil }).Wait().Err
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

// Acked returns the part of Failed that is acknowledged.
func Acked(c *comm.Comm, call string) (comm.Group, error) {
	if err := c.Check(); err != nil {
		return comm.Group{}, c.Explain(call, err)
	}
	dead, acked := c.Record().Dead()
	return group.OfOthers[*comm.Scope](dead[:acked]), nil
}
