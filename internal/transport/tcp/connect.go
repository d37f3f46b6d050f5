package tcp

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"time"

	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// limits bounds the making of connections.
type limits struct {
	// connect bounds reaching a peer's port. Answer bounds the wait for
	// whoever has that port to answer, which a swamped rank may be slow to do.
	connect, answer time.Duration
	// A caller has so long for its proof, and at most so many are unproven.
	// One more displaces the oldest, so that silent callers cannot shut a rank out.
	proof    time.Duration
	unproven int
	// fileTries bounds the tries, stagger apart, to get a descriptor.
	fileTries int
}

var usualLimits = limits{connect: 10 * time.Second, answer: time.Minute, proof: 10 * time.Second, unproven: 256, fileTries: 20}

// Each further address is tried stagger after the one before, or when that fails.
const stagger = 100 * time.Millisecond

// keepAlive finds a dead host or a cut link under an idle connection in 10 s.
// The peer's kernel answers, whatever the rank is doing.
var keepAlive = net.KeepAliveConfig{Enable: true, Idle: 5 * time.Second, Interval: time.Second, Count: 5}

// dial starts connecting, unless the peer has called first.
func (t *Transport) dial(peer int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.states[peer] != unconnected {
		return
	}
	t.states[peer] = dialing
	t.workers.Go(func() {
		s, err := t.reach(peer)
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.states[peer] == dialing {
			t.tell(news{peer, s, err})
		} else if s != nil {
			s.close()
		}
	})
}

// reach tries until the peer accepts a call, makes its own, or cannot be had.
func (t *Transport) reach(peer int) (stream, error) {
	ctx, cancel := context.WithTimeout(t.ctx, t.limits.answer)
	defer cancel()
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		s, err := t.tryAll(ctx, peer)
		if !errors.Is(err, errTryAgain) {
			return s, err
		}
		select {
		case <-ctx.Done():
			return nil, err
		case <-time.After(pause):
		}
		if t.state(peer) == settled {
			return nil, nil
		}
	}
}

func (t *Transport) state(peer int) connState {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.states[peer]
}

// tryAll races the peer's addresses. The peer accepts at most one of the calls.
func (t *Transport) tryAll(ctx context.Context, peer int) (stream, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	addresses := t.config.Addresses(peer)
	results := make(chan news, len(addresses))
	var failures []error
	for started := 0; len(failures) < len(addresses); {
		var next <-chan time.Time
		if started < len(addresses) {
			address := addresses[started]
			started, next = started+1, time.After(stagger)
			t.workers.Go(func() {
				s, err := t.call(ctx, address, peer)
				if err != nil {
					err = fmt.Errorf("%v: %w", address, err)
				}
				results <- news{peer, s, err}
			})
		}
		select {
		case <-next:
		case r := <-results:
			if r.err == nil || errors.Is(r.err, errCrossed) && started == len(failures)+1 {
				return r.stream, r.err
			}
			failures = append(failures, r.err)
		}
	}
	return nil, &unreachableError{failures}
}

type unreachableError struct{ failures []error }

func (e *unreachableError) Unwrap() []error { return e.failures }

func (e *unreachableError) Error() string {
	text := "none of its addresses leads to it (TUTTI_INTERFACE picks the network)"
	for _, err := range e.failures {
		text += "; " + err.Error()
	}
	return text
}

func (t *Transport) call(ctx context.Context, address netip.AddrPort, peer int) (stream, error) {
	dialer := net.Dialer{Timeout: t.limits.connect, KeepAliveConfig: keepAlive}
	conn, err := withDescriptor(ctx, t, "call a rank", func() (*net.TCPConn, error) {
		return dialer.DialTCP(ctx, "tcp", netip.AddrPort{}, address)
	})
	if opErr, ok := errors.AsType[*net.OpError](err); ok {
		return nil, ulimit.Explain(opErr.Err) // without the address again
	} else if err != nil {
		return nil, err
	}
	interrupt := context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now()) })
	secured, err := t.introduce(conn, peer)
	if !interrupt() && (err == nil || errors.Is(err, os.ErrDeadlineExceeded)) {
		err = fmt.Errorf("no answer in %v", t.limits.answer)
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return t.detach(conn, secured)
}

// detach turns a connection into a stream, and closes it if that fails.
func (t *Transport) detach(conn *net.TCPConn, secured *tlsStream) (stream, error) {
	s, err := withDescriptor(t.ctx, t, "connect to a rank", func() (*socket, error) { return t.poller.newSocket(conn) })
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	if secured == nil {
		return s, nil
	}
	secured.wire.raw = s
	return secured, nil
}

func (t *Transport) accept() {
	acceptCallers(t.ctx, t.config.Listener, t.limits, t.config.OutOfFiles, func(c *caller) { t.workers.Go(func() { t.answer(c) }) })
}

// acceptCallers runs until ctx ends. Answer must not block.
func acceptCallers(ctx context.Context, listener net.Listener, limits limits, outOfFiles func(error), answer func(*caller)) {
	var unproven []*caller
	var short shortage
	for ctx.Err() == nil {
		conn, err := listener.Accept()
		unproven = slices.DeleteFunc(unproven, func(c *caller) bool { return c.ctx.Err() != nil })
		// Unproven callers are no reason to give up: their time is short, and they may be strangers.
		if ulimit.OutOfFiles(err) && len(unproven) == 0 && hasCaller(listener) {
			if !short.wait(ctx, limits) && ctx.Err() == nil {
				outOfFiles(fileError("take a call", err))
				short = shortage{}
			}
			continue
		}
		short = shortage{}
		if err != nil {
			sleep(ctx, stagger)
			continue
		}
		c := &caller{conn: conn.(*net.TCPConn)}
		c.ctx, c.drop = context.WithTimeout(ctx, limits.proof)
		unproven = append(unproven, c)
		if len(unproven) > limits.unproven {
			unproven[0].drop()
		}
		answer(c)
	}
}

type caller struct {
	conn *net.TCPConn
	ctx  context.Context // ends when it has proven itself or is dropped
	drop context.CancelFunc
}

func (t *Transport) answer(c *caller) {
	interrupt := context.AfterFunc(c.ctx, func() { _ = c.conn.SetDeadline(time.Now()) })
	peer, secured, err := t.challenge(c.conn)
	inTime := interrupt()
	c.drop()
	if err != nil || !inTime {
		_ = c.conn.Close()
		return
	}
	// When two ranks call each other at once, the lower one's call wins.
	t.mu.Lock()
	defer t.mu.Unlock()
	state := t.states[peer]
	if state == settled || state == dialing && t.precedes(peer) {
		_ = sendVerdict(c.conn, secured, false)
		_ = c.conn.Close()
		return
	}
	var s stream
	if err = errors.Join(c.conn.SetKeepAliveConfig(keepAlive), sendVerdict(c.conn, secured, true)); err == nil {
		s, err = t.detach(c.conn, secured)
	} else {
		_ = c.conn.Close()
	}
	t.tell(news{peer, s, err})
}
