//go:build !linux || portable

package tcp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
)

// Without epoll, two goroutines a socket do the blocking calls, through
// buffers. The build tag "portable" lets Linux test this.

const pumpSize = 256 << 10

type poller struct {
	wake     func()
	workers  sync.WaitGroup
	links    map[*link]bool
	anything atomic.Bool // some socket has had news since the last poll
}

func newPoller() (*poller, error) { return &poller{links: map[*link]bool{}}, nil }

func (p *poller) start(_ context.Context, _ *sync.WaitGroup, wake func()) { p.wake = wake }

func (*poller) arm()                  {}
func (*poller) watchRoom(*link, bool) {}
func (*poller) stop() error           { return nil }

func (p *poller) close() error {
	p.workers.Wait()
	return nil
}

func (p *poller) add(l *link) error {
	p.links[l] = true
	return nil
}

func (p *poller) remove(l *link, cause error) error {
	delete(p.links, l)
	return cause
}

func (p *poller) poll(mark func(*link)) {
	if p.anything.Swap(false) {
		for l := range p.links {
			mark(l)
		}
	}
}

type socket struct {
	conn   *net.TCPConn
	poller *poller

	mu      sync.Mutex
	changed sync.Cond
	closed  bool
	in      bytes.Buffer
	out     []byte // not empty until all of it has been written
	// Each direction ends by itself, so a failed write loses nothing that has arrived.
	readErr, writeErr error
	// unsettled holds back readErr until the link has heard how its last write
	// went. A peer may take a frame and exit before then, and the send has not failed.
	unsettled bool
}

func (p *poller) newSocket(conn *net.TCPConn) (*socket, error) {
	s := &socket{conn: conn, poller: p}
	s.changed.L = &s.mu
	chunk := make([]byte, bufferSize)
	p.workers.Go(func() {
		s.pump(func() bool { return s.in.Len() < pumpSize }, func() (func(), error) {
			n, err := conn.Read(chunk)
			if errors.Is(err, io.EOF) {
				err = errClosed
			}
			return func() { s.in.Write(chunk[:n]); s.readErr = err }, err
		})
	})
	p.workers.Go(func() {
		s.pump(func() bool { return len(s.out) > 0 }, func() (func(), error) {
			_, err := conn.Write(s.out)
			return func() { s.out, s.writeErr = s.out[:0], err }, err
		})
	})
	return s, nil
}

// pump repeats a blocking call whenever it is due, until it fails. Due and record run under the lock.
func (s *socket) pump(due func() bool, call func() (record func(), err error)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for err := error(nil); err == nil && !s.closed; {
		if !due() {
			s.changed.Wait()
			continue
		}
		s.mu.Unlock()
		var record func()
		record, err = call()
		s.mu.Lock()
		record()
		s.announce()
	}
}

func (s *socket) announce() {
	s.poller.anything.Store(true)
	s.poller.wake()
}

func (s *socket) read(p []byte) (n int, drained bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n, _ = s.in.Read(p); n > 0 {
		s.changed.Broadcast()
		return n, false, nil
	}
	if s.unsettled && s.writeErr == nil {
		return 0, true, nil
	}
	return 0, true, s.readErr
}

func (s *socket) write(head, body []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.out) > 0 || s.writeErr != nil {
		return 0, s.writeErr
	}
	s.out, s.unsettled = append(append(s.out, head...), body[:min(len(body), pumpSize)]...), true
	s.changed.Broadcast()
	return len(s.out), nil
}

func (s *socket) flush() (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.out) > 0 || s.writeErr != nil {
		return false, s.writeErr
	}
	if s.unsettled = false; s.readErr != nil {
		s.announce()
	}
	return true, nil
}

func (s *socket) socket() *socket { return s }

func (s *socket) close() {
	_ = s.conn.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.changed.Broadcast()
}
