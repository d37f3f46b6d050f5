package check

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// Failed implements comm.Critic. Such a request holds its error until somebody waits for it.
func (c *checker) Failed(e *comm.Event, why error) engine.Follower {
	e.Activity = comm.Accessing
	o := c.newOperation(e)
	o.refusal = why
	c.admit(o)
	return o
}

// refusals describes the requests that have failed to start, and whose error the program has not taken.
func (c *checker) refusals() (sides []string) {
	for _, o := range c.pendingWhere(func(o *operation) bool { return o.refusal != nil && !o.spoiled() }) {
		sides = append(sides, o.side(o.action()))
	}
	return sides
}

// findRefusals runs as Finalize starts, ahead of what other ranks would make of the missing call.
func (c *checker) findRefusals() {
	if sides := c.refusals(); sides != nil {
		c.fail(finding{rule: unseenError, sides: sides})
	}
}

// Remarks implements comm.Examiner.
func (c *checker) Remarks() (lines, locks []string) {
	for _, o := range c.pendingWhere(func(o *operation) bool { return o.refusal != nil }) {
		lines = append(lines, "never waited for: "+o.doing(o.action()))
	}
	for _, o := range c.openings() {
		if o.what != comm.HoldFile && o.what != comm.HoldExposure {
			locks = append(locks, "still open: "+o.doing(o.action()))
		}
	}
	return lines, locks
}
