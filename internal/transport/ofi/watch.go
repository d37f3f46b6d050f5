//go:build linux && (amd64 || arm64)

package ofi

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/libfabric"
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
	lifeline    transport.Link // nil until it is tied
	isUnsettled bool
	isRefused   bool // the provider has not taken the last operation
	isAsked     bool // a question on the lifeline has yet to be answered
	answers     int  // since the fabric last got anything to the peer

	// These count the inspections for which packets to the peer have not moved, and those from it.
	quietTicks, gapTicks        int
	seenConfirmed, seenReceived uint16
}

// A lifeline carries only these frames. An answer shows that the peer polls the fabric, and so is not stopped.
const (
	question = 1 + iota
	answer
)

// lifelineSink is the face that a Transport shows its lifelines.
type lifelineSink Transport

func (s *lifelineSink) Deliver(peer int, h *transport.Header, _ []byte) bool {
	switch l := (*Transport)(s).link(peer); h.Kind {
	case question:
		l.tell(answer)
	case answer:
		l.isAsked = false
		l.answers++
	}
	return true
}

func (*lifelineSink) Begin(int, *transport.Header) transport.Landing { return transport.Landing{} }
func (*lifelineSink) End(int) bool                                   { return true }
func (s *lifelineSink) Lost(peer int, cause error)                   { (*Transport)(s).link(peer).fail(cause) }

func (l *link) tie() {
	if t := l.transport; l.lifeline == nil && l.peer != t.config.Self {
		l.lifeline = t.lifelines.Link(l.peer)
		t.tied++
		l.lifeline.Push(new(transport.Frame)) // which connects
	}
}

// tell fails only while the lifeline is not connected, since that never holds more than a question and an answer.
func (l *link) tell(kind uint8) bool {
	l.tie()
	return l.lifeline != nil && l.lifeline.Push(&transport.Frame{Header: transport.Header{Kind: kind}})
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
		t.buffers.full = false // the cache may have held the memory that can be locked
		if t.cache.age(); len(t.unsettled)+len(t.cache.entries) > 0 {
			t.scheduleInspection()
		}
	}
}

func (l *link) needInspection() {
	if t := l.transport; !l.isUnsettled {
		l.isUnsettled, t.unsettled = true, append(t.unsettled, l)
		l.quietTicks, l.gapTicks, l.answers = 0, 0, 0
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
// So a sender of data that has had no receipt probes, which either fails or shows the receiver the gap.
func (l *link) inspect() (again bool) {
	l.quietTicks++
	if l.failure != nil {
		return len(l.accesses) > 0
	}
	unconfirmed := l.sent != l.confirmed || l.acquaintance == greeting
	waiting := unconfirmed || l.isRefused || len(l.accesses) > 0
	if l.confirmed != l.seenConfirmed || !waiting {
		l.seenConfirmed, l.quietTicks, l.answers = l.confirmed, 0, 0
	}
	if l.greetAgain(); l.quietTicks%probeTicks == 1 {
		l.tie()
		if unconfirmed {
			l.owe(packetProbe)
		}
		if l.quietTicks > probeTicks && !l.isAsked {
			l.isAsked = l.tell(question)
		}
	}
	if l.answers*probeTicks >= patienceTicks {
		err := fmt.Errorf("libfabric's provider %s has not reached it for a minute, though it answers over TCP", l.transport.endpoint.Provider)
		if l.acquaintance == greeting && l.greeted != libfabric.OK {
			err = fmt.Errorf("%w: %w", err, l.greeted)
		}
		l.fail(err)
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
	return waiting || gap
}
