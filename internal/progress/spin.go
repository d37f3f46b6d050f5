package progress

import (
	"runtime"
	"time"

	"github.com/tutti-mpi/tutti/internal/spinlock"
)

const (
	// spinTime is how long a rank polls before it sleeps: a few times the cost of waking it.
	spinTime = 150 * time.Microsecond
	// A rank in a crowd hands over its core at every poll, so it can afford to go on for longer.
	crowdedSpinTime  = 2 * time.Millisecond
	crowdedLocalSpin = 32 // polls
	// It returns to its own core after so many polls, which take some milliseconds.
	homePauses = 256
	// A spinning goroutine lets the others of its process run every fairTime.
	fairTime = 25 * time.Microsecond
	// clockPolls polls take much longer than reading the clock.
	clockPolls = 4
	// A loop of calls that do not block lets other goroutines run after fairMisses polls.
	fairMisses = 256
	// patientLooks at a ring take a microsecond or two, during which the lock is held.
	patientLooks = 2000
)

var epoch = time.Now()

// Now reads a clock that is never set.
func Now() time.Duration { return time.Since(epoch) }

// Looks returns how often a spinning goroutine may look for a frame before it drops the lock.
func (d *Driver) Looks() int {
	if d.crowding == Alone && d.spinning == 1 && !d.justWoke {
		return patientLooks
	}
	return 1
}

// LooksAlone is Looks for a goroutine that polls once, before it starts spinning.
func (d *Driver) LooksAlone() int {
	if d.crowding == Alone && d.spinning == 0 && !d.justWoke {
		return patientLooks
	}
	return 1
}

// LooksInCrowd returns how often a rank that shares its core may look for a frame from one that is on
// another: for about half of what it costs to hand the core over. Elsewhere it returns 0.
func (d *Driver) LooksInCrowd() int {
	if d.crowding == Processes && d.spinning <= 1 && !d.justWoke {
		return patientLooks
	}
	return 0
}

// Spinner paces a polling loop. Its zero value starts one.
type Spinner struct {
	idlePolls       int
	since, lastFair time.Duration
}

// Pause drops the lock between two polls, and reports whether to go on rather than sleep.
func (d *Driver) Pause(s *Spinner, worked bool) bool {
	fair, again := d.justWoke || d.spinning > 1, true
	d.justWoke = false
	d.pauses++
	d.notePause()
	var turn, polling int
	if d.crowding == Processes && d.pauses%homePauses == 0 {
		turn, polling = d.work.Crowd()
	}
	d.tellYielding(!worked)
	d.Unlock()
	if polling > 0 {
		goHome(turn, polling)
	}
	if worked {
		s.idlePolls, s.since = 0, 0
		if fair && !d.threads.Load() {
			runtime.Gosched()
		}
	} else {
		var due bool
		due, again = s.idle(d.crowding)
		d.yield(fair || due)
	}
	d.Lock()
	d.tellYielding(false)
	return again
}

// idle counts a poll that found nothing.
func (s *Spinner) idle(crowding Crowding) (fairDue, again bool) {
	s.idlePolls++
	limit, fairEvery := spinTime, fairTime
	switch crowding {
	case Goroutines:
		return false, s.idlePolls < crowdedLocalSpin
	case Processes:
		limit, fairEvery = crowdedSpinTime, 8*fairTime
	}
	if s.idlePolls%clockPolls != 0 {
		return false, true
	}
	now := Now()
	if s.since == 0 {
		s.since, s.lastFair = now, now
	}
	fairDue = now-s.lastFair >= fairEvery
	if fairDue {
		s.lastFair = now
	}
	return fairDue, now-s.since < limit
}

// Missed follows a fruitless poll by a call that does not block. A loop of such calls is a
// wait, and must let others run, so this may drop the lock. It reports whether it has.
func (d *Driver) Missed() bool {
	d.misses++
	if d.misses%fairMisses != 0 && d.crowding == Alone && !d.linkedCrowd.Load() {
		return false
	}
	d.giveWay()
	return true
}

func (d *Driver) giveWay() {
	d.notePause()
	fair := d.misses%fairMisses == 0
	var turn, polling int
	if fair && d.crowding == Processes {
		turn, polling = d.work.Crowd()
	}
	d.tellYielding(true)
	d.Unlock()
	if polling > 0 {
		goHome(turn, polling)
	}
	d.yield(fair)
	d.Lock()
	d.tellYielding(false)
}

// yield needs no lock. Fair also lets the other goroutines of a process run.
func (d *Driver) yield(fair bool) {
	threads := fair && d.threads.Load()
	if fair && !threads || d.crowding == Goroutines {
		runtime.Gosched()
	}
	if threads || d.crowding == Processes || d.linkedCrowd.Load() {
		spinlock.YieldCore()
	}
}

func (d *Driver) notePause() {
	if !d.paused.Load() {
		d.paused.Store(true)
	}
}

// tellYielding brackets a time without the lock in which yield is called.
func (d *Driver) tellYielding(starts bool) {
	if d.crowding == Processes {
		d.work.Yielding(starts)
	}
}
