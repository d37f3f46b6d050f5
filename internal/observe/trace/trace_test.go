package trace_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/observe/trace"
	"github.com/tutti-mpi/tutti/internal/session"
	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

type event struct {
	Ph, Cat, Name string
	Pid, Tid      int
	Ts, Dur       float64
	ID            uint64
	Args          struct {
		Phase, Line, Comm string
		Peer, Tag, Bytes  int
		Link              uint64
	}
}

func (e *event) span() (start, end int64) {
	start = int64(math.Round(e.Ts * 1e3))
	return start, start + int64(math.Round(e.Dur*1e3))
}

// arrow is the slices at the ends of a message.
type arrow struct {
	from, to      *event
	sent, arrived int64
}

type file struct {
	slices []*event
	arrows map[uint64]*arrow
}

// load reads a trace, and holds it to what viewers need.
func load(t *testing.T, path string, ranks int) *file {
	t.Helper()
	var whole struct {
		OtherData   trace.Header
		TraceEvents []*event
	}
	if err := json.Unmarshal(Must(os.ReadFile(path)), &whole); err != nil {
		t.Fatal(err)
	}
	if want := (trace.Header{Format: "tutti-trace", Version: 2, Ranks: ranks, Began: whole.OtherData.Began}); whole.OtherData != want || want.Began.IsZero() {
		t.Fatalf("the header is %+v", whole.OtherData)
	}
	f, free := &file{arrows: map[uint64]*arrow{}}, map[int]int64{}
	var innermost *event
	for _, e := range whole.TraceEvents {
		start, end := e.span()
		switch e.Ph {
		case "X":
			if innermost = e; e.Cat == "message" {
				continue
			}
			f.slices = append(f.slices, e)
			if end-start > 1 {
				if start < free[e.Tid] {
					t.Fatalf("%+v crosses another slice of its thread", e)
				}
				free[e.Tid] = end
			}
		case "s", "f":
			around := f.slices[len(f.slices)-1]
			if from, until := around.span(); around.Tid != e.Tid || start < from || start >= until {
				t.Fatalf("%+v is not within %+v", e, around)
			}
			if from, _ := innermost.span(); innermost.Tid != e.Tid || from != start {
				t.Fatalf("%+v is not at the start of %+v, by which Perfetto would direct its arrow", e, innermost)
			}
			a := cmp.Or(f.arrows[e.ID], new(arrow))
			f.arrows[e.ID] = a
			switch {
			case e.Ph == "s" && a.from == nil:
				a.from, a.sent = around, start
			case e.Ph == "f" && a.to == nil:
				a.to, a.arrived = around, start
			default:
				t.Fatalf("%+v comes twice", e)
			}
		}
	}
	for id, a := range f.arrows {
		if a.from == nil || a.to == nil || a.from.Args.Peer != a.to.Pid || a.to.Args.Peer != a.from.Pid ||
			a.from.Args.Tag != a.to.Args.Tag || a.from.Args.Bytes != a.to.Args.Bytes {
			t.Fatalf("arrow %d joins %+v to %+v", id, a.from, a.to)
		}
	}
	return f
}

// of lists a rank's slices, without the waits, which depend on timing.
func (f *file) of(rank int) (names []string) {
	for _, e := range f.slices {
		if e.Pid == rank && e.Args.Phase != "wait" {
			names = append(names, fmt.Sprintf("%s/%s/%s", e.Name, e.Cat, e.Args.Phase))
		}
	}
	return names
}

func (f *file) named(name string) []*event {
	return slices.DeleteFunc(slices.Clone(f.slices), func(e *event) bool { return e.Name != name })
}

// traced runs a job on goroutines.
func traced(t *testing.T, ranks int, f func(world *mpi.Comm), settings ...string) *file {
	t.Helper()
	path := filepath.Join(t.TempDir(), "trace.json")
	Goroutines(t, ranks, f, append(settings, "TUTTI_TRACE="+path)...)
	return load(t, path, ranks)
}

func everyMessage(world *mpi.Comm) {
	// The ranks of this communicator run backwards, and the trace names those of the job.
	c := Must(world.Split(0, -world.Rank()))
	OK(c.SetName("ring"))
	next, previous := (c.Rank()+1)%c.Size(), (c.Rank()+c.Size()-1)%c.Size()
	OK(c.AttachBuffer(1 << 20))
	for _, n := range []int{0, 3, 100_000} {
		out, in := make([]byte, n), make([]byte, n+1)
		OK(mpi.Waitall(mpi.Irecv(c, in, mpi.AnySource, 1), mpi.Isend(c, out, next, 1)))
		Must(mpi.Sendrecv(c, out, next, 2, in, previous, 2))
		OK(mpi.Bsend(c, out, next, 3))
		Must(c.Probe(previous, 3))
		Must(mpi.Recv(c, in, previous, mpi.AnyTag))
		sent := mpi.Issend(c, out, c.Rank(), 4)
		_, _, err := mpi.RecvAlloc[byte](c, c.Rank(), 4)
		OK(cmp.Or(err, ErrOf(sent.Wait())))
		OK(mpi.Send(c, out, mpi.ProcNull, 5))
		OK(c.Barrier())
	}
}

