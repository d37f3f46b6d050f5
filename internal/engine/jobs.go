package engine

import (
	"errors"
	"slices"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// Foreign describes the peers of other jobs. Such a peer may exit once it has no ties to this rank.
type Foreign struct {
	First     int // the lowest of their numbers
	Transport transport.Transport
	// OnLost and Describe stand in for those of Config. OnLost hears only of a peer that has ties.
	OnLost   func(peer int, cause error)
	Describe func(peer int) string
}

// Extend lets the rank reach other jobs. It is called at most once, and the transport is the engine's from then on.
func (e *Engine) Extend(f Foreign) error {
	e.mu.Lock()
	if halted := e.halted; halted != nil {
		e.mu.Unlock()
		return errors.Join(halted, f.Transport.Close())
	}
	defer e.mu.Unlock()
	e.foreign, e.ties = &f, map[int]int{}
	e.config.Transports = append(slices.Clip(e.config.Transports), f.Transport)
	e.transports = pollerOf(e.config.Transports)
	f.Transport.Attach((*sink)(e), e.mu.Wake)
	f.Transport.Arm() // as the others may be
	return nil
}

func (e *Engine) isForeign(number int) bool { return e.foreign != nil && number >= e.foreign.First }

// isApart reports whether a peer owes this rank nothing, not even an echo.
func (e *Engine) isApart(number int) bool { return e.isForeign(number) && e.ties[number] == 0 }

// needsForeign reports whether r names a foreign peer, or is on a context that has one.
func (e *Engine) needsForeign(r *Request) bool {
	if e.foreign == nil {
		return false
	}
	c := r.context.membership
	return e.isForeign(r.peer) || c != nil && r.peer == NoPeer && slices.ContainsFunc(c.members, e.isForeign)
}

// lossHooks returns who hears of a peer's loss, and who names it. Either may be nil.
func (e *Engine) lossHooks(number int) (onLost func(int, error), describe func(int) string) {
	switch {
	case e.isApart(number):
		return nil, e.foreign.Describe
	case e.isForeign(number):
		return e.foreign.OnLost, e.foreign.Describe
	}
	return e.config.OnLost, e.config.Describe
}

// Tie adds change to the number of ties with each foreign one of the peers.
func (e *Engine) Tie(peers []int, change int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, number := range peers {
		if !e.isForeign(number) {
			continue
		}
		if e.ties[number] += change; e.ties[number] <= 0 {
			delete(e.ties, number)
		}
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
	clear(e.ties)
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
