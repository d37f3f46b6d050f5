package comm

import (
	"cmp"
	"encoding/binary"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Observer sees the operations that the program starts on one rank. All ranks
// of a job have the same observers, in the same order.
type Observer interface {
	// Start is called on the program's goroutine, with no lock held, once the
	// arguments have passed their checks and before anything is sent. It may
	// return a follower of the operation, and for a send a note to its receiver.
	Start(e *Event) (f engine.Follower, note []byte)
	// Finalizing is called by the rank's last Finalize, once every rank has
	// entered its own and all eager messages and offers have arrived.
	Finalizing()
}

// Leaver is an Observer that wants to hear when the rank enters its last Finalize.
type Leaver interface{ Leaving() }

// Activity is the kind of an Event.
type Activity uint8

// The activities.
const (
	Sending Activity = iota
	Receiving
	Probing
	Collecting // a collective that moves data, or a round of a persistent one
	Preparing  // the Init of a persistent collective; it has no follower
	Creating   // any other call that takes a place in the order of collectives; it has no follower unless it Lasts
	Accessing  // a read or write of a file or a window
)

// Event describes an operation. An observer may keep it, but not Steps, and the slices in Args are the program's.
type Event struct {
	Activity Activity
	Call     string
	Site     *callsite.Site
	Comm     *Comm
	Blocking bool
	// Made is the line of the Init, in a round of a persistent operation.
	Made *callsite.Site
	// StandIn, unless nil, gets the result. The checker fills it, and copies it back unless a window does.
	StandIn *StandIn
	// Delay is for Start to set, in a send or a collective.
	Delay *engine.Delay

	// Of a send, a receive or a probe. Rank and Tag may be wildcards; a ProcNull has no event.
	Mode      Mode // Start may turn a Standard send into a Synchronous one
	Rank, Tag int
	// Buf is what a send or an access reads, unless Writes is set.
	Buf    datatype.Buffer
	Writes bool
	// Claimed says that a matched probe has taken the receive's message already.
	Claimed bool
	// AnyLength says that a receive makes room for what comes, so Buf has only a type.
	AnyLength bool
	// Partitions is not 0 in a round of a partitioned transfer, whose follower may be an engine.PartitionFollower.
	Partitions int

	// Of a collective. Place counts the communicator's persistent collectives, or its others, from 1.
	Args       *coll.Call
	Place      uint64
	Persistent bool
	Steps      []sched.Step // this rank's schedule; nil in a persistent round
	Given      *coll.Call   // in a persistent round, whose Args are a copy, the arguments of its Init
	Agreement  uint64       // the place of an Agree or a Shrink, which have their own order and differ in Way
	Lasts      bool         // it is a call on a file or a window, whose follower hears of its return

	// Round counts those of a persistent collective from 1, each of which repeats the same steps.
	Round   uint64
	repeats []sched.Step

	// Usage is what a file or a window adds.
	Usage
}

// Observed reports whether the rank has observers.
func (c *Comm) Observed() bool { return c.state.observed }

// observers is only the checker where c spans jobs, as that is all that they are known to share.
func (c *Comm) observers() []Observer {
	all := c.session.process.Observers
	if c.state.spans {
		return all[:min(len(all), 1)]
	}
	return all
}

// Title names the communicator in a report.
func (c *Comm) Title() string {
	l := &c.state.labels
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.name != "":
		return l.name
	case l.owner != "":
		return l.owner
	}
	return "an unnamed communicator"
}

