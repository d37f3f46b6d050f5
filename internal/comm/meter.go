package comm

import (
	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Meter is an Observer that counts traffic and time, and so also wants those of the calls that no request follows.
type Meter interface {
	Observer
	// Measure is Start for such a call, which blocks and is collective.
	Measure(e *Event) Gauge
}

// Scale is a follower that counts the messages that its event could not foretell.
type Scale interface {
	// Moved takes one to or from a peer. It may be called under the engine's lock.
	Moved(peer, bytes int, sent bool)
}

// Gauge follows a call for a Meter. It hears of nothing but Moved, and Delivered at the end.
type Gauge interface {
	engine.Follower
	Scale
}

// Gauges has one for each meter of the rank, so it is mostly nil.
type Gauges []Gauge

// Measure shows the meters a call that waits for other ranks, and is about to take its place among c's collectives if it has one.
func (c *Comm) Measure(call string) (all Gauges) {
	if !c.Usable() || !c.state.observed || call == "" {
		return nil
	}
	e := &Event{Activity: Creating, Call: call, Site: callsite.Here(), Comm: c, Blocking: true, Place: c.state.collectives.Load() + 1}
	for _, o := range c.session.process.Observers {
		if m, ok := o.(Meter); ok {
			all = append(all, m.Measure(e))
		}
	}
	if m := c.session.process.counter.Load(); m != nil {
		all = append(all, (*m).Measure(e))
	}
	return all
}

// Moved implements Scale.
func (all Gauges) Moved(peer, bytes int, sent bool) {
	for _, g := range all {
		g.Moved(peer, bytes, sent)
	}
}

// End says that the call returns.
func (all Gauges) End() {
	for _, g := range all {
		g.Delivered(false)
	}
}

func (all followers) Moved(peer, bytes int, sent bool) {
	all.each(func(_ int, f engine.Follower) {
		if s, ok := f.(Scale); ok {
			s.Moved(peer, bytes, sent)
		}
	})
}

// Planned returns the steps of a collective, unless its follower will hear of its messages as a Scale. It is valid during Start.
func (e *Event) Planned() []sched.Step {
	switch {
	case e.Round > 0:
		return e.repeats
	case e.Args != nil && e.Args.Op == inRankOrder:
		return nil
	}
	return e.Steps
}

// Count gives the rank a meter that other ranks need not have, at any time. It sends no notes, and does not hear
// of Finalize. It sees the communicators that are made from now on, and those that are told to Attend.
func (p *Process) Count(m Meter) { p.counter.Store(&m) }

// Attend shows c's calls to the meter of Count. A call that another thread makes meanwhile
// may or may not be seen: each reads the two flags to choose between ways that are both right.
func (c *Comm) Attend() {
	if !c.state.spans {
		c.state.attended, c.state.observed = true, true
	}
}

// IsPrivate reports whether c is that of a file or a window.
func (c *Comm) IsPrivate() bool { return c.state.private }

// OfWindow reports whether c is that of a window.
func (c *Comm) OfWindow() bool { return c.state.ofWindow }

// MarkWindow says that p is that of a window, before any call on that.
func (p Private) MarkWindow() { p.state.ofWindow = true }
