//go:build linux && (amd64 || arm64)

package ofi

import (
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// Some providers have nothing to sleep on, none announces that it takes operations again, and some retransmit only
// when they are called. So a sleep is a nap: each twice as long as the last, until there has been work.
const (
	firstNap = time.Millisecond
	blindNap = 8 * time.Millisecond  // the longest, while an event might wake nobody
	idleNap  = 64 * time.Millisecond // the same, where only a new message can come. From blindNap on, each is an eighth longer
	longNap  = 256 * time.Millisecond
)

// pace decides when a rank polls.
type pace struct {
	alarm   *transport.Alarm // nil if the provider has nothing to sleep on
	nap     *time.Timer
	napTime time.Duration
	napped  atomic.Bool   // the next call is slow only as the caches are cold
	refused bool          // since the last Arm, something has been refused that no event will announce room for
	usual   time.Duration // of a call that finds nothing to do
}

// Arm implements transport.Transport.
func (t *Transport) Arm() {
	if t.retired() {
		return
	}
	mayBeWoken := t.endpoint.MaySleep()
	if mayBeWoken {
		t.alarm.Arm()
	}
	doubled := max(firstNap, 2*t.napTime)
	switch settled := len(t.unsettled) == 0; {
	case t.refused || !mayBeWoken && (!settled || t.exposed > 0 || t.napTime < blindNap):
		t.napTime = min(doubled, blindNap)
	case !mayBeWoken:
		t.napTime = min(t.napTime+t.napTime/8, idleNap)
	case settled:
		t.napTime = longNap
	default:
		t.napTime = min(doubled, longNap)
	}
	t.refused = false
	t.nap.Reset(t.napTime)
}

// refuse notes that something must be tried again, for which no event will wake the rank.
func (t *Transport) refuse() {
	if !t.refused && t.napTime > blindNap {
		t.napTime = firstNap
		t.nap.Reset(firstNap)
	}
	t.refused = true
}

// Disarm implements transport.Transport.
func (t *Transport) Disarm() { t.nap.Stop() }

var epoch = time.Now()

// completeTimed is complete while a provider may be moving bytes in software, of which no completion tells
// until the end, and none at all at the target. It reports whether the call has taken as long as that does.
func (t *Transport) completeTimed() (worked bool) {
	const margin = 2 * time.Microsecond
	start := time.Since(epoch)
	t.complete()
	took := time.Since(epoch) - start
	worked = took > 4*t.usual+margin && !t.napped.Swap(false)
	t.usual = min(took, t.usual+t.usual/64+20*time.Nanosecond)
	return worked
}

// keepAwake follows an access. A target that has nothing to sleep on cannot tell that its provider serves short
// accesses, and would nap after every few. So it gets a packet now and then, a little more often than it would stop polling.
func (l *link) keepAwake() {
	const interval = 100 * time.Microsecond
	if l.transport.alarm != nil || l.owed != 0 {
		return
	}
	if now := time.Since(epoch); now-l.nudged > interval {
		l.nudged = now
		l.owe(packetReceipt)
	}
}
