package engine

// Expose tells the follower of an operation that the program may see it complete from now on.
func (e *Engine) Expose(w *Watch) {
	e.mu.Lock()
	defer e.mu.Unlock()
	Expose(w.Follower)
}
