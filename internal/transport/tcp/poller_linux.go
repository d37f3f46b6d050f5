//go:build !portable

package tcp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// poller finds the sockets that need attention. They are all in one epoll set,
// which the engine polls. That set is the only member of another, on which a
// goroutine sleeps, and only while it is armed there.
type poller struct {
	sockets int
	alarm   *os.File
	alarmFD int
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
	if p.alarmFD, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
		return nil, errors.Join(os.NewSyscallError("epoll_create1", err), p.close())
	}
	err = errors.Join(unix.SetNonblock(p.alarmFD, true), unix.EpollCtl(p.alarmFD, unix.EPOLL_CTL_ADD, p.sockets, &unix.EpollEvent{Events: unix.EPOLLONESHOT}))
	if p.alarm = os.NewFile(uintptr(p.alarmFD), "epoll"); err != nil {
		return nil, errors.Join(err, p.stop(), p.close())
	}
	return p, nil
}

func (p *poller) start(ctx context.Context, workers *sync.WaitGroup, wake func()) {
	workers.Go(func() { p.watchSilence(ctx) })
	workers.Go(func() {
		raw, _ := p.alarm.SyscallConn() // fails only for a nil file
		var event [1]unix.EpollEvent
		_ = raw.Read(func(fd uintptr) bool {
			if ready(int(fd), event[:]) > 0 {
				wake()
			}
			return false // until stop
		})
	})
}

// ready does not wait, so the call is raw.
func ready(set int, events []unix.EpollEvent) int {
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(set), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	if errno != 0 {
		return 0
	}
	return int(n)
}

// Changing a member of a set fails only for a bad descriptor.

func (p *poller) arm() {
	_ = unix.EpollCtl(p.alarmFD, unix.EPOLL_CTL_MOD, p.sockets, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT})
}

func (p *poller) watchRoom(l *link, watch bool) {
	event := unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(l.stream.socket().fd)}
	if watch {
		event.Events |= unix.EPOLLOUT
	}
	_ = unix.EpollCtl(p.sockets, unix.EPOLL_CTL_MOD, int(event.Fd), &event)
}

func (p *poller) poll(mark func(*link)) {
	for _, event := range p.events[:ready(p.sockets, p.events[:])] {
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
