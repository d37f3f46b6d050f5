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
		if err == nil {
			_, _, err = conn.WriteMsgUnix([]byte{0}, unix.UnixRights(int(a.file.Fd())), nil)
		}
		if err == nil {
			callers[int(number)] = conn
		} else {
			_ = conn.Close()
		}
	}
	return callers, nil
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
	control := make([]byte, unix.CmsgSpace(4))
	_, n, _, _, err := conn.ReadMsgUnix(make([]byte, 1), control)
	if err != nil {
		return nil, err
	}
	messages, err := unix.ParseSocketControlMessage(control[:n])
	if err != nil || len(messages) != 1 {
		return nil, errors.Join(errors.New("the host's first rank sent no shared memory"), err)
	}
	fds, err := unix.ParseUnixRights(&messages[0])
	if err != nil {
		return nil, err
	}
	return open(fds[0])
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