// Observe shows e to the observers, and returns what is to follow the operation.
// The calls of a private communicator have no name, and are not shown.
func (c *Comm) Observe(e *Event) *engine.Watch {
	if e.Call == "" {
		return nil
	}
	e.Comm = c
	if e.Site == nil {
		e.Site = callsite.Here()
	}
	w := &watch{Watch: engine.Watch{Site: cmp.Or(e.Made, e.Site)}}
	w.all, w.Follower = w.followerRoom[:0], &w.all
	if e.Activity == Sending && len(c.session.process.Observers) > 0 {
		w.Note = w.noteRoom[:0]
	}
	for _, o := range c.observers() {
		follower, note := o.Start(e)
		w.all = append(w.all, follower)
		if e.Activity == Sending {
			w.Note = append(binary.AppendUvarint(w.Note, uint64(len(note))), note...)
		}
	}
	if m := c.session.process.counter.Load(); m != nil {
		follower, _ := (*m).Start(e)
		w.all = append(w.all, follower)
	}
	e.Args, e.Steps, w.Delay = nil, nil, e.Delay
	return &w.Watch
}

// watch holds the usual parts of a Watch in one allocation.
type watch struct {
	engine.Watch
	all          followers
	followerRoom [2]engine.Follower
	noteRoom     [8]byte
}

// NoteOf returns, of a message's notes, that of the observer with this index.
func NoteOf(notes []byte, observer int) (note []byte) {
	for range observer + 1 {
		n, size := binary.Uvarint(notes)
		if size <= 0 || n > uint64(len(notes)-size) {
			return nil
		}
		note, notes = notes[size:][:n], notes[size+int(n):]
	}
	return note
}

// followers has an entry, which may be nil, for each observer.
type followers []engine.Follower

func (all followers) each(tell func(i int, f engine.Follower)) {
	for i, f := range all {
		if f != nil {
			tell(i, f)
		}
	}
}

func (all followers) Matched(envelope match.Key, size int, notes []byte, expected bool) {
	all.each(func(i int, f engine.Follower) { f.Matched(envelope, size, NoteOf(notes, i), expected) })
}

func (all followers) Completed(status *engine.Status) {
	all.each(func(_ int, f engine.Follower) { f.Completed(status) })
}

func (all followers) Delivered(freed bool) {
	all.each(func(_ int, f engine.Follower) { f.Delivered(freed) })
}

func (all followers) Waiting(starts bool) {
	all.each(func(_ int, f engine.Follower) { f.Waiting(starts) })
}

func (all followers) Exposed() {
	all.each(func(_ int, f engine.Follower) { engine.Expose(f) })
}

// markPersistent keeps the line of an Init in t, which observers are then shown copies of.
func (c *Comm) markPersistent(t *Transfer) {
	if c.state.observed {
		t.Watch = &engine.Watch{Site: callsite.Here()}
	}
}

func (t *Transfer) made() *callsite.Site {
	if t.Watch == nil || t.Watch.Follower != nil {
		return nil
	}
	return t.Watch.Site
}

// observeSend may change the mode.
func (c *Comm) observeSend(t *Transfer, blocking bool) {
	e := &Event{Activity: Sending, Call: t.Call, Blocking: blocking, Mode: t.Mode, Rank: t.Other, Tag: t.Tag, Buf: t.Buf, Made: t.made()}
	t.Watch = c.Observe(e)
	t.Mode = e.Mode
}

func (c *Comm) observeRecv(t *Transfer, activity Activity, blocking bool) {
	t.Watch = c.Observe(&Event{Activity: activity, Call: t.Call, Blocking: blocking, Rank: t.Other, Tag: t.Tag, Buf: t.Buf, Writes: true, Made: t.made()})
}

// observeCollective copies args, so that the caller's need not be on the heap.
func (c *Comm) observeCollective(e *Event, args *coll.Call) *engine.Watch {
	e.Args = new(*args)
	return c.Observe(e)
}

// UnnamedCall is the Call of a Creating event that has not come through the Go API.
const UnnamedCall = "a constructor"

// takePlace takes the next place in the order of collectives, for a call that is not one of coll's.
func (c *Comm) takePlace() uint64 {
	place := c.state.collectives.Add(1)
	if c.state.observed && !c.state.private {
		site := callsite.Here()
		c.Observe(&Event{Activity: Creating, Call: cmp.Or(site.Call, UnnamedCall), Site: site, Blocking: true, Place: place})
	}
	return place
}
