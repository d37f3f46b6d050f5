// Package progress decides who polls for a rank: a goroutine that waits, or else one in the background.
//
// A waiting goroutine spins, and then sleeps. While no goroutine spins, either the transports
// are armed, so that a peer's frame wakes the background goroutine, or a tick or a wake-up is on its way to that.
package progress

import (
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/spinlock"
)

// Crowding says what a waiting rank competes with.
type Crowding uint8

// The degrees of crowding.
const (
	Alone      Crowding = iota // it has a core to itself, and may spin
	Processes                  // more ranks than cores: it yields to the kernel
	Goroutines                 // more ranks than Go has processors: it yields to the scheduler
)

// Work is what there is to make progress on. Its methods are called under the lock.
type Work interface {
	// Progress does a bounded amount of it, and may drop the lock meanwhile. Helped says
	// that it has done more than take in messages, and soon that more will follow unannounced.
	Progress() (worked, helped, soon bool)
	// Arm asks for a Wake when there is more, and reports whether none has come before that took effect.
	Arm() bool
	// Disarm undoes Arm.
	Disarm()
	// Halted reports whether it has ended for good.
	Halted() bool
	// Crowd counts the ranks of this host that poll: those before this one, and all.
	Crowd() (before, all int)
	// Yielding tells them that this one gives up its core, or has it back.
	Yielding(starts bool)
}

// Driver is a rank's lock, and the state that it guards of who polls. Methods need the lock unless they say otherwise.
type Driver struct {
	spinlock.Mutex
	// Polls and Completions are counted by the owner, and tell whether the program is getting anywhere.
	Polls, Completions uint64

	spinning int  // goroutines that poll until their operation completes
	sleeping int  // goroutines and channels that rely on another to poll
	armed    bool // the transports are
	ticking  bool // the background goroutine will run again without being woken
	justWoke bool // another goroutine has been made runnable
	helped   bool // the background goroutine has done work that others may have waited for
	pauses   int
	misses   int // fruitless polls by calls that do not block

	asleep, spare []*Sleeper

	// Set by Start.
	work     Work
	crowding Crowding
	wakeups  chan struct{}
	stopped  chan struct{}

	paused      atomic.Bool // since the last tick, a loop of polls has dropped the lock
	threads     atomic.Bool // see ServeThreads
	linkedCrowd atomic.Bool // see SetLinkedCrowd
}

// Init readies d. It needs no lock, and comes before any other call.
func (d *Driver) Init(work Work, crowding Crowding) {
	d.work, d.crowding = work, crowding
	d.wakeups, d.stopped = make(chan struct{}, 1), make(chan struct{})
}

// Start starts the background goroutine, which runs until a Wake finds the work halted. It needs no lock.
func (d *Driver) Start() {
	d.Wake()
	go d.background()
}

// Stopped returns a channel that is closed when the background goroutine has ended. It needs no lock.
func (d *Driver) Stopped() <-chan struct{} { return d.stopped }

// ServeThreads says that the callers are the threads of a C program. Letting another goroutine run
// would cost one of them two trips through the kernel, so they leave that to it. It needs no lock.
func (d *Driver) ServeThreads() { d.threads.Store(true) }

// SetLinkedCrowd says whether the host has more ranks than cores if those of linked jobs are counted.
// While it has, this rank yields to the kernel between polls. It needs no lock.
func (d *Driver) SetLinkedCrowd(crowded bool) { d.linkedCrowd.Store(crowded) }

// Wake has the background goroutine look for work. It needs no lock, and does not block.
func (d *Driver) Wake() {
	select {
	case d.wakeups <- struct{}{}:
	default:
	}
}

// Need covers work that no peer will announce, in case the caller does not wait for it.
func (d *Driver) Need() {
	if !d.ticking {
		d.ticking = true
		d.Wake()
	}
}

// Woke says that another goroutine has been made runnable, and may need this one's processor.
func (d *Driver) Woke() { d.justWoke = true }

// SharesCore reports whether the host has more ranks than cores. It needs no lock.
func (d *Driver) SharesCore() bool { return d.crowding == Processes }

// Spinning reports whether any goroutine is between StartSpinning and StopSpinning.
func (d *Driver) Spinning() bool { return d.spinning > 0 }

// StartSpinning says that the caller will poll until its StopSpinning.
func (d *Driver) StartSpinning() {
	d.spinning++
	if d.armed {
		d.takeOver()
	}
}

func (d *Driver) takeOver() {
	d.disarm()
	d.Need()
}

// StopSpinning leaves the transports armed if a sleeper depends on them, and ticks running if not.
func (d *Driver) StopSpinning() {
	d.spinning--
	if d.sleeping > 0 || !d.ticking {
		d.handOver()
	}
}

func (d *Driver) handOver() {
	d.armForSleepers()
	if d.spinning == 0 && !d.armed {
		d.Need()
	}
}

func (d *Driver) armForSleepers() {
	if d.sleeping > 0 && d.spinning == 0 && !d.armed && !d.arm() {
		d.Wake()
	}
}

func (d *Driver) arm() bool {
	d.armed = true
	return d.work.Arm()
}

func (d *Driver) disarm() {
	if d.armed {
		d.armed = false
		d.work.Disarm()
	}
}
