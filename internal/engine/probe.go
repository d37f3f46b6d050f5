package engine

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
)

// Message is one that a matched probe has taken out of the queue.
type Message struct {
	engine  *Engine
	message *message // nil once it is received
}

// Probe looks for a message without receiving it. Unless block is set, it may find none.
func (e *Engine) Probe(op *Op, block bool, status *Status) (found bool) {
	e.mu.Lock()
	if m, settled := e.peek(op, block); m != nil {
		status.Err, status.Cancelled = nil, false
		status.describe(m.Key, m.Value.size(), op.Unit)
		found = true
	} else if settled {
		status.Clear()
	} else {
		found = e.probe(op, block, status)
	}
	e.mu.Unlock()
	return found
}

// maxPeeks bounds the polls of a probe that does not block.
const maxPeeks = 64

// peek finds the message for a probe, and polls for it for a moment. It needs no
// request, and so settles nothing where the probe must wait, may fail or is watched.
func (e *Engine) peek(op *Op, block bool) (m *message, settled bool) {
	for polls, changed := 0, true; changed; polls++ {
		c := op.Context
		if !op.usualOn(c) || !op.live() || len(e.dead) > 0 {
			if !block && polls == 0 {
				e.pollOnce(1, nil, nil)
			}
			return nil, false
		}
		if c.unexpected.MayHold(op.Key) && (polls > 0 || block || e.config.Director == nil) {
			if m := c.unexpected.Find(op.Key); m != nil {
				return m, true
			}
		}
		switch {
		case polls == maxPeeks:
			changed = false
		case block && polls > 0:
			changed = false
		case block:
			changed = !e.hasChores() && e.progress(e.looksFor(e.mu.LooksAlone(), op.Peer), e.sent)
		case polls == 0:
			changed = e.pollOnce(1, e.sent, nil) // which is complete, so each peer's first frame ends the poll
		default:
			changed = e.progress(1, nil)
		}
	}
	return nil, !block
}

func (e *Engine) probe(op *Op, block bool, status *Status) (found bool) {
	r := e.requestFor(op)
	if err := e.refusal(r); err != nil {
		e.fail(r, err)
	} else if m := r.context.unexpected.Find(op.Key); m != nil {
		e.answerProbe(r, m.Key, m.Value.size())
	} else if err := e.deadSource(r); err != nil {
		e.fail(r, err)
	} else if !block {
		e.giveUp(r)
		status.Clear()
		return false
	} else {
		r.stage = probing
		r.context.probes = append(r.context.probes, r)
	}
	e.await(r)
	e.deliver(r, status)
	return status.Err == nil
}

// giveUp takes back the request of a call that has found nothing, and does not block.
func (e *Engine) giveUp(r *Request) {
	e.unlist(r)
	if c := e.untrack(r); c != nil {
		e.forget(r, c)
	}
	if r.rare != nil {
		e.announce(r)
	}
	e.release(r)
}

func (e *Engine) answerProbes(c *Context, m *message) {
	envelope, size := m.Key, m.Value.size() // the last answer may end the record, and m with it
	c.probes = slices.DeleteFunc(c.probes, func(r *Request) bool {
		accepts := r.entry.Key.Accepts(envelope)
		if accepts {
			e.answerProbe(r, envelope, size)
		}
		return accepts
	})
}

func (e *Engine) answerProbe(r *Request, envelope match.Key, size int) {
	r.status.describe(envelope, size, r.unit)
	e.finish(r)
}

// Claim takes a message for a later Receive, in its turn among the posted
// receives. Unless block is set, it may return nil with no error.
func (e *Engine) Claim(op *Op, block bool) (m *Message, status Status) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !block {
		if waiting, settled := e.peek(op, false); settled && waiting == nil {
			return nil, Empty()
		}
	}
	r := e.requestFor(op)
	r.claims = true
	e.startReceive(r)
	if !block && r.stage == posted {
		e.giveUp(r)
		return nil, Empty()
	}
	e.await(r)
	if r.claimed != nil {
		m, r.claimed = &Message{e, r.claimed}, nil
		if m.message.Value.offered() {
			e.claims[m] = true
		}
	}
	e.deliver(r, &status)
	return m, status
}

// Receive starts receiving the message. Of op it uses the origin, the buffer and the unit, and sets the key.
func (m *Message) Receive(op *Op) Handle {
	e := m.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if m.message != nil {
		op.Key = m.message.Key
	}
	r := e.requestFor(op)
	switch {
	case m.message == nil:
		e.fail(r, errs.New(errs.Request, "the message has been received already"))
	case e.halted != nil:
		e.fail(r, e.halted)
	default:
		e.receive(r, m.message, false)
	}
	m.message = nil
	delete(e.claims, m)
	return r.handle()
}
