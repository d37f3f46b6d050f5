//go:build !portable

package tcp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// poller finds the sockets that need attention. They are all in one epoll set,
// which the engine polls, and which an alarm watches while it does not.
type poller struct {
	sockets int
	alarm   *transport.Alarm
	events  [64]unix.EpollEvent
	links   map[int32]*link // by descriptor

	mu      sync.Mutex
	watched map[*socket]bool
}

func newPoller() (_ *poller, err error) {
	p := &poller{links: map[int32]*link{}, watched: map[*socket]bool{}}
	if p.sockets, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	if p.alarm, err = transport.NewAlarm(p.sockets); err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

func (p *poller) start(ctx context.Context, workers *sync.WaitGroup, wake func()) {
	workers.Go(func() { p.watchSilence(ctx) })
	workers.Go(func() { p.alarm.Run(wake) })
}

func (p *poller) arm() { p.alarm.Arm() }

// Changing a member of a set fails only for a bad descriptor.

func (p *poller) watchRoom(l *link, watch bool) {
	event := unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(l.stream.socket().fd)}
	if watch {
		event.Events |= unix.EPOLLOUT
	}
	_ = unix.EpollCtl(p.sockets, unix.EPOLL_CTL_MOD, int(event.Fd), &event)
}

func (p *poller) poll(mark func(*link)) {
	for _, event := range p.events[:transport.Ready(p.sockets, p.events[:])] {
		if event.Events != unix.EPOLLOUT {
			mark(p.links[event.Fd])
		}
	}
}

func (p *poller) add(l *link) error {
	s := l.stream.socket()
	p.links[int32(s.fd)] = l
	p.mu.Lock()
	p.watched[s] = true
	p.mu.Unlock()
	return os.NewSyscallError("epoll_ctl", unix.EpollCtl(p.sockets, unix.EPOLL_CTL_ADD, s.fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(s.fd)}))
}

// remove returns the cause of the link's end, which it may know better.
func (p *poller) remove(l *link, cause error) error {
	s := l.stream.socket()
	delete(p.links, int32(s.fd))
	_ = unix.EpollCtl(p.sockets, unix.EPOLL_CTL_DEL, s.fd, nil)
	p.mu.Lock()
	defer p.mu.Unlock()
	if delete(p.watched, s); s.silent {
		return fmt.Errorf("its host has not answered for %v", silenceLimit)
	}
	return cause
}

// Keep-alive does not run while data is unacknowledged, and the kernel would
// retransmit for a quarter of an hour. TCP_USER_TIMEOUT would also end the
// connection to a rank that is merely stopped, whose host still answers.
const (
	silenceLimit = 10 * time.Second
	silenceCheck = time.Second
)

func (p *poller) watchSilence(ctx context.Context) {
	ticker := time.NewTicker(silenceCheck)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		p.mu.Lock()
		for s := range p.watched {
			info, err := unix.GetsockoptTCPInfo(s.fd, unix.IPPROTO_TCP, unix.TCP_INFO)
			if err == nil && max(info.Retransmits, info.Probes) >= 3 && time.Duration(info.Last_ack_recv)*time.Millisecond > silenceLimit {
				s.silent = true
				_ = unix.Shutdown(s.fd, unix.SHUT_RDWR) // which the engine sees as the end
			}
		}
		p.mu.Unlock()
	}
}

// stop ends the goroutines, and close must wait for that.
func (p *poller) stop() error  { return p.alarm.Close() }
func (p *poller) close() error { return unix.Close(p.sockets) }
