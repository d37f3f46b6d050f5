package engine

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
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
	} else if m := e.unexpected.Find(op.Key); m != nil {
		e.answerProbe(r, m)
	} else if err := e.hopeless(r); err != nil {
		e.fail(r, err)
	} else if !block {
		e.release(r)
		return Empty(), false
	} else {
		r.stage = probing
		e.probes = append(e.probes, r)
	}
	e.await(r)
	e.deliver(r, &status)
	return status, status.Err == nil
}

func (e *Engine) answerProbes(m *message) {
	e.probes = slices.DeleteFunc(e.probes, func(r *Request) bool {
		accepts := r.entry.Key.Accepts(m.Key)
		if accepts {
			e.answerProbe(r, m)
		}
		return accepts
	})
}

func (e *Engine) answerProbe(r *Request, m *message) {
	r.status.describe(m.Key, m.Value.size, r.unit)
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
		e.posted.Withdraw(&r.entry)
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

// Receive starts receiving the message. Of op it uses the origin, the buffer and the unit.
func (m *Message) Receive(op *Op) Handle {
	e := m.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	r := e.requestFor(op)
	switch {
	case m.message == nil:
		e.fail(r, errs.New(errs.Request, "the message has been received already"))
	case e.halted != nil:
		e.fail(r, e.halted)
	default:
		r.entry.Key = m.message.Key
		e.receive(r, m.message, false)
	}
	m.message = nil
	delete(e.claims, m)
	return r.handle()
}
