package explore

import "github.com/tutti-mpi/tutti/internal/transport"

// eagerLimit is that of shared memory in a small job.
const eagerLimit = 32 << 10

// post is a rank's transport. The director delivers its frames, through Engine.Drive.
type post struct{ *player }

func (p post) Attach(sink transport.Sink, _ func()) { p.sink = sink }

func (p post) Link(peer int) transport.Link {
	if peer >= len(p.director.players) {
		return nil
	}
	return link{p.director, &line{from: p.rank, to: peer}}
}

// Arm is the last thing that a rank does before it sleeps.
func (p post) Arm() { p.director.nudge() }

func (post) Poll(int) bool { return false }
func (post) Disarm()       {}
func (post) Close() error  { return nil }

type link struct {
	director *Director
	line     *line
}

func (l link) Push(f *transport.Frame) bool {
	e := event{header: f.Header, payload: make([]byte, f.Size)}
	if f.Size > 0 {
		f.Body.Pack(e.payload, f.Offset)
	}
	l.director.mu.Lock()
	l.director.agenda.add(l.line, e)
	l.director.mu.Unlock()
	l.director.nudge()
	return true
}

func (post) Name() string { return "explore" }

func (link) EagerLimit() int { return eagerLimit }
