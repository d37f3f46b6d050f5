// Package explore runs the ranks of an in-process job in an order that a seed picks.
//
// Frames are held back, and so is a rank that starts or polls. Whenever the
// whole job is at rest, one of the held events is let go. The ranks thus take
// turns, and what they see does not depend on how fast any of them is. Frames
// between two ranks keep their order, so every outcome is one that MPI allows.
package explore

import (
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/progress"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// Director conducts one job. It implements rank.Stage.
type Director struct {
	seed    seed
	noted   *sync.Map
	players []*player
	nudges  chan struct{}
	over    chan struct{}
	stopped chan struct{}
	watcher

	delivering atomic.Bool // an event that has left the agenda

	// mu guards the agenda and the players. An engine's lock comes before it.
	mu     sync.Mutex
	agenda agenda
}

// player is one rank. It implements engine.Director.
type player struct {
	director *Director
	rank     int
	engine   *engine.Engine
	sink     transport.Sink
	turns    *line // its goroutines that wait to start, or to go on from a poll

	goroutine    int // the id of its first, once that has begun
	done         bool
	lists, sends uint64        // how many choices of each kind it has had
	unbuffered   []*unbuffered // those that have not succeeded, in order
}

// New returns the director of a job with this seed. The runs of one program share noted, the keys of the checker's notes.
func New(s uint64, noted *sync.Map) *Director {
	d := &Director{seed: seed(s), noted: noted, nudges: make(chan struct{}, 1), over: make(chan struct{}), stopped: make(chan struct{})}
	d.agenda.seed = d.seed
	return d
}

// Configure implements rank.Stage.
func (d *Director) Configure(config *engine.Config) {
	p := &player{director: d, rank: config.Self, turns: &line{from: config.Self, to: config.Self}}
	d.players = append(d.players, p)
	config.Transports, config.Director, config.Crowding = []transport.Transport{post{p}}, p, progress.Goroutines
}

// Begin implements rank.Stage. The census relies on its caller being the goroutine that has made the engines.
func (d *Director) Begin(ranks []*comm.Process) (end func()) {
	for i, p := range d.players {
		p.engine, ranks[i].Observers = ranks[i].Engine, append(ranks[i].Observers, p)
		ranks[i].Noted = func(key string) bool {
			_, before := d.noted.LoadOrStore(key, nil)
			return before
		}
	}
	go d.conduct()
	return func() {
		close(d.over)
		<-d.stopped
		// A goroutine that has outlived its rank may still poll.
		d.mu.Lock()
		defer d.mu.Unlock()
		for _, p := range d.players {
			for _, e := range p.turns.events {
				close(e.resume)
			}
			p.turns = nil
		}
	}
}

// Play implements rank.Stage.
func (d *Director) Play(rank int, run func()) {
	p, id := d.players[rank], ownGoroutine()
	d.mu.Lock()
	p.goroutine = id
	d.mu.Unlock()
	defer d.Retire(rank)
	p.Polled()
	run()
}

// Retire says that a rank will set nothing going any more, so that no event waits for it to come to rest.
func (d *Director) Retire(rank int) {
	d.mu.Lock()
	d.players[rank].done = true
	d.mu.Unlock()
	d.nudge()
}

// Polled waits for the rank's turn.
func (p *player) Polled() {
	d, resume := p.director, make(chan struct{})
	d.mu.Lock()
	if p.turns == nil {
		d.mu.Unlock()
		return
	}
	d.agenda.add(p.turns, event{resume: resume})
	d.mu.Unlock()
	d.nudge()
	<-resume
}

// First implements engine.Director.
func (p *player) First(n int) int {
	p.director.mu.Lock()
	defer p.director.mu.Unlock()
	p.lists++
	return int(p.director.seed.draw(forList, p.rank, 0, p.lists) % uint64(n))
}

// Holds implements engine.Director.
func (p *player) Holds() bool { return !p.director.nothingHeld() || p.director.delivering.Load() }

// nudge says that the job may have come to rest, or that there is a new event.
func (d *Director) nudge() {
	select {
	case d.nudges <- struct{}{}:
	default:
	}
}

func (d *Director) conduct() {
	defer close(d.stopped)
	for stirred := true; ; {
		if d.nothingHeld() {
			select {
			case <-d.nudges:
				stirred = true
				continue
			case <-d.over:
				return
			}
		}
		if stirred && !d.awaitRest() {
			return
		}
		stirred = d.letGo()
	}
}

func (d *Director) nothingHeld() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.agenda.lines) == 0
}

// letGo lets the next event happen, and reports whether that may have set a goroutine going.
func (d *Director) letGo() (stirred bool) {
	d.delivering.Store(true)
	defer d.delivering.Store(false)
	d.mu.Lock()
	l, e := d.agenda.next()
	to := d.players[l.to]
	if e.resume == nil {
		to.turns.backoff = 0
	}
	d.mu.Unlock()
	if e.resume != nil {
		close(e.resume)
		return true
	}
	before := goroutinesCreated()
	return to.engine.Drive(func() { to.sink.Deliver(l.from, &e.header, e.payload) }) || goroutinesCreated() != before
}
