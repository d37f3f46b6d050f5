//go:build unix

package launch

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"syscall"

	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// Helpers form a tree. A process deals the hosts that it must open into groups,
// and starts a helper on the first of each, which does the same with the rest.
// What a helper cannot reach it hands back up, and the launcher calls those hosts itself.

// fanOut is that of a real site. Two levels hold 1,056 hosts, and three 33,824.
const fanOut = 32

// A destination is a host to open.
type destination struct {
	Index   int // among the job's hosts
	Name    string
	Ranks   int    // how many share its cores
	Binding string // for ParseBinding
}

// deal cuts hosts into at most so many runs of about the same length.
func deal(hosts []destination, most int) [][]destination {
	groups := make([][]destination, min(most, len(hosts)))
	for i := range groups {
		groups[i] = hosts[i*len(hosts)/len(groups) : (i+1)*len(hosts)/len(groups)]
	}
	return groups
}

// A branch is the hosts below one process: its own, and the helpers that it has started, which lead to all others.
type branch struct {
	mu      sync.Mutex // a spawn adds hosts while the job runs
	members []host
	routes  map[int]host // by destination.Index
}

func newBranch() *branch { return &branch{routes: map[int]host{}} }

func (b *branch) add(h host, leadsTo ...destination) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.members = append(b.members, h)
	for _, d := range leadsTo {
		b.routes[d.Index] = h
	}
}

// toward returns the member that leads to a host, or nil.
func (b *branch) toward(index int) host {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.routes[index]
}

func (b *branch) all() []host {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.members
}

func (b *branch) signal(sig syscall.Signal) {
	for _, h := range b.all() {
		h.signal(sig)
	}
}

func (b *branch) announce(job int, bulletin pmi.Bulletin) {
	for _, h := range b.all() {
		h.announce(job, bulletin)
	}
}

func (b *branch) flush() {
	for _, h := range b.all() {
		h.flush()
	}
}

func (b *branch) close() {
	var all sync.WaitGroup
	for _, h := range b.all() {
		all.Go(h.close)
	}
	all.Wait()
}

// A caller starts helpers, and adds them to a branch.
type caller struct {
	branch   *branch
	reporter reporter
	stdin    io.Reader
	setup    setup // but for its hosts
	dialer   func() (dialFunc, error)
}

// call starts a helper on the first host of a group, and returns when that has opened the others, except the missed.
func (c caller) call(ctx context.Context, group []destination) (h *remoteHost, missed []destination, err error) {
	dial, err := c.dialer()
	if err != nil {
		return nil, nil, err
	}
	conn, err := dial(ctx, group[0].Name)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot reach host %s: %w", group[0].Name, ulimit.ExplainStart(err))
	}
	c.setup.Hosts = group
	h = newRemoteHost(c.reporter, conn, c.stdin, c.setup)
	defer context.AfterFunc(ctx, h.close)()
	isMissed, err := h.awaitOpened()
	if err != nil {
		h.close()
		return nil, nil, fmt.Errorf("cannot reach host %s: %w", group[0].Name, err)
	}
	reached := slices.Clone(group[:1])
	for _, d := range group[1:] {
		if isMissed[d.Index] {
			missed = append(missed, d)
		} else {
			reached = append(reached, d)
		}
	}
	c.branch.add(h, reached...)
	return h, missed, nil
}
