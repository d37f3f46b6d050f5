package recovery

import (
	"math"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
)

// task is a rank's call for an agreement. It waits for an empty
// message from its own rank, so that whatever ends the job ends the wait.
type task struct {
	roll     roll
	number   uint64    // among the communicator's agreements
	decided  engine.Op // that message
	waits    bool      // its receive is posted; under the engine's lock
	decision vote      // set before that is sent
	conclude conclusion
}

// conclusion acts on a task's decision, and returns the call's error. It runs without the engine's lock, and must not wait.
type conclusion func(t *task) error

func (t *task) Step(r *engine.Request) (over bool) {
	switch {
	case r.Err() != nil:
	case t.waits:
		var err error
		r.Unlocked(func() { err = t.conclude(t) })
		r.Fail(err)
	default:
		t.waits = true
		r.Recv(t.decided.Key, 0, t.decided.Peer, datatype.Buffer{}, false)
		return false
	}
	return true
}

func (*task) Cancel(*engine.Request, error) error {
	return errs.New(errs.Request, "an agreement cannot be cancelled")
}

func (*task) Buffers(func(datatype.Buffer)) {}

// ballot is the part of a rank's vote that its call gives.
type ballot struct {
	flag  int64
	fault []byte
	way   int // for observers, who compare agreements unless it is 0
}

const wayAgree, wayShrink = 1, 2

// start votes in c's next agreement.
func start(c *comm.Comm, call string, own ballot, conclude conclusion) engine.Handle {
	if err := c.Check(); err != nil {
		return c.Finished(call, err)
	}
	number := c.NextAgreement()
	key := match.Key{Context: c.Context() + engine.RecoveryLane, Source: int32(c.Rank()), Tag: int32(number & math.MaxInt32)}
	t := &task{roll: rollOf(c), number: number, decided: engine.Op{Key: key, Peer: c.Engine().Self()}, conclude: conclude}
	origin := engine.Origin{Call: call, Rank: c.Rank()}
	if c.Observed() {
		origin.Watch = c.Observe(&comm.Event{Activity: comm.Collecting, Call: call, Agreement: number, Usage: comm.Usage{Way: own.way}})
	}
	h := c.Engine().Start(&engine.Op{Origin: origin, Key: key}, t)
	agreementsOf(c).cast(c, t, own)
	return h
}
