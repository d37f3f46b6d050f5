package transport

import (
	"errors"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Alarm watches a descriptor only while it is armed. If Go's poller watched that itself, every
// event would wake an idle thread, on the core that the peer is using.
type Alarm struct {
	set            *os.File // an epoll set, whose only member is the descriptor
	setFD, watched int
}

// NewAlarm returns one that is not armed.
func NewAlarm(fd int) (*Alarm, error) {
	set, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	err = errors.Join(unix.SetNonblock(set, true), unix.EpollCtl(set, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLONESHOT}))
	a := &Alarm{os.NewFile(uintptr(set), "epoll"), set, fd}
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

// Run calls wake when the descriptor is readable, once for each Arm. It returns after Close.
func (a *Alarm) Run(wake func()) {
	raw, _ := a.set.SyscallConn() // fails only for a nil file
	var event [1]unix.EpollEvent
	_ = raw.Read(func(fd uintptr) bool {
		if Ready(int(fd), event[:]) > 0 {
			wake()
		}
		return false
	})
}

// Arm must not follow Close.
func (a *Alarm) Arm() {
	_ = unix.EpollCtl(a.setFD, unix.EPOLL_CTL_MOD, a.watched, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT}) // fails only for a bad descriptor
}

// Close leaves the descriptor open.
func (a *Alarm) Close() error { return a.set.Close() }

// Ready fills in the events of an epoll set, and counts them. It does not wait, so the call is raw.
func Ready(set int, events []unix.EpollEvent) int {
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(set), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	if errno != 0 {
		return 0
	}
	return int(n)
}
