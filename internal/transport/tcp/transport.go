// Package tcp carries frames between ranks over TCP.
//
// Goroutines dial, accept and authenticate. They hand each finished connection
// over to the engine, which from then on reads and writes it without blocking.
package tcp

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/transport"
	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// SecretSize is the length of a job's secret.
const SecretSize = 32

// Config describes one rank's end of the network.
type Config struct {
	Self, Size int
	Secret     [SecretSize]byte
	TLS        bool
	Listener   net.Listener // the transport closes it
	// Addresses returns where a peer may be listening, the likeliest first. It is called from any goroutine.
	Addresses func(peer int) []netip.AddrPort
	// OtherJobs is nil within a job. With it, Self is not used, and the Secret is this process's own.
	OtherJobs OtherJobs
	// OutOfFiles hears, on any goroutine, that a connection cannot be made for want of a descriptor. The default prints that.
	OutOfFiles func(error)
}

// Transport is one rank's connections.
type Transport struct {
	config Config
	limits limits
	guard  *guard
	poller *poller
	sink   transport.Sink
	wake   func()

	// These belong to the engine's lock.
	links  map[int]*link
	open   int
	latest *link   // the last to have had data
	ready  []*link // those that may have more

	ctx     context.Context // ends at Close
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu       sync.Mutex
	states   map[int]connState
	news     []news
	haveNews atomic.Bool
}

type connState uint8

const (
	unconnected connState = iota
	dialing
	settled // connected, or given up for good
)

// news is the outcome of connecting to a peer.
type news struct {
	peer   int
	stream stream
	err    error
}

// New returns a transport that accepts connections once it is attached.
func New(c Config) (*Transport, error) {
	if c.OutOfFiles == nil {
		c.OutOfFiles = complain
	}
	t := &Transport{config: c, limits: usualLimits, links: map[int]*link{}, states: map[int]connState{}}
	var err error
	if t.guard, err = newGuard(c); err == nil {
		t.poller, err = newPoller()
	}
	if err != nil {
		return nil, errors.Join(ulimit.Explain(err), c.Listener.Close())
	}
	t.ctx, t.stop = context.WithCancel(context.Background())
	return t, nil
}

// Attach implements transport.Transport.
func (t *Transport) Attach(sink transport.Sink, wake func()) {
	t.sink, t.wake = sink, wake
	t.poller.start(t.ctx, &t.workers, wake)
	t.workers.Go(t.accept)
}

// Link implements transport.Transport. The connection is made by the first Push.
func (t *Transport) Link(peer int) transport.Link {
	if peer >= t.config.Size {
		return nil
	}
	return t.link(peer)
}

func (t *Transport) link(peer int) *link {
	l := t.links[peer]
	if l == nil {
		l = &link{transport: t, peer: peer}
		t.links[peer] = l
	}
	return l
}

// Arm implements transport.Transport.
func (t *Transport) Arm() { t.poller.arm() }

// Name implements transport.Transport.
func (*Transport) Name() string { return "tcp" }

// Disarm implements transport.Transport. One needless wake-up is cheaper than a system call each time.
func (*Transport) Disarm() {}

// Poll implements transport.Transport.
func (t *Transport) Poll(int) (worked bool) {
	if t.haveNews.Load() {
		t.takeNews()
		worked = true
	}
	// Reading the busiest connection outright saves its messages a system call. But
	// while a long one lands, a read that finds nothing fights the kernel for the socket's lock.
	// And every read of crypto/tls allocates, even one that finds nothing.
	if t.latest != nil && t.latest.reader.Due == 0 && t.latest.stream == t.latest.stream.socket() {
		t.markReady(t.latest)
	}
	if len(t.ready) < t.open {
		t.poller.poll(t.markReady)
	}
	// The sink may push to any link, and a failed push adds to t.ready.
	kept := 0
	for i := 0; i < len(t.ready); i++ {
		l := t.ready[i]
		got, more := l.receive()
		if got && l.stream != nil {
			t.latest = l
		}
		if worked, l.isReady = worked || got, more; more {
			t.ready[kept] = l
			kept++
		}
	}
	t.ready = t.ready[:kept]
	return worked
}

func (t *Transport) markReady(l *link) {
	if !l.isReady && l.stream != nil {
		l.isReady = true
		t.ready = append(t.ready, l)
	}
}

// tell needs t.mu.
func (t *Transport) tell(n news) {
	t.states[n.peer] = settled
	t.news = append(t.news, n)
	t.haveNews.Store(true)
	t.wake()
}

func (t *Transport) takeNews() {
	t.mu.Lock()
	all := t.news
	t.news = nil
	t.haveNews.Store(false)
	t.mu.Unlock()
	for _, n := range all {
		l := t.link(n.peer)
		if l.dialed = true; n.err != nil {
			t.sink.Lost(n.peer, n.err)
			continue
		}
		l.stream, l.in = n.stream, make([]byte, 0, bufferSize)
		t.open++
		if err := t.poller.add(l); err != nil {
			l.fail(err)
		}
		t.markReady(l)
	}
}

// Close implements transport.Transport.
func (t *Transport) Close() error {
	t.stop()
	err := errors.Join(t.config.Listener.Close(), t.poller.stop())
	t.workers.Wait()
	for _, n := range t.news {
		if n.stream != nil {
			n.stream.close()
		}
	}
	for _, l := range t.links {
		if l.stream != nil {
			l.stream.close()
		}
	}
	return errors.Join(err, t.poller.close())
}
