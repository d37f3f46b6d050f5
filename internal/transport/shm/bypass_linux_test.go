package shm

import (
	"errors"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// narrow is a network between ranks 0 and 1 that holds few frames. It takes each in two halves,
// so that any push may be left unfinished, and wakes only where the contract says that it must.
type narrow struct {
	*sync.Mutex // of both ends
	other       *narrow
	self        int
	sink        transport.Sink
	wake        func()
	halves      []*transport.Frame // incoming; nil is a first half
	armed       bool
	starved     bool
	closed      bool
	spoil       bool // the offers that it sends name no memory
	payloads    int  // how many it has sent
}

func (n *narrow) Attach(sink transport.Sink, wake func()) { n.sink, n.wake = sink, wake }
func (n *narrow) Link(int) transport.Link                 { return n }
func (*narrow) EagerLimit() int                           { return 0 }
func (*narrow) BatchLimit() int                           { return 0 }
func (*narrow) Bury(error)                                {}
func (*narrow) Name() string                              { return "narrow" }
func (*narrow) Disarm()                                   {}

func (n *narrow) Arm() {
	n.Lock()
	defer n.Unlock()
	n.armed = true
}

func (n *narrow) stir() {
	if n.armed {
		n.armed = false
		n.wake()
	}
}

func (n *narrow) Close() error {
	n.Lock()
	defer n.Unlock()
	n.other.closed = true
	n.other.stir()
	return nil
}

func (n *narrow) Push(f *transport.Frame) bool {
	n.Lock()
	defer n.Unlock()
	for to := n.other; len(to.halves) < 3; f.Begun = true {
		to.stir()
		if !f.Begun {
			to.halves = append(to.halves, nil)
			continue
		}
		whole := *f
		if f.Kind != noticeFrame {
			n.payloads++
		} else if n.spoil {
			whole.B++
		}
		to.halves = append(to.halves, &whole)
		return true
	}
	n.starved = true
	return false
}

func (n *narrow) Poll(int) bool {
	n.Lock()
	halves, closed := n.halves, n.closed
	n.halves, n.closed = nil, false
	if len(halves) > 0 && n.other.starved {
		n.other.starved = false
		n.other.stir()
	}
	n.Unlock()
	for _, f := range halves {
		if f != nil {
			n.sink.Deliver(1-n.self, &f.Header, noise[f.Offset:][:f.Size])
		}
	}
	if closed {
		n.sink.Lost(1-n.self, errors.New("it has closed"))
	}
	return len(halves) > 0 || closed
}

// side is a Bypass and its sink. Its frames have the kind 0, since one of frameOf's is the notices'.
type side struct {
	*rank
	bypass  *Bypass
	network *narrow
	sent    int
}

func (s *side) restore(peer int, h *transport.Header) *transport.Header {
	whole := *h
	whole.Kind += frameOf(peer, s.got[peer], 0).Kind
	return &whole
}

func (s *side) Deliver(peer int, h *transport.Header, payload []byte) bool {
	return s.rank.Deliver(peer, s.restore(peer, h), payload)
}

func (s *side) Begin(peer int, h *transport.Header) transport.Landing {
	return s.rank.Begin(peer, s.restore(peer, h))
}

func (s *side) route() *route { return s.bypass.route(1 - s.self) }

// until sleeps as soon as the contract allows. So a lost wake-up is a hang.
func (s *side) until(done func() bool) {
	for !done() {
		s.bypass.Arm()
		if worked := s.bypass.Poll(1); done() {
			break
		} else if !worked {
			<-s.woken
		}
		s.bypass.Disarm()
	}
	s.bypass.Disarm()
}

func (s *side) send(size int) {
	f := frameOf(s.self, s.sent, size)
	f.Kind = 0
	s.sent++
	s.until(func() bool { return s.route().Push(f) })
}

// bothSides runs f on two tied ranks at once, of which rank 0 leads.
func bothSides(t *testing.T, f func(s *side)) {
	watchdog := time.AfterFunc(2*time.Minute, func() {
		debug.SetTraceback("all")
		panic(t.Name() + " hangs")
	})
	defer watchdog.Stop()
	lock := new(sync.Mutex)
	ends := [2]*narrow{{Mutex: lock}, {Mutex: lock, self: 1}}
	ends[0].other, ends[1].other = ends[1], ends[0]
	var running sync.WaitGroup
	for self, end := range ends {
		s := &side{network: end, bypass: NewBypass(end, func(int) bool { return self == 0 }), rank: &rank{
			t: t, self: self, woken: make(chan struct{}, 1),
			got: map[int]int{}, lost: map[int]int{}, heads: map[int]transport.Header{}, bodies: map[int][]byte{},
		}}
		s.bypass.Attach(s, func() {
			select {
			case s.woken <- struct{}{}:
			default:
			}
		})
		s.bypass.Tie(1-self, true)
		running.Go(func() {
			f(s)
			if err := s.bypass.Close(); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	if maps, _ := os.ReadFile("/proc/self/maps"); strings.Contains(string(maps), "tutti-loan") {
		t.Error("memory is still mapped")
	}
}

// settle returns once the frames of both have taken the rings, or have left them for good.
func (s *side) settle(onRings bool) {
	r := s.route()
	s.until(func() bool {
		return !r.owes && onRings == (r.rings != nil) && onRings == r.reads && onRings == r.writes
	})
}

func (s *side) awaitFrames(n int) { s.until(func() bool { return s.got[1-s.self] >= n }) }

func TestFramesStayInOrderAsTheirWayChanges(t *testing.T) {
	const frames = 2000
	bothSides(t, func(s *side) {
		random, tied := rand.New(rand.NewPCG(uint64(s.self), 1)), true
		for range frames {
			if random.IntN(8) == 0 {
				tied = !tied
				s.bypass.Tie(1-s.self, tied)
			}
			s.send([]int{0, 8, 300, 5000, 70_000, 600_000}[random.IntN(5)+random.IntN(20)/19])
		}
		s.awaitFrames(frames)
	})
}

func TestRingsLastAsLongAsTheTie(t *testing.T) {
	bothSides(t, func(s *side) {
		s.send(0)
		for range 3 {
			s.settle(true)
			before := s.network.payloads
			for range 100 {
				s.send(10_000)
			}
			if s.network.payloads != before {
				t.Errorf("the network has carried %d frames of a tied pair", s.network.payloads-before)
			}
			s.awaitFrames(s.sent)
			s.bypass.Tie(1-s.self, false)
			s.settle(false)
			s.send(0) // the leader must not offer again before the other has seen the rings go
			s.awaitFrames(s.sent)
			s.bypass.Tie(1-s.self, true)
		}
	})
}

func TestARefusedOfferLeavesTheNetwork(t *testing.T) {
	bothSides(t, func(s *side) {
		s.network.spoil = true
		for range 20 {
			s.send(100)
			s.awaitFrames(s.sent)
		}
		if r := s.route(); s.network.payloads != 20 || r.rings != nil || r.refused != (s.self == 0) {
			t.Errorf("rank %d sent %d frames over the network, and its route is %+v", s.self, s.network.payloads, r)
		}
	})
}

func TestTheRingIsReadBeforeALoss(t *testing.T) {
	settled, closed := make(chan struct{}), make(chan struct{})
	bothSides(t, func(s *side) {
		s.send(0)
		s.awaitFrames(1)
		s.settle(true)
		if s.self == 0 {
			<-settled
			for range 100 {
				s.send(8)
			}
			_ = s.network.Close()
			close(closed)
			return
		}
		close(settled)
		<-closed
		s.until(func() bool { return len(s.lost) > 0 })
		if s.lost[0] != 101 || s.route().rings != nil {
			t.Errorf("the loss came after %d frames, and left the rings %p", s.lost[0], s.route().rings)
		}
	})
}
