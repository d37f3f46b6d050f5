package tcp

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// A port is where two groups first meet. Its name is
//
//	tutti1/ADDRESS,ADDRESS/NUMBER/SECRET
//
// Both ends prove the secret through TLS, as soon as the call comes in. The
// caller then waits for an Accept. That sends a message, gets one, and confirms
// it; until then it can pass over a caller that has given up. Each Accept also
// sends an empty message to the callers that go on waiting.
const (
	portScheme = "tutti1"
	maxMessage = 64 << 20
)

// ErrPortClosed ends an Accept on a port that is closed.
var ErrPortClosed = errors.New("the port has been closed")

// Port is an open port.
type Port struct {
	name     string
	listener net.Listener
	callers  chan *waiter
	ctx      context.Context // ends at Close
	stop     context.CancelFunc
	accepted atomic.Pointer[chan struct{}] // closed and replaced whenever a caller is accepted
}

// NewSecret draws one.
func NewSecret() (secret [SecretSize]byte) {
	_, _ = rand.Read(secret[:]) // never fails
	return secret
}

// OpenPort takes over a listener, which others reach at the addresses.
func OpenPort(listener net.Listener, addresses []netip.Addr) (*Port, error) {
	secret := NewSecret()
	config, err := TLSConfig(secret)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	var hosts []string
	for _, a := range addresses {
		hosts = append(hosts, a.String())
	}
	p := &Port{listener: listener, callers: make(chan *waiter)}
	p.name = fmt.Sprintf("%s/%s/%d/%x", portScheme, strings.Join(hosts, ","), listener.Addr().(*net.TCPAddr).Port, secret)
	p.accepted.Store(new(make(chan struct{})))
	p.ctx, p.stop = context.WithCancel(context.Background())
	go acceptCallers(p.ctx, listener, usualLimits, complain, func(c *caller) { go p.queue(c, config) })
	return p, nil
}

// Name returns what Connect needs.
func (p *Port) Name() string { return p.name }

// Close also turns away the callers that wait.
func (p *Port) Close() error {
	p.stop()
	return p.listener.Close()
}

func (p *Port) queue(c *caller, config *tls.Config) {
	conn := tls.Server(c.conn, config)
	err := conn.HandshakeContext(c.ctx)
	c.drop()
	if err == nil {
		w := &waiter{conn: conn}
		ctx, cancel := context.WithCancel(p.ctx)
		defer cancel()
		go p.report(ctx, w, *p.accepted.Load())
		select {
		case p.callers <- w:
			return
		case <-ctx.Done():
		}
	}
	_ = c.conn.Close()
}

// waiter is a caller in the queue.
type waiter struct {
	conn  net.Conn
	mu    sync.Mutex
	taken bool // by an Accept, which alone may write from then on
}

// reportPause keeps a long queue from costing a write to each caller at every Accept.
const reportPause = 50 * time.Millisecond

// report tells a caller that others are being accepted.
func (p *Port) report(ctx context.Context, w *waiter, accepted <-chan struct{}) {
	for {
		select {
		case <-accepted:
		case <-ctx.Done():
			return
		}
		accepted = *p.accepted.Load()
		if !w.tell() {
			return
		}
		time.Sleep(reportPause)
	}
}

func (w *waiter) tell() (waiting bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.taken {
		return false
	}
	_ = w.conn.SetDeadline(time.Now().Add(usualLimits.answer))
	return WriteMessage(w.conn, nil) == nil
}

func (w *waiter) take() net.Conn {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.taken = true
	return w.conn
}

