package engine

import (
	"bytes"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// Handler answers other ranks as part of progress, so this rank's program need make no call.
//
// A rank's handlers run one at a time and without the engine's lock, on whichever goroutine makes progress. Each
// gets a peer's requests in order. It may call the engine but must not wait, nor take a lock that is held during
// a wait. The request is valid only during the call.
type Handler func(from int, request []byte)

// CheckerContext has the one handler that is called as a Follower is: under the lock, as each request
// arrives. So the checker has judged a request before any later message of its sender can be received.
// Requests that come before the handler are kept for it.
const CheckerContext = 0x636865636b * Lanes

// handlerTable is a rank's handlers, and what waits for them.
type handlerTable struct {
	handlers map[uint64]Handler // by context
	calls    queue[handlerCall]
	handling bool // a goroutine is making such calls, and drops the lock for each
	later    laterRequests

	forChecker []laterRequest // until CheckerContext has a handler
}

// handlerCall is a request for its handler, or else the end of a transfer.
type handlerCall struct {
	request *message
	done    func(error)
	err     error
}

// Handle installs the handler of a context, or removes it if that is nil; a call that is under way goes on.
// Requests for a context without one are dropped. A handler is a holder of the context, as it may start receives.
func (e *Engine) Handle(context uint64, h Handler) {
	e.mu.Lock()
	defer e.mu.Unlock()
	had := e.handlers[context] != nil
	if h != nil {
		e.handlers[context] = h
	} else {
		delete(e.handlers, context)
	}
	if context == CheckerContext {
		early := e.forChecker
		e.forChecker = nil
		for _, r := range early {
			e.tellChecker(r.peer, r.request)
		}
	}
	switch c := e.find(context); {
	case c == nil || c.holders == 0 || had == (h != nil):
	case had:
		e.letGo(c, 1)
	default:
		c.holders++
	}
}

// Ask sends a request of at most MaxEagerLimit bytes to a peer's handler,
// which may be this rank's. The engine keeps the slice.
func (e *Engine) Ask(peer int, context uint64, request []byte) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.ask(peer, context, request)
}

func (e *Engine) ask(peer int, context uint64, request []byte) {
	switch {
	case e.halted != nil:
	case peer == e.config.Self:
		e.onRequest(peer, context, request)
	default:
		item := e.newParcel(parcelControl)
		item.frame = transport.Frame{Header: transport.Header{Kind: frameRequest, A: context, Size: len(request)}, Body: datatype.Bytes(request)}
		e.post(e.peer(peer), item)
	}
}

// laterRequests is those of AskLater. Its mutex is a leaf.
type laterRequests struct {
	any  atomic.Bool // the list is not empty
	mu   sync.Mutex
	list []laterRequest
}

type laterRequest struct {
	peer    int
	context uint64
	request []byte
}

// AskLater is Ask that needs no lock, so that a Follower may call it. Such requests leave in their
// order at the next poll, which needs no call of the program's, and before the next Echo.
func (e *Engine) AskLater(peer int, context uint64, request []byte) {
	l := &e.later
	l.mu.Lock()
	l.list = append(l.list, laterRequest{peer, context, request})
	l.any.Store(true)
	l.mu.Unlock()
	e.mu.Wake()
}

func (e *Engine) sendLaterRequests() {
	l := &e.later
	l.mu.Lock()
	list := l.list
	l.list = nil
	l.any.Store(false)
	l.mu.Unlock()
	for _, r := range list {
		e.ask(r.peer, r.context, r.request)
	}
}

// onRequest queues the request: a handler may send, which a transport's Poll must not lead to.
func (e *Engine) onRequest(from int, context uint64, request []byte) {
	if context == CheckerContext {
		e.tellChecker(from, request)
		return
	}
	m := e.newMessage(match.Key{Context: context}, 0, from, len(request))
	copy(m.Value.bytes(), request)
	e.calls.push(handlerCall{request: m})
	e.mu.Need()
}

// tellChecker keeps a request that comes before the handler, since a faster rank may be in its first call by then.
func (e *Engine) tellChecker(from int, request []byte) {
	if handle := e.handlers[CheckerContext]; handle == nil {
		e.forChecker = append(e.forChecker, laterRequest{from, CheckerContext, bytes.Clone(request)})
	} else if e.halted == nil {
		e.counts.served++
		handle(from, request)
	}
}

// handlersBusy reports whether runHandlers has anything to do, or to wait for.
func (e *Engine) handlersBusy() bool { return e.calls.size > 0 || e.handling || e.later.any.Load() }

func (e *Engine) runHandlers() {
	if e.later.any.Load() {
		e.sendLaterRequests()
	}
	if e.handling { // on another goroutine, which needs the lock to finish
		e.mu.Unlock()
		runtime.Gosched()
		e.mu.Lock()
		return
	}
	e.handling = true
	for n := e.calls.size; n > 0 || e.halted != nil && e.calls.size > 0; n-- { // after a halt nobody else may come
		e.call(e.calls.pop())
	}
	e.handling = false
}

func (e *Engine) call(c handlerCall) {
	m := c.request
	if m == nil {
		e.mu.Unlock()
		c.done(c.err)
		e.mu.Lock()
		return
	}
	if m.Key.Context != InspectionContext {
		e.counts.served++
	}
	if handle := e.handlers[m.Key.Context]; handle != nil && e.halted == nil {
		e.mu.Unlock()
		handle(senderOf(m), m.Value.bytes())
		e.mu.Lock()
	}
	e.freeMessage(m)
}

// Attend polls, and returns once the handlers have had all that has arrived. It
// returns false if the engine has halted. A handler must not call it.
func (e *Engine) Attend() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.progress(1, nil)
	for e.handlersBusy() && e.halted == nil {
		e.runHandlers()
	}
	return e.halted == nil
}

// SendThen starts a standard send that nobody waits for. Done, unless nil, is then called with its error, as a handler is.
func (e *Engine) SendThen(op *Op, done func(error)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if done != nil || !e.sendAtOnce(op) {
		e.startSend(e.requestThen(op, done), false)
	}
}

// RecvThen is SendThen for a receive.
func (e *Engine) RecvThen(op *Op, done func(error)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.startReceive(e.requestThen(op, done))
}

func (e *Engine) requestThen(op *Op, done func(error)) *Request {
	r := e.requestFor(op)
	r.detached = true
	if done != nil {
		r.needRare().onDone = func() {
			e.calls.push(handlerCall{done: done, err: r.status.Err})
			e.mu.Need()
		}
	}
	return r
}
