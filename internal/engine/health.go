package engine

import "sync"

// health is a copy of what has gone wrong, for those who cannot take the engine's lock. Its mutex is a leaf.
type health struct {
	mu     sync.Mutex
	halted bool
	lost   map[int]bool
	// By lane 0, and only after KeepRecords.
	troubled, enrolled map[uint64]bool
}

func (h *health) update(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f()
}

// KeepRecords keeps every context for good, with the messages that are never received, for a checker to judge.
func (e *Engine) KeepRecords() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.keepsRecords {
		e.keepsRecords = true
		e.health.update(func() { e.health.troubled, e.health.enrolled = map[uint64]bool{}, map[uint64]bool{} })
	}
}

func (e *Engine) markTroubled(c *Context) {
	c.troubled, c.usual = true, false
	if e.keepsRecords {
		e.health.update(func() { e.health.troubled[c.id] = true })
	}
}

// IsLost reports whether a peer is known to be dead. It needs no lock, so that a Follower may call it.
func (e *Engine) IsLost(peer int) bool {
	e.health.mu.Lock()
	defer e.health.mu.Unlock()
	return e.health.lost[peer]
}

// AnyLost is IsLost for all peers.
func (e *Engine) AnyLost() bool {
	e.health.mu.Lock()
	defer e.health.mu.Unlock()
	return len(e.health.lost) > 0
}

// Spoiled reports whether a revocation, a death or the rank's own end may have cut short
// what the program meant to do on a context. It needs KeepRecords, and no lock.
func (e *Engine) Spoiled(context uint64) bool {
	h, id := &e.health, baseContext(context)
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.halted || h.troubled[id] || len(h.lost) > 0 && !h.enrolled[id]
}
