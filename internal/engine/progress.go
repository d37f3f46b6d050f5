package engine

import (
	"runtime"
	"time"

	"github.com/tutti-mpi/tutti/internal/spinlock"
	"github.com/tutti-mpi/tutti/internal/transport"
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
	// clockPolls polls take about as long as reading the clock a few dozen times.
	clockPolls = 64
	// tick is how often the background goroutine checks that somebody still polls.
	tick         = time.Millisecond
	skippedTicks = 8
)

// waiting is the state that decides who polls. While the rank has no spinning
// goroutine, the transports are armed, or a tick or a wake-up is on its way.
type waiting struct {
	polls       uint64
	completions uint64
	spinning    int      // goroutines that poll until their request completes
	sleeping    int      // goroutines, and Done channels, that rely on another to poll
	awaited     *Request // what the goroutine that is polling waits for
	justWoke    bool     // the engine has made another goroutine runnable
	armed       bool
	ticking     bool // the background goroutine will run again without being woken
	pauses      int
	glances     int        // fruitless polls by calls that do not block
	sleepers    []*sleeper // spare
	inSleep     []*sleeper // those of the goroutines in sleep

	// For Activity and Inspect.
	revocations uint64
	served      uint64 // requests to services
	flushEchoes uint64 // completions that are not the program's

	wakeups chan struct{}
	stopped chan struct{}
}

// wake needs no lock.
func (e *Engine) wake() {
	select {
	case e.wakeups <- struct{}{}:
	default:
	}
}

// needProgress covers work that no peer will announce, in case the caller does not wait for it.
func (e *Engine) needProgress() {
	if !e.ticking {
		e.ticking = true
		e.wake()
	}
}

// poll takes in frames. It never drops the lock.
func (e *Engine) poll() (worked bool) {
	e.unpolled = 0
	for _, t := range e.config.Transports {
		worked = t.Poll() || worked
	}
	return worked
}

// progress does a bounded amount of whatever is to be done. It may drop the lock for a while.
func (e *Engine) progress() (worked bool) {
	e.polls++
	if e.halted == nil {
		worked = e.poll()
		e.awaited = nil
	}
	if e.handlersBusy() {
		e.runHandlers()
		worked = true
	}
	if len(e.backlog) > 0 && e.halted == nil {
		worked = e.flushBacklog() || worked
	}
	if e.copies.size > 0 && e.tasks.size == 0 && e.halted == nil {
		e.stepCopy()
		worked = true
	}
	if e.tasks.size > 0 {
		e.runTasks()
		worked = true
	}
	if e.deferred.due() {
		e.runDeferred()
		worked = true
	}
	return worked
}

// glance is the progress of a call that does not block. A loop of such calls
// is a wait, and must let others run.
func (e *Engine) glance() {
	if e.config.Director != nil {
		e.awaitTurn()
		return
	}
	if e.progress() {
		return
	}
	e.glances++
	if fair := e.glances%clockPolls == 0; fair || e.config.Crowding != Alone {
		e.mu.Unlock()
		e.yield(fair)
		e.mu.Lock()
	}
}

// yield needs no lock. Fair also lets the other goroutines of a process run.
func (e *Engine) yield(fair bool) {
	threads := fair && e.threads.Load()
	if fair && !threads || e.config.Crowding == Goroutines {
		runtime.Gosched()
	}
	if threads || e.config.Crowding == Processes {
		spinlock.YieldCore()
	}
}

// crowd counts the ranks of this host that poll: those before this one, and all.
func (e *Engine) crowd() (before, all int) {
	for _, t := range e.config.Transports {
		if host, ok := t.(transport.Crowd); ok && e.halted == nil {
			return host.Polling()
		}
	}
	return 0, 0
}

var epoch = time.Now()

// spinner paces a polling loop.
type spinner struct {
	idlePolls       int
	since, lastFair time.Duration
}

// pause drops the lock between two polls, and reports whether to go on.
func (e *Engine) pause(s *spinner, worked bool) bool {
	fair, again := e.justWoke || e.spinning > 1, true
	e.justWoke = false
	var turn, polling int
	if e.pauses++; e.config.Crowding == Processes && e.pauses%homePauses == 0 {
		turn, polling = e.crowd()
	}
	e.mu.Unlock()
	if polling > 0 {
		goHome(turn, polling)
	}
	if worked {
		s.idlePolls, s.since = 0, 0
		if fair && !e.threads.Load() {
			runtime.Gosched()
		}
	} else {
		var due bool
		due, again = s.idle(e.config.Crowding, fair)
		e.yield(fair || due)
	}
	e.mu.Lock()
	return again
}