func TestEveryMessageHasItsArrow(t *testing.T) {
	for _, transport := range []string{"shm", "tcp", "mixed"} {
		t.Run(transport, func(t *testing.T) {
			f := traced(t, 4, everyMessage, "TUTTI_TRANSPORT="+transport)
			if len(f.arrows) != 4*3*4 {
				t.Errorf("%d arrows", len(f.arrows))
			}
			for _, a := range f.arrows {
				want := (a.from.Pid + 3) % 4
				if a.from.Args.Tag == 4 {
					want = a.from.Pid
				}
				if a.to.Pid != want || a.arrived < a.sent || a.to.Args.Comm != "ring" || !strings.HasPrefix(a.to.Args.Line, "trace/trace_test.go:") {
					t.Errorf("an arrow joins %+v to %+v", a.from, a.to)
				}
			}
		})
	}
}

// Perfetto binds each end to the innermost slice, and draws the arrow towards the one that begins later.
func TestArrowPointsAtAReceiveThatBeganFirst(t *testing.T) {
	all := newCrew(2)
	f := traced(t, 2, func(world *mpi.Comm) {
		if world.Rank() == 0 {
			all.announce(world)
			Must(mpi.Recv(world, []int{0}, 1, 0))
		} else {
			all.await(0)
			OK(mpi.Send(world, []int{0}, 0, 0))
		}
	})
	a := slices.Collect(maps.Values(f.arrows))[0]
	if a.to.Name != "Recv" || a.to.Ts >= a.from.Ts || a.arrived <= a.sent {
		t.Errorf("an arrow from %+v at %d ends in %+v at %d", a.from, a.sent, a.to, a.arrived)
	}
}

func TestEachCollectiveHasALinkOfItsOwn(t *testing.T) {
	f := traced(t, 2, func(world *mpi.Comm) {
		for _, c := range []*mpi.Comm{world, Must(world.Dup())} {
			rounds := Must(c.BarrierInit())
			for range 2 {
				OK(c.Barrier())
				Must(rounds.Start().Wait())
				Must(c.Agree(1))
				Must(c.Shrink())
				Must(c.Split(0, 0))
				Must(mpi.SparseExchange[int](c, nil))
			}
		}
	})
	sharers := map[uint64][]event{}
	for _, e := range f.slices {
		if e.Args.Link != 0 {
			sharers[e.Args.Link] = append(sharers[e.Args.Link], *e)
		}
	}
	for _, s := range sharers {
		if len(s) != 2 || s[0].Pid == s[1].Pid || s[0].Name != s[1].Name {
			t.Errorf("these share a link: %+v", s)
		}
	}
	if want := 2*2*6 + 1; len(sharers) != want { // and Finalize
		t.Errorf("%d links, want %d", len(sharers), want)
	}
}

func TestSlicesNameTheirCallAndLine(t *testing.T) {
	var line int
	f := traced(t, 1, func(world *mpi.Comm) {
		_, _, line, _ = runtime.Caller(0)
		OK(mpi.Send(world, []int32{1, 2}, 0, 7))
		Must(world.Probe(0, 7))
		Must(mpi.Irecv(world, make([]int32, 2), 0, 7).Wait())
		c := Must(world.Dup())
		Must(c.Ibarrier().Wait())
		Must(Must(c.BarrierInit()).Start().Wait())
		Must(mpi.AllreduceOne(c, 1, mpi.Sum))
	})
	want := []string{
		"Send/send/call", "Probe/probe/call", "Irecv/receive/arrival", "Dup/setup/start", "Ibarrier/collective/start",
		"BarrierInit/setup/start", "BarrierInit/collective/start", "AllreduceOne/collective/call", "Finalize/finalize/call",
	}
	if got := f.of(0); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := f.slices[0].Args; got.Line != fmt.Sprint("trace/trace_test.go:", line+1) || got.Tag != 7 || got.Bytes != 8 || got.Comm != "MPI_COMM_WORLD" {
		t.Errorf("got %+v", got)
	}
}

func TestGoroutinesGetThreadsOfTheirOwn(t *testing.T) {
	const goroutines, trips = 4, 50
	f := traced(t, 2, func(world *mpi.Comm) {
		var all sync.WaitGroup
		for tag := range goroutines {
			all.Go(func() {
				for range trips {
					sent := mpi.Issend(world, []byte{1}, 1-world.Rank(), tag)
					Must(mpi.Recv(world, make([]byte, 1), 1-world.Rank(), tag))
					Must(sent.Wait())
				}
			})
		}
		all.Wait()
	})
	if len(f.arrows) != 2*goroutines*trips {
		t.Errorf("%d arrows", len(f.arrows))
	}
}

