package trace

import (
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// Counter adds up what a trace of one rank would record. It is a comm.Meter that tells other ranks nothing.
type Counter struct {
	recorder
	totals [Kinds]Totals
}

// Totals is one kind of traffic. A write to a window or a file is Sent, and a read Received.
type Totals struct {
	Sent, Received Amount
	Waited         time.Duration
}

// Amount is some messages, or accesses.
type Amount struct{ Count, Bytes uint64 }

// NewCounter returns one at zero.
func NewCounter() *Counter {
	c := &Counter{recorder: recorder{clock: newClock()}}
	c.sink = c
	return c
}

// Totals returns the sums so far.
func (c *Counter) Totals() [Kinds]Totals {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.totals
}

// Start implements comm.Observer.
func (c *Counter) Start(e *comm.Event) (engine.Follower, []byte) {
	return c.begin(c.describe(e), e), nil
}

// Measure implements comm.Meter.
func (c *Counter) Measure(e *comm.Event) comm.Gauge { return c.measure(e) }

// Finalizing implements comm.Observer.
func (*Counter) Finalizing() {}

func (c *Counter) add(of label, phase Phase, r record) {
	kind := KindOf(of.category, of.on)
	if kind == Kinds || phase == Unfinished {
		return
	}
	t := &c.totals[kind]
	t.Waited += time.Duration(r.end - r.start)
	switch {
	case (of.category == Send || of.category == Receive) && r.peer >= 0:
		t.add(of.category == Send, 1, r.bytes)
	case kind == Files && r.bytes > 0:
		t.add(!of.fetches, 1, r.bytes)
	}
	for _, l := range r.legs {
		t.add(l.sent, l.messages, l.bytes)
	}
}

func (t *Totals) add(sent bool, count, bytes int) {
	amount := &t.Received
	if sent {
		amount = &t.Sent
	}
	amount.Count, amount.Bytes = amount.Count+uint64(count), amount.Bytes+uint64(bytes)
}
