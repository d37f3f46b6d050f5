package tune

import (
	"math"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/tuning"
	"github.com/tutti-mpi/tutti/mpi"
)

const (
	// No built-in limit is lower. Programs that rely on buffering do so for short messages.
	minEagerLimit = 4 << 10
	maxEagerLimit = 1 << 20
	burst         = 8 // messages

	// eagerPart is the part of the time limit that one transport may take, and eagerSamples about what it needs.
	eagerPart    = 0.1
	eagerSamples = 600
)

// A pattern is traffic between the two ranks of a pair, in messages of n items.
type pattern func(pair *mpi.Comm, send, recv []float64, n int) error

// relay is a round trip of data that is new to the reader's cache each time.
func relay(pair *mpi.Comm, _, recv []float64, n int) error { return pingpong(pair, recv, recv, n) }

// pingpong is a round trip of data that never changes.
func pingpong(pair *mpi.Comm, send, recv []float64, n int) (err error) {
	for sender := 0; sender < 2 && err == nil; sender++ {
		if sender == pair.Rank() {
			err = mpi.Send(pair, send[:n], 1-sender, 0)
		} else {
			_, err = mpi.Recv(pair, recv[:n], sender, 0)
		}
	}
	return err
}

// exchange has a burst of messages pending each way.
func exchange(pair *mpi.Comm, send, recv []float64, n int) error {
	var requests [2 * burst]mpi.Request
	for k := range burst {
		requests[k] = mpi.Isend(pair, send[k*n:][:n], 1-pair.Rank(), 0)
	}
	for k := range burst {
		requests[burst+k] = mpi.Irecv(pair, recv[k*n:][:n], 1-pair.Rank(), 0)
	}
	return mpi.Waitall(requests[:]...)
}

// trials are what another protocol must do: relay faster, and be no slower at the rest.
var trials = []struct {
	pattern
	bar float64
}{{relay, winning}, {pingpong, keeping}, {exchange, keeping}}

// An eagerSearch looks for the limit of one transport.
type eagerSearch struct {
	// entrant runs a pattern on messages of so many bytes, under a limit.
	entrant func(p pattern, bytes, limit int) entrant
	sample  float64
	referee referee
	gains   []float64
}

// from doubles the limit, or else halves it, for as long as that wins.
func (s *eagerSearch) from(builtIn int) (limit int) {
	limit = builtIn
	for limit > 0 && 2*limit <= maxEagerLimit && s.prefers(2*limit, limit) {
		limit *= 2
	}
	for limit <= builtIn && limit/2 >= minEagerLimit && s.prefers(limit/2, limit) {
		limit /= 2
	}
	return limit
}

// prefers reports whether the rival limit wins at both ends of the lengths that the two treat differently.
func (s *eagerSearch) prefers(rival, usual int) bool {
	low, high := min(rival, usual), max(rival, usual)
	var contests []contest
	for pass := range passes {
		for i := range 2 * len(trials) {
			trial, bytes := trials[i/2], []int{high, low + low/8}[i%2]
			if pass == 0 {
				if s.referee.late() {
					return false
				}
				contests = append(contests, newContest(s.entrant(trial.pattern, bytes, usual), s.sample))
				contests[i].rival = s.entrant(trial.pattern, bytes, rival)
				contests[i].rival(1)
			}
			if contests[i].pass(trial.bar, s.referee); contests[i].lost {
				return false
			}
		}
	}
	s.gains = append(s.gains, contests[0].gain(), contests[1].gain())
	return true
}

// measureEager returns the table's line on the transport of a spread, and leaves its limit in force.
func (t *tuner) measureEager(spread coll.Spread, transport string) (lines []string, err error) {
	pairs := t.hostOf.league(spread, 2)
	if pairs == nil {
		return nil, nil
	}
	pair, err := pairs.join(t.world)
	if err != nil {
		return nil, err
	}
	builtIn := math.MaxInt
	for _, team := range pairs.teams {
		if team[0] == t.world.Rank() {
			builtIn, _ = t.engine.EagerLimit(team[1])
		}
	}
	if builtIn, err = mpi.AllreduceOne(t.world, builtIn, mpi.Min); err != nil { // that of the fullest host
		return nil, err
	}
	s := eagerSearch{sample: sampleOf(t.limit*eagerPart, eagerSamples), referee: t.until(t.spent + t.limit*eagerPart)}
	s.entrant = func(p pattern, bytes, limit int) entrant {
		run := t.entrant(nil)
		if pair != nil {
			run = t.entrant(func(int) error { return p(pair, t.send, t.recv, bytes/itemSize) })
		}
		return func(steps int) float64 {
			t.engine.SetEagerLimit(transport, limit)
			return run(steps)
		}
	}
	found := tuning.Limit{Transport: transport, Bytes: builtIn}
	if builtIn <= maxEagerLimit { // or the buffers would be too short
		found.Bytes = s.from(builtIn)
	}
	t.engine.SetEagerLimit(transport, found.Bytes)
	if spread == coll.OneHost { // the rings are shorter on a fuller host
		found.MinRanks, found.MaxRanks = t.hostOf.most(spread), t.hostOf.most(spread)
	}
	if found.Bytes == builtIn {
		return []string{"# " + found.String() + "  is built in, and stays"}, nil
	}
	return []string{withGains(found.String(), s.gains)}, nil
}
