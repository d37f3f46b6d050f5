package shm

import (
	"crypto/rand"
	"errors"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// bell wakes sleeping ranks with datagrams. Unlike a futex, a socket lets Go's
// poller do the waiting, so a sleeping rank holds no processor of its runtime.
type bell struct {
	in      *os.File
	out     int
	address unix.RawSockaddrUnix
}

// bellName is abstract: it starts with a zero byte.
type bellName = [32]byte

func datagramSocket() (int, error) {
	return unix.Socket(unix.AF_UNIX, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
}

func newBell(name *bellName) (*bell, error) {
	copy(name[1:], "tutti"+rand.Text())
	in, err := datagramSocket()
	if err != nil {
		return nil, os.NewSyscallError("socket", err)
	}
	b := &bell{in: os.NewFile(uintptr(in), "bell"), address: unix.RawSockaddrUnix{Family: unix.AF_UNIX}}
	if err = unix.Bind(in, &unix.SockaddrUnix{Name: "@" + string(name[1:])}); err == nil {
		b.out, err = datagramSocket()
	}
	if err != nil {
		return nil, errors.Join(os.NewSyscallError("making a Unix socket", err), b.in.Close())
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

func (b *bell) ring(name *bellName) {
	for i, c := range name {
		b.address.Path[i] = int8(c)
	}
	if b.send() != unix.EAGAIN {
		return // other errors mean that the peer is gone
	}
	// Either the peer has rings unread, and will wake, or too many of ours are
	// unread elsewhere. They stay queued, and a new socket starts afresh.
	// Closing first leaves a descriptor free for it.
	_ = unix.Close(b.out)
	b.out, _ = datagramSocket()
	_ = b.send()
}

func (b *bell) send() unix.Errno {
	_, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(b.out), uintptr(unsafe.Pointer(&b.address)), 1, 0,
		uintptr(unsafe.Pointer(&b.address)), unsafe.Offsetof(b.address.Path)+unsafe.Sizeof(bellName{}))
	return errno
}

func (b *bell) close() error { return errors.Join(b.in.Close(), unix.Close(b.out)) }
