package file

import "sync"

// line serves the holders of its tickets one at a time, in the order of taking.
// Its zero value is ready, and an empty line costs no allocation.
type line struct {
	mu            sync.Mutex
	next, serving ticket
	waiting       map[ticket]chan struct{}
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

func (l *line) await(t ticket) {
	l.mu.Lock()
	if t == l.serving {
		l.mu.Unlock()
		return
	}
	if l.waiting == nil {
		l.waiting = map[ticket]chan struct{}{}
	}
	turn := make(chan struct{})
	l.waiting[t] = turn
	l.mu.Unlock()
	<-turn
}

// leave ends the current turn.
func (l *line) leave() {
	l.mu.Lock()
	l.serving++
	if turn, ok := l.waiting[l.serving]; ok {
		delete(l.waiting, l.serving)
		close(turn)
	}
	l.mu.Unlock()
}
