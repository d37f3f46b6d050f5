//go:build unix

package launch

import (
	"syscall"
	"time"
)

// A rank is frozen while it is quiet, or its host is silent, and some other rank is neither. So a job that
// is suspended as a whole loses nobody, whoever has stopped its processes. Time is counted in
// the coordinator's own ticks, none of which pass while that is suspended too.

// How long the coordinator's ticks and the ranks' pulses are apart: a part of Job.EvictAfter, within bounds.
const (
	ticksPerEviction = 8
	minPulse         = 10 * time.Millisecond
	maxPulse         = time.Second
)

func (job Job) pulse() time.Duration {
	return min(max(job.EvictAfter/ticksPerEviction, minPulse), maxPulse)
}

// evictions is a coordinator's account of frozen ranks.
type evictions struct {
	frozenFor map[int]int // in ticks
	ordered   map[int]bool
}

// lookForFrozen is one tick.
func (c *coordinator) lookForFrozen() {
	frozenFor, anyAwake := map[int]int{}, false
	for rank := range c.started {
		b, own := c.broodOf(rank)
		switch expected, quiet := b.server.Pulse(own); {
		case !expected || b.abandoned:
		case quiet || c.silentHelperOf(rank) != nil:
			frozenFor[rank] = c.evictions.frozenFor[rank] + 1
		default:
			anyAwake = true
		}
	}
	if !anyAwake || c.stage != running {
		clear(frozenFor)
	}
	c.evictions.frozenFor = frozenFor
	for rank, ticks := range frozenFor {
		if time.Duration(ticks-1)*c.job.pulse() >= c.job.EvictAfter {
			c.evict(rank)
		}
	}
}

// evict only orders a rank's end. The others hear of it with its exit, when it can do them no more harm.
func (c *coordinator) evict(rank int) {
	if helper := c.silentHelperOf(rank); helper != nil {
		helper.channel.giveUp()
		return
	}
	if c.evictions.ordered == nil {
		c.evictions.ordered = map[int]bool{}
	}
	if !c.evictions.ordered[rank] {
		c.evictions.ordered[rank] = true
		c.hosts.of(rank).kill(c.processes[rank].id, syscall.SIGKILL)
	}
}

// silentHelperOf returns the helper on a rank's host if that has fallen silent, and else nil.
func (c *coordinator) silentHelperOf(rank int) *remoteHost {
	if helper, ok := c.hosts.of(rank).(*remoteHost); ok && helper.channel.isSilent() {
		return helper
	}
	return nil
}
