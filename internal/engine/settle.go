package engine

import "github.com/tutti-mpi/tutti/internal/transport"

// Settle returns when the peers have taken in all that this rank has sent
// them. Sends that no receive matches by then are withdrawn, with cause as their error.
func (e *Engine) Settle(cause error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for m := range e.claims { // their senders could not withdraw them
		e.receive(e.discarding(), m.message, false)
		m.message = nil
	}
	clear(e.claims)
	e.echo() // behind every queued send, so that each is now complete or on offer
	var unfinished []Handle
	for h := range e.allPending() {
		if r := h.request; r.stage >= unwanted && r.stage <= moving {
			unfinished = append(unfinished, h)
			e.withdraw(r, cause)
		}
	}
	if len(unfinished) > 0 {
		e.blockAll(unfinished)
		e.echo()
	}
}

// discarding returns a receive with no room and no owner.
func (e *Engine) discarding() *Request {
	r := e.requestFor(&Op{})
	r.detached = true
	return r
}

// Echo makes a round trip to every peer in use, behind all that has been sent to it.
func (e *Engine) Echo() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.echo()
}

func (e *Engine) echo() { e.blockAll(e.startEchoes()) }

func (e *Engine) startEchoes() (echoes []Handle) {
	e.sendLaterRequests()
	for _, p := range e.peers {
		if p != nil && p.link != nil && p.lost == nil && e.halted == nil && !e.isApart(p.number) {
			echoes = append(echoes, e.startQuestion(p, frameEcho, 0))
		}
	}
	return echoes
}

// startQuestion sends a frame, and returns a request that ends with the peer's answer or its loss.
func (e *Engine) startQuestion(p *peer, kind uint8, about uint64) Handle {
	r := e.newRequest()
	r.peer, r.stage, r.left, r.detached = p.number, moving, 1, true
	r.entry.Key.Context = RecoveryContext
	e.track(r, e.own)
	h := r.handle()
	if p.number == e.config.Self {
		e.onControl(p, &transport.Header{Kind: kind, A: e.names.give(r), B: about}, nil)
	} else {
		e.signal(p, kind, e.names.give(r), about)
	}
	return h
}

func (e *Engine) answer(p *peer, name uint64) {
	if p.number != e.config.Self {
		e.signal(p, frameMoved, name, 1)
	} else if r := e.named(name, p); r != nil {
		e.moved(r, 1)
	}
}

func (e *Engine) blockAll(handles []Handle) {
	for _, h := range handles {
		if h.pending() {
			e.block(h.request, h.request, nil)
		}
	}
}

// WithdrawAll withdraws all unmatched operations, with cause as their error.
func (e *Engine) WithdrawAll(cause error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for h := range e.allPending() {
		e.withdraw(h.request, cause)
	}
}
