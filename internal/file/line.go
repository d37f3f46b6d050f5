package file

import (
	"sync"

	"github.com/tutti-mpi/tutti/internal/engine"
)

// line serves the holders of its tickets one at a time, in the order of taking.
// Its zero value is ready, and an empty line costs no allocation.
type line struct {
	mu            sync.Mutex
	next, serving ticket
	waiting       map[ticket]func() // how to wake each
}

type ticket uint64

// take also reports whether it is the ticket's turn already.
func (l *line) take() (t ticket, now bool) {
	l.mu.Lock()
	t = l.next
	l.next++
	now = t == l.serving
	l.mu.Unlock()
	return t, now
}

// await returns when it is t's turn. A call of the program that may be behind a
// collective passes its engine, and waits there, where a report of a hang finds it.
func (l *line) await(t ticket, e *engine.Engine) {
	l.mu.Lock()
	if t == l.serving {
		l.mu.Unlock()
		return
	}
	if l.waiting == nil {
		l.waiting = map[ticket]func(){}
	}
	if e == nil {
		turn := make(chan struct{})
		l.waiting[t] = func() { close(turn) }
		l.mu.Unlock()
		<-turn
		return
	}
	x := new(engine.External)
	turn := e.StartExternal(x)
	l.waiting[t] = func() { x.Complete(new(engine.Empty())) }
	l.mu.Unlock()
	turn.Wait()
}

// leave ends the current turn.
func (l *line) leave() {
	l.mu.Lock()
	l.serving++
	if wake, ok := l.waiting[l.serving]; ok {
		delete(l.waiting, l.serving)
		wake()
	}
	l.mu.Unlock()
}
