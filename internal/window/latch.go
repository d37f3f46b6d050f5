package window

import (
	"runtime"
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/spinlock"
)

// latch is a lock between processes. Its holder waits for nobody, so waiters poll. It names
// the holder, so that it can be taken from one that has died.
type latch struct {
	holder  uint32        // 1 + its rank, or 0; atomic, but see release
	starved atomic.Uint32 // a waiter has polled in vain for long, so newcomers hold back
}

// try acquires what the last holder has released.
func (l *latch) try(rank int) bool {
	return l.starved.Load() == 0 && atomic.CompareAndSwapUint32(&l.holder, 0, uint32(rank+1))
}

// take returns with the latch, unless this rank has ended.
func (w *Window) take(l *latch) error {
	if l.try(w.rank) {
		return nil
	}
	return w.awaitLatch(l)
}

func (w *Window) awaitLatch(l *latch) error {
	var b backoff
	if l.starved.Load() != 0 { // for about as long as that waiter naps
		for l.starved.Load() != 0 && b.polls < busyPolls+yieldingPolls+1 {
			b.pause()
		}
	}
	for !w.seize(l, b.patient()) {
		if b.patient() {
			l.starved.Store(1)
			if err := w.halted(); err != nil {
				return err
			}
		}
		b.pause()
	}
	if l.starved.Load() != 0 {
		l.starved.Store(0)
	}
	return nil
}

// seize takes a latch that is free or, if checkHolder is set, whose holder is known to be dead.
func (w *Window) seize(l *latch, checkHolder bool) bool {
	holder := atomic.LoadUint32(&l.holder)
	if holder != 0 && (!checkHolder || !w.isLost(int(holder)-1)) {
		return false
	}
	return atomic.CompareAndSwapUint32(&l.holder, holder, uint32(w.rank+1))
}

// The stages of a backoff.
const (
	busyPolls     = 4000 // a few microseconds
	yieldingPolls = 100
	firstNap      = 20 * time.Microsecond
	maxNap        = time.Millisecond
)

// backoff paces a wait for a rank that is in the middle of a step, and needs only a core to finish it.
// It runs no handlers, so the caller may hold what they take.
type backoff struct{ polls int }

// patient reports whether the wait has become long enough to look for its cause.
func (b *backoff) patient() bool { return b.polls > busyPolls }

func (b *backoff) pause() {
	b.polls++
	switch naps := b.polls - busyPolls - yieldingPolls; {
	case !b.patient():
	case naps <= 0:
		runtime.Gosched()
		spinlock.YieldCore()
	default:
		time.Sleep(min(time.Duration(naps)*firstNap, maxNap))
	}
}
