package window

import (
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
)

// The values of a word in rowGrants. Its rank sets the first two, and whoever admits its claim the others.
const (
	grantNone    = iota
	grantAwaited // the rank sleeps, or is about to
	grantShared  // until the rank has seen it
	grantExclusive
)

// acquire waits for a target's lock. A reader calls overdue, unless that is nil, once it has waited for readerPatience.
func (w *Window) acquire(rank int, exclusive bool, overdue func()) error {
	c := newClaim(w.rank, exclusive)
	taken, err := w.changeLock(rank, askLock, c)
	if taken || err != nil {
		return err
	}
	if err = w.trouble(); err == nil {
		err = w.awaitGrant(rank, c, overdue)
	}
	if err != nil {
		_, _ = w.changeLock(rank, askWithdraw, c) // the first error is the cause
	}
	return err
}

func (w *Window) awaitGrant(rank int, c claim, overdue func()) error {
	if w.server != nil {
		return w.sleepForGrant(rank, rank, c, overdue)
	}
	// The granter swaps the word, so either this side's swap fails or that side sees it, and sends.
	grant := w.control.word(w.rank, rowGrants, rank)
	renew := c.exclusive() // a reader must get to sleep to become overdue, even if the holders keep polling its part
	if !w.spin(grant, grantShared, renew) && grant.CompareAndSwap(grantNone, grantAwaited) {
		if err := w.sleepForGrant(comm.AnySource, rank, c, overdue); err != nil {
			return err
		}
	}
	grant.Store(grantNone)
	return nil
}

func (w *Window) sleepForGrant(from, rank int, c claim, overdue func()) error {
	h := w.comm.Irecv(comm.NewTransfer("", datatype.Buffer{}, from, tagGranted+rank))
	if !c.exclusive() {
		timer := time.NewTimer(readerPatience)
		defer timer.Stop()
		select {
		case <-h.Done():
		case <-timer.C:
			if overdue != nil {
				overdue()
			}
			_, _ = w.changeLock(rank, askHurry, c) // whatever fails this fails the receive too
		}
	}
	return h.Wait().Err
}

// change does to l what a request of some kind asks for, and reports whether that has taken the lock.
func (l lock) change(kind requestKind, c claim) (taken bool) {
	switch kind {
	case askLock:
		return l.request(c)
	case askHurry:
		l.hurry(c)
	case askWithdraw:
		l.withdraw(c)
	default:
		l.leave(c)
	}
	return false
}

// changeLock is lock.change on a target's lock, wherever that is.
func (w *Window) changeLock(rank int, kind requestKind, c claim) (taken bool, err error) {
	if w.server != nil {
		return w.requestLock(rank, kind, c.exclusive())
	}
	guard, l := &w.control.gates[rank].lockLatch, w.control.lock(rank)
	if err := w.take(guard); err != nil {
		return false, err
	}
	if kind == askWithdraw {
		w.control.word(w.rank, rowGrants, rank).Store(grantNone)
	}
	taken = l.change(kind, c)
	if l.queued == 0 {
		guard.release()
		return taken, nil
	}
	var room [8]claim
	sleepers := w.grant(rank, l, room[:0])
	guard.release()
	for _, c := range sleepers {
		_ = w.comm.SendBytes(nil, c.rank(), tagGranted+rank) // whatever fails the send fails the receive too
	}
	return taken, nil
}

// grant admits the waiters for a rank's lock in a direct window, and returns those that need a message.
func (w *Window) grant(rank int, l lock, room []claim) (sleepers []claim) {
	isLost := func(int) bool { return false }
	if w.comm.Engine().AnyLost() {
		isLost = w.isLost
		w.reclaim(rank, l)
	}
	for _, c := range l.admit(room, isLost) {
		grant := uint32(grantShared)
		if c.exclusive() {
			grant = grantExclusive
		}
		if w.control.word(c.rank(), rowGrants, rank).Swap(grant) == grantAwaited {
			room = append(room, c) // behind the place that the loop has reached
		}
	}
	return room
}

// reclaim takes a lock back from the ranks that have died while they waited, before the granter knew.
func (w *Window) reclaim(rank int, l lock) {
	for origin := range w.targets {
		word := w.control.word(origin, rowGrants, rank)
		if grant := word.Load(); grant >= grantShared && w.isLost(origin) {
			word.Store(grantNone)
			l.leave(newClaim(origin, grant == grantExclusive))
		}
	}
}
