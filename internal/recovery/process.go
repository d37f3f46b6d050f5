package recovery

import (
	"math/big"
	"slices"
	"sync"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
)

// agreements is a rank's side of all its agreements.
type agreements struct {
	mu    sync.Mutex // taken before the engine's lock
	table table      // guarded by mu
}

// Attach gives a rank its agreements, before the engine starts, and returns the
// handler for engine.RecoveryContext. That must not be called until p has its Engine.
func Attach(p *comm.Process) engine.Handler {
	all := &agreements{table: table{}}
	p.Agreements = all
	return func(from int, request []byte) {
		all.mu.Lock()
		defer all.mu.Unlock()
		all.table.handle(p.Engine, from, request)
	}
}

func agreementsOf(c *comm.Comm) *agreements { return c.Process().Agreements.(*agreements) }

// cast gives this rank's vote in c's agreement for which t waits.
func (all *agreements) cast(c *comm.Comm, t *task, own ballot) {
	all.mu.Lock()
	defer all.mu.Unlock()
	a := all.table.find(comm.DeriveContext(c.Context(), t.number))
	a.members, a.place = t.roll.members, t.roll.place
	a.deliver = func() {
		t.decision = a.vote
		c.Engine().SendThen(&t.decided, nil)
	}
	dead, acked := c.Record().Dead()
	a.vote = vote{flags: [2]int64{-1, -1}, dead: a.lost(c.Engine()), acked: new(big.Int), fault: own.fault}
	a.vote.flags[t.roll.side] = own.flag
	for _, peer := range dead[:acked] {
		a.vote.acked.SetBit(a.vote.acked, slices.Index(a.members, peer), 1)
	}
	all.table.join(c.Engine(), a)
}

// Voters implements comm.Agreements.
func (all *agreements) Voters(envelope match.Key) []int {
	if envelope.Context%engine.Lanes != engine.RecoveryLane {
		return nil
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	if a := all.table[comm.DeriveContext(envelope.Context-engine.RecoveryLane, uint64(envelope.Tag))]; a != nil {
		return a.members
	}
	return nil
}
