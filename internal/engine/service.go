package engine

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// Service answers other ranks as part of progress, so this rank's program need
// make no call. It runs under the lock, and gets each peer's requests in order.
// The request is valid only during the call.
type Service func(e *Held, from int, request []byte)

// Serve installs the service of a context, or removes it if that is nil. Requests for a
// context without one are dropped. A service is a holder of the context, as it may start receives.
func (e *Engine) Serve(context uint64, s Service) {
	e.mu.Lock()
	defer e.mu.Unlock()
	served := e.services[context] != nil
	if s != nil {
		e.services[context] = s
	} else {
		delete(e.services, context)
	}
	switch c := e.find(context); {
	case c == nil || c.holders == 0 || served == (s != nil):
	case served:
		e.letGo(c, 1)
	default:
		c.holders++
	}
}

// Ask sends a request of at most MaxEagerLimit bytes to a peer's service,
// which may be this rank's. The engine keeps the slice.
func (e *Held) Ask(peer int, context uint64, request []byte) {
	engine := (*Engine)(e)
	if e.halted != nil {
		return
	}
	if peer == e.config.Self {
		engine.onRequest(peer, context, request)
		return
	}
	item := engine.newParcel(parcelControl)
	item.frame = transport.Frame{Header: transport.Header{Kind: frameRequest, A: context, Size: len(request)}, Body: datatype.Bytes(request)}
	engine.post(engine.peer(peer), item)
}

// onRequest queues the request: a service may send, which a transport's Poll must not lead to.
func (e *Engine) onRequest(from int, context uint64, request []byte) {
	m := e.newMessage(match.Key{Context: context}, 0, from, len(request))
	copy(m.Value.bytes(), request)
	e.requestsIn.push(m)
	e.needProgress()
}

func (e *Engine) runServices() {
	for e.requestsIn.size > 0 {
		m := e.requestsIn.pop()
		if m.Key.Context != InspectionContext {
			e.served++
		}
		if serve := e.services[m.Key.Context]; serve != nil {
			serve(e.Held(), int(m.Value.peer), m.Value.bytes())
		}
		e.freeMessage(m)
	}
}

// Isend starts a standard send. Done, unless nil, is called under the lock with its error.
func (e *Held) Isend(op *Op, done func(e *Held, err error)) { e.startAside(op, false, done) }

// Irecv is Isend for a receive.
func (e *Held) Irecv(op *Op, done func(e *Held, err error)) { e.startAside(op, true, done) }

func (e *Held) startAside(op *Op, receive bool, done func(*Held, error)) {
	t := &aside{op: *op, receive: receive, done: done}
	r := (*Engine)(e).startTask(&op.Origin, op.Key.Context, t)
	if r.stage == complete {
		(*Engine)(e).release(r)
	} else {
		r.detached = true
	}
}

// aside is the task of one transfer that nobody waits for.
type aside struct {
	op               Op
	receive, started bool
	done             func(*Held, error)
}

func (t *aside) Step(r *Request) bool {
	if !t.started && r.Err() == nil {
		if t.started = true; t.receive {
			r.Recv(t.op.Key, t.op.Peer, t.op.Buf)
		} else {
			r.Send(t.op.Key, t.op.Peer, t.op.Buf)
		}
		return false
	}
	if t.done != nil {
		t.done(r.engine.Held(), r.Err())
	}
	return true
}

func (*aside) Cancel(*Request, error) error  { return nil }
func (*aside) Buffers(func(datatype.Buffer)) {}
