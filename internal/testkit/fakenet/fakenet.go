// Package fakenet is a transport for tests that takes every liberty of the contract in package transport.
//
// It serves peers in a seeded order, cuts frames anywhere, fills up, refuses copies and loses ranks. It wakes a
// rank only if it must, so a wake-up that the engine loses is a hang. It records each breach of the engine's side.
package fakenet

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// Config describes a network.
type Config struct {
	Ranks int
	Seed  uint64
	// Room is the bytes that can be under way from one rank to another. A piece takes one more than its payload.
	Room       int
	EagerLimit int
	// Batching and Direct choose the kind of link. At most one is set.
	Batching, Direct bool
	// Refusals is the share of direct copies that fail.
	Refusals float64
}

// Net connects ranks that are goroutines. One lock guards it and all its parts.
type Net struct {
	config    Config
	mu        sync.Mutex
	random    *rand.Rand
	endpoints []*endpoint
	regions   [][]byte // by Region.Address-1
	breaches  error
}

// ErrKilled is the cause of a loss that Kill brings about.
var ErrKilled = errors.New("the test has killed it")

// New returns a network on which nothing is under way.
func New(c Config) *Net {
	n := &Net{config: c, random: rand.New(rand.NewPCG(c.Seed, 0))}
	for rank := range c.Ranks {
		n.endpoints = append(n.endpoints, &endpoint{net: n, rank: rank, in: make([]pipe, c.Ranks)})
	}
	return n
}

// Transport returns that of a rank.
func (n *Net) Transport(rank int) transport.Transport { return n.endpoints[rank] }

// Hold keeps what one rank sends another from arriving, until resume is called.
func (n *Net) Hold(from, to int) (resume func()) {
	set := func(held bool) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.endpoints[to].in[from].held = held
		n.endpoints[to].ring()
	}
	set(true)
	return func() { set(false) }
}

// Kill cuts a rank off. The others get what it has pushed, which may end within a frame, and then its loss.
func (n *Net) Kill(rank int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.endpoints[rank].dead = true
	for _, e := range n.endpoints {
		e.ring()
	}
}

// Err returns the breaches of the contract so far.
func (n *Net) Err() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.breaches
}

func (n *Net) breach(rank int, what string) {
	n.breaches = errors.Join(n.breaches, fmt.Errorf("rank %d %s", rank, what))
}
