package shm

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// A ring for which the system has no descriptor or buffer is tried bellTries times, bellPause apart.
const (
	bellTries = 5000
	bellPause = time.Millisecond
)

// bell wakes sleeping ranks with datagrams. Unlike a futex, a socket lets Go's
// poller do the waiting, so a sleeping rank holds no processor of its runtime.
type bell struct {
	in      *os.File
	inFD    int
	out     int // -1 while the system refuses a new one
	address unix.RawSockaddrUnix

	// Tests replace these.
	newSocket func() (int, error)
	tries     int
}

// bellName is abstract: it starts with a zero byte.
type bellName = [32]byte

func datagramSocket() (int, error) {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	return fd, os.NewSyscallError("socket", err)
}

func newBell(name *bellName) (*bell, error) {
	copy(name[1:], "tutti"+rand.Text())
	in, err := datagramSocket()
	if err != nil {
		return nil, err
	}
	b := &bell{
		in: os.NewFile(uintptr(in), "bell"), inFD: in, address: unix.RawSockaddrUnix{Family: unix.AF_UNIX},
		newSocket: datagramSocket, tries: bellTries,
	}
	if err = unix.Bind(in, &unix.SockaddrUnix{Name: "@" + string(name[1:])}); err == nil {
		b.out, err = datagramSocket()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("making a Unix socket: %w", err), b.in.Close())
	}
	return b, nil
}

func (b *bell) listen(wake func()) {
	var datagram [1]byte
	for {
		if _, err := b.in.Read(datagram[:]); errors.Is(err, os.ErrClosed) {
			return
		}
		wake()
	}
}

// ring returns nil once the peer is sure to wake, or is gone. It does not leave
// a failed ring for later: nobody else will ring, and this process might exit first.
func (b *bell) ring(name *bellName) error {
	for i, c := range name {
		b.address.Path[i] = int8(c)
	}
	err := b.try()
	for tries := 1; err != nil && tries < b.tries; tries++ {
		time.Sleep(bellPause)
		err = b.try()
	}
	return ulimit.Explain(err)
}

func (b *bell) try() (err error) {
	if b.out >= 0 {
		if err := b.send(b.out); !errors.Is(err, unix.EAGAIN) {
			return err
		}
		// Either the peer has rings unread, or too many of ours are unread elsewhere. They
		// stay queued, and a new socket starts afresh. Closing first leaves a descriptor free for it.
		_ = unix.Close(b.out)
	}
	if b.out, err = b.newSocket(); err != nil {
		b.out = -1
		if b.send(b.inFD) == nil {
			return nil
		}
		return err
	}
	if err := b.send(b.out); !errors.Is(err, unix.EAGAIN) {
		return err
	}
	return nil // a new socket has room, so the peer has rings unread
}

func (b *bell) send(from int) error {
	_, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(from), uintptr(unsafe.Pointer(&b.address)), 1, 0,
		uintptr(unsafe.Pointer(&b.address)), unsafe.Offsetof(b.address.Path)+unsafe.Sizeof(bellName{}))
	if errno == 0 || errno == unix.ECONNREFUSED { // no socket has that name any more
		return nil
	}
	return errno
}

func (b *bell) close() error {
	if b.out < 0 {
		return b.in.Close()
	}
	return errors.Join(b.in.Close(), unix.Close(b.out))
}
