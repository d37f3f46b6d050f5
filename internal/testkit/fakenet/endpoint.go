package fakenet

import "github.com/tutti-mpi/tutti/internal/transport"

// endpoint is one rank's transport.
type endpoint struct {
	net                 *Net
	rank                int
	sink                transport.Sink
	wake                func()
	in                  []pipe // by sender
	armed, dead, closed bool
	promised            *link // the one that has taken a Followed frame, until the next Push
}

// pipe is what is under way from one rank to another.
type pipe struct {
	pieces  []piece
	used    int
	held    bool
	starved bool // a Push has been refused
	lost    bool // the sink has been told

	landing transport.Landing // the receiver's engine guards it
	tickets [2]uint64         // the receiver's offers; 0 is free
}

type piece struct {
	header      transport.Header
	data        []byte
	first, last bool
}

// enter takes the lock for a call of the engine's.
func (e *endpoint) enter(call string) (leave func()) {
	e.net.mu.Lock()
	if e.closed {
		e.net.breach(e.rank, "calls "+call+" after Close")
	}
	if e.promised != nil && (call == "Poll" || call == "Arm") {
		e.net.breach(e.rank, "pushes nothing after a Followed frame")
	}
	return e.net.mu.Unlock
}

func (e *endpoint) ring() {
	if e.armed {
		e.armed = false
		e.wake()
	}
}

func (e *endpoint) Attach(sink transport.Sink, wake func()) {
	defer e.enter("Attach")()
	e.sink, e.wake = sink, wake
}

func (e *endpoint) Link(peer int) transport.Link {
	if peer >= len(e.in) {
		return nil
	}
	l := &link{from: e, to: e.net.endpoints[peer]}
	switch {
	case e.net.config.Direct:
		return directLink{l}
	case e.net.config.Batching:
		return batchingLink{l}
	}
	return l
}

func (e *endpoint) Arm() {
	defer e.enter("Arm")()
	e.armed = true
}

func (*endpoint) Name() string { return "fake" }

func (e *endpoint) Disarm() {
	defer e.enter("Disarm")()
	e.armed = false
}

func (e *endpoint) Close() error {
	defer e.enter("Close")()
	e.closed, e.armed = true, false
	return nil
}

// Poll does some work if there is any, and seldom all.
func (e *endpoint) Poll(int) (worked bool) {
	leave := e.enter("Poll")
	first, most := e.net.random.IntN(len(e.in)), 1+e.net.random.IntN(8)
	leave()
	for i := range e.in {
		for more := true; more && most > 0; {
			deliver := e.next((first + i) % len(e.in))
			if deliver == nil {
				break
			}
			more, worked = deliver(), true
			most--
		}
	}
	return worked
}

// next returns the next call of the sink for a peer, or nil. The sink may push, so it runs without the lock.
func (e *endpoint) next(from int) func() (more bool) {
	defer e.enter("Poll")()
	p, sender := &e.in[from], e.net.endpoints[from]
	switch {
	case e.dead || p.held || p.lost || len(p.pieces) == 0 && !sender.dead:
		return nil
	case len(p.pieces) == 0:
		p.lost = true
		return func() bool {
			e.sink.Lost(from, ErrKilled)
			return false
		}
	}
	c := p.pieces[0]
	p.pieces = p.pieces[1:]
	p.used -= len(c.data) + 1
	if p.starved {
		p.starved = false
		sender.ring()
	}
	return func() bool { return e.deliver(from, c) }
}

func (e *endpoint) deliver(from int, c piece) (more bool) {
	defer clear(c.data) // a payload is valid only during the call
	if c.first && c.last {
		return e.sink.Deliver(from, &c.header, c.data)
	}
	landing := &e.in[from].landing
	if c.first {
		*landing = e.sink.Begin(from, &c.header)
	}
	landing.Fill(c.data)
	return !c.last || e.sink.End(from)
}
