package sched_test

import (
	"errors"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/progress"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/sched"
	"github.com/tutti-mpi/tutti/internal/testkit/fakenet"
	"github.com/tutti-mpi/tutti/internal/transport"
)

const lane = 10*engine.Lanes + 1

var (
	errOver  = errors.New("the test is over")
	byteType = datatype.Bytes([]byte{0}).Type
)

type rank struct {
	*engine.Engine
	party sched.Party
	op    engine.Op // of its tasks
}

// onRanks runs f on each rank of a fake network. Their peer numbers are in reverse order.
func onRanks(t *testing.T, seed, size int, f func(*rank)) {
	watchdog := time.AfterFunc(time.Minute, func() {
		debug.SetTraceback("all")
		panic(t.Name() + " hangs")
	})
	defer watchdog.Stop()
	net := fakenet.New(fakenet.Config{Ranks: size, Seed: uint64(seed), Room: 8000, EagerLimit: 256, Direct: seed%2 == 0, Refusals: 0.2})
	peers := make([]int, size)
	for i := range peers {
		peers[i] = size - 1 - i
	}
	var group sync.WaitGroup
	for i, self := range peers {
		e := engine.New(engine.Config{
			Self: self, Transports: []transport.Transport{net.Transport(self)},
			Crowding: progress.Goroutines, EagerLimit: -1, Budget: 1 << 20,
		})
		defer func() { is(t, errors.Join(e.Close(errOver), net.Err()), nil) }()
		op := engine.Op{Context: e.Open(lane, nil), Key: match.Key{Context: lane}}
		group.Go(func() { f(&rank{e, sched.Party{Rank: i, Local: slices.Clone(peers)}, op}) })
	}
	group.Wait()
}

func (r *rank) adopt(s *sched.Schedule) *sched.Schedule {
	s.Party, s.Context, s.Tag = &r.party, lane, 0
	return s
}

func (r *rank) run(s *sched.Schedule) error { return r.Run(&r.op, s) }

// chain adds the steps of a reduction of data from rank 0 up, in place. The last rank has the result.
func (r *rank) chain(t *testing.T, s *sched.Schedule, op reduce.Op, data []byte) *sched.Schedule {
	var err error
	s.Op, err = op.Bind(byteType)
	is(t, err, nil)
	s.AgreeOnLength(len(data))
	me, buf := r.party.Rank, datatype.Bytes(data)
	if me > 0 {
		partial := s.Scratch(len(data), byteType)
		s.Recv(partial, me-1)
		s.Fence()
		s.Reduce(buf, partial, buf)
	}
	if me+1 < len(r.party.Local) {
		s.Send(buf, me+1)
	}
	return r.adopt(s)
}

func is(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got error %v, want %v", err, want)
	}
}
