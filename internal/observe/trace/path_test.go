package trace_test

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/observe/trace"
	"github.com/tutti-mpi/tutti/internal/session"
	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

// Rank 1 works for three hours while rank 0 waits for it, and then rank 0 for one. Rank 2 works for two that delay
// nobody. The hours pass on the tracers' clocks alone, each time while the other ranks are known to be asleep.
func TestCriticalPathOfPrograms(t *testing.T) {
	file := filepath.Join(t.TempDir(), "data")
	type link = func(pair *mpi.Comm) (wait, release func())
	collective := func(call func(pair *mpi.Comm)) link {
		return func(pair *mpi.Comm) (wait, release func()) { return func() { call(pair) }, func() { call(pair) } }
	}
	one := func() []byte { return make([]byte, 1) }
	for call, prepare := range map[string]link{
		"Send": func(c *mpi.Comm) (wait, release func()) {
			return func() { Must(mpi.Recv(c, one(), 1, 0)) }, func() { OK(mpi.Send(c, one(), 0, 0)) }
		},
		"Isend": func(c *mpi.Comm) (wait, release func()) {
			return func() { Must(mpi.Irecv(c, one(), mpi.AnySource, 0).Wait()) }, func() { Must(mpi.Isend(c, one(), 0, 0).Wait()) }
		},
		"Send to a probe": func(c *mpi.Comm) (wait, release func()) {
			return func() { Must(mpi.Recv(c, one(), Must(c.Probe(mpi.AnySource, 0)).Source, 0)) }, func() { OK(mpi.Send(c, one(), 0, 0)) }
		},
		"SendValue": func(c *mpi.Comm) (wait, release func()) {
			return func() { _, _, err := mpi.RecvValue[string](c, 1, 0); OK(err) }, func() { OK(mpi.SendValue(c, "x", 0, 0)) }
		},
		"Recv": func(c *mpi.Comm) (wait, release func()) {
			return func() { OK(mpi.Ssend(c, one(), 1, 0)) }, func() { Must(mpi.Recv(c, one(), 0, 0)) }
		},
		"Irecv": func(c *mpi.Comm) (wait, release func()) {
			return func() { Must(mpi.Issend(c, one(), 1, 0).Wait()) }, func() { Must(mpi.Irecv(c, one(), 0, 0).Wait()) }
		},
		"Barrier":        collective(func(c *mpi.Comm) { OK(c.Barrier()) }),
		"Ibarrier":       collective(func(c *mpi.Comm) { Must(c.Ibarrier().Wait()) }),
		"Agree":          collective(func(c *mpi.Comm) { Must(c.Agree(1)) }),
		"Split":          collective(func(c *mpi.Comm) { Must(c.Split(0, 0)) }),
		"SparseExchange": collective(func(c *mpi.Comm) { Must(mpi.SparseExchange[int](c, nil)) }),
		"Open":           collective(func(c *mpi.Comm) { OK(Must(mpiio.Open(c, file, mpiio.Create|mpiio.ReadWrite)).Close()) }),
		"BarrierInit": func(c *mpi.Comm) (wait, release func()) {
			rounds := Must(c.BarrierInit())
			return collective(func(*mpi.Comm) { Must(rounds.Start().Wait()) })(c)
		},
		"Fence": func(c *mpi.Comm) (wait, release func()) {
			w := Must(rma.Allocate[byte](c, 1))
			return collective(func(*mpi.Comm) { OK(w.Fence()) })(c)
		},
		"Post": func(c *mpi.Comm) (wait, release func()) {
			w, other := Must(rma.Allocate[byte](c, 1)), Must(Must(c.Group()).Excl(c.Rank()))
			return func() { OK(w.Start(other)); OK(w.Put(one(), 1, 0)); OK(w.Complete()) }, func() { OK(w.Post(other)); OK(w.Wait()) }
		},
		"Unlock": func(c *mpi.Comm) (wait, release func()) {
			w := Must(rma.Allocate[byte](c, 1))
			if c.Rank() == 1 {
				OK(w.Lock(rma.LockExclusive, 1))
			}
			OK(c.Barrier())
			return func() { OK(w.Lock(rma.LockExclusive, 1)); OK(w.Unlock(1)) }, func() { OK(w.Unlock(1)) }
		},
	} {
		t.Run(call, func(t *testing.T) {
			path, all, tracers := filepath.Join(t.TempDir(), "trace.json"), newCrew(3), make([]*trace.Tracer, 3)
			work := func(hours time.Duration) {
				for _, tracer := range tracers {
					tracer.SetClock(hours * time.Hour)
				}
			}
			var line int
			idle, done := make(chan struct{}), make(chan struct{})
			Goroutines(t, 3, func(world *mpi.Comm) {
				tracers[world.Rank()] = session.Of((*comm.Comm)(world)).Process().Recorder.(*trace.Tracer)
				pair := Must(world.Split(world.Rank()/2, 0))
				switch world.Rank() {
				case 0:
					wait, _ := prepare(pair)
					all.announce(world)
					wait()
					<-done
					all.await(1)
					work(1)
					_, _, line, _ = runtime.Caller(0)
				case 1:
					_, release := prepare(pair)
					all.await(0)
					idle <- struct{}{}
					all.await(2)
					work(1)
					release()
					close(done)
					all.announce(world)
				case 2:
					<-idle
					work(2)
					all.announce(world)
				}
				Must(mpi.AllreduceOne(world, 1, mpi.Sum))
			}, "TUTTI_TRACE="+path, "TUTTI_CHECK=off", "TUTTI_TRANSPORT=shm")
			name, _, _ := strings.Cut(call, " ")
			wantAll(t, summary(path), `^Critical path 144\d\d s, 100% in the program`, `^On ranks 1 \(75%\), 0 \(25%\)`,
				`^75% 108\d\d s before `+name+` 1[0-9, ]* trace/path_test.go:`, fmt.Sprintf(`^25%% 36\d\d s before AllreduceOne 0[0-9, ]* trace/path_test.go:%d `, line+15))
		})
	}
}
