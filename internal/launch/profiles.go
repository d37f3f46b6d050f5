//go:build unix

package launch

import (
	"time"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

// Profiled implements [pmi.Profiler].
func (b *brood) Profiled(rank int, kind string, data []byte) {
	b.c.job.OnProfile(Profile{Kind: kind, Job: b.number, Rank: rank, Host: b.c.hosts.names[b.first+rank], Data: data})
}

// Ready implements [pmi.Profiler].
func (b *brood) Ready(rank int) { b.c.profilers[b.first+rank] = true }

// collectProfiles comes before the signal that would take the latest profiles with it. It serves the job meanwhile.
func (c *coordinator) collectProfiles() {
	var asked []int
	for rank := range c.profilers {
		if b, own := c.broodOf(rank); !b.abandoned && !b.server.Buried(own) {
			b.server.AskForProfiles(own)
			c.profilers[rank], asked = false, append(asked, rank)
		}
	}
	deadline := time.After(pmi.ProfilePatience)
	for len(asked) > 0 {
		if ready, lives := c.profilers[asked[0]]; ready || !lives {
			asked = asked[1:]
			continue
		}
		select {
		case handle := <-c.reports.queue:
			handle()
		case <-deadline:
			return
		}
	}
}

// noteNoProfiles follows the start of a rank, so that nobody waits out a long job in vain.
func (c *coordinator) noteNoProfiles(p process) {
	if c.job.Profiles != nil && p.abi != UnknownABI && !c.toldOfNoProfiles {
		c.toldOfNoProfiles = true
		c.announce(p.path + " will send no profile: only Go programs can; run it under perf instead")
	}
}