// idle counts a poll that found nothing.
func (s *spinner) idle(crowding Crowding, slow bool) (fairDue, again bool) {
	s.idlePolls++
	limit, fairEvery, pollsPerLook := spinTime, fairTime, clockPolls
	switch {
	case crowding == Goroutines:
		return false, s.idlePolls < crowdedLocalSpin
	case crowding == Processes:
		limit, fairEvery, pollsPerLook = crowdedSpinTime, 8*fairTime, 4
	case slow:
		pollsPerLook = 4
	}
	if s.idlePolls%pollsPerLook != 0 {
		return false, true
	}
	now := time.Since(epoch)
	if s.since == 0 {
		s.since, s.lastFair = now, now
	}
	if fairDue = now-s.lastFair >= fairEvery; fairDue {
		s.lastFair = now
	}
	return fairDue, now-s.since < limit
}

func (e *Engine) startSpinning() {
	e.spinning++
	if e.armed {
		e.disarm()
		e.needProgress()
	}
}

// stopSpinning leaves the transports armed if a sleeper depends on them, and ticks running if not.
func (e *Engine) stopSpinning() {
	e.spinning--
	if e.relieve(); e.spinning == 0 && !e.armed {
		e.needProgress()
	}
}

func (e *Engine) relieve() {
	if e.sleeping > 0 && e.spinning == 0 && !e.armed && !e.arm() {
		e.wake()
	}
}

// arm reports whether the rank may sleep: nothing came before the peers knew to ring.
func (e *Engine) arm() bool {
	if e.halted != nil {
		return true
	}
	e.armed = true
	for _, t := range e.config.Transports {
		t.Arm()
	}
	worked := e.poll()
	return !e.flushBacklog() && !worked && e.copies.size+e.tasks.size == 0 && !e.handlersBusy()
}

func (e *Engine) disarm() {
	if e.armed && e.halted == nil {
		for _, t := range e.config.Transports {
			t.Disarm()
		}
	}
	e.armed = false
}

// background makes progress while the program does not.
func (e *Engine) background() {
	defer close(e.stopped)
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	var pollsSeen, completionsSeen uint64
	for {
		e.awaitCall(timer)
		if e.halted != nil {
			e.mu.Unlock()
			return
		}
		e.ticking = true
		e.ticking = e.standIn(e.polls != pollsSeen) && !e.queuesForCore(completionsSeen)
		if pollsSeen, completionsSeen = e.polls, e.completions; e.ticking {
			timer.Reset(tick)
		} else {
			timer.Stop()
		}
		e.mu.Unlock()
	}
}

// queuesForCore reports a wait that lasts, among ranks that share a process. Its end starts the
// ticks again. Meanwhile those of a thousand such ranks would take half of the processors.
func (e *Engine) queuesForCore(completionsSeen uint64) bool {
	return e.config.Crowding == Goroutines && e.spinning > 0 && e.completions == completionsSeen
}

// awaitCall returns with the lock, after a wake-up or a tick. A tick that has taken the only core
// from a call gives way a few times, since queueing for the lock would slow that call further.
func (e *Engine) awaitCall(timer *time.Timer) {
	for range skippedTicks {
		select {
		case <-e.wakeups:
			e.mu.Lock()
			return
		case <-timer.C:
		}
		if runtime.NumCPU() > 1 {
			break
		}
		if e.mu.TryLock() {
			return
		}
		timer.Reset(tick)
	}
	e.mu.Lock()
}

// standIn polls while that is useful and no waiter does. It reports whether
// the program is polling, so that the transports can stay unarmed until the next tick.
func (e *Engine) standIn(programPolls bool) bool {
	var s spinner
	var served, roused bool
	for e.spinning == 0 && e.halted == nil {
		e.disarm()
		worked := e.progress()
		served, roused = served || worked, roused || e.justWoke
		// A peer that has been served may well ask again. Poll for it as the sleeping call would have.
		lingers := served && !roused && len(e.inSleep) > 0
		// Room in a ring, or the next piece of a message, comes sooner than a wake-up would.
		if (worked || lingers || len(e.backlog) > 0) && e.pause(&s, worked) {
			continue
		}
		if e.spinning > 0 || programPolls && e.sleeping == 0 {
			break
		}
		if e.arm() {
			return false
		}
	}
	e.disarm()
	return true
}
