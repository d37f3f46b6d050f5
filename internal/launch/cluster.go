//go:build unix

package launch

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
)

// A cluster is the hosts of a job.
type cluster struct {
	*branch
	hostOf []int    // by rank, its host's destination.Index
	names  []string // of each rank's host, as the user wrote it; empty if the job names none
	opener opener
}

// planCluster numbers the hosts of these names, one for each rank. This host gets an empty name.
func planCluster(job Job, names []string) (c *cluster, hosts []destination) {
	c = &cluster{branch: newBranch(), names: names}
	index := map[string]int{}
	for _, name := range names {
		if job.Remote.isDirect(name) {
			name = ""
		}
		if _, ok := index[name]; !ok {
			index[name], hosts = len(hosts), append(hosts, job.destination(len(hosts), name))
		}
		hosts[index[name]].Ranks++
		c.hostOf = append(c.hostOf, index[name])
	}
	return c, hosts
}

// destination describes a host that has no ranks yet.
func (job Job) destination(index int, name string) destination {
	return destination{Index: index, Name: name, Binding: job.on(name).Binding.String()}
}

// groupHosts returns the groups whose first hosts the launcher opens itself. A job that
// outlives its ranks has no tree, in which a host would take all those below it along.
func groupHosts(job Job, hosts []destination, fanOut int) (groups [][]destination) {
	if i := slices.IndexFunc(hosts, func(d destination) bool { return d.Name == "" }); i >= 0 {
		groups, hosts = append(groups, hosts[i:i+1]), slices.Concat(hosts[:i], hosts[i+1:])
	}
	if survives(job) || job.Remote.OnlyHere {
		return append(groups, deal(hosts, len(hosts))...)
	}
	return append(groups, deal(hosts, fanOut)...)
}

// openCluster readies all hosts at once. No rank starts until every host has answered.
func openCluster(ctx context.Context, job Job, processes []process, names []string, r reporter, here site) (*cluster, *Failure) {
	c, hosts := planCluster(job, names)
	c.opener = newOpener(job, c.branch, r, here)
	programs := make([][]string, len(hosts))
	for rank, p := range processes {
		if list := &programs[c.hostOf[rank]]; c.opener.copies(p.path) && !slices.Contains(*list, p.path) {
			*list = append(*list, p.path)
		}
	}
	opening, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	var all sync.WaitGroup
	var open func(group []destination)
	open = func(group []destination) {
		all.Go(func() {
			h, missed, err := c.opener.open(opening, group)
			for _, d := range missed {
				open([]destination{d})
			}
			for _, d := range group {
				if err == nil && c.toward(d.Index) == h {
					err = copyPrograms(opening, h, d.Name, programs[d.Index]...)
				}
			}
			if err != nil {
				giveUp(err)
			}
		})
	}
	for _, group := range groupHosts(job, hosts, here.fanOut) {
		open(group)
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

// An opener is the launcher's caller, which can also open the launcher's own host.
type opener struct {
	caller
	job  Job
	site site
}

func newOpener(job Job, b *branch, r reporter, here site) opener {
	dir, _ := os.Getwd() // if it has none, ranks run where ssh starts
	return opener{job: job, site: here, caller: caller{
		branch: b, reporter: r, stdin: job.Stdin, setup: setup{Dir: dir, Env: portableEnv(), Remote: job.Remote, Grace: job.Grace},
		dialer: sync.OnceValues(func() (dialFunc, error) { return here.dialer(job.Remote) }),
	}}
}

// copies reports whether other hosts need a copy of a program. What was built here is in a directory that none of them has.
func (o opener) copies(path string) bool {
	return o.job.Remote.Preload || strings.HasPrefix(path, o.site.scratch)
}

// open is call, for a group that may also be this host alone.
func (o opener) open(ctx context.Context, group []destination) (h host, missed []destination, err error) {
	if group[0].Name != "" {
		return o.call(ctx, group)
	}
	if h, err = o.site.own(o.reporter, o.job.on(""), group[0].Ranks, nil); err == nil {
		o.branch.add(h, group...)
	}
	return h, nil, err
}

// copyPrograms sends executables to the named host, to which h leads, unless that is this one.
func copyPrograms(ctx context.Context, h host, name string, paths ...string) error {
	remote, ok := h.(*remoteHost)
	if !ok {
		return nil
	}
	defer context.AfterFunc(ctx, remote.close)()
	for _, path := range paths {
		if err := remote.copyProgram(path); err != nil {
			return fmt.Errorf("cannot copy %s to host %s: %w", path, name, err)
		}
	}
	return nil
}

// of returns the member that leads to a rank.
func (c *cluster) of(rank int) host { return c.toward(c.hostOf[rank]) }
