package engine

import (
	"reflect"
	"unsafe"
)

// Handles views a slice of a type that is defined on Handle. The constraint
// gives both the same layout.
func Handles[H ~struct {
	request *Request
	id      uint64
}](handles []H) []Handle {
	return unsafe.Slice((*Handle)(unsafe.Pointer(unsafe.SliceData(handles))), len(handles))
}

// locker holds the lock of one engine at a time. A list of handles nearly
// always has one engine, but ranks that share a process may mix theirs.
type locker struct{ held *Engine }

func (l *locker) lock(e *Engine) {
	if l.held != e {
		l.change(e)
	}
}

func (l *locker) change(e *Engine) {
	l.unlock()
	l.held = e
	e.mu.Lock()
}

func (l *locker) unlock() {
	if l.held != nil {
		l.held.mu.Unlock()
		l.held = nil
	}
}

// lastOf returns the request at i if no later handle needs to be waited for, and else nil.
func lastOf(handles []Handle, i int) *Request {
	r := handles[i].request
	const near = 8 // bounds the search, which a long list would make quadratic
	if len(handles)-i > near {
		return nil
	}
	for _, h := range handles[i+1:] {
		if h.request != nil && (h.request.engine != r.engine || h.pending()) {
			return nil
		}
	}
	return r
}

// WaitAll waits for every handle. It stores each result in into,
// unless that is nil, and calls failed with each error, under a lock.
func WaitAll(handles []Handle, into []Status, failed func(error)) {
	deliverAll(handles, true, into, failed)
}

// TakeAll is WaitAll for handles that AllComplete has passed. It never waits.
func TakeAll(handles []Handle, into []Status, failed func(error)) {
	deliverAll(handles, false, into, failed)
}

func deliverAll(handles []Handle, waits bool, into []Status, failed func(error)) {
	var l locker
	for i, h := range handles {
		if h.request != nil {
			l.lock(h.request.engine)
			if h.blocks() {
				if !waits {
					reportResumed(h.request, i, into, failed)
					continue
				}
				l.held.block(h.request, lastOf(handles, i), handles[i:])
			}
		}
		if h.request == nil || !h.owed() {
			if into != nil {
				into[i].Clear()
			}
			continue
		}
		if into != nil {
			h.request.result(&into[i])
		}
		if h.request.status.Err == nil {
			l.held.release(h.request)
		} else {
			failed(l.held.deliverErr(h.request))
		}
	}
	l.unlock()
}

func reportResumed(r *Request, i int, into []Status, failed func(error)) {
	status := new(Status)
	if into != nil {
		status = &into[i]
	}
	r.resumed(status)
	failed(status.Err)
}

// AllComplete polls, and reports whether none of the handles is pending.
func AllComplete(handles []Handle) bool {
	var l locker
	complete := true
	for i := 0; complete && i < len(handles); i++ {
		h := handles[i]
		if h.request == nil {
			continue
		}
		l.lock(h.request.engine)
		if h.blocks() {
			l.held.pollFor(h.request, lastOf(handles, i), handles[i:])
			complete = !h.blocks()
		}
	}
	l.unlock()
	return complete
}

// Some says how Collect deals with a list of handles.
type Some struct {
	Block bool // wait until there is a result
	Take  bool // consume the results
	Limit int  // on their number
}

// Collect calls result, under a lock, for the complete ones among the handles.
// It reports whether any of them was not null.
func Collect(handles []Handle, how Some, result func(int, Status)) (active bool) {
	var l locker
	active = collect(&l, handles, how, result)
	l.unlock()
	return active
}

func collect(l *locker, handles []Handle, how Some, result func(int, Status)) (active bool) {
	first := firstOf(handles)
	for polled := false; ; polled = true {
		found := 0
		var pendingIn *Engine
		for i := range handles {
			i += first
			if i >= len(handles) {
				i -= len(handles)
			}
			h := handles[i]
			if h.request == nil {
				continue
			}
			l.lock(h.request.engine)
			if h.blocks() {
				l.held.heedContext(h.request)
			}
			switch {
			case !h.owed():
			case h.blocks():
				pendingIn = l.held
			default:
				var status Status
				if how.Take {
					l.held.deliver(h.request, &status)
				} else {
					h.request.result(&status)
					h.request.expose()
				}
				result(i, status)
				found++
				if found == how.Limit {
					return true
				}
			}
		}
		switch {
		case found > 0 || pendingIn == nil:
			return found > 0
		case !how.Block && polled:
			return true
		case !how.Block:
			l.lock(pendingIn)
			pendingIn.pollOnce(1, nil, handles)
		case !oneEngine(handles):
			l.unlock()
			selectAny(handles)
		default:
			pendingIn.blockAny(handles)
		}
	}
}

// oneEngine reports whether a pass over the handles never drops the lock.
func oneEngine(handles []Handle) bool {
	var e *Engine
	for _, h := range handles {
		if h.request != nil {
			if e != nil && e != h.request.engine {
				return false
			}
			e = h.request.engine
		}
	}
	return true
}

// selectAny returns when one of the handles that are not null has completed.
func selectAny(handles []Handle) {
	var cases []reflect.SelectCase
	for _, h := range handles {
		if _, state := h.Look(false, false); state != Null {
			cases = append(cases, reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(h.Done())})
		}
	}
	if len(cases) > 0 {
		reflect.Select(cases)
	}
}
