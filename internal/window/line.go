package window

import (
	"cmp"
	"sync"

	"github.com/tutti-mpi/tutti/internal/engine"
)

// line is the unfinished business with one target of a served window.
type line struct {
	// mu guards the rest, and the operations. It is held while a request is handed to the engine, but never during a wait.
	mu          sync.Mutex
	operations  []*operation // in the order in which they were issued
	unconfirmed bool         // an update that gets no reply has gone since the last flush
	cost        int          // of the updates since then
	failure     error        // the first that nobody has been told of
}

func (l *line) state() (unconfirmed, unfinished bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.unconfirmed, len(l.operations) > 0 || l.failure != nil
}

// operation is something that waits for messages from a target. Operations end in
// order, so one that waits for no message marks the end of all before it.
type operation struct {
	line    *line
	left    int // messages, and one more until it has been issued whole
	err     error
	request *engine.External // if anybody waits for it
	explain func(error) error
	flush   bool // it takes on the line's failure
}

// expectLocked adds a message, and returns its callback.
func (x *operation) expectLocked() func(error) {
	x.left++
	return func(err error) {
		x.line.mu.Lock()
		defer x.line.mu.Unlock()
		x.endLocked(err)
	}
}

// issuedLocked puts the operation in line, once all its messages have been added.
func (x *operation) issuedLocked(err error) {
	if x.left > 1 || x.request != nil || x.err != nil {
		x.line.operations = append(x.line.operations, x)
		x.endLocked(err)
	}
}

func (x *operation) issued(err error) {
	x.line.mu.Lock()
	defer x.line.mu.Unlock()
	x.issuedLocked(err)
}

func (x *operation) endLocked(err error) {
	x.err = cmp.Or(x.err, err)
	x.left--
	for l := x.line; len(l.operations) > 0 && l.operations[0].left == 0; {
		first := l.operations[0]
		l.operations[0], l.operations = nil, l.operations[1:]
		if first.request == nil {
			l.failure = cmp.Or(l.failure, first.err)
			continue
		}
		status := engine.Empty()
		if status.Err = first.err; first.flush {
			status.Err, l.failure = cmp.Or(l.failure, first.err), nil
		}
		if first.explain != nil {
			status.Err = first.explain(status.Err)
		}
		first.request.Complete(&status)
	}
}

// roundTrip starts an operation that ends after all before it, and after the reply to h unless that is nil.
func (w *Window) roundTrip(rank int, h *head, read func(reply []byte)) engine.Handle {
	x := &operation{line: &w.targets[rank].line, left: 1, request: new(engine.External), flush: true}
	handle := w.comm.Engine().StartExternal(x.request)
	x.line.mu.Lock()
	defer x.line.mu.Unlock()
	if h != nil {
		w.expectReplyLocked(x, rank, *h, 0, read)
		w.ask(rank, h.encode(0))
		x.line.unconfirmed, x.line.cost = false, 0
	}
	x.issuedLocked(nil)
	return handle
}

// requestCompletion appends a request that ends when the accesses so far to a target have got some way, unless they have.
func (w *Window) requestCompletion(handles []engine.Handle, how reach, rank int) []engine.Handle {
	switch unconfirmed, unfinished := w.targets[rank].line.state(); {
	case how > locally && unconfirmed:
		return append(handles, w.roundTrip(rank, new(w.newHead(askFlush, 0)), nil))
	case unfinished:
		return append(handles, w.roundTrip(rank, nil, nil))
	}
	return handles
}

func (w *Window) requestLock(rank int, kind requestKind, exclusive bool) (taken bool, err error) {
	h := w.newHead(kind, flagIf(exclusive, flagExclusive))
	err = w.roundTrip(rank, &h, func(reply []byte) { taken = reply[0] == granted }).Wait().Err
	return taken, err
}
