package progress

import (
	"runtime"
	"time"

	"github.com/tutti-mpi/tutti/internal/errs"
)

const (
	// tick is how often the background goroutine checks that somebody still polls. Each check takes some
	// microseconds of the rank's core, and its peers wait for those. So checks grow rarer until one has
	// helped a peer on: quickly up to slowTick, and then with the time for which nobody has needed them.
	tick         = time.Millisecond
	slowTick     = 8 * tick
	slowestTick  = 32 * tick
	quietShare   = 16
	skippedTicks = 8
)

// background makes progress while the program does not.
func (d *Driver) background() {
	defer close(d.stopped)
	defer errs.Guard()()
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	var pollsSeen, completionsSeen uint64
	for interval, lastHelp := tick, time.Now(); ; {
		locked := d.awaitCall(timer)
		interval = min(2*interval, max(slowTick, time.Since(lastHelp)/quietShare), slowestTick)
		if d.paused.Store(false); !locked {
			timer.Reset(interval)
			continue
		}
		if d.work.Halted() {
			d.Unlock()
			return
		}
		d.ticking = true
		d.ticking = d.standIn(d.Polls != pollsSeen) && !d.queuesForCore(completionsSeen)
		pollsSeen, completionsSeen = d.Polls, d.Completions
		if d.helped {
			interval, lastHelp, d.helped = tick, time.Now(), false
		}
		if d.ticking {
			timer.Reset(interval)
		} else {
			timer.Stop()
		}
		d.Unlock()
	}
}

// queuesForCore reports a wait that lasts, among ranks that share a process. Its end starts the
// ticks again. Meanwhile those of a thousand such ranks would take half of the processors.
func (d *Driver) queuesForCore(completionsSeen uint64) bool {
	return d.crowding == Goroutines && d.spinning > 0 && d.Completions == completionsSeen
}

// awaitCall returns after a wake-up or a tick, and reports whether it has taken the lock. To queue for that
// would put the holder to sleep in turn, if the tick has taken its core. So a tick leaves the lock to a program
// that is seen to poll, and on an only core it gives way a few times to any other call.
func (d *Driver) awaitCall(timer *time.Timer) (locked bool) {
	for range skippedTicks {
		select {
		case <-d.wakeups:
			d.Lock()
			return true
		case <-timer.C:
		}
		if locked := d.TryLock(); locked || d.paused.Load() {
			return locked
		}
		if runtime.NumCPU() > 1 {
			break
		}
		timer.Reset(tick)
	}
	d.Lock()
	return true
}

// standIn polls while that is useful and no waiter does. It reports whether
// the program is polling, so that the transports can stay unarmed until the next tick.
func (d *Driver) standIn(programPolls bool) bool {
	var s Spinner
	var served, roused bool
	for d.spinning == 0 && !d.work.Halted() {
		d.disarm()
		worked, helped, soon := d.work.Progress()
		d.helped = d.helped || helped
		if programPolls && d.sleeping == 0 { // it takes in its messages more cheaply itself, once it has their receives
			worked = helped
		}
		served, roused = served || worked, roused || d.justWoke
		// A peer that has been served may well ask again. Poll for it as the sleeping call would have.
		lingers := served && !roused && len(d.asleep) > 0
		if (worked || lingers || soon) && d.Pause(&s, worked) {
			continue
		}
		if d.spinning > 0 || programPolls && d.sleeping == 0 {
			break
		}
		if d.arm() {
			return false
		}
	}
	d.disarm()
	return true
}
