//go:build unix

package launch

import (
	"fmt"
	"strings"

	"github.com/tutti-mpi/tutti/internal/settings"
)

// survives reports whether TUTTI_SURVIVE is on for the job. The ranks complain of any bad value.
func survives(job Job) bool {
	const variable = "TUTTI_SURVIVE"
	info := map[string]string{}
	for _, entry := range job.Env {
		if value, found := strings.CutPrefix(entry, variable+"="); found {
			info[strings.ToLower(variable)] = value
		}
	}
	s, _ := settings.Load(info)
	return s.Survive
}

// lose takes note of a rank's death, which is a failure of the job unless that can outlive it.
func (c *coordinator) lose(f *Failure) {
	if b, own := c.broodOf(f.Rank); c.stage != running || !b.server.Bury(own) {
		c.fail(f)
		return
	}
	f = c.renumber(f)
	c.live++ // as with a rank, the job waits for this output, and no decision does
	go func() {
		c.out.announce(fmt.Sprintf("tutti: %v; the job goes on without it\n", f))
		c.reports.post(func() { c.live-- })
	}()
}

// announce writes whole lines of the launcher's own to standard error.
func (o *outputs) announce(text string) {
	s := o.sinks[stderr]
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emit(&source{rank: NoRank, ended: true}, []byte(text))
	s.release()
}
