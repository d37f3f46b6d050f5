// Package comm holds communicators and their untyped operations: a buffer is
// an address, a count and a datatype.
//
// Each operation takes the name of the program's call, and its errors name that call and the rank.
//
// Sessions, dynamic processes and recovery are packages above this one. They reach a communicator's
// state through [Scope] and the methods in extend.go, and it reaches them through [Session] and [Jobs].
package comm

import (
	"context"
	"runtime"
	"sync/atomic"
	"weak"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/group"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/sched"
	"github.com/tutti-mpi/tutti/internal/topology"
)

// Special ranks and values, as in the standard ABI.
const (
	AnySource = match.AnySource
	AnyTag    = match.AnyTag
	ProcNull  = coll.ProcNull
	Root      = coll.Root
	Undefined = group.Undefined
)

// Comm is a communicator, seen through one context.Context. Its own fields never change.
type Comm struct {
	state   *state
	session *Scope
	ctx     context.Context // nil if it can never be cancelled
}

// state is what all views of a communicator share.
type state struct {
	// These are set before its constructor returns, and only read from then on.
	engine            *engine.Engine
	context           uint64 // lane 0
	record            *engine.Context
	cleanup           runtime.Cleanup // closes it
	party             sched.Party
	group             coll.Group
	observed, private bool
	attended          bool               // it is observed, or may outlive a member
	predefined        bool               // it is a World or a Self
	ofWindow          bool               // it is the private one of a window
	spans             bool               // it has members in other jobs
	targets           []int              // the peer numbers that sends and receives address: the remote group, if there is one
	topology          *topology.Topology // nil if it has none; group.Neighbors goes with it

	// Each of these counts calls that all ranks make in one order, so they agree on it without a message.
	collectives, persistents atomic.Uint64 // how many have been started, and made
	entered                  atomic.Uint64 // how many collective calls its file or window has shown to observers
	agreements, children     atomic.Uint64

	partitions atomic.Int64 // of all its partitioned sends
	freed      atomic.Bool  // never cleared

	// These guard themselves.
	buffer bufferSlot
	plans  planCache
	labels labels
}

// newState opens a context. The scope is nil for a communicator that belongs to no session.
func newState(p *Process, scope *engine.Scope, context uint64, party sched.Party) *state {
	s := &state{engine: p.Engine, context: context, party: party, targets: party.Local, observed: len(p.Observers) > 0 || p.counter.Load() != nil}
	s.group = coll.Group{Rank: party.Rank, Size: len(party.Local), RemoteSize: len(party.Remote), Hosts: p.hostsOf(party), Table: p.Table, Crowded: p.Crowded}
	if len(party.Remote) > 0 {
		s.targets = party.Remote
	}
	s.spans = p.spans(party)
	if s.spans { // other jobs may have other settings
		s.observed, s.group.Table, s.group.Crowded = p.allCheck(party), nil, false
	} else {
		s.group.Spread = p.spreadOf(party, s.group.Hosts)
	}
	s.attended = s.observed || s.spans || p.Survives
	s.record = p.Engine.Open(context, scope)
	// A communicator that the program drops is freed. So a call that starts a receive must keep
	// s alive until the engine has it. The pointer is weak, as the engine may lead back to s.
	s.cleanup = runtime.AddCleanup(s, closeRecord, weak.Make(s.record))
	p.enroll(s, collectiveLanes)
	return s
}

func closeRecord(record weak.Pointer[engine.Context]) {
	if c := record.Value(); c != nil {
		c.Close()
	}
}

// Rank returns the caller's rank, or Undefined for a nil communicator.
func (c *Comm) Rank() int {
	if c == nil || c.state == nil {
		return Undefined
	}
	return c.state.party.Rank
}

// Size returns the size of the local group, or 0 for a nil communicator.
func (c *Comm) Size() int {
	if c == nil || c.state == nil {
		return 0
	}
	return len(c.state.party.Local)
}

// Session returns the session from which c derives, or nil.
func (c *Comm) Session() Session {
	if c == nil || c.session == nil {
		return nil
	}
	return c.session.owner
}

// WithContext returns the same communicator, with operations that end with ctx.
func (c *Comm) WithContext(ctx context.Context) *Comm {
	if c == nil {
		return nil
	}
	view := *c
	view.ctx = ctx
	if ctx == nil || ctx.Done() == nil {
		view.ctx = nil
	}
	return &view
}

// Check returns why c cannot be used, or nil. The error names no call.
func (c *Comm) Check() error {
	if c.Usable() {
		return nil
	}
	return c.whyUnusable()
}

// Usable reports whether Check would return nil.
func (c *Comm) Usable() bool {
	return c != nil && c.state != nil && !c.state.freed.Load() && !c.session.finalized.Load()
}

func (c *Comm) whyUnusable() error {
	switch {
	case c == nil || c.state == nil:
		return errs.New(errs.Comm, "the communicator is nil")
	case c.session.finalized.Load():
		return ErrFinalized
	}
	return errs.New(errs.Comm, "the communicator has been freed")
}

// Origin describes a call on c.
func (c *Comm) Origin(call string) engine.Origin {
	if c == nil || c.state == nil {
		return engine.Origin{Call: call, Rank: Undefined}
	}
	return engine.Origin{Call: call, Rank: c.state.party.Rank, Ctx: c.ctx}
}

// Explain names the call and this rank in err, unless it is nil.
func (c *Comm) Explain(call string, err error) error {
	if err == nil {
		return nil
	}
	return errs.In(call, c.Rank(), advise(call, err))
}

// Engine returns the rank's engine, or nil for a nil communicator.
func (c *Comm) Engine() *engine.Engine {
	if c == nil || c.state == nil {
		return nil
	}
	return c.state.engine
}

// Finished returns a request that has completed with err, which is nil or names no call yet.
func (c *Comm) Finished(call string, err error) engine.Handle {
	origin := c.Origin(call)
	if err != nil {
		err = advise(call, err)
		origin.Watch = c.watchRefusal(call, err)
	}
	return c.Engine().Failed(origin, err)
}

// Revoke fails the operations on c that have not matched, and all later ones, on every rank.
func (c *Comm) Revoke(call string) error {
	if err := c.Check(); err != nil {
		return c.Explain(call, err)
	}
	c.state.engine.Revoke(c.state.context, c.state.party.Peers())
	return nil
}

// Revoked reports whether this rank knows c to be revoked.
func (c *Comm) Revoked() bool {
	return c.Check() == nil && errs.ClassOf(c.state.engine.Trouble(c.state.context, nil)) == errs.Revoked
}
