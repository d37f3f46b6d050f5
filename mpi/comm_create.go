package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/option"
)

// The ways in which [Comm.SplitType] groups ranks.
const (
	// CommTypeShared groups those that can share memory: the ranks of one host.
	CommTypeShared = comm.TypeShared
	// CommTypeHwGuided groups those that are confined to one part of a host. The hint
	// "mpi_hw_resource_type" names its kind: a key of [HwResourceInfo], or "mpi_shared_memory".
	CommTypeHwGuided = comm.TypeHwGuided
	// CommTypeResourceGuided takes that hint, or "mpi_pset_name" with the name of a process set.
	CommTypeResourceGuided = comm.TypeResourceGuided
	// CommTypeHwUnguided picks the largest kind that does not hold all the ranks, and sets the hint on the result.
	CommTypeHwUnguided = comm.TypeHwUnguided
)

// construct calls build with the hints among opts.
func (c *Comm) construct(call string, opts []Option, build func(call string, info Info) (*comm.Comm, error)) (*Comm, error) {
	set, err := option.Parse(opts, option.WithInfo)
	if err != nil {
		return nil, c.core().Explain(call, err)
	}
	made, err := build(call, set.Info)
	return (*Comm)(made), err
}

// Dup returns a communicator with the ranks and topology of c, whose messages
// never mix with c's (MPI 5.0, section 7.4.2). Attributes are copied as their
// keys say; the name and the hints are not. All ranks must call it, at the same
// place among c's collectives, but none waits for another.
func (c *Comm) Dup(opts ...Option) (*Comm, error) { return c.dup("Dup", opts) }

// Idup is [Comm.Dup] with its error in a request. The communicator is nil if that fails.
func (c *Comm) Idup(opts ...Option) (*Comm, Request) {
	dup, err := c.dup("Idup", opts)
	// The error names its call already, so the origin names none.
	return dup, Request(c.core().Engine().Failed(engine.Origin{}, err))
}

func (c *Comm) dup(call string, opts []Option) (*Comm, error) {
	return c.construct(call, opts, func(call string, info Info) (*comm.Comm, error) { return c.core().Dup(call, info) })
}

// Split returns the communicator of the ranks that pass the same color, ordered
// by key and then by their rank in c. A color is not negative, or is
// [Undefined], for which the result is nil.
//
// On an intercommunicator it joins the ranks of a color in both groups, and
// returns nil for a color that only one group has.
func (c *Comm) Split(color, key int, opts ...Option) (*Comm, error) {
	return c.construct("Split", opts, func(call string, info Info) (*comm.Comm, error) {
		return c.core().Split(call, color, key, info)
	})
}

// SplitType is [Comm.Split] by what the ranks share. The type is
// [CommTypeShared] or one of its kin. The result is nil for [Undefined], for a
// hint that names nothing known, and on a rank that is not confined to one such part.
func (c *Comm) SplitType(splitType, key int, opts ...Option) (*Comm, error) {
	return c.construct("SplitType", opts, func(call string, info Info) (*comm.Comm, error) {
		return c.core().SplitType(call, splitType, key, info)
	})
}

// Create returns the communicator of g, a subset of c's group, or nil if the
// caller is not in g. All ranks of c call it, with groups that are equal or disjoint.
//
// On an intercommunicator all ranks of a group pass the same subset of it, and
// the result joins the two subsets. It is nil everywhere if either is empty.
func (c *Comm) Create(g Group, opts ...Option) (*Comm, error) {
	return c.construct("Create", opts, func(call string, info Info) (*comm.Comm, error) {
		return c.core().Create(call, g.core(), info)
	})
}

// CreateGroup is [Comm.Create] that only the members of g need call, and is
// not for intercommunicators. Calls that a rank makes on c at the same time
// need different tags, which have nothing to do with those of messages.
func (c *Comm) CreateGroup(g Group, tag int, opts ...Option) (*Comm, error) {
	return c.construct("CreateGroup", opts, func(call string, info Info) (*comm.Comm, error) {
		return c.core().CreateGroup(call, g.core(), tag, info)
	})
}

// Free deletes the attributes of c, and makes later calls on it fail with
// [ErrComm]. Operations that have started still complete, and no other rank is
// waited for. World and Self cannot be freed.
func (c *Comm) Free() error { return c.core().Free("Free") }

// Compare says how alike c and other are (MPI 5.0, section 7.4.1).
func (c *Comm) Compare(other *Comm) (Comparison, error) {
	result, err := c.core().Compare("Compare", other.core())
	return Comparison(result), err
}
