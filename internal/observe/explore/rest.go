package explore

import (
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// A goroutine that runs, or sleeps, for this long may be polling for what
	// another rank does. The job goes on without it, until it has come to rest.
	runPatience   = 3 * time.Second
	sleepPatience = 250 * time.Millisecond

	// A census stops the world, so ranks first get some time to reach an MPI call.
	censusDelay  = time.Millisecond
	censusYields = 64

	// A goroutine that is created after a census may run an op of the job, so it takes another.
	// The rest of the process may create them without end, so there are at most maxRecounts in a row.
	maxRecounts = 3
)

// watcher is what the director's goroutine knows of the job's.
type watcher struct {
	census  census
	created uint64       // how many goroutines the process had created before the last census
	plain   bool         // that census found one goroutine a rank
	outside bool         // the last rest took a census to see, and so will the next, most likely
	restive map[int]bool // the goroutines that are not waited for
	hurried atomic.Bool
}

// stopwatch leaves out most of a long gap between two readings. The whole process has stood still then, and no rank is to blame.
type stopwatch struct {
	last    time.Time
	elapsed time.Duration
}

func (w *stopwatch) read(now time.Time) time.Duration {
	w.elapsed += min(now.Sub(w.last), max(w.elapsed, sleepPatience)/4)
	w.last = now
	return w.elapsed
}

// Hurried reports whether an event was let go while a goroutine was busy, so that timing had a say.
func (d *Director) Hurried() bool { return d.hurried.Load() }

// awaitRest returns when only an event, or the passing of time, can move the job. It returns false if that is over.
func (d *Director) awaitRest() bool {
	timer := time.NewTimer(censusDelay)
	defer timer.Stop()
	began := time.Now()
	watch := stopwatch{last: began}
	for due, recounts := d.outside, 0; ; {
		inMPI := d.allInMPI()
		if inMPI && d.plain && d.created == goroutinesCreated() {
			d.outside = false
			if !d.drive() && d.allInMPI() && d.created == goroutinesCreated() {
				return true
			}
			continue
		}
		if due || inMPI {
			for range censusYields {
				runtime.Gosched()
			}
			d.outside = !inMPI
			d.drive() // so that the next one reports only what follows
			if d.allWait(watch.read(time.Now())) && !d.drive() {
				if d.created == goroutinesCreated() || recounts == maxRecounts {
					return true
				}
				due, recounts = true, recounts+1
				continue
			}
			recounts = 0
			// Taking a census must not be all that the process does.
			timer.Reset(max(censusDelay, time.Since(began)/8))
		}
		select {
		case <-d.nudges:
			due = false
		case <-timer.C:
			due = true
		case <-d.over:
			return false
		}
	}
}

// drive does what the engines have left for later, and reports whether anything has completed since the last time.
func (d *Director) drive() (completed bool) {
	for _, p := range d.players {
		completed = p.engine.Drive(nil) || completed
	}
	return completed
}

// allInMPI reports whether each rank has ended, or has a goroutine that waits in an MPI call.
func (d *Director) allInMPI() bool {
	for _, p := range d.players {
		d.mu.Lock()
		held := p.done || len(p.turns.events) > 0
		d.mu.Unlock()
		if !held && !p.engine.Asleep() {
			return false
		}
	}
	return true
}

// allWait asks the runtime whether the ranks' goroutines, and those that they have started, all wait.
func (d *Director) allWait(elapsed time.Duration) bool {
	firsts := map[int]bool{}
	d.mu.Lock()
	for _, p := range d.players {
		firsts[p.goroutine] = true
	}
	d.mu.Unlock()
	if firsts[0] {
		return false
	}
	d.created, d.plain = goroutinesCreated(), true
	waiting, restive := true, map[int]bool{}
	for _, g := range d.census.take(firsts) {
		d.plain = d.plain && firsts[g.id]
		switch {
		case g.waits():
		case d.restive[g.id] || elapsed > runPatience || g.state == "sleep" && elapsed > sleepPatience:
			restive[g.id] = true
			d.hurried.Store(true)
		default:
			waiting = false
		}
	}
	d.restive = restive
	return waiting
}