// Accept swaps messages with the next caller.
func (p *Port) Accept(ctx context.Context, message []byte) ([]byte, error) {
	for ctx.Err() == nil {
		select {
		case w := <-p.callers:
			if answer, err := serveCaller(w.take(), message); err == nil {
				close(*p.accepted.Swap(new(make(chan struct{}))))
				return answer, nil
			}
		case <-p.ctx.Done():
			return nil, ErrPortClosed
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

func serveCaller(conn net.Conn, message []byte) (answer []byte, err error) {
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(usualLimits.answer))
	if err = WriteMessage(conn, message); err == nil {
		answer, err = ReadMessage(conn)
	}
	if err == nil {
		err = WriteMessage(conn, nil)
	}
	return answer, err
}

// Connect swaps messages with an Accept on the named port. No error shows the port's secret.
// Passed, unless nil, is called whenever the port has accepted another caller meanwhile.
func Connect(ctx context.Context, name string, message []byte, passed func()) ([]byte, error) {
	addresses, secret, ok := parsePort(name)
	if !ok {
		return nil, fmt.Errorf("%.24q is not a name that OpenPort of this release has returned", name)
	}
	conn, err := dialPort(ctx, addresses, secret)
	if err != nil {
		return nil, fmt.Errorf("no such port is open: %w", ulimit.Explain(err))
	}
	defer func() { _ = conn.Close() }()
	interrupt := context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now()) })
	answer, err := ReadMessage(conn)
	for err == nil && len(answer) == 0 {
		if passed != nil {
			passed()
		}
		answer, err = ReadMessage(conn)
	}
	if !interrupt() {
		return nil, ctx.Err()
	}
	if err == nil {
		err = WriteMessage(conn, message)
	}
	if err == nil {
		_, err = ReadMessage(conn)
	}
	if err != nil {
		return nil, fmt.Errorf("the port at %v was closed before it accepted: %w", conn.RemoteAddr(), err)
	}
	return answer, nil
}

func parsePort(name string) (addresses []netip.AddrPort, secret [SecretSize]byte, ok bool) {
	parts := strings.Split(strings.TrimSpace(name), "/")
	if len(parts) != 4 || parts[0] != portScheme {
		return nil, secret, false
	}
	number, badNumber := strconv.ParseUint(parts[2], 10, 16)
	key, badKey := hex.DecodeString(parts[3])
	if badNumber != nil || badKey != nil || len(key) != SecretSize {
		return nil, secret, false
	}
	for host := range strings.SplitSeq(parts[1], ",") {
		a, err := netip.ParseAddr(host)
		if err != nil || len(addresses) == MaxAddresses {
			return nil, secret, false
		}
		addresses = append(addresses, netip.AddrPortFrom(a, uint16(number)))
	}
	return addresses, [SecretSize]byte(key), true
}

// dialPort tries all addresses at once, and keeps the first call that proves the secret.
func dialPort(ctx context.Context, addresses []netip.AddrPort, secret [SecretSize]byte) (first net.Conn, err error) {
	config, err := TLSConfig(secret)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	dialer := tls.Dialer{NetDialer: &net.Dialer{Timeout: usualLimits.connect, KeepAliveConfig: keepAlive}, Config: config}
	conns, failures, done := make([]net.Conn, len(addresses)), make([]error, len(addresses)), make(chan int)
	for i, address := range addresses {
		go func() {
			conns[i], failures[i] = dialer.DialContext(ctx, "tcp", address.String())
			done <- i
		}()
	}
	for range addresses {
		if i := <-done; failures[i] == nil && first == nil {
			first = conns[i]
			cancel()
		} else if failures[i] == nil {
			_ = conns[i].Close()
		}
	}
	if first == nil {
		return nil, errors.Join(failures...)
	}
	return first, nil
}

// WriteMessage writes the protocol's version, a length and the bytes.
func WriteMessage(w io.Writer, message []byte) error {
	_, err := w.Write(slices.Concat(binary.LittleEndian.AppendUint32(append([]byte(magic), Version), uint32(len(message))), message))
	return err
}

// ReadMessage reads what WriteMessage has written, and no more.
func ReadMessage(r io.Reader) ([]byte, error) {
	var head struct {
		Preamble preamble
		Length   uint32
	}
	switch err := binary.Read(r, binary.LittleEndian, &head); {
	case err != nil:
		return nil, err
	case string(head.Preamble.Magic[:]) != magic || head.Length > maxMessage:
		return nil, errStranger
	case head.Preamble.Version != Version:
		return nil, versionError(head.Preamble.Version)
	}
	message := make([]byte, head.Length)
	_, err := io.ReadFull(r, message)
	return message, err
}
