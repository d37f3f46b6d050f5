package dynamic

import (
	"fmt"
	"math"
	"net"
	"net/netip"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/shmem"
	"github.com/tutti-mpi/tutti/internal/transport/shm"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// contact is how to reach a process. Its size is fixed.
type contact struct {
	tcp.Identity
	Secret       [tcp.SecretSize]byte
	TLS          bool
	Checked      bool
	Neighborhood uint64 // that of shmem, or 0 if it shares no memory
	Cores        uint32 // those of its job on its host
	Port         uint16 // 0 if it could not listen
	Count        uint8
	Addresses    [tcp.MaxAddresses][16]byte
}

// Identity implements comm.Jobs.
func (p *Process) Identity(peer int) tcp.Identity {
	if !p.rank.InOtherJob(peer) {
		return tcp.Identity{Job: p.Job, Rank: uint32(peer)}
	}
	return p.contactOf(peer).Identity
}

// Peer implements comm.Jobs.
func (p *Process) Peer(id tcp.Identity) int { return p.peerOf(contact{Identity: id}) }

// Checks implements comm.Jobs.
func (p *Process) Checks(peer int) bool {
	if !p.rank.InOtherJob(peer) {
		return p.Checked
	}
	return p.contactOf(peer).Checked
}

func (p *Process) contactOf(peer int) *contact {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.contacts[peer-len(p.rank.World)]
}

// peerOf returns the number of a process, and remembers how to reach it.
func (p *Process) peerOf(c contact) int {
	if c.Job == p.Job && int(c.Rank) < len(p.rank.World) {
		return int(c.Rank)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	i, known := p.numbers[c.Identity]
	if !known {
		i = len(p.contacts)
		p.numbers[c.Identity], p.contacts = i, append(p.contacts, &c)
	} else if p.contacts[i].Port == 0 {
		p.contacts[i] = &c
	}
	return len(p.rank.World) + i
}

// ownContact makes the rank reachable from other jobs, unless it is.
func (p *Process) ownContact() (contact, error) {
	p.opening.Lock()
	defer p.opening.Unlock()
	if p.own.Port != 0 {
		return p.own, nil
	}
	listener, addresses, err := p.Listen()
	if err != nil {
		return contact{}, errs.New(errs.Other, "listening for other jobs: %w", err)
	}
	own := contact{Identity: p.Identity(p.rank.Engine.Self()), Secret: tcp.NewSecret(), TLS: p.TLS, Checked: p.Checked, Count: uint8(len(addresses))}
	own.Port = uint16(listener.Addr().(*net.TCPAddr).Port)
	for i, a := range addresses {
		own.Addresses[i] = a.As16()
	}
	if p.SharesMemory {
		own.Neighborhood, own.Cores = shmem.Neighborhood(), uint32(p.HostCores)
	}
	peers := directory{p, own.Neighborhood}
	network, err := tcp.New(tcp.Config{
		Size: math.MaxInt32, Secret: own.Secret, TLS: own.TLS, Listener: listener, Addresses: peers.addresses, OtherJobs: peers,
	})
	if err != nil {
		return contact{}, errs.New(errs.Other, "listening for other jobs: %w", err)
	}
	others := engine.OtherJobs{First: len(p.rank.World), Transport: network, OnLost: peers.lost, Describe: peers.name}
	if own.Neighborhood != 0 {
		bypass := shm.NewBypass(network, peers.leads)
		neighbors := newCrowd(own, p.HostRanks)
		others.Transport = bypass
		others.OnTie = func(peer int, tied bool) bool {
			bypass.Tie(peer, tied)
			return neighbors.tie(p.contactOf(peer), tied)
		}
	}
	if err := p.rank.Engine.Extend(others); err != nil {
		return contact{}, err
	}
	p.own = own
	p.rank.OpenToJobs(own.Job)
	return own, nil
}

// directory tells the transport to other jobs who its peers are.
type directory struct {
	*Process
	neighborhood uint64
}

// Self implements tcp.OtherJobs.
func (d directory) Self() tcp.Identity { return d.Identity(d.rank.Engine.Self()) }

// Describe implements tcp.OtherJobs.
func (d directory) Describe(peer int) (tcp.Identity, [tcp.SecretSize]byte, bool) {
	c := d.contactOf(peer)
	return c.Identity, c.Secret, c.TLS
}

// Admit implements tcp.OtherJobs.
func (d directory) Admit(id tcp.Identity) int { return d.Peer(id) }

func (d directory) addresses(peer int) (all []netip.AddrPort) {
	c := d.contactOf(peer)
	for _, a := range c.Addresses[:min(int(c.Count), len(c.Addresses))] {
		all = append(all, netip.AddrPortFrom(netip.AddrFrom16(a).Unmap(), c.Port))
	}
	return all
}

// leads reports whether this rank is the one of two neighbors that offers memory.
func (d directory) leads(peer int) bool {
	c := d.contactOf(peer)
	return c.Neighborhood == d.neighborhood && d.Self().Compare(c.Identity) < 0
}

func (d directory) lost(peer int, _ error) {
	if d.Lost != nil {
		d.Lost(d.Identity(peer))
	}
}

func (d directory) name(peer int) string {
	return fmt.Sprintf("rank %d of another job", d.Identity(peer).Rank)
}
