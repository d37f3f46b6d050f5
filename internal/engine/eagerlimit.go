package engine

// limitEager sets the eager limit of a peer that has a link. Only the sender needs to know it.
func (e *Engine) limitEager(p *peer) {
	tuned, isTuned := e.config.EagerLimits[p.via]
	switch {
	case e.config.EagerLimit >= 0:
		p.eagerLimit = e.config.EagerLimit
	case isTuned:
		p.eagerLimit = tuned
	default:
		p.eagerLimit = p.link.EagerLimit()
	}
}

// EagerLimit returns the limit for messages to a peer, and the name of the transport that takes them.
func (e *Engine) EagerLimit(peer int) (limit int, transport string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	p := e.peer(peer)
	return p.eagerLimit, p.via
}

// SetEagerLimit changes an entry of [Config.EagerLimits], for the sends that follow.
func (e *Engine) SetEagerLimit(transport string, limit int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.config.EagerLimits == nil {
		e.config.EagerLimits = map[string]int{}
	}
	e.config.EagerLimits[transport] = limit
	for _, p := range e.peers {
		if p != nil && p.via == transport && p.eagerLimit >= 0 {
			e.limitEager(p)
		}
	}
}
