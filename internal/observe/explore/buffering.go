package explore

import (
	"fmt"
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
)

// Start implements comm.Observer: it makes some standard sends synchronous.
// A job has none, half or all of them so.
func (p *player) Start(e *comm.Event) (engine.Follower, []byte) {
	if e.Activity != comm.Sending || e.Mode != comm.Standard {
		return nil, nil
	}
	if local, remote := e.Comm.Members(); remote == nil && local[e.Rank] == p.rank {
		return nil, nil // a send to self is always buffered
	}
	d := p.director
	d.mu.Lock()
	defer d.mu.Unlock()
	p.sends++
	if d.seed.draw(forSend, p.rank, 0, p.sends)%2 >= d.seed.draw(forBuffering, 0, 0, 0)%3 {
		return nil, nil
	}
	e.Mode = comm.Synchronous
	u := &unbuffered{p, e}
	p.unbuffered = append(p.unbuffered, u)
	return u, nil
}

// Finalizing implements comm.Observer.
func (*player) Finalizing() {}

// unbuffered follows a standard send that was made synchronous.
type unbuffered struct {
	player *player
	send   *comm.Event
}

func (u *unbuffered) Completed(status *engine.Status) {
	if p := u.player; status.Err == nil || status.Cancelled {
		p.director.mu.Lock()
		defer p.director.mu.Unlock()
		p.unbuffered = slices.DeleteFunc(p.unbuffered, func(other *unbuffered) bool { return other == u })
	}
}

func (*unbuffered) Matched(match.Key, int, []byte, bool) {}
func (*unbuffered) Delivered(bool)                       {}
func (*unbuffered) Waiting(bool)                         {}

// Unbuffered describes each rank's first standard send that was made to wait for its receive, and did so in vain.
func (d *Director) Unbuffered() (sends []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, p := range d.players {
		if len(p.unbuffered) > 0 {
			e := p.unbuffered[0].send
			sends = append(sends, fmt.Sprintf("rank %d: %s at %s", p.rank, e.Call, e.Site))
		}
	}
	return sends
}
