package window

import (
	"slices"
	"time"
)

// readerPatience is how long a reader stays behind a writer that waits for other readers.
// It cannot do so for good: those may be waiting for it.
const readerPatience = 20 * time.Millisecond

// claim is a rank's wish for a lock.
type claim uint32

const (
	claimExclusive claim = 1 << iota
	claimOverdue         // a reader has waited for readerPatience
	claimRank            // and the higher bits
)

func newClaim(rank int, exclusive bool) claim {
	if exclusive {
		return claim(rank)*claimRank | claimExclusive
	}
	return claim(rank) * claimRank
}

func (c claim) rank() int       { return int(c / claimRank) }
func (c claim) exclusive() bool { return c&claimExclusive != 0 }

// lockState has no pointers, so that it can lie in shared memory.
type lockState struct{ readers, writers, queued uint32 }

// lock is the lock of one part. It serves claims in their order of arrival, except
// that an overdue reader joins any other readers. Its user guards it, and calls admit after each change.
type lock struct {
	*lockState
	room []claim // one for each rank; the first queued of them wait
}

func (l lock) waiters() []claim { return l.room[:l.queued] }

func (l lock) place(rank int) int {
	return slices.IndexFunc(l.waiters(), func(c claim) bool { return c.rank() == rank })
}

// take gives the lock to a claim that has so many before it, if it may have it.
func (l lock) take(c claim, before uint32) bool {
	switch {
	case l.writers > 0 || before > 0 && c&claimOverdue == 0:
		return false
	case !c.exclusive():
		l.readers++
	case l.readers > 0:
		return false
	default:
		l.writers++
	}
	return true
}

// request takes the lock, or else queues the claim.
func (l lock) request(c claim) (taken bool) {
	if l.take(c, l.queued) {
		return true
	}
	if l.place(c.rank()) < 0 {
		l.room[l.queued] = c
		l.queued++
	}
	return false
}

// leave gives up the lock that a claim holds.
func (l lock) leave(c claim) {
	if c.exclusive() {
		l.writers = 0
	} else if l.readers > 0 {
		l.readers--
	}
}

// hurry makes a reader's claim overdue, if it still waits.
func (l lock) hurry(c claim) {
	if i := l.place(c.rank()); i >= 0 && !l.room[i].exclusive() {
		l.room[i] |= claimOverdue
	}
}

// withdraw undoes a request that had to wait, and may have been granted since.
func (l lock) withdraw(c claim) {
	i := l.place(c.rank())
	if i < 0 {
		l.leave(c)
		return
	}
	copy(l.room[i:], l.waiters()[i+1:])
	l.queued--
}

// admit gives the lock to the waiters whose turn it is, and appends them to granted. It drops those of dead ranks.
func (l lock) admit(granted []claim, isLost func(rank int) bool) []claim {
	var kept uint32
	for _, c := range l.waiters() {
		switch {
		case isLost(c.rank()):
		case l.take(c, kept):
			granted = append(granted, c)
		default:
			l.room[kept] = c
			kept++
		}
	}
	l.queued = kept
	return granted
}
