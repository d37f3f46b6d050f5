package shmem

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"

	"golang.org/x/sys/unix"
)

// Door is a socket at which a rank can hand its arena to the others of its
// host. Its name is abstract, so it leaves no file behind.
type Door struct{ listener *net.UnixListener }

// OpenDoor listens under a fresh name.
func OpenDoor() (*Door, error) {
	l, err := net.ListenUnix("unix", &net.UnixAddr{Name: "@tutti-" + rand.Text(), Net: "unix"})
	if err != nil {
		return nil, err
	}
	return &Door{l}, nil
}

// Name is what a peer passes to Fetch.
func (d *Door) Name() string { return d.listener.Addr().String() }

// Close stops listening.
func (d *Door) Close() error { return d.listener.Close() }

// Lifelines are connections, by the number of the rank at the other end, on
// which nothing more is sent. A read returns when that rank has exited.
type Lifelines map[int]io.ReadCloser

// Share hands a to n callers that run as this user, and turns all others away.
func (d *Door) Share(a *Arena, n int) (Lifelines, error) {
	callers := Lifelines{}
	for len(callers) < n {
		conn, err := d.listener.AcceptUnix()
		if err != nil {
			return nil, err
		}
		var number uint32
		if err = checkUser(conn); err == nil {
			err = binary.Read(conn, binary.NativeEndian, &number)
		}
		if err != nil {
			_ = conn.Close()
			continue
		}
		if err := hand(conn, a); err != nil {
			return nil, errors.Join(err, conn.Close())
		}
		callers[int(number)] = conn
	}
	return callers, nil
}

func hand(conn *net.UnixConn, a *Arena) error {
	encoded, _ := binary.Append(nil, binary.NativeEndian, a.layout) // its size is fixed
	_, _, err := conn.WriteMsgUnix(encoded, unix.UnixRights(int(a.file.Fd())), nil)
	if errors.Is(err, unix.ETOOMANYREFS) { // the user's descriptors in flight count against the same limit
		return fmt.Errorf("%w: %w", err, unix.EMFILE)
	}
	return err
}

// Fetch gets the arena that rank 0 shares at the named door, for the rank with that number.
func Fetch(door string, number int) (*Arena, Lifelines, error) {
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: door, Net: "unix"})
	if err != nil {
		return nil, nil, err
	}
	a, err := fetch(conn, number)
	if err != nil {
		return nil, nil, errors.Join(err, conn.Close())
	}
	return a, Lifelines{0: conn}, nil
}

func fetch(conn *net.UnixConn, number int) (*Arena, error) {
	if err := checkUser(conn); err != nil {
		return nil, err
	}
	if err := binary.Write(conn, binary.NativeEndian, uint32(number)); err != nil {
		return nil, err
	}
	var l layout
	encoded, control := make([]byte, binary.Size(l)), make([]byte, unix.CmsgSpace(4))
	length, n, flags, _, err := conn.ReadMsgUnix(encoded, control)
	if err != nil {
		return nil, err
	}
	if flags&unix.MSG_CTRUNC != 0 { // the kernel drops a descriptor that it cannot install
		return nil, os.NewSyscallError("recvmsg", unix.EMFILE)
	}
	messages, err := unix.ParseSocketControlMessage(control[:n])
	if err != nil || len(messages) != 1 {
		return nil, errors.Join(errors.New("the host's first rank sent no shared memory"), err)
	}
	fds, err := unix.ParseUnixRights(&messages[0])
	if err != nil {
		return nil, err
	}
	if _, err := binary.Decode(encoded[:length], binary.NativeEndian, &l); err != nil {
		return nil, errors.Join(err, unix.Close(fds[0]))
	}
	return open(fds[0], l)
}

func checkUser(conn *net.UnixConn) error {
	raw, err := conn.SyscallConn()
	if err != nil {
		return err
	}
	var cred *unix.Ucred
	var credErr error
	err = raw.Control(func(fd uintptr) { cred, credErr = unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED) })
	if err = errors.Join(err, credErr); err != nil {
		return err
	}
	if int(cred.Uid) != os.Geteuid() {
		return fmt.Errorf("the peer runs as user %d, and this rank as %d", cred.Uid, os.Geteuid())
	}
	return nil
}
