//go:build linux && (amd64 || arm64)

package ofi

import "math/bits"

// acquaintance says whether a link may carry what must not be lost.
//
// A provider that connects on demand refuses the first operation. When both ends connect at once, it can drop
// the new connection with what has been sent on it: tcp does if it has closed another before, whose record still
// has the old peer's process number. No packet comes over such a connection. So only probes, which can be
// repeated, leave until the peer has been heard.
type acquaintance uint8

const (
	unmet acquaintance = iota
	greeting
	met
)

// meet comes before data and accesses, and reports whether those may leave.
func (l *link) meet() bool {
	if l.acquaintance == unmet {
		l.acquaintance = greeting
		l.owe(packetProbe)
		l.needInspection()
		if l.sendReceipt(); l.owed == 0 { // the provider needs no connection, or has one from the peer
			l.acquaintance = met
		}
	}
	return l.acquaintance == met
}

// greetAgain is part of an inspection. Each wait is twice as long as the last, until the usual probes come more often.
func (l *link) greetAgain() {
	if l.acquaintance == greeting && l.quietTicks < probeTicks && bits.OnesCount(uint(l.quietTicks)) == 1 {
		l.owe(packetProbe)
	}
}
