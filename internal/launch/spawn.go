//go:build unix

package launch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
	"github.com/tutti-mpi/tutti/internal/pmi"
)

// A nursery readies spawned jobs, one at a time. It builds programs and reaches
// hosts, which takes too long for the coordinator's goroutine.
type nursery struct {
	ctx     context.Context
	stop    context.CancelFunc
	working sync.WaitGroup

	mu      sync.Mutex // held for a whole job
	builder *builder
	opener  opener
	indices map[string]int // by hostKey: all hosts that are open
	opened  int            // the next index
}

func newNursery(ctx context.Context, b *builder, hosts *cluster) *nursery {
	n := &nursery{builder: b, opener: hosts.opener, indices: map[string]int{}, opened: slices.Max(hosts.hostOf) + 1}
	n.ctx, n.stop = context.WithCancel(ctx)
	b.job.Signals = nil // they are the coordinator's now
	for rank, name := range hosts.names {
		n.indices[hostKey(name)] = hosts.hostOf[rank]
	}
	return n
}

// close is called once the coordinator has ended.
func (n *nursery) close() {
	n.stop()
	n.working.Wait()
}

func hostKey(name string) string {
	if IsThisHost(name) {
		return ""
	}
	return name
}

// Spawn implements [pmi.Family].
func (b *brood) Spawn(rank int, request pmi.Spawning) {
	c, answer := b.c, func(err error) { b.server.Spawned(rank, err) }
	names, err := c.placeSpawned(request.Programs)
	if err != nil {
		answer(err)
		return
	}
	own := c.processes[b.first+rank].path
	c.claim(names, 1)
	c.nursery.working.Go(func() {
		processes, hosts, err := c.nursery.prepare(request.Programs, own, names)
		c.reports.post(func() {
			if err != nil {
				c.claim(names, -1)
				answer(err)
			} else {
				c.adopt(processes, hosts, names, request.Port).answer = answer
			}
		})
	})
}

// claim counts ranks towards their hosts' load.
func (c *coordinator) claim(names []string, change int) {
	for _, name := range names {
		c.load[hostKey(name)] += change
	}
}

// placeSpawned returns the name of each new rank's host: the one asked for, or else the one with the most room.
func (c *coordinator) placeSpawned(programs []pmi.Program) (names []string, err error) {
	alive, added := 0, map[string]int{}
	for _, ranks := range c.load {
		alive += ranks
	}
	load := func(h hostfile.Host) int { return c.load[hostKey(h.Name)] + added[hostKey(h.Name)] }
	for _, p := range programs {
		if p.Ranks < 1 || p.Ranks > MaxRanks-alive-len(names) {
			return nil, fmt.Errorf("%w for %d ranks of %s, beside %d others: a launcher runs at most %d at once",
				pmi.ErrNoRoom, p.Ranks, p.Path, alive+len(names), MaxRanks)
		}
		choices := slices.DeleteFunc(slices.Clone(c.job.Hosts), func(h hostfile.Host) bool {
			return p.Host != "" && !strings.EqualFold(hostKey(h.Name), hostKey(p.Host))
		})
		if len(choices) == 0 && !IsThisHost(p.Host) {
			return nil, fmt.Errorf("host %q is not among those that the launcher was given", p.Host)
		} else if len(choices) == 0 {
			choices = []hostfile.Host{{Slots: 1}}
		}
		for range p.Ranks {
			choices = slices.DeleteFunc(choices, func(h hostfile.Host) bool { return h.MaxSlots > 0 && load(h) >= h.MaxSlots })
			if len(choices) == 0 {
				return nil, fmt.Errorf("%w: %d ranks of %s are more than the hosts' max_slots allow", pmi.ErrNoRoom, p.Ranks, p.Path)
			}
			best := slices.MinFunc(choices, func(a, b hostfile.Host) int { return load(a)/a.Slots - load(b)/b.Slots })
			names = append(names, best.Name)
			added[hostKey(best.Name)]++
		}
	}
	if len(names) == 0 {
		return nil, errors.New("no program to run")
	}
	return names, nil
}

// prepare returns the processes of a job, with the host of each. Own is the program of the rank that asks.
func (n *nursery) prepare(asked []pmi.Program, own string, names []string) (processes []process, hosts []int, err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	programs := make([]Program, len(asked))
	for i, p := range asked {
		if _, missing := os.Stat(p.Path); missing != nil && p.SameAsRank {
			p.Path = own
		}
		programs[i] = Program{Ranks: p.Ranks, Path: p.Path, Args: p.Args, Env: p.Env, Dir: p.Dir}
		if f := n.builder.resolve(n.ctx, &programs[i]); f != nil {
			return nil, nil, f
		}
	}
	processes = describeRanks(n.opener.job, programs, names)
	if f := chooseLibraries(n.opener.job, processes); f != nil {
		return nil, nil, f
	}
	for rank, p := range processes {
		h, err := n.reach(hostKey(names[rank]), p.path)
		if err != nil {
			return nil, nil, err
		}
		hosts = append(hosts, h)
	}
	return processes, hosts, nil
}

// reach returns the index of a host that is open and has the program.
func (n *nursery) reach(name, program string) (index int, err error) {
	index, open := n.indices[name]
	if !open {
		d := n.opener.job.destination(n.opened, name)
		d.Ranks = 1
		if _, _, err := n.opener.open(n.ctx, []destination{d}); err != nil {
			return 0, err
		}
		index, n.indices[name] = d.Index, d.Index
		n.opened++
	}
	if n.opener.copies(program) {
		err = copyPrograms(n.ctx, n.opener.branch.toward(index), name, program)
	}
	return index, err
}

// adopt queues a job's ranks, which the coordinator then starts in their turn.
func (c *coordinator) adopt(processes []process, hosts []int, names []string, parent string) *brood {
	for rank, p := range processes {
		p.id, p.readsStdin = rankID{len(c.broods), len(c.processes)}, false
		c.processes = append(c.processes, p)
		c.hosts.hostOf = append(c.hosts.hostOf, hosts[rank])
		c.hosts.names = append(c.hosts.names, names[rank])
		c.out.add(c.job, len(c.broods), rank)
	}
	return c.addBrood(len(processes), parent)
}
