package check

import (
	"maps"
	"slices"
	"time"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// Strict runs the program as a library without buffers would. A standard send completes only once
// it has been received, and a collective once all its ranks have come. The data leaves as usual,
// so a delay can end at any time. If the ranks deadlock, all delays end; and if a delayed call
// then meets its partner after all, buffering was all that the program lacked.

// A delay is that of one operation.
type delay struct {
	engine.Delay
	line   *line
	ticks  int    // for how many it has lasted
	report string // of the deadlock that has ended it
}

// delays is a rank's. The checker's mutex guards it.
type delays struct {
	open     map[uint64]*delay // by serial, until the partner has come
	gathered map[place][]entrant
	ticking  bool
	over     bool // there has been a deadlock
}

// An entrant is a rank in a collective, and the serial of its call.
type entrant struct {
	rank   int
	serial uint64
}

// A rank that polls, or has other goroutines, is never known to be deadlocked. So a delay ends after
// maxTicks, and its line has no more. Ticks are counted, so that a job that was suspended has not waited.
const tick, maxTicks = 100 * time.Millisecond, 50

// delay reports whether it has delayed the operation, which it does not where no deadlock could be proved.
func (c *checker) delay(o *operation) bool {
	e := o.event
	if !c.delaysOn(e.Comm) || c.process.HiddenThreads.Load() || e.Comm.Origin("").Ctx != nil {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	d := &delay{line: c.lines[e.Site]}
	if c.delays.over || d.line.undelayed {
		return false
	}
	c.delays.open[o.serial], e.Delay = d, &d.Delay
	if !c.delays.ticking {
		c.delays.ticking = true
		time.AfterFunc(tick, c.onTick)
	}
	return true
}

func (c *checker) delaysOn(on *comm.Comm) bool {
	return c.strict && !c.process.Directed && !c.process.Survives && !on.Spans()
}

// delayCollective tells the lowest rank that this one has come.
func (c *checker) delayCollective(o *operation) {
	e := o.event
	if !c.delaysOn(e.Comm) || e.Persistent || e.Args.Kind >= coll.NeighborAllgather || o.news.gate.rank == allRanks {
		return
	}
	if ranks := e.Comm.Peers(); len(ranks) > 1 {
		c.delay(o)
		c.askLater(slices.Min(ranks), writer{}.number(askEntered).word(e.Comm.Context()).word(e.Place).number(len(ranks)).word(o.serial))
	}
}

func (c *checker) onEnteredLocked(from int, r *reader) {
	p, size := place{context: r.word(), number: r.word()}, r.number()
	c.delays.gathered[p] = append(c.delays.gathered[p], entrant{from, r.word()})
	come := c.delays.gathered[p]
	if len(come) < size {
		return
	}
	delete(c.delays.gathered, p)
	for _, e := range come {
		c.sayMet(e.rank, e.serial)
	}
}

// sayMet tells a rank that the partner of its operation has come.
func (c *checker) sayMet(rank int, serial uint64) {
	c.askLater(rank, writer{}.number(askMet).word(serial))
}

// onMetLocked and the next two return the delays to end, which needs the mutex to be free.
func (c *checker) onMetLocked(serial uint64) []*delay {
	d := c.delays.open[serial]
	if d == nil {
		return nil
	}
	delete(c.delays.open, serial)
	if d.report != "" {
		c.endWith(d.report)
	}
	return []*delay{d}
}

func (c *checker) onDeadlockLocked(report string) (ended []*delay) {
	c.delays.over = true
	for _, serial := range slices.Sorted(maps.Keys(c.delays.open)) {
		d := c.delays.open[serial]
		d.report, ended = report, append(ended, d)
	}
	return ended
}

func (c *checker) onOverdueLocked() (ended []*delay) {
	for serial, d := range c.delays.open {
		if d.ticks >= maxTicks {
			d.line.undelayed, ended = true, append(ended, d)
			delete(c.delays.open, serial)
		}
	}
	return ended
}

func (c *checker) onTick() {
	c.mu.Lock()
	defer c.mu.Unlock()
	overdue := false
	for _, d := range c.delays.open {
		d.ticks++
		overdue = overdue || d.ticks == maxTicks
	}
	c.delays.ticking = len(c.delays.open) > 0 && !c.delays.over && !c.engine.Spoiled(engine.CheckerContext)
	if c.delays.ticking {
		time.AfterFunc(tick, c.onTick)
	}
	if overdue {
		c.askLater(c.self, writer{}.number(askOverdue))
	}
}

// EndDelays implements comm.Examiner.
func (c *checker) EndDelays(report string) {
	for _, rank := range c.process.World {
		c.askLater(rank, writer{}.number(askDeadlock).text(report))
	}
	c.sendPending()
}
