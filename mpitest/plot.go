package mpitest

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// A plot says which ranks of one run die, and when.
type plot struct {
	moments map[int]int64 // by victim: how many operations it gets to start
	fates   []fate        // by rank
	verbose bool          // show the log of a run that passes

	returned atomic.Int32  // how many survivors have, of those in this process
	over     chan struct{} // closed when all have
}

func newPlot(ranks int) *plot { return &plot{fates: make([]fate, ranks), over: make(chan struct{})} }

// leave follows the end of a rank's function. The plot may be nil.
func (p *plot) leave(rank int) {
	if p != nil && !p.fates[rank].doomed && int(p.returned.Add(1)) == len(p.fates)-len(p.moments) {
		close(p.over)
	}
}

// withVictims returns a new plot, whose moments lie among the operations that were counted in the run of p.
func (p *plot) withVictims(victims int, seed uint64) *plot {
	random, next := rand.New(rand.NewPCG(seed, 0)), newPlot(len(p.fates))
	next.moments = map[int]int64{}
	for _, rank := range random.Perm(len(p.fates))[:victims] {
		next.moments[rank] = int64(random.Float64() * float64(p.fates[rank].started.Load()))
	}
	return next
}

// attach has a rank follow the plot, before its first session. Kill and hold are for its fate.
func (p *plot) attach(process *comm.Process, kill func(news string), hold func()) {
	rank := process.Engine.Self()
	f := &p.fates[rank]
	f.moment, f.doomed = p.moments[rank]
	f.kill, f.hold = kill, hold
	process.Observers = append(process.Observers, f)
}

// A fate is the observer that counts a rank's operations, and kills it at one.
type fate struct {
	doomed  bool
	moment  int64
	kill    func(news string) // makes the rank dead to the others
	hold    func()            // keeps a goroutine of the dead rank from going on, until that can do no harm
	started atomic.Int64
	dead    atomic.Bool
}

// Start implements comm.Observer. It does not count probes, since a loop of those has no fixed length.
func (f *fate) Start(e *comm.Event) (engine.Follower, []byte) {
	if e.Activity == comm.Probing {
		return nil, nil
	}
	if number := f.started.Add(1); f.doomed && number > f.moment {
		f.strike(fmt.Sprintf("killed at the start of its operation %d, %s at %v", number, e.Call, e.Site))
	}
	return nil, nil
}

// Finalizing implements comm.Observer.
func (*fate) Finalizing() {}

// strike does nothing to a rank that is to live, or for a nil fate.
func (f *fate) strike(news string) {
	if f == nil || !f.doomed {
		return
	}
	if !f.dead.Swap(true) {
		f.kill(news)
	}
	f.hold()
}

func (f *fate) isDead() bool { return f != nil && f.dead.Load() }
