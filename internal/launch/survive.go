//go:build unix

package launch

import (
	"fmt"
	"strings"
	"syscall"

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

// fault says whose doing a rank's death is. A job that outlives one of the rank's own has still failed.
type fault int

const (
	outsideFault fault = iota // it was killed or cut off
	ownFault
)

// faultOf tells apart the signals that a process draws on itself, as by a failed assert or a bad pointer.
func faultOf(sig syscall.Signal) fault {
	switch sig {
	case syscall.SIGABRT, syscall.SIGBUS, syscall.SIGFPE, syscall.SIGILL, syscall.SIGPIPE,
		syscall.SIGSEGV, syscall.SIGSYS, syscall.SIGTRAP, syscall.SIGXFSZ:
		return ownFault
	}
	return outsideFault
}

func (c *coordinator) evicted(rank int) bool {
	b, own := c.broodOf(rank)
	return b.server.Evicted(own)
}

// verdict returns the failure that decides the exit code, or nil. An Abort with code 0 hides none.
func (c *coordinator) verdict() *Failure {
	f := c.blame.verdict()
	if c.outlived == nil || f != nil && f.Code != 0 {
		return f
	}
	c.outlived.Outlived = f == nil
	return c.outlived
}

// lose takes note of a rank's death, which ends the job unless that can outlive it.
func (c *coordinator) lose(f *Failure, whose fault) {
	b, own := c.broodOf(f.Rank)
	if c.graceGiven {
		b.server.Bury(own) // those that still save must not wait for it
	}
	if c.stage != running || !b.server.Bury(own) {
		if c.outlived != nil && c.stage == running && b.answer == nil && !b.abandoned {
			c.blame.add(c.outlived) // it came first
		}
		c.fail(f)
		return
	}
	if whose == ownFault && c.outlived == nil {
		c.outlived = new(*f)
	}
	c.announce(fmt.Sprintf("%v; the job goes on without it", c.renumber(f)))
}

// announce has a line of the launcher's own written to standard error.
func (c *coordinator) announce(news string) {
	c.live++ // as with a rank, the job waits for this output, and no decision does
	go func() {
		c.out.announce("tutti: " + news + "\n")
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
