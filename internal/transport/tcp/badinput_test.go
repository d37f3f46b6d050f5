package tcp

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// expectDrop returns what the rank said before it hung up.
func expectDrop(t *testing.T, conn net.Conn) []byte {
	t.Helper()
	said, err := io.ReadAll(conn)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the connection was not dropped")
	}
	return said
}

func frame(kind uint8, a, b uint64, payload []byte) []byte {
	return append(transport.AppendHeader(nil, &transport.Header{Kind: kind, A: a, B: b, Size: len(payload)}), payload...)
}

func TestStrangersAreDropped(t *testing.T) {
	withAndWithoutTLS(t, func(t *testing.T, secure bool) {
		nodes := newJob(2, secure)
		nodes[0].transport.limits.proof = time.Hour // so that it is not what drops them
		start(t, nodes...)
		hello, forged := nodes[1].transport.guard.greet(0), frame(0, 0, 1<<32, []byte("forged"))
		for _, input := range [][]byte{
			[]byte("GET / HTTP/1.1\r\n\r\n"), noise(1<<20, 1), forged,
			transport.AppendHeader(nil, &transport.Header{Size: 1<<31 - 1}),
			slices.Concat(hello, make([]byte, 32), forged),
			slices.Concat([]byte(magic+"\xc8"), noise(1<<20, 2)),
		} {
			conn := connect(t, nodes[0].address)
			_, _ = conn.Write(input) // it may be dropped half way
			expectDrop(t, conn)
		}
		pass(t, nodes[1], nodes[0], []byte("honest"))
	})
}

func TestWrongProofsAreRefused(t *testing.T) {
	nodes := newJob(3, false)
	start(t, nodes...)
	secret := nodes[0].transport.config.Secret
	honest := &guard{self: 1, secret: secret}
	var hello, recorded []byte
	for _, c := range []struct {
		name  string
		hello []byte                                         // nil for the one before
		proof func(ours, theirs, calleesProof []byte) []byte // nil for the right one
	}{
		{"another secret", honest.greet(0), func(ours, theirs, _ []byte) []byte {
			recorded = honest.proof("caller", ours, theirs)
			return new(guard).proof("caller", ours, theirs)
		}},
		{"an earlier call's", nil, func(_, _, _ []byte) []byte { return recorded }},
		{"the callee's own", nil, func(_, _, proof []byte) []byte { return proof }},
		{"for another rank", honest.greet(2), nil},
		{"from the callee", (&guard{self: 0}).greet(0), nil},
		{"from outside the job", (&guard{self: 3}).greet(0), nil},
	} {
		if c.hello != nil {
			hello = c.hello
		}
		conn := connect(t, nodes[0].address)
		must(conn.Write(hello))
		_, theirs, err := readGreeting(conn)
		calleesProof := make([]byte, 32)
		must(io.ReadFull(conn, must(calleesProof, err)))
		proof := honest.proof("caller", hello, theirs)
		if c.proof != nil {
			proof = c.proof(hello, theirs, calleesProof)
		}
		must(conn.Write(proof))
		if said := expectDrop(t, conn); len(said) > 0 {
			t.Errorf("a proof %s got the verdict %v", c.name, said)
		}
	}
	pass(t, nodes[1], nodes[0], []byte("honest"))
}

func TestAnotherVersionIsToldOurs(t *testing.T) {
	nodes := newJob(1, false)
	start(t, nodes...)
	conn := connect(t, nodes[0].address)
	must(conn.Write([]byte(magic + "\xc8 and a greeting of another shape")))
	if _, _, err := readGreeting(conn); err != nil {
		t.Fatal(err)
	}
}

func TestSilentCallersAreDroppedInTime(t *testing.T) {
	nodes := newJob(2, true)
	nodes[0].transport.limits.proof = 200 * time.Millisecond
	start(t, nodes...)
	hello := nodes[1].transport.guard.greet(0)
	var conns []net.Conn
	for _, input := range [][]byte{nil, hello[:3], hello[:10], hello, []byte(magic + "\xc8")} {
		conn := connect(t, nodes[0].address)
		must(conn.Write(input))
		conns = append(conns, conn)
	}
	for _, conn := range conns {
		expectDrop(t, conn)
	}
	pass(t, nodes[0], nodes[1], []byte("honest"))
}

func TestSilentCallersCannotShutARankOut(t *testing.T) {
	const limit = 8
	nodes := newJob(2, false)
	nodes[0].transport.limits.proof, nodes[0].transport.limits.unproven = time.Hour, limit
	start(t, nodes...)
	conns := make([]net.Conn, 8*limit)
	for i := range conns {
		conns[i] = connect(t, nodes[0].address)
	}
	for _, conn := range conns[:len(conns)-limit] {
		expectDrop(t, conn)
	}
	pass(t, nodes[1], nodes[0], []byte("honest"))
}

func TestABadFrameEndsOnlyItsConnection(t *testing.T) {
	withAndWithoutTLS(t, func(t *testing.T, secure bool) {
		for _, h := range []transport.Header{{Size: transport.MaxFrame + 1}, {Kind: transport.MaxKind + 1}} {
			nodes := newJob(3, secure)
			start(t, nodes...)
			conn := connect(t, nodes[0].address)
			if secured := must(nodes[1].transport.guard.introduce(conn, 0)); secure {
				conn = secured.conn
			}
			must(conn.Write(transport.AppendHeader(nil, &h)))
			expectDrop(t, conn)
			expectLoss(t, nodes[0].receive(1, nil), "it sent a frame of kind", "the limit is 16777216")
			pass(t, nodes[2], nodes[0], []byte("honest"))
		}
	})
}

// script is a connection whose other end says its piece and hangs up.
type script struct {
	net.Conn
	input   io.Reader
	written int
}

func (s *script) Read(p []byte) (int, error) { return s.input.Read(p) }

func (s *script) Write(p []byte) (int, error) {
	s.written += len(p)
	return len(p), nil
}

// FuzzHandshake plays to both sides. Their nonces are fresh, so no fixed input may pass.
func FuzzHandshake(f *testing.F) {
	callee, caller := &guard{self: 0, size: 2}, &guard{self: 1, size: 2}
	ours, theirs := caller.greet(0), callee.greet(1)
	for _, seed := range [][]byte{
		nil, ours[:7], []byte(magic + "\x00"), []byte("\x16\x03\x01 a stray hello"),
		slices.Concat(ours, caller.proof("caller", ours, theirs)),
		slices.Concat(theirs, callee.proof("callee", ours, theirs), []byte{1}),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		for _, side := range []func(net.Conn) error{
			func(conn net.Conn) error { _, _, err := callee.challenge(conn); return err },
			func(conn net.Conn) error { _, err := caller.introduce(conn, 0); return err },
		} {
			rest := bytes.NewReader(input)
			conn := &script{input: rest}
			err := side(conn)
			if read := len(input) - rest.Len(); err == nil || read > 2<<10 || conn.written > 64 {
				t.Fatalf("read %d bytes and wrote %d, with the result %v", read, conn.written, err)
			}
		}
	})
}