// The job fills several pieces of the spool and chunks of text, and outruns the table of styles.
func TestLongTraceKeepsEveryName(t *testing.T) {
	const messages = 6000
	t.Setenv("TMPDIR", t.TempDir())
	name := func(i int) string { return fmt.Sprintf("\"\\\n</script>é %d", i/4) }
	f := traced(t, 2, func(world *mpi.Comm) {
		for i := range messages {
			OK(world.SetName(name(i)))
			if world.Rank() == 0 {
				OK(mpi.Send(world, []int{i}, 1, i))
			} else {
				Must(mpi.Recv(world, []int{0}, 0, i))
			}
		}
		spools := Must(filepath.Glob(filepath.Join(os.TempDir(), "tutti-trace*")))
		Expect(len(spools) == 0 || runtime.GOOS == "windows", "a crash would leave %q", spools)
		OK(world.SetName(strings.Repeat("\x01", 1<<20)))
		OK(world.Barrier())
	})
	for _, a := range f.arrows {
		if want := name(a.to.Args.Tag); a.from.Args.Comm != want || a.to.Args.Comm != want {
			t.Fatalf("an arrow joins %+v to %+v", a.from, a.to)
		}
	}
	if long := f.named("Barrier")[0].Args.Comm; len(f.arrows) != messages || long != strings.Repeat("\x01", 256)+"…" {
		t.Errorf("%d arrows, and a name of %d bytes", len(f.arrows), len(long))
	}
}

func TestClocksOfHostsAreAligned(t *testing.T) {
	const ranks = 4
	path := filepath.Join(t.TempDir(), "trace.json")
	// The job's own trace is off, and the test attaches tracers whose hosts are an hour apart.
	Goroutines(t, ranks, func(world *mpi.Comm) {
		c := (*comm.Comm)(world)
		all, p := Must(c.Private()), session.Of(c).Process()
		p.HostOf = []int{0, 0, 1, 1}
		tracer := trace.New(p, path, nil)
		tracer.SetClock(time.Duration(world.Rank()/2) * -time.Hour)
		OK(tracer.Begin(all))
		p.Observers = append(p.Observers, tracer)
		observed := Must(world.Dup())
		Must(mpi.Sendrecv(observed, []byte{1}, (world.Rank()+1)%ranks, 0, []byte{0}, mpi.AnySource, 0))
		tracer.Leaving()
		OK(tracer.Write(all))
		p.Observers = p.Observers[:len(p.Observers)-1]
	}, "TUTTI_CHECK=off")
	f := load(t, path, ranks)
	for _, a := range f.arrows {
		took, oneHost := time.Duration(a.arrived-a.sent), a.from.Pid/2 == a.to.Pid/2
		if took.Abs() > time.Minute || a.sent > int64(time.Minute) || oneHost && took <= 0 {
			t.Errorf("the message from rank %d to rank %d left at %d ns and took %v", a.from.Pid, a.to.Pid, a.sent, took)
		}
	}
	if len(f.arrows) != ranks {
		t.Errorf("%d arrows", len(f.arrows))
	}
}

func TestUnwritablePathFailsBeforeTheProgram(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "missing", "trace.json")} {
		err := mpi.Local(3, func(*mpi.Comm) error {
			t.Error("the program has run")
			return nil
		}, mpi.WithInfo(mpi.Info{"tutti_trace": path}))
		Fails(err, errs.IO, "cannot write the trace", path)
	}
}

func TestLateFailureReachesEveryFinalize(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "gone")
	OK(os.Mkdir(dir, 0o777))
	Goroutines(t, 3, func(world *mpi.Comm) {
		if world.Rank() == 0 {
			OK(os.RemoveAll(dir))
		}
		Fails(session.Of((*comm.Comm)(world)).Finalize("Finalize"), errs.IO, "cannot write the trace", dir)
	}, "TUTTI_TRACE="+filepath.Join(dir, "trace.json"))
}

func TestLaterSessionsAddToTheFile(t *testing.T) {
	f := traced(t, 2, func(world *mpi.Comm) {
		s := session.Of((*comm.Comm)(world))
		for range 3 {
			c := (*mpi.Comm)(s.World())
			Must(mpi.Sendrecv(c, []byte{1}, 1-c.Rank(), 0, []byte{0}, 1-c.Rank(), 0))
			OK(s.Finalize("Finalize"))
			s = Must(s.Process().Open())
		}
		OK(s.Finalize("Finalize"))
	})
	if len(f.arrows) != 6 || len(f.named("Finalize")) != 8 {
		t.Errorf("%d arrows, and rank 0 has %q", len(f.arrows), f.of(0))
	}
}

func TestAccessesAreSlices(t *testing.T) {
	f := traced(t, 1, func(world *mpi.Comm) {
		owner := Must((*comm.Comm)(world).Private())
		for _, blocking := range []bool{true, false} {
			access := &engine.External{Watch: owner.Observe(&comm.Event{
				Activity: comm.Accessing, Call: "Access", Blocking: blocking, Buf: datatype.Bytes(make([]byte, 5)),
			})}
			h := owner.Engine().StartExternal(access)
			access.Complete(new(engine.Empty()))
			OK(h.Wait().Err)
		}
		owner.Enter("Sync", comm.Usage{})()
	})
	want := []string{"Access/access/call", "Access/access/start", "Sync/access/call", "Finalize/finalize/call"}
	if got := f.of(0)[1:]; !slices.Equal(got, want) || f.named("Access")[0].Args.Bytes != 5 {
		t.Errorf("got %q", got)
	}
}
