package shm

import (
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// networkEvery is how many polls pass the network by while all tied peers are on rings. Its poll is a system call.
const networkEvery = 256

// Bypass is a transport to the ranks of other jobs, which share no arena with this one. It moves the frames
// of a tied pair from the network to rings, if the two can share memory. Their connection stays: it carries
// the notices that arrange this, rings the bell, and tells of a death.
type Bypass struct {
	network transport.Transport
	leads   func(peer int) bool
	sink    transport.Sink
	wake    func()

	routes  map[int]*route
	mapped  []*route // those with rings, which may wait for room in one even if they read none
	reading []*route // those whose frames come through a ring
	owing   map[*route]bool
	ties    int         // the tied routes
	slow    int         // the tied routes that are not reading
	skipped int         // polls since the network's last
	stirred atomic.Bool // the network may have something
}

// NewBypass takes over a transport whose links are all Batching and Mortal. Leads reports whether this rank is to offer a
// peer memory. It is asked only while the two are tied, and at most one of them may get true.
func NewBypass(network transport.Transport, leads func(peer int) bool) *Bypass {
	return &Bypass{network: network, leads: leads, routes: map[int]*route{}, owing: map[*route]bool{}}
}

// Name implements transport.Transport.
func (b *Bypass) Name() string { return b.network.Name() }

// Attach implements transport.Transport.
func (b *Bypass) Attach(sink transport.Sink, wake func()) {
	b.sink, b.wake = sink, wake
	b.network.Attach(networkSink{sink, b}, func() {
		b.stirred.Store(true)
		wake()
	})
}

// Link implements transport.Transport.
func (b *Bypass) Link(peer int) transport.Link { return b.route(peer) }

func (b *Bypass) route(peer int) *route {
	r := b.routes[peer]
	if r == nil {
		r = &route{bypass: b, peer: peer, networkLink: b.network.Link(peer).(networkLink)}
		b.routes[peer] = r
	}
	return r
}

// Tie says whether this rank has business with a peer. Once the leader has none, both give the memory back.
func (b *Bypass) Tie(peer int, tied bool) {
	if r := b.route(peer); !r.lost {
		r.setTied(tied)
		r.review()
	}
}

// Poll implements transport.Transport.
func (b *Bypass) Poll(looks int) (worked bool) {
	b.skipped++
	if len(b.reading) == 0 || b.slow > 0 || b.skipped >= networkEvery || b.stirred.Load() {
		b.skipped, looks = 0, 1
		if b.stirred.Load() {
			b.stirred.Store(false)
		}
		if worked = b.network.Poll(1); worked {
			b.skipped = networkEvery // it may have left some
		}
	}
	if len(b.owing) > 0 {
		for r := range b.owing {
			r.flush()
		}
	}
	for _, r := range b.reading {
		worked = r.rings.Poll(max(looks/len(b.reading), 1)) || worked
	}
	return worked
}

// Arm implements transport.Transport.
func (b *Bypass) Arm() {
	b.skipped = networkEvery
	b.network.Arm()
	for _, r := range b.mapped {
		r.rings.Arm()
	}
}

// Disarm implements transport.Transport.
func (b *Bypass) Disarm() {
	b.network.Disarm()
	for _, r := range b.mapped {
		r.rings.Disarm()
	}
}

// Close implements transport.Transport.
func (b *Bypass) Close() error {
	for _, r := range b.routes {
		r.release()
	}
	return b.network.Close()
}

// networkSink takes the notices out of what comes over the network.
type networkSink struct {
	transport.Sink
	bypass *Bypass
}

// Deliver implements transport.Sink.
func (s networkSink) Deliver(peer int, h *transport.Header, payload []byte) bool {
	if h.Kind != noticeFrame {
		return s.Sink.Deliver(peer, h, payload)
	}
	if !s.bypass.route(peer).hear(h) {
		return s.Sink.Deliver(peer, h, payload) // to which it is malformed
	}
	// Any notice may stand for a bell, after which the rings must be armed again.
	s.bypass.wake()
	return true
}

// Lost implements transport.Sink.
func (s networkSink) Lost(peer int, cause error) {
	s.bypass.route(peer).lose()
	s.Sink.Lost(peer, cause)
}
