package engine

import (
	"errors"
	"slices"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// OtherJobs describes the peers of other jobs. Such a peer may exit once it has no ties to this rank.
type OtherJobs struct {
	First     int // the lowest of their numbers
	Transport transport.Transport
	// OnLost and Describe stand in for those of Config. OnLost hears only of a peer that has ties.
	OnLost   func(peer int, cause error)
	Describe func(peer int) string
	// OnTie, unless nil, hears under the lock when a peer gets its first tie or loses its last, until the engine halts.
	// It reports whether the tied peers now leave this host more ranks than cores.
	OnTie func(peer int, tied bool) (crowded bool)
}

// Extend lets the rank reach other jobs. It is called at most once, and the transport is the engine's from then on.
func (e *Engine) Extend(f OtherJobs) error {
	e.mu.Lock()
	if halted := e.halted; halted != nil {
		e.mu.Unlock()
		return errors.Join(halted, f.Transport.Close())
	}
	defer e.mu.Unlock()
	e.otherJobs, e.ties = &f, map[int]int{}
	e.config.Transports = append(slices.Clip(e.config.Transports), f.Transport)
	e.transports = pollerOf(e.config.Transports)
	f.Transport.Attach((*sink)(e), e.mu.Wake)
	f.Transport.Arm() // as the others may be
	return nil
}

func (e *Engine) inOtherJob(number int) bool {
	return e.otherJobs != nil && number >= e.otherJobs.First
}

// isApart reports whether a peer owes this rank nothing, not even an echo.
func (e *Engine) isApart(number int) bool { return e.inOtherJob(number) && e.ties[number] == 0 }

// needsOtherJob reports whether r names a peer of another job, or is on a context that has one.
func (e *Engine) needsOtherJob(r *Request) bool {
	if e.otherJobs == nil {
		return false
	}
	c := r.context.membership
	return e.inOtherJob(r.peer) || c != nil && r.peer == NoPeer && slices.ContainsFunc(c.members, e.inOtherJob)
}

// lossHooks returns who hears of a peer's loss, and who names it. Either may be nil.
func (e *Engine) lossHooks(number int) (onLost func(int, error), describe func(int) string) {
	switch {
	case e.isApart(number):
		return nil, e.otherJobs.Describe
	case e.inOtherJob(number):
		return e.otherJobs.OnLost, e.otherJobs.Describe
	}
	return e.config.OnLost, e.config.Describe
}

// Tie adds change to the number of ties with each of the peers that is in another job.
func (e *Engine) Tie(peers []int, change int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, number := range peers {
		if !e.inOtherJob(number) {
			continue
		}
		e.setTies(number, e.ties[number]+change)
	}
}

func (e *Engine) setTies(number, ties int) {
	was, is := e.ties[number] > 0, ties > 0
	if is {
		e.ties[number] = ties
	} else {
		delete(e.ties, number)
	}
	if was != is && e.otherJobs.OnTie != nil && e.halted == nil {
		e.mu.SetLinkedCrowd(e.otherJobs.OnTie(number, is))
	}
}

// Tied returns the peers that have ties.
func (e *Engine) Tied() (peers []int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for number := range e.ties {
		peers = append(peers, number)
	}
	return peers
}

// Untie ends all ties.
func (e *Engine) Untie() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for number := range e.ties {
		e.setTies(number, 0)
	}
}

// Drain returns when the transfers that are pending on a context have completed, freed ones too.
func (e *Engine) Drain(context uint64) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for {
		e.runTasks() // which start their next transfers
		c := e.find(context)
		if c == nil {
			return
		}
		var pending []Handle
		for h := range e.pendingOn(c) {
			if h.request.isMessage() {
				pending = append(pending, h)
			}
		}
		if pending == nil {
			return
		}
		e.blockAll(pending)
	}
}
