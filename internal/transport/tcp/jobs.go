package tcp

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
)

// Between jobs there is no common secret or numbering. Each process has a
// secret of its own. A caller first says who it is, and the usual handshake
// then runs on a key made from that claim and the callee's secret.

// Identity names a process among those of all jobs.
type Identity struct {
	Job  uint64
	Rank uint32
}

// Compare orders identities alike in all processes.
func (a Identity) Compare(b Identity) int {
	return cmp.Or(cmp.Compare(a.Job, b.Job), cmp.Compare(a.Rank, b.Rank))
}

// OtherJobs makes a transport one for the processes of other jobs. Its methods are called from any goroutine.
type OtherJobs interface {
	// Self returns this process's identity.
	Self() Identity
	// Describe returns who a peer is, its secret, and whether it needs TLS.
	Describe(peer int) (id Identity, secret [SecretSize]byte, tls bool)
	// Admit returns the peer number of a caller, which may be a new one.
	Admit(id Identity) (peer int)
}

type claim struct {
	Identity
	TLS bool
}

// guard returns that of one end of the call: 0 for the caller, and 1 for the callee.
func (c claim) guard(end int, calleeSecret [SecretSize]byte) (*guard, error) {
	mac := hmac.New(sha256.New, calleeSecret[:])
	_ = binary.Write(mac, binary.LittleEndian, c) // a hash takes all
	return newGuard(Config{Self: end, Size: 2, Secret: [SecretSize]byte(mac.Sum(nil)), TLS: c.TLS})
}

func (t *Transport) introduce(conn net.Conn, peer int) (*tlsStream, error) {
	others := t.config.OtherJobs
	if others == nil {
		return t.guard.introduce(conn, peer)
	}
	_, secret, tls := others.Describe(peer)
	c := claim{others.Self(), tls || t.config.TLS}
	g, err := c.guard(0, secret)
	if err != nil {
		return nil, err
	}
	if err := binary.Write(conn, binary.LittleEndian, c); err != nil {
		return nil, fmt.Errorf("%w: %w", errTryAgain, err)
	}
	return g.introduce(conn, 1)
}

func (t *Transport) challenge(conn net.Conn) (peer int, secured *tlsStream, err error) {
	others := t.config.OtherJobs
	if others == nil {
		return t.guard.challenge(conn)
	}
	var c claim
	if err := binary.Read(conn, binary.LittleEndian, &c); err != nil {
		return 0, nil, err
	}
	if c.Job == others.Self().Job || t.config.TLS && !c.TLS {
		return 0, nil, errors.New("the caller is of this job, or has no TLS")
	}
	g, err := c.guard(1, t.config.Secret)
	if err == nil {
		_, secured, err = g.challenge(conn)
	}
	if err != nil {
		return 0, nil, err
	}
	return others.Admit(c.Identity), secured, nil
}

// precedes reports whether this process's call wins over the peer's.
func (t *Transport) precedes(peer int) bool {
	others := t.config.OtherJobs
	if others == nil {
		return t.config.Self < peer
	}
	id, _, _ := others.Describe(peer)
	return others.Self().Compare(id) < 0
}
