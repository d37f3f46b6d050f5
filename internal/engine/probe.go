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
func (e *Engine) Probe(op *Op, block bool) (status Status, found bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !block {
		e.glance()
	}
	r := e.requestFor(op)
	if err := e.refusal(r); err != nil {
		e.fail(r, err)
	} else if m := r.context.unexpected.Find(op.Key); m != nil {
		e.answerProbe(r, m.Key, m.Value.size)
	} else if err := e.deadSource(r); err != nil {
		e.fail(r, err)
	} else if !block {
		e.untrack(r)
		e.release(r)
		return Empty(), false
	} else {
		r.stage = probing
		r.context.probes = append(r.context.probes, r)
	}
	e.await(r)
	e.deliver(r, &status)
	return status, status.Err == nil
}

func (e *Engine) answerProbes(c *Context, m *message) {
	envelope, size := m.Key, m.Value.size // the last answer may end the record, and m with it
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
		e.glance()
	}
	r := e.requestFor(op)
	r.claims = true
	e.startReceive(r)
	if !block && r.stage == posted {
		e.unlist(r)
		e.untrack(r)
		e.release(r)
		return nil, Empty()
	}
	if e.await(r); r.claimed != nil {
		m, r.claimed = &Message{e, r.claimed}, nil
		if m.message.Value.offered {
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
