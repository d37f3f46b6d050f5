//go:build !portable

package tcp

import (
	"errors"
	"net"
	"unsafe"

	"golang.org/x/sys/unix"
)

// socket is a descriptor that Go's own poller does not know. If it did, every
// packet would wake an idle thread, on the core that the peer is using.
type socket struct {
	fd     int
	silent bool // guarded by the poller's mutex: it shut the socket down
}

// newSocket takes over conn, unless it fails.
func (*poller) newSocket(conn *net.TCPConn) (*socket, error) {
	s := new(socket)
	raw, err := conn.SyscallConn()
	if err == nil {
		var dupErr error
		err = raw.Control(func(fd uintptr) { s.fd, dupErr = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
		err = errors.Join(err, dupErr)
	}
	if err != nil {
		return nil, err
	}
	if peer, ok := conn.RemoteAddr().(*net.TCPAddr); ok && peer.IP.IsLoopback() {
		// Nothing is congested here, and an algorithm that paces, such as BBR, only adds delay.
		_ = unix.SetsockoptString(s.fd, unix.IPPROTO_TCP, unix.TCP_CONGESTION, "reno")
	}
	_ = conn.Close()
	return s, nil
}

// The calls are raw, as they never wait, and no frame is long enough to stall the collector.

func (s *socket) read(p []byte) (n int, drained bool, err error) {
	count, _, errno := unix.RawSyscall6(unix.SYS_RECVFROM, uintptr(s.fd), uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)), 0, 0, 0)
	if count == 0 {
		return 0, true, errClosed
	}
	n, err = outcome(count, errno)
	return n, n < len(p), err
}

func (s *socket) write(head, body []byte) (int, error) {
	if len(head) == 0 {
		head, body = body, nil
	}
	if len(body) == 0 {
		count, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(s.fd), uintptr(unsafe.Pointer(&head[0])), uintptr(len(head)), unix.MSG_NOSIGNAL, 0, 0)
		return outcome(count, errno)
	}
	parts := [2]unix.Iovec{{Base: &head[0]}, {Base: &body[0]}}
	parts[0].SetLen(len(head))
	parts[1].SetLen(len(body))
	message := unix.Msghdr{Iov: &parts[0], Iovlen: 2}
	count, _, errno := unix.RawSyscall(unix.SYS_SENDMSG, uintptr(s.fd), uintptr(unsafe.Pointer(&message)), unix.MSG_NOSIGNAL)
	return outcome(count, errno)
}

func outcome(count uintptr, errno unix.Errno) (int, error) {
	switch errno {
	case 0:
		return int(count), nil
	case unix.EAGAIN, unix.EINTR:
		return 0, nil
	}
	return 0, errno
}

func (*socket) flush() (bool, error) { return true, nil }
func (s *socket) socket() *socket    { return s }
func (s *socket) close()             { _ = unix.Close(s.fd) }
