package comm

import (
	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// Usage is the part of an Event that only files and windows fill in.
type Usage struct {
	Way    int  // of a file's collective access: above 0, and equal for calls that differ only in their form
	Shared bool // it uses a file's shared pointer
	Split  bool // it is the Begin of a split collective

	OneSided bool            // it accesses the window of Event.Rank
	InEpoch  bool            // it has no request, and a synchronization completes it
	Result   datatype.Buffer // what it writes, if it also reads Event.Buf

	Releases bool // it is a synchronization of a window that may end another rank's wait

	Extent  *Extent // nil if it is unknown, or no other access can conflict with it
	Promise Assert  // of a Fence
}

// A Breach is a reason for which a file or a window refuses a call.
type Breach uint8

// The breaches.
const (
	NoBegin      Breach = iota // an End that fits no Begin
	OutsideEpoch               // an access to a window
	OutOfTurn                  // a synchronization of a window
)

// A Hold is something of a file or a window that one call opens, and another
// must close. From 0 on it is the lock of that rank.
type Hold int

// The holds other than a single lock.
const (
	HoldAccess   Hold = -1 - iota // the epoch of a Start or a LockAll
	HoldExposure                  // the epoch of a Post
	HoldFile
)

// Critic is an Observer that judges how files and windows are used. Of an event it gets Call, Site and Comm.
type Critic interface {
	// Refused says that the call is about to return the error. It is not called under the engine's lock.
	Refused(e *Event, b Breach, why error)
	// Opened says that the call has opened h.
	Opened(e *Event, h Hold)
	// Closed undoes Opened.
	Closed(c *Comm, h Hold)
	// Reached says how far a call has got.
	Reached(s *Sync)
	// Failed returns the follower of a request that has failed to start.
	Failed(e *Event, why error) engine.Follower
}

func (c *Comm) tellCritics(tell func(Critic)) {
	if !c.state.observed {
		return
	}
	for _, o := range c.session.process.Observers {
		if critic, ok := o.(Critic); ok {
			tell(critic)
		}
	}
}

func (c *Comm) bareEvent(call string) *Event {
	return &Event{Call: call, Site: callsite.Here(), Comm: c}
}

// watchRefusal shows the critics a request that has failed to start. It may return nil.
func (c *Comm) watchRefusal(call string, why error) (w *engine.Watch) {
	if call != "" && c != nil && c.state != nil && !c.session.finalized.Load() {
		c.tellCritics(func(critic Critic) { w = &engine.Watch{Follower: critic.Failed(c.bareEvent(call), why)} })
	}
	return w
}

// Refused tells the critics.
func (p Private) Refused(call string, b Breach, why error) {
	p.tellCritics(func(c Critic) { c.Refused(p.bareEvent(call), b, why) })
}

// Opened tells the critics.
func (p Private) Opened(call string, h Hold) {
	p.tellCritics(func(c Critic) { c.Opened(p.bareEvent(call), h) })
}

// Closed tells the critics.
func (p Private) Closed(h Hold) { p.tellCritics(func(c Critic) { c.Closed(p.Comm, h) }) }

// OwnedBy says how reports are to name the file or window, unless the program names it.
func (p Private) OwnedBy(owner string) {
	l := &p.state.labels
	l.mu.Lock()
	l.owner = owner
	l.mu.Unlock() // first, since a follower may call Title under the engine's lock
	p.state.record.SetOwner(owner)
}

// NextPlace takes the Place of an event that all ranks of the file or window must have in the same order.
func (p Private) NextPlace() uint64 { return p.state.entered.Add(1) }

// Enter shows the observers a blocking collective call that moves none of the
// program's data. Call leave when it returns.
func (p Private) Enter(call string, u Usage) (leave func()) {
	if !p.state.observed {
		return func() {}
	}
	watch := p.Observe(&Event{Activity: Creating, Call: call, Blocking: true, Lasts: true, Place: p.NextPlace(), Usage: u})
	return func() { p.Finish(watch) }
}

// Finish ends, for the observers, an operation that has no request, unless watch is nil.
func (p Private) Finish(watch *engine.Watch) {
	if watch != nil {
		p.state.engine.Completed(engine.Origin{Watch: watch}, engine.Empty()).Wait()
	}
}
