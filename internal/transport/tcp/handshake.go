package tcp

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
)

// The handshake proves to each side that the other knows the job's secret,
// without sending that. No frame is read before its end.
//
//	caller: greeting
//	callee: greeting, proof
//	caller: proof
//	both:   the TLS handshake, if that is on
//	callee: one byte, 1 if it keeps the connection
//
// A greeting starts with the magic and the version in every version of the
// protocol, and the callee answers one of any version with its own.

const (
	magic = "TUTTI"
	// Version changes whenever the handshake or the meaning of a frame does.
	Version = 4
)

type preamble struct {
	Magic   [len(magic)]byte
	Version uint8
}

type greeting struct {
	TLS      bool
	From, To uint32
	Nonce    [16]byte
}

var (
	errTryAgain = errors.New("the connection was dropped")
	errCrossed  = fmt.Errorf("%w in favour of another", errTryAgain)
	errStranger = errors.New("something other than Tutti listens there")
	errSecret   = errors.New("another job, or another rank, listens there")
)

// guard holds what the handshakes of one rank need.
type guard struct {
	self, size int
	secret     [SecretSize]byte
	tls        *tls.Config // nil if it is off
}

func newGuard(c Config) (g *guard, err error) {
	g = &guard{self: c.Self, size: c.Size, secret: c.Secret}
	if c.TLS {
		g.tls, err = TLSConfig(c.Secret)
	}
	return g, err
}

func (g *guard) greet(to int) []byte {
	hello := greeting{TLS: g.tls != nil, From: uint32(g.self), To: uint32(to)}
	_, _ = rand.Read(hello.Nonce[:]) // never fails
	encoded, _ := binary.Append(append([]byte(magic), Version), binary.LittleEndian, hello)
	return encoded
}

type versionError uint8

func (v versionError) Error() string {
	return fmt.Sprintf("it speaks version %d of Tutti's protocol, and this rank version %d; build all ranks with one release", uint8(v), Version)
}

func readGreeting(r io.Reader) (hello greeting, encoded []byte, err error) {
	var start preamble
	switch err := binary.Read(r, binary.LittleEndian, &start); {
	case err != nil:
		return hello, nil, err
	case string(start.Magic[:]) != magic:
		return hello, nil, errStranger
	case start.Version != Version:
		return hello, nil, versionError(start.Version)
	}
	if err := binary.Read(r, binary.LittleEndian, &hello); err != nil {
		return hello, nil, err
	}
	encoded, err = binary.Append(append([]byte(magic), Version), binary.LittleEndian, hello)
	return hello, encoded, err
}

// proof covers both greetings, so it is fresh, and the role, so it cannot be sent back.
func (g *guard) proof(role string, callers, callees []byte) []byte {
	mac := hmac.New(sha256.New, g.secret[:])
	_, _ = mac.Write(slices.Concat([]byte(role), callers, callees))
	return mac.Sum(nil)
}

func checkProof(r io.Reader, want []byte) error {
	got := make([]byte, len(want))
	if _, err := io.ReadFull(r, got); err != nil {
		return err
	}
	if !hmac.Equal(got, want) {
		return errSecret
	}
	return nil
}

// introduce is the caller's side.
func (g *guard) introduce(conn net.Conn, peer int) (secured *tlsStream, err error) {
	defer func() {
		// A callee drops a caller that is slow, or one of too many.
		if _, broken := errors.AsType[*net.OpError](err); broken || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			err = fmt.Errorf("%w: %w", errTryAgain, err)
		}
	}()
	ours := g.greet(peer)
	if _, err := conn.Write(ours); err != nil {
		return nil, err
	}
	hello, theirs, err := readGreeting(conn)
	if err == nil {
		err = checkProof(conn, g.proof("callee", ours, theirs))
	}
	switch {
	case err != nil:
		return nil, err
	case int(hello.From) != peer:
		return nil, errSecret
	case hello.TLS != (g.tls != nil):
		return nil, errors.New("TUTTI_TLS is on for only one of the two ranks")
	}
	if _, err := conn.Write(g.proof("caller", ours, theirs)); err != nil {
		return nil, err
	}
	var verdictFrom io.Reader = conn
	if g.tls != nil {
		if secured, err = secure(conn, g.tls, tls.Client); err != nil {
			return nil, err
		}
		verdictFrom = secured.conn
	}
	var verdict [1]byte
	if _, err := io.ReadFull(verdictFrom, verdict[:]); err != nil {
		return nil, err
	}
	if verdict[0] != 1 {
		return nil, errCrossed
	}
	return secured, nil
}

// challenge is the callee's side, up to the verdict.
func (g *guard) challenge(conn net.Conn) (peer int, secured *tlsStream, err error) {
	hello, theirs, err := readGreeting(conn)
	ours := g.greet(int(hello.From))
	if _, mismatch := errors.AsType[versionError](err); mismatch {
		_, _ = conn.Write(ours)
		_, _ = io.CopyN(io.Discard, conn, 1<<10) // closing over unread bytes could destroy the answer
	}
	if err != nil {
		return 0, nil, err
	}
	if _, err := conn.Write(slices.Concat(ours, g.proof("callee", theirs, ours))); err != nil {
		return 0, nil, err
	}
	if err := checkProof(conn, g.proof("caller", theirs, ours)); err != nil {
		return 0, nil, err
	}
	if int(hello.To) != g.self || int(hello.From) == g.self || uint(hello.From) >= uint(g.size) || hello.TLS != (g.tls != nil) {
		return 0, nil, errSecret
	}
	if g.tls != nil {
		secured, err = secure(conn, g.tls, tls.Server)
	}
	return int(hello.From), secured, err
}

func sendVerdict(conn net.Conn, secured *tlsStream, keep bool) error {
	verdict := []byte{0}
	if keep {
		verdict[0] = 1
	}
	if secured != nil {
		conn = secured.conn
	}
	_, err := conn.Write(verdict)
	return err
}
