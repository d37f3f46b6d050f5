package trace_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/observe/report"
	"github.com/tutti-mpi/tutti/internal/observe/trace"
	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

// summary returns the report's text, with one space between cells.
func summary(path string) string {
	var text strings.Builder
	OK(Must(report.Read(bytes.NewReader(Must(os.ReadFile(path))))).WriteText(&text))
	return regexp.MustCompile(` +`).ReplaceAllString(text.String(), " ")
}

func wantAll(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(text) {
			t.Errorf("nothing matches %q in\n%s", pattern, text)
		}
	}
}

// crew lets a rank of this process act only once others wait, with no message between them.
type crew []chan *mpi.Comm

func newCrew(ranks int) (c crew) {
	for range ranks {
		c = append(c, make(chan *mpi.Comm, 1))
	}
	return c
}

// announce says that the rank's next call will wait.
func (c crew) announce(world *mpi.Comm) { c[world.Rank()] <- world }

func (c crew) await(ranks ...int) {
	for _, rank := range ranks {
		awaitSleep(<-c[rank])
	}
}

func awaitSleep(world *mpi.Comm) {
	for !(*comm.Comm)(world).Engine().Asleep() {
		runtime.Gosched()
		time.Sleep(50 * time.Microsecond)
	}
}

func TestEveryKindOfTrafficIsCounted(t *testing.T) {
	const mib = 1 << 20
	file := filepath.Join(t.TempDir(), "data")
	for name, c := range map[string]struct {
		run  func(world *mpi.Comm, late func())
		kind trace.Kind
		want string       // in the report
		sum  trace.Amount // of what the ranks' counters have received, or else sent
	}{
		"sparse": {func(world *mpi.Comm, late func()) {
			late()
			Must(mpi.SparseExchange(world, map[int][]byte{1 - world.Rank(): make([]byte, mib)}))
		}, trace.Collectives, `^Messages 2, with 2 MiB$[^!]*^Collective 2 2 MiB [1-9][^!]* 2 SparseExchange trace/traffic_test.go`, trace.Amount{Count: 2, Bytes: 2 * mib}},
		"receives that come first": {func(world *mpi.Comm, late func()) {
			if world.Rank() == 1 {
				late()
				OK(mpi.Send(world, make([]byte, 100), 0, 0))
				OK(mpi.Send(world, make([]byte, 20), 0, 1))
				Must(mpi.Sendrecv(world, make([]byte, 3), 0, 2, make([]byte, 9), 0, 2))
				return
			}
			posted := mpi.Irecv(world, make([]byte, 200), 1, 1)
			late()
			Must(mpi.Recv(world, make([]byte, 200), mpi.AnySource, 0))
			Must(posted.Wait())
			Must(mpi.Sendrecv(world, make([]byte, 4), 1, 2, make([]byte, 9), 1, 2))
		}, trace.PointToPoint, `^Point-to-point 4 127 B [1-9]`, trace.Amount{Count: 4, Bytes: 127}},
		"collectives": {func(world *mpi.Comm, late func()) {
			late()
			OK(mpi.Bcast(world, make([]byte, 100), 1))
			Must(mpi.Ibcast(world, make([]byte, 20), 0).Wait())
			for rounds, i := Must(mpi.BcastInit(world, make([]byte, 3), 0)), 0; i < 2; i++ {
				Must(rounds.Start().Wait())
			}
		}, trace.Collectives, `^Messages 4, with 126 B$[^!]*^Collective 4 126 B [1-9]`, trace.Amount{Count: 4, Bytes: 126}},
		"values": {func(world *mpi.Comm, late func()) {
			late()
			Must(mpi.ReduceValue(world, strings.Repeat("x", mib), func(a, _ string) string { return a }, 0))
		}, trace.Collectives, `^Collective 1 1 MiB [1-9]`, trace.Amount{Count: 1, Bytes: mib}},
		"a worklist": {func(world *mpi.Comm, late func()) {
			var list mpi.Worklist[string]
			list.Add(strings.Repeat("x", mib), 1-world.Rank())
			late()
			OK(list.Run(world, func(string) error { return nil }))
		}, trace.PointToPoint, `^Point-to-point 2 2 MiB `, trace.Amount{Count: 2, Bytes: 2 * mib}},
		"a constructor": {func(world *mpi.Comm, late func()) {
			late()
			Must(world.Split(0, 0))
		}, trace.Collectives, `^Collective 0 0 B [1-9][^!]* 2 Split `, trace.Amount{}},
		"partitions": {func(world *mpi.Comm, late func()) {
			if late(); world.Rank() == 0 {
				Must(Must(mpi.PrecvInit(world, make([]byte, 6), 2, 1, 0)).Start().Wait())
				return
			}
			send := Must(mpi.PsendInit(world, make([]byte, 6), 3, 0, 0))
			round := send.Start()
			OK(send.PreadyRange(0, 2))
			Must(round.Wait())
		}, trace.PointToPoint, `^Point-to-point 1 6 B [1-9]`, trace.Amount{Count: 1, Bytes: 6}},
		"a window": {func(world *mpi.Comm, _ func()) {
			w := Must(rma.Allocate[byte](world, 100))
			OK(w.Fence())
			OK(w.Put(make([]byte, 10), 1-world.Rank(), 0))
			OK(w.Get(make([]byte, 30), 1-world.Rank(), 50))
			OK(w.Fence())
			OK(w.Free())
		}, trace.OneSided, `^Messages 4, with 80 B$[^!]*^One-sided 4 80 B [1-9]`, trace.Amount{Count: 2, Bytes: 60}},
		"a file": {func(world *mpi.Comm, _ func()) {
			f := Must(mpiio.Open(world, file, mpiio.Create|mpiio.ReadWrite))
			Must(mpiio.WriteAtAll(f, int64(100*world.Rank()), make([]byte, 100)))
			Must(mpiio.ReadAt(f, int64(100*world.Rank()), make([]byte, 7)))
			OK(f.Close())
		}, trace.Files, `^File 4 214 B [1-9]`, trace.Amount{Count: 2, Bytes: 14}},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "trace.json")
			for _, setting := range []string{"TUTTI_TRACE=" + path, "TUTTI_TRACE="} {
				counters, all := []*trace.Counter{trace.NewCounter(), trace.NewCounter()}, newCrew(2)
				Goroutines(t, 2, func(world *mpi.Comm) {
					core := (*comm.Comm)(world)
					core.Process().Count(counters[world.Rank()])
					core.Attend()
					c.run(world, func() {
						if world.Rank() == 0 {
							all.announce(world)
						} else {
							all.await(0)
						}
					})
				}, setting, "TUTTI_CHECK=off")
				a, b := counters[0].Totals()[c.kind], counters[1].Totals()[c.kind]
				count, envelopes := a.Received.Count+b.Received.Count, a.Received.Bytes+b.Received.Bytes-c.sum.Bytes
				if count != c.sum.Count || envelopes > 0 && (c.sum.Bytes < mib || envelopes > 200) || a.Waited+b.Waited <= 0 && name != "a worklist" {
					t.Errorf("with %s the counters have %+v and %+v, want %+v received", setting, a, b, c.sum)
				}
				if c.kind <= trace.Collectives && (a.Sent != b.Received || b.Sent != a.Received) {
					t.Errorf("with %s one rank has %+v, and the other %+v", setting, a, b)
				}
			}
			load(t, path, 2)
			wantAll(t, summary(path), c.want)
		})
	}
}

func TestALongListOfPeersIsKeptWhole(t *testing.T) {
	NeedLarge(t)
	const ranks = 300
	path := filepath.Join(t.TempDir(), "trace.json")
	Goroutines(t, ranks, func(world *mpi.Comm) {
		Must(mpi.SparseExchange(world, map[int][]byte{0: {1}}))
	}, "TUTTI_TRACE="+path, "TUTTI_CHECK=off", "TUTTI_TRANSPORT=shm")
	wantAll(t, summary(path), `^Collective 300 300 B`, ` 300 SparseExchange `)
}
