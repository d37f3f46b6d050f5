//go:build linux && (amd64 || arm64)

package ofi

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/transport"
)

const (
	// A rank ties a lifeline to its first peers at once, which connects the job. To any further one
	// it does so only when an answer is late, since thousands of sockets would be too many.
	promptLifelines = 64

	// Times are counted in inspections, so that a rank that has been stopped blames nobody.
	tick = 250 * time.Millisecond
	// patienceTicks is how long a peer that lives may be out of the fabric's reach.
	patienceTicks = int(time.Minute / tick)
	probeTicks    = int(10 * time.Second / tick)
	// lingerTicks is how long data from a dead peer may still be landing.
	lingerTicks = 2
)

// watch finds the peers that have died, or that the fabric no longer reaches.
type watch struct {
	lifelines transport.Transport
	tied      int

	unsettled     []*link // those to inspect
	inspection    *time.Timer
	inspecting    bool // the timer is set
	inspectionDue atomic.Bool
}

// health is a link's part of that.
type health struct {
	isTied, isUnsettled bool
	isRefused           bool // the provider has not taken the last operation

	// These count the inspections for which packets to the peer have not moved, and those from it.
	quietTicks, gapTicks        int
	seenConfirmed, seenReceived uint16
}

// lifelineSink is the face that a Transport shows its lifelines, which carry nothing.
type lifelineSink Transport

func (*lifelineSink) Deliver(int, *transport.Header, []byte) bool    { return true }
func (*lifelineSink) Begin(int, *transport.Header) transport.Landing { return transport.Landing{} }
func (*lifelineSink) End(int) bool                                   { return true }
func (s *lifelineSink) Lost(peer int, cause error)                   { (*Transport)(s).link(peer).fail(cause) }

func (l *link) tie() {
	if t := l.transport; !l.isTied && l.peer != t.config.Self {
		l.isTied = true
		t.tied++
		t.lifelines.Link(l.peer).Push(new(transport.Frame)) // which connects
	}
}

// attend leaves the lifelines armed, so that no other Poll need look at them.
func (t *Transport) attend() {
	t.alerted.Store(false)
	for again := true; again; again = t.lifelines.Poll(1) {
		t.lifelines.Arm()
	}
	if t.inspectionDue.Swap(false) {
		t.inspecting = false
		t.unsettled = slices.DeleteFunc(t.unsettled, func(l *link) bool {
			l.isUnsettled = l.inspect()
			return !l.isUnsettled
		})
		if t.cache.age(); len(t.unsettled)+len(t.cache.entries) > 0 {
			t.scheduleInspection()
		}
	}
}

func (l *link) needInspection() {
	if t := l.transport; !l.isUnsettled {
		l.isUnsettled, t.unsettled = true, append(t.unsettled, l)
		l.quietTicks, l.gapTicks = 0, 0
		t.scheduleInspection()
	}
}

func (t *Transport) scheduleInspection() {
	if !t.inspecting {
		t.inspecting = true
		t.inspection.Reset(tick)
	}
}

// inspect reports whether it must be called again. A provider can drop an injected packet without a word.
// So a sender that has had no receipt probes, which either fails or shows the receiver the gap.
func (l *link) inspect() (again bool) {
	l.quietTicks++
	if l.failure != nil {
		return len(l.accesses) > 0
	}
	unconfirmed := l.sent != l.confirmed
	if l.confirmed != l.seenConfirmed {
		l.seenConfirmed, l.quietTicks = l.confirmed, 0
	}
	if l.quietTicks > 0 && (unconfirmed || l.isRefused || len(l.accesses) > 0) {
		l.tie()
	}
	switch {
	case unconfirmed && l.quietTicks%probeTicks == 1:
		l.owe(packetProbe)
	case !l.isRefused || unconfirmed || l.pending > 0: // a peer that is stopped can cause all of that
		l.quietTicks %= probeTicks
	case l.quietTicks > patienceTicks:
		l.fail(fmt.Errorf("libfabric's provider %s has not reached it for a minute", l.transport.endpoint.Provider))
	}

	missing := l.announced - l.received
	gap := missing > 0 && missing <= window
	if l.gapTicks++; !gap || l.received != l.seenReceived {
		l.seenReceived, l.gapTicks = l.received, 0
	}
	if !gap {
		l.announced = l.received
	}
	if l.gapTicks > patienceTicks {
		l.fail(fmt.Errorf("libfabric's provider %s has lost a message from it", l.transport.endpoint.Provider))
	}
	return unconfirmed || gap || l.isRefused || len(l.accesses) > 0
}
