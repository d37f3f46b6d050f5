package mpi

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/option"
)

// Root is the root argument on the root of a collective over an
// intercommunicator. The others of its group pass [ProcNull].
const Root = comm.Root

// run, start and prepare are the three forms of every collective. Err is from filling in a.
func (c *Comm) run(call string, a *coll.Call, err error) error {
	if err != nil {
		return c.core().Explain(call, err)
	}
	return c.core().Collective(call, a)
}

func (c *Comm) start(call string, a *coll.Call, err error) Request {
	if err != nil {
		return Request(c.core().Finished(call, err))
	}
	return Request(c.core().Icollective(call, a))
}

func (c *Comm) prepare(call string, a *coll.Call, err error) (*Persistent, error) {
	if err != nil {
		return nil, c.core().Explain(call, err)
	}
	return persistent(c.core().CollectiveInit(call, a))
}

// withoutInfo drops the hints that an Init form accepts, of which Tutti knows none.
func withoutInfo(opts []Option) []Option {
	return slices.DeleteFunc(slices.Clone(opts), func(o Option) bool { return option.KindOf(o) == option.WithInfo })
}

// Barrier returns when all ranks have called it (MPI 5.0, section 6.3).
func (c *Comm) Barrier() error { return c.run("Barrier", &coll.Call{Kind: coll.Barrier}, nil) }

// Ibarrier starts a [Comm.Barrier].
func (c *Comm) Ibarrier() Request { return c.start("Ibarrier", &coll.Call{Kind: coll.Barrier}, nil) }

// BarrierInit prepares a [Comm.Barrier] that can be started many times.
func (c *Comm) BarrierInit(opts ...Option) (*Persistent, error) {
	_, err := option.Parse(opts, option.WithInfo)
	return c.prepare("BarrierInit", &coll.Call{Kind: coll.Barrier}, err)
}
