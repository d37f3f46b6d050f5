//go:build unix

package launch

import (
	"os"
	"syscall"
	"time"
)

// A scheduler signals the launcher, the helpers and the ranks all at once, so
// the coordinator may hear first of a helper's signal, or of a rank's exit. The
// ranks get the same time to save in every order.

// passOn acts on a signal to the launcher.
func (c *coordinator) passOn(received os.Signal) {
	sig, ok := received.(syscall.Signal)
	switch {
	case !ok:
	case sig == syscall.SIGINT && c.interrupted:
		if c.stage == stopping {
			c.escalate()
		}
	case endsJob(sig):
		reason := interruption(sig)
		if sig == syscall.SIGQUIT {
			reason = c.explained(reason)
		}
		if len(c.dismissed) > 0 && c.dismissed[c.blame.culprit()] {
			c.blame = blame{} // that helper only had the signal sooner
			c.blame.add(reason)
		}
		c.stopWithGrace(reason, sig)
		c.interrupted = true
	case sig == syscall.SIGTSTP:
		c.hosts.signal(sig)
		suspendSelf()
	default:
		c.hosts.signal(sig)
	}
}

// stopWithGrace is stop, with Job.Grace until SIGKILL. No exit shortens that, and no later signal lengthens it.
func (c *coordinator) stopWithGrace(reason *Failure, sig syscall.Signal) {
	if c.graceGiven || c.stage > stopping {
		return
	}
	c.graceGiven = true
	for _, b := range c.broods {
		b.server.Reprieve()
	}
	c.stop(reason, sig)
	c.enter(stopping, c.job.Grace)
}

// dismiss ends a rank whose helper got a signal. Only a job that outlives its ranks goes on.
func (c *coordinator) dismiss(rank int, sig syscall.Signal) {
	c.dismissed[rank] = true
	if !c.survives || c.stage != running {
		c.stopWithGrace(dismissal(rank), sig)
		return
	}
	id := c.processes[rank].id
	c.hosts.of(rank).kill(id, sig)
	time.AfterFunc(c.job.Grace, func() {
		c.reports.post(func() { c.hosts.of(rank).kill(id, syscall.SIGKILL) })
	})
}

func dismissal(rank int) *Failure {
	return failure(rank, codeFailure, "was lost: its helper was stopped by a signal")
}
