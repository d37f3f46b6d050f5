//go:build unix

package launch

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"syscall"

	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// A cluster is the hosts of a job.
type cluster struct {
	hosts  []host
	hostOf []int    // by rank, an index into hosts
	names  []string // of each rank's host, as the user wrote it; empty if the job names none
	opener opener
}

// planCluster places the ranks, and returns the name of each host to open, with its number of ranks.
func planCluster(job Job) (c *cluster, names []string, counts []int, err error) {
	c = &cluster{}
	if c.names, err = job.hostNames(); err != nil {
		return nil, nil, nil, err
	}
	index := map[string]int{}
	for _, name := range c.names {
		if job.Remote.isDirect(name) {
			name = ""
		}
		if _, ok := index[name]; !ok {
			index[name], names, counts = len(names), append(names, name), append(counts, 0)
		}
		counts[index[name]]++
		c.hostOf = append(c.hostOf, index[name])
	}
	c.hosts = make([]host, len(names))
	return c, names, counts, nil
}

// openCluster readies all hosts at once. No rank starts until every host has answered.
func openCluster(ctx context.Context, job Job, processes []process, r reporter, w *watchdog) (*cluster, *Failure) {
	c, names, counts, err := planCluster(job)
	if err != nil {
		return nil, failure(NoRank, codeUsage, "%w", err)
	}
	opening, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	o := opener{job: job, reporter: r, watchdog: w, dialer: sync.OnceValues(func() (*dialer, error) { return newDialer(job.Remote, w) })}
	c.opener = o
	programs := make([][]string, len(names))
	for rank, p := range processes {
		if o.copies(p.path) {
			programs[c.hostOf[rank]] = append(programs[c.hostOf[rank]], p.path)
		}
	}
	var all sync.WaitGroup
	for i, name := range names {
		all.Go(func() {
			var err error
			if c.hosts[i], err = o.open(opening, name, counts[i], programs[i]); err != nil {
				giveUp(err)
			}
		})
	}
	f := await(ctx, job.Signals, all.Wait, func() { giveUp(nil) })
	if f == nil && ctx.Err() != nil {
		f = cancellation(ctx)
	} else if f == nil && opening.Err() != nil {
		f = failure(NoRank, codeFailure, "%w", context.Cause(opening))
	}
	if f != nil {
		c.close()
		return nil, f
	}
	return c, nil
}

type opener struct {
	job      Job
	reporter reporter
	watchdog *watchdog
	dialer   func() (*dialer, error)
}

// copies reports whether other hosts need a copy of a program. What was built here is in a directory that none of them has.
func (o opener) copies(path string) bool {
	return o.job.Remote.Preload || strings.HasPrefix(path, o.watchdog.scratch)
}

// open returns the named host, or this one, with programs copied to it.
func (o opener) open(ctx context.Context, name string, ranks int, programs []string) (host, error) {
	o.job = o.job.on(name)
	if name == "" {
		local, err := newWideHost(o.reporter, o.watchdog, o.job, ranks)
		if err != nil {
			return nil, err
		}
		return local, nil
	}
	d, err := o.dialer()
	if err != nil {
		return nil, fmt.Errorf("cannot find tutti's own executable: %w", err)
	}
	s, err := d.dial(ctx, name)
	if err != nil {
		return nil, fmt.Errorf("cannot reach host %s: %w", name, ulimit.ExplainStart(err))
	}
	h := newRemoteHost(o.reporter, s, o.job, ranks, portableEnv())
	defer context.AfterFunc(ctx, h.close)()
	for _, path := range programs {
		if err := h.copyProgram(path); err != nil {
			h.close()
			return nil, fmt.Errorf("cannot copy %s to host %s: %w", path, name, err)
		}
	}
	return h, nil
}

func (c *cluster) of(rank int) host { return c.hosts[c.hostOf[rank]] }

func (c *cluster) signal(sig syscall.Signal) {
	for _, h := range c.hosts {
		h.signal(sig)
	}
}

func (c *cluster) close() {
	var all sync.WaitGroup
	for _, h := range c.hosts {
		if h != nil {
			all.Go(h.close)
		}
	}
	all.Wait()
}
