package mpi

import (
	"context"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/option"
)

// Grequest is a generalized request (MPI 5.0, section 13.2): work that the
// program does itself, usually on a goroutine, behind a [Request] that can be
// waited for together with any others. Only [Grequest.Complete] ends it.
type Grequest comm.Generalized

func (g *Grequest) core() *comm.Generalized { return (*comm.Generalized)(g) }

// GrequestStart starts a generalized request. It is local.
func (c *Comm) GrequestStart(opts ...Option) (*Grequest, error) {
	const call = "GrequestStart"
	if _, err := option.Parse(opts, 0); err != nil {
		return nil, c.core().Explain(call, err)
	}
	g, err := c.core().StartGeneralized(call)
	return (*Grequest)(g), err
}

// Request returns the request, which is pending until [Grequest.Complete].
func (g *Grequest) Request() Request { return Request(g.core().Handle()) }

// Context tells the work when to stop. It is done after [Request.Cancel], with
// the context of [Comm.WithContext], and on completion. Work that does stop
// must still call [Grequest.Complete], with Cancelled set.
func (g *Grequest) Context() context.Context { return g.core().Context() }

// Complete completes the request, whose Wait returns status, and status.Err as
// its error. A second call fails with [ErrRequest].
func (g *Grequest) Complete(status Status) error {
	return g.core().Complete("Complete", (*engine.Status)(&status))
}
