//go:build unix

package launch

import (
	"sync"
	"time"
)

// holdTime is the longest that a helper keeps a report from its parent.
const holdTime = 100 * time.Millisecond

// A digest is what a helper has yet to tell its parent of the ranks in its branch.
// Routine reports go up as one message, when all ranks of a job are in a barrier or
// gone. They keep their order, and holdTime bounds their delay whatever the ranks do.
type digest struct {
	channel *channel

	mu    sync.Mutex
	held  []message
	timer *time.Timer // runs while anything is held
	jobs  map[int]*tally
}

// A tally counts the ranks of one job.
type tally struct {
	live    int          // started, and not drained
	waiting map[int]bool // those of them in the barrier
}

func newDigest(c *channel) *digest { return &digest{channel: c, jobs: map[int]*tally{}} }

// expect comes before any report on a rank.
func (d *digest) expect(id rankID) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.jobs[id.job] == nil {
		d.jobs[id.job] = &tally{waiting: map[int]bool{}}
	}
	d.jobs[id.job].live++
}

// add takes the next report. An urgent one goes up at once, behind all that are held.
func (d *digest) add(m message, urgent bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.held = append(d.held, m)
	if complete := d.count(m); complete || urgent {
		d.flushLocked()
	} else if d.timer == nil {
		d.timer = time.AfterFunc(holdTime, d.flush)
	}
}

// count reports whether m leaves no rank of its job with anything more to say.
func (d *digest) count(m message) (complete bool) {
	t := d.jobs[m.id.job]
	switch {
	case m.kind == kindDrained:
		t.live--
		delete(t.waiting, m.id.rank)
	case m.entersBarrier():
		t.waiting[m.id.rank] = true
	default:
		return false
	}
	if len(t.waiting) < t.live {
		return false
	}
	clear(t.waiting)
	return true
}

func (d *digest) flush() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.flushLocked()
}

func (d *digest) flushLocked() {
	if d.timer != nil {
		d.timer.Stop()
	}
	d.channel.sendTogether(d.held)
	d.held, d.timer = nil, nil
}
