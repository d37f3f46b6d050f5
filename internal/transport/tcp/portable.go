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
	conn *net.TCPConn

	mu      sync.Mutex
	changed sync.Cond
	in      bytes.Buffer
	out     []byte // not empty until all of it has been written
	err     error
}

func (p *poller) newSocket(conn *net.TCPConn) (*socket, error) {
	s := &socket{conn: conn}
	s.changed.L = &s.mu
	chunk := make([]byte, bufferSize)
	p.workers.Go(func() {
		p.pump(s, func() bool { return s.in.Len() < pumpSize }, func() (func(), error) {
			n, err := conn.Read(chunk)
			return func() { s.in.Write(chunk[:n]) }, err
		})
	})
	p.workers.Go(func() {
		p.pump(s, func() bool { return len(s.out) > 0 }, func() (func(), error) {
			_, err := conn.Write(s.out)
			return func() { s.out = s.out[:0] }, err
		})
	})
	return s, nil
}

// pump repeats a blocking call whenever it is due. Due and the call's result run under the lock.
func (p *poller) pump(s *socket, due func() bool, call func() (record func(), err error)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.err == nil {
		if !due() {
			s.changed.Wait()
			continue
		}
		s.mu.Unlock()
		record, err := call()
		s.mu.Lock()
		if record(); errors.Is(err, io.EOF) {
			err = errClosed
		}
		s.end(err)
		p.anything.Store(true)
		p.wake()
	}
}

func (s *socket) end(err error) {
	if s.err == nil {
		s.err = err
	}
	s.changed.Broadcast()
}

func (s *socket) read(p []byte) (n int, drained bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n, _ = s.in.Read(p); n == 0 {
		return 0, true, s.err
	}
	s.changed.Broadcast()
	return n, false, nil
}

func (s *socket) write(head, body []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.out) > 0 || s.err != nil {
		return 0, s.err
	}
	s.out = append(append(s.out, head...), body[:min(len(body), pumpSize)]...)
	s.changed.Broadcast()
	return len(s.out), nil
}

func (s *socket) flush() (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.out) == 0 {
		return true, nil
	}
	return false, s.err
}

func (s *socket) socket() *socket { return s }

func (s *socket) close() {
	_ = s.conn.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.end(net.ErrClosed)
}
