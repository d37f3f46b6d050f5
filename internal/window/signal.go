package window

import (
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// A rank waits for another by polling a shared word. If that takes long it says so, and
// receives an empty message, which the other then owes it. So it sleeps as any receive
// does: a revocation or a death ends the wait, and a report of a hang shows it.

// The tags of the empty messages. A served window sends one for each Post and Complete.
const (
	tagPosted = iota
	tagCompleted
	tagFenced
	tagGranted // plus the rank whose lock it is
)

const (
	sharedPolls      = 8192 // some tens of microseconds
	pollsPerProgress = 32
	crowdedPolls     = 64 // each of which hands over the core
)

// reached compares counts that wrap.
func reached(count, wanted uint32) bool { return int32(count-wanted) >= 0 }

// spin polls for a while, and reports whether the word has reached a count. Meanwhile it serves
// the rank's peers. If renew is set, each access that it serves starts that while anew, so it may never end.
func (w *Window) spin(word *atomic.Uint32, count uint32, renew bool) bool {
	limit, every := sharedPolls, pollsPerProgress
	switch p := w.comm.Process(); {
	case p.Directed:
		limit = 0
	case p.SharesCores:
		limit, every = crowdedPolls, 1
	}
	for polls := 1; !reached(word.Load(), count); polls++ {
		if w.attend() && renew {
			polls = 1
		}
		if polls > limit || polls&(every-1) == 0 && w.progress() != nil {
			return false
		}
	}
	return true
}

// await returns when a word that rank from counts up has reached a count. One goroutine at a time may wait with a tag.
func (w *Window) await(word *atomic.Uint32, count uint32, from, tag int) error {
	if w.spin(word, count, true) {
		return nil
	}
	asleep, name := &w.control.gates[w.rank].asleep[tag], uint32(from+1)
	for {
		// This side stores asleep and loads the word, and wake's caller does the reverse, so one sees the other.
		asleep.Store(name)
		if reached(word.Load(), count) && asleep.CompareAndSwap(name, 0) {
			return nil
		}
		_, err := w.comm.RecvBytes(nil, from, tag)
		asleep.Store(0)
		if reached(word.Load(), count) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// wake follows a change of a word for which a rank may be in await.
func (w *Window) wake(rank, tag int) {
	asleep, name := &w.control.gates[rank].asleep[tag], uint32(w.rank+1)
	if asleep.Load() == name && asleep.CompareAndSwap(name, 0) {
		_ = w.comm.SendBytes(nil, rank, tag) // whatever fails the send fails the receive too
	}
}

// progress polls the engine, and returns an error if the window is revoked or the rank has ended.
func (w *Window) progress() error { return w.comm.Engine().Trouble(w.comm.Context(), nil) }

// trouble returns the revocation or the death for which nobody may wait on the window, or nil.
func (w *Window) trouble() error {
	e := w.comm.Engine()
	if err := w.comm.Record().Revocation(); err != nil {
		return err
	}
	if !e.AnyLost() {
		return nil
	}
	members, _ := w.comm.Members()
	return e.FirstLoss(members)
}

func (w *Window) isLost(rank int) bool { return w.comm.Engine().IsLost(w.comm.Peer(rank)) }

// loss returns the death of a rank, if it is known.
func (w *Window) loss(rank int) error {
	if !w.isLost(rank) {
		return nil
	}
	return w.comm.Engine().FirstLoss([]int{w.comm.Peer(rank)})
}

// halted returns an error if this rank has ended, so that it hears of no more deaths.
func (w *Window) halted() error {
	if w.comm.Engine().Halted() {
		return errs.New(errs.ProcAborted, "the rank has ended")
	}
	return nil
}
