package comm

import (
	"context"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Generalized is an operation that the program carries out itself.
type Generalized struct {
	external  engine.External
	handle    engine.Handle
	rank      int
	ctx       context.Context
	cancel    context.CancelFunc
	completed atomic.Bool
}

// StartGeneralized starts one, whose context derives from c's.
func (c *Comm) StartGeneralized(call string) (*Generalized, error) {
	if err := c.Check(); err != nil {
		return nil, c.Explain(call, err)
	}
	g := &Generalized{rank: c.Rank(), ctx: c.ctx}
	if g.ctx == nil {
		g.ctx = context.Background()
	}
	g.ctx, g.cancel = context.WithCancel(g.ctx)
	g.external.OnCancel = func() error {
		g.cancel() // this runs none of the program's code, which the lock would forbid
		return nil
	}
	if c.state.observed {
		g.external.Watch = c.Observe(&Event{Activity: Accessing, Call: call})
	}
	g.handle = c.state.engine.StartExternal(&g.external)
	return g, nil
}

// Handle returns the operation's request.
func (g *Generalized) Handle() engine.Handle { return g.handle }

// Context is done once the operation is cancelled or complete.
func (g *Generalized) Context() context.Context { return g.ctx }

// Complete ends the operation with status.
func (g *Generalized) Complete(call string, status *engine.Status) error {
	if g == nil || g.cancel == nil {
		return errs.In(call, Undefined, errs.New(errs.Request, "the generalized request was never started"))
	}
	if g.completed.Swap(true) {
		return errs.In(call, g.rank, errs.New(errs.Request, "the generalized request is complete already"))
	}
	g.cancel()
	g.external.Complete(status)
	return nil
}
