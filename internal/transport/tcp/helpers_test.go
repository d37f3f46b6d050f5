package tcp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/progress"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// patience only tells a hang from a slow machine.
const patience = 30 * time.Second

var errOver = errors.New("the test is over")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func withAndWithoutTLS(t *testing.T, f func(t *testing.T, secure bool)) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	t.Run("plain", func(t *testing.T) { f(t, false) })
	t.Run("tls", func(t *testing.T) { f(t, true) })
}

// node is a rank: a real engine on the transport.
type node struct {
	*engine.Engine
	transport *Transport
	address   netip.AddrPort
	routes    map[int][]netip.AddrPort
	stop      func()
}

func listen() (net.Listener, netip.AddrPort) {
	l, port, err := Listen(Loopback)
	return must(l, err), netip.AddrPortFrom(Loopback, port)
}

// newJob returns ranks that know each other's addresses. A test may change them before it starts them.
func newJob(size int, secure bool) []*node {
	nodes, secret := make([]*node, size), [SecretSize]byte(noise(SecretSize, rand.Uint64()))
	for i := range nodes {
		n := &node{routes: map[int][]netip.AddrPort{}}
		c := Config{Self: i, Size: size, Secret: secret, TLS: secure, Addresses: func(peer int) []netip.AddrPort { return n.routes[peer] }}
		c.Listener, n.address = listen()
		n.transport, nodes[i] = must(New(c)), n
	}
	for _, n := range nodes {
		for peer, other := range nodes {
			n.routes[peer] = []netip.AddrPort{other.address}
		}
	}
	return nodes
}

func newEngine(self int, t transport.Transport) *engine.Engine {
	return engine.New(engine.Config{Self: self, Transports: []transport.Transport{t}, Crowding: progress.Goroutines, EagerLimit: -1, Budget: 1 << 20})
}

func start(t *testing.T, nodes ...*node) {
	for _, n := range nodes {
		n.Engine = newEngine(n.transport.config.Self, n.transport)
		n.stop = sync.OnceFunc(func() {
			if err := n.Close(errOver); err != nil {
				t.Error(err)
			}
		})
		t.Cleanup(n.stop)
	}
}

func operation(source, peer, tag int, data []byte) *engine.Op {
	return &engine.Op{Key: match.Key{Source: int32(source), Tag: int32(tag)}, Peer: peer, Buf: datatype.Bytes(data)}
}

func (n *node) send(to int, data []byte) engine.Handle {
	return n.Isend(operation(n.Self(), to, 0, data), false)
}

func (n *node) receive(from int, into []byte) engine.Handle {
	return n.Irecv(operation(from, from, 0, into))
}

func wait(t *testing.T, h engine.Handle) error {
	t.Helper()
	select {
	case <-h.Done():
	case <-time.After(patience):
		t.Fatal("an operation hangs")
	}
	return h.Wait().Err
}

func expectLoss(t *testing.T, h engine.Handle, words ...string) {
	t.Helper()
	err := wait(t, h)
	if !errors.Is(err, errs.ProcFailed) {
		t.Fatalf("got %v, want a failed process", err)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q does not say %q", err, word)
		}
	}
}

func noise(n int, seed uint64) []byte {
	b, source := make([]byte, n), rand.NewPCG(seed, 1)
	for i := range b {
		b[i] = byte(source.Uint64())
	}
	return b
}

// pass sends data from one rank to another, and checks what arrives.
func pass(t *testing.T, from, to *node, data []byte) {
	t.Helper()
	got := make([]byte, len(data))
	received := to.receive(from.Self(), got)
	if err := errors.Join(wait(t, from.send(to.Self(), data)), wait(t, received)); err != nil || !bytes.Equal(got, data) {
		t.Fatalf("%d bytes did not arrive as they were sent: %v", len(data), err)
	}
}

// serve handles each connection to a new port, until the test ends.
func serve(t *testing.T, handle func(net.Conn)) netip.AddrPort {
	l, address := listen()
	var running sync.WaitGroup
	running.Go(func() {
		for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
			running.Go(func() {
				stop := context.AfterFunc(t.Context(), func() { _ = conn.Close() })
				handle(conn)
				stop()
				_ = conn.Close()
			})
		}
	})
	t.Cleanup(func() {
		_ = l.Close()
		running.Wait()
	})
	return address
}

func sayNothing(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) }

func say(text string) func(net.Conn) {
	return func(conn net.Conn) {
		_, _ = io.WriteString(conn, text)
		sayNothing(conn)
	}
}

func connect(t *testing.T, address netip.AddrPort) net.Conn {
	conn := must(net.Dial("tcp", address.String()))
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(patience))
	return conn
}

// deadAddress refuses calls. It is one end of a connection, so that nothing else can take the port.
func deadAddress(t *testing.T) netip.AddrPort {
	return netip.MustParseAddrPort(connect(t, serve(t, sayNothing)).LocalAddr().String())
}

// relay leads to an address. Edit sees, and may change, each piece on its way there.
func relay(t *testing.T, to netip.AddrPort, pieceSize int, edit func(piece []byte)) netip.AddrPort {
	return serve(t, func(near net.Conn) {
		far, err := net.Dial("tcp", to.String())
		if err != nil {
			return
		}
		forward := func(dst, src net.Conn, edit func([]byte)) {
			piece := make([]byte, pieceSize)
			for n, err := src.Read(piece); err == nil; n, err = src.Read(piece) {
				edit(piece[:n])
				_, _ = dst.Write(piece[:n])
			}
			_ = dst.Close()
		}
		var back sync.WaitGroup
		back.Go(func() { forward(near, far, func([]byte) {}) })
		forward(far, near, edit)
		back.Wait()
	})
}
