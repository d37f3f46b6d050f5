package engine

import "maps"

// Leftovers counts, by kind, what an engine holds though all its operations are over and its contexts closed.
func (e *Engine) Leftovers() map[string]int {
	e.mu.Lock()
	defer e.mu.Unlock()
	left := map[string]int{
		"records":  len(e.contexts) - 1, // but for its own
		"pending":  e.pending,
		"names":    len(e.names.slots) - len(e.names.free),
		"claims":   len(e.claims),
		"notes":    len(e.notes),
		"buffers":  len(e.inUse),
		"tasks":    e.tasks.size + len(e.deferred),
		"sleepers": len(e.mu.Asleep()),
	}
	for _, a := range e.accounts {
		left["charges"] += a.held
		left["throttles"] += len(a.throttled)
	}
	for _, p := range e.peers {
		if p != nil && p.lost == nil {
			left["offers"] += len(p.offers)
			left["throttles"] += int(p.throttlesUs)
		}
	}
	maps.DeleteFunc(left, func(_ string, n int) bool { return n == 0 })
	return left
}
