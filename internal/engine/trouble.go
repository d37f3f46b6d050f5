package engine

// Trouble is for a wait on shared memory, which no message will end. It makes
// progress, and returns why the peers of a context can no longer be counted on, or nil.
func (e *Engine) Trouble(context uint64, peers []int) error {
	e.mu.Lock()
	e.pollOnce(1, nil, nil)
	defer e.mu.Unlock()
	switch {
	case e.halted != nil:
		return e.halted
	case e.isRevoked(context):
		return e.find(context).revocation
	}
	for _, number := range peers {
		if err := e.lostPeer(number); err != nil {
			return err
		}
	}
	return nil
}
