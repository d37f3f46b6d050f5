package tcp

import (
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
)

// TLSConfig derives one key pair from the job's secret. Each side trusts only
// that key, so there is nothing to set up, and no name or date to check.
func TLSConfig(secret [SecretSize]byte) (*tls.Config, error) {
	seed, err := hkdf.Key(sha256.New, secret[:], nil, "tutti tls", ed25519.SeedSize)
	if err != nil {
		return nil, err
	}
	key := ed25519.NewKeyFromSeed(seed)
	public := key.Public().(ed25519.PublicKey)
	certificate, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, public, key)
	return &tls.Config{
		MinVersion:                  tls.VersionTLS13,
		Certificates:                []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
		ClientAuth:                  tls.RequireAnyClientCert,
		InsecureSkipVerify:          true, // VerifyConnection does it
		SessionTicketsDisabled:      true,
		DynamicRecordSizingDisabled: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if !public.Equal(state.PeerCertificates[0].PublicKey) {
				return errSecret
			}
			return nil
		},
	}, err
}

// tlsStream is a stream with TLS on top.
type tlsStream struct {
	conn *tls.Conn
	wire wire
}

func secure(conn net.Conn, config *tls.Config, role func(net.Conn, *tls.Config) *tls.Conn) (*tlsStream, error) {
	s := &tlsStream{wire: wire{Conn: conn}}
	s.conn = role(&s.wire, config)
	return s, s.conn.Handshake()
}

// wire is what crypto/tls sees: the blocking connection during the handshake,
// and then the socket. It can resume a read after a temporary error, but no
// write, so records wait in sealed.
type wire struct {
	net.Conn
	raw    *socket
	sealed []byte
	sent   int
}

type laterError struct{}

func (laterError) Error() string   { return "no data yet" }
func (laterError) Timeout() bool   { return true }
func (laterError) Temporary() bool { return true }

func (w *wire) Read(p []byte) (int, error) {
	if w.raw == nil {
		return w.Conn.Read(p)
	}
	n, _, err := w.raw.read(p)
	if n == 0 && err == nil {
		err = laterError{}
	}
	return n, err
}

func (w *wire) Write(p []byte) (int, error) {
	if w.raw == nil {
		return w.Conn.Write(p)
	}
	w.sealed = append(w.sealed, p...)
	return len(p), nil
}

func (s *tlsStream) read(p []byte) (n int, drained bool, err error) {
	n, err = s.conn.Read(p)
	if errors.Is(err, laterError{}) {
		return n, true, nil
	}
	if n > 0 {
		err = nil // it comes again
	}
	return n, false, err
}

// sealAtOnce bounds the ciphertext that waits for the socket.
const sealAtOnce = 128 << 10

func (s *tlsStream) write(head, body []byte) (n int, err error) {
	if flushed, err := s.flush(); !flushed {
		return 0, err
	}
	for _, part := range [...][]byte{head, body[:min(len(body), sealAtOnce)]} {
		if _, err := s.conn.Write(part); err != nil {
			return 0, err
		}
		n += len(part)
	}
	return n, nil
}

func (s *tlsStream) flush() (bool, error) {
	w := &s.wire
	for w.sent < len(w.sealed) {
		n, err := w.raw.write(w.sealed[w.sent:], nil)
		if w.sent += n; n == 0 || err != nil {
			return false, err
		}
	}
	w.sealed, w.sent = w.sealed[:0], 0
	return w.raw.flush()
}

func (s *tlsStream) socket() *socket { return s.wire.raw }
func (s *tlsStream) close()          { s.wire.raw.close() }
