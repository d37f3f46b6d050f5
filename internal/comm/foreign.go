package comm

import (
	"fmt"
	"math"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/sched"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// A process of another job is foreign. It gets the next free peer number past
// the job's own ranks, which therefore means nothing to any other process:
// what travels is its identity. A communicator with a foreign member spans.

// Outside is what a rank needs to meet other jobs.
type Outside struct {
	Job uint64 // tells this job from all others
	TLS bool
	// Listen opens a socket, and returns the addresses at which others reach it.
	Listen func() (net.Listener, []netip.Addr, error)
	// Lost, unless nil, hears under the engine's lock of the death of a connected process.
	Lost     func(tcp.Identity)
	Spawner  Spawner
	Names    pmi.Names
	Universe func() int // how many processes can usefully run, or 0 if that is unknown
	// ConnectTimeout is how long Connect waits at a port that accepts nobody, or 0 for ever.
	ConnectTimeout time.Duration

	spawnedWith map[string]string // the hints that this rank's program inherits; nil unless it was spawned
}

// contact is how to reach a process. Its size is fixed.
type contact struct {
	tcp.Identity
	Secret    [tcp.SecretSize]byte
	TLS       bool
	Port      uint16 // 0 if it could not listen
	Count     uint8
	Addresses [tcp.MaxAddresses][16]byte
}

// foreigners is the processes of other jobs that a rank has heard of.
type foreigners struct {
	opening sync.Mutex // taken before the engine's lock
	own     contact
	job     atomic.Uint64 // Outside.Job, once the rank listens

	mu       sync.Mutex // taken after the engine's lock
	numbers  map[tcp.Identity]int
	contacts []*contact // by peer number, less the job's size; only the identity until a communicator has it
	ports    map[string]*tcp.Port
	forsaken []int // peers that may count a tie which this rank does not
}

// IsForeign reports whether a peer belongs to another job.
func (p *Process) IsForeign(peer int) bool { return peer >= len(p.World) }

func (p *Process) spans(party sched.Party) bool {
	return p.foreigners.job.Load() != 0 && (slices.ContainsFunc(party.Local, p.IsForeign) || slices.ContainsFunc(party.Remote, p.IsForeign))
}

// Identity returns the name by which all processes know a peer.
func (p *Process) Identity(peer int) tcp.Identity {
	if !p.IsForeign(peer) {
		return tcp.Identity{Job: p.Outside.Job, Rank: uint32(peer)}
	}
	return p.contactOf(peer).Identity
}

func (p *Process) contactOf(peer int) *contact {
	f := &p.foreigners
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.contacts[peer-len(p.World)]
}

// peerOf returns the number of a process, and remembers how to reach it.
func (p *Process) peerOf(c contact) int {
	if c.Job == p.Outside.Job && int(c.Rank) < len(p.World) {
		return int(c.Rank)
	}
	f := &p.foreigners
	f.mu.Lock()
	defer f.mu.Unlock()
	i, known := f.numbers[c.Identity]
	if !known {
		i = len(f.contacts)
		f.numbers[c.Identity], f.contacts = i, append(f.contacts, &c)
	} else if f.contacts[i].Port == 0 {
		f.contacts[i] = &c
	}
	return len(p.World) + i
}

// ownContact makes the rank reachable from other jobs, unless it is.
func (p *Process) ownContact() (contact, error) {
	f := &p.foreigners
	f.opening.Lock()
	defer f.opening.Unlock()
	if f.own.Port != 0 {
		return f.own, nil
	}
	listener, addresses, err := p.Outside.Listen()
	if err != nil {
		return contact{}, errs.New(errs.Other, "listening for other jobs: %w", err)
	}
	own := contact{Identity: p.Identity(p.Engine.Self()), Secret: tcp.NewSecret(), TLS: p.Outside.TLS, Count: uint8(len(addresses))}
	own.Port = uint16(listener.Addr().(*net.TCPAddr).Port)
	for i, a := range addresses {
		own.Addresses[i] = a.As16()
	}
	f.numbers = map[tcp.Identity]int{}
	border := (*border)(p)
	network, err := tcp.New(tcp.Config{
		Size: math.MaxInt32, Secret: own.Secret, TLS: own.TLS, Listener: listener, Addresses: border.addresses, Foreigners: border,
	})
	if err != nil {
		return contact{}, errs.New(errs.Other, "listening for other jobs: %w", err)
	}
	if err := p.Engine.Extend(engine.Foreign{First: len(p.World), Transport: network, OnLost: border.lost, Describe: border.name}); err != nil {
		return contact{}, err
	}
	f.own = own
	f.job.Store(own.Job)
	return own, nil
}

// border is the face that a rank shows its transport to other jobs.
type border Process

// Self implements tcp.Foreigners.
func (b *border) Self() tcp.Identity { return (*Process)(b).Identity(b.Engine.Self()) }

// Describe implements tcp.Foreigners.
func (b *border) Describe(peer int) (tcp.Identity, [tcp.SecretSize]byte, bool) {
	c := (*Process)(b).contactOf(peer)
	return c.Identity, c.Secret, c.TLS
}

// Admit implements tcp.Foreigners.
func (b *border) Admit(id tcp.Identity) int { return (*Process)(b).peerOf(contact{Identity: id}) }

func (b *border) addresses(peer int) (all []netip.AddrPort) {
	c := (*Process)(b).contactOf(peer)
	for _, a := range c.Addresses[:min(int(c.Count), len(c.Addresses))] {
		all = append(all, netip.AddrPortFrom(netip.AddrFrom16(a).Unmap(), c.Port))
	}
	return all
}

func (b *border) lost(peer int, _ error) {
	if b.Outside.Lost != nil {
		b.Outside.Lost((*Process)(b).Identity(peer))
	}
}

func (b *border) name(peer int) string {
	return fmt.Sprintf("rank %d of another job", (*Process)(b).Identity(peer).Rank)
}

// UniverseSize returns the predefined attribute of that name, or Undefined for a nil session.
func (s *Session) UniverseSize() int {
	if s == nil || s.process == nil {
		return Undefined
	}
	return max(s.process.Outside.Universe(), len(s.process.World))
}
