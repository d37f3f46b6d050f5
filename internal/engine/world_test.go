package engine_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/progress"
	"github.com/tutti-mpi/tutti/internal/testkit/fakenet"
	"github.com/tutti-mpi/tutti/internal/transport"
)

const (
	// Every rank of a world has opened these two contexts.
	first, second = 10 * engine.Lanes, 11 * engine.Lanes

	eagerLimit = 256
	short      = 8
	long       = 40 << 10 // enough for both sides to share the copy
)

var errOver = errors.New("the test is over")

// world is some ranks on a fake network. When the test ends, none of them may have anything left.
type world struct {
	*testing.T
	*rand.Rand // for the test's own goroutine
	net        *fakenet.Net
	ranks      []*rank
	everyone   []int
}

type rank struct {
	*engine.Engine
	scope    engine.Scope
	contexts map[uint64]*engine.Context
	gone     bool // it has been killed or closed
}

// worlds runs a test on so many seeds. Any twelve in a row have each kind of link with each degree of crowding.
func worlds(t *testing.T, seeds, ranks int, test func(*world), changes ...func(*engine.Config)) {
	if testing.Short() {
		seeds = min(seeds, 4)
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			newWorld(t, fakenet.Config{
				Ranks: ranks, Seed: uint64(seed), EagerLimit: eagerLimit,
				Direct: seed%2 == 0, Batching: seed%4 == 1, Refusals: float64(seed%4) / 5,
			}, changes...).run(test)
		})
	}
}

func (w *world) run(test func(*world)) {
	// A hang would otherwise show only at the end of go test's ten minutes.
	watchdog := time.AfterFunc(time.Minute, func() {
		debug.SetTraceback("all")
		panic(w.Name() + " hangs")
	})
	defer watchdog.Stop()
	defer w.close()
	test(w)
	w.checkNothingIsLeft()
}

// newWorld lets the network's seed choose the crowding, and the room unless that is set.
func newWorld(t *testing.T, network fakenet.Config, changes ...func(*engine.Config)) *world {
	w := &world{T: t, Rand: rand.New(rand.NewPCG(network.Seed, 1))}
	network.Room = cmp.Or(network.Room, pick(w.Rand, 700, 5000, 1<<20))
	w.net = fakenet.New(network)
	for self := range network.Ranks {
		config := engine.Config{
			Self: self, Transports: []transport.Transport{w.net.Transport(self)},
			Crowding: progress.Crowding(network.Seed % 3), EagerLimit: -1, Budget: 1 << 20,
		}
		for _, change := range changes {
			change(&config)
		}
		r := &rank{Engine: engine.New(config)}
		r.contexts = map[uint64]*engine.Context{first: r.Open(first, &r.scope), second: r.Open(second, &r.scope)}
		w.ranks, w.everyone = append(w.ranks, r), append(w.everyone, self)
	}
	return w
}

func (w *world) checkNothingIsLeft() {
	w.each(func(r *rank) { r.CloseScope(&r.scope, errOver) })
	w.each(func(r *rank) { r.Settle(errOver) })
	w.each(func(r *rank) {
		r.Attend()
		if left := r.Leftovers(); len(left) > 0 {
			w.Errorf("rank %d is left with %v", r.Self(), left)
		}
	})
}

func (w *world) close() {
	for _, r := range w.ranks {
		r.Halt(errOver)
	}
	w.each(func(r *rank) { w.is(r.Close(errOver), nil) })
	w.is(w.net.Err(), nil)
}

func (w *world) each(f func(*rank)) {
	for _, r := range w.ranks {
		if !r.gone {
			f(r)
		}
	}
}

func (w *world) kill(number int) {
	w.net.Kill(number)
	w.shut(number)
}

func (w *world) shut(number int) {
	w.ranks[number].gone = true
	w.is(w.ranks[number].Close(errOver), nil)
}

// is checks that err is, or wraps, want. Any goroutine may call it.
func (w *world) is(err, want error) {
	w.Helper()
	if !errors.Is(err, want) {
		w.Errorf("got error %v, want %v", err, want)
	}
}

func (w *world) same(got, want any) {
	w.Helper()
	if got != want {
		w.Errorf("got %+v, want %+v", got, want)
	}
}

func (w *world) sameBytes(got, want []byte) {
	w.Helper()
	if !bytes.Equal(got, want) {
		w.Errorf("got %d bytes %.16x, want %d bytes %.16x", len(got), got, len(want), want)
	}
}

func (w *world) isPending(h engine.Handle) {
	w.Helper()
	if status, state := h.Look(true, false); state != engine.Pending {
		w.Errorf("an operation that must wait has ended with %+v", status)
	}
}

// to describes a send of r's.
func (r *rank) to(peer int, context uint64, tag int, data []byte) *engine.Op {
	op := r.from(r.Self(), context, tag, data)
	op.Peer = peer
	return op
}

// from describes a receive or a probe. AnySource is also NoPeer.
func (r *rank) from(peer int, context uint64, tag int, room []byte) *engine.Op {
	return &engine.Op{Context: r.contexts[context], Key: key(context, peer, tag), Peer: peer, Buf: datatype.Bytes(room), Unit: 1}
}

// on describes a task.
func (r *rank) on(context uint64) *engine.Op { return r.from(engine.NoPeer, context, 0, nil) }

func key(context uint64, source, tag int) match.Key {
	return match.Key{Context: context, Source: int32(source), Tag: int32(tag)}
}

func (r *rank) recv(op *engine.Op) (status engine.Status) {
	r.Recv(op, &status)
	return status
}

// awaitSleep returns once a goroutine sleeps on the rank.
func (r *rank) awaitSleep() { until(r.Asleep) }

func until(holds func() bool) {
	for !holds() {
		time.Sleep(50 * time.Microsecond)
	}
}

// later runs f on a goroutine of its own, and returns a function that waits for its result.
func later[T any](f func() T) func() T {
	result := make(chan T, 1)
	go func() { result <- f() }()
	return func() T { return <-result }
}

func pick[T any](random *rand.Rand, among ...T) T { return among[random.IntN(len(among))] }

// pattern returns bytes that differ from those of another id, or at another offset.
func pattern(id, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(id), byte(id >> 8), byte(id >> 16)}).Read(data)
	return data
}

// withHoles lays a buffer of as many bytes over every other byte of new memory, and copies the data there.
func withHoles(data []byte) datatype.Buffer {
	buf := datatype.Bytes(make([]byte, 2*len(data)))
	buf.Count = len(data)
	buf.Type, _ = datatype.Bytes([]byte{0}).Type.Resized(0, 2)
	buf.Unpack(data, 0)
	return buf
}

func packed(buf datatype.Buffer) []byte {
	data := make([]byte, buf.Size())
	buf.Pack(data, 0)
	return data
}

// waits has every way to get the result of an operation.
var waits = []func(engine.Handle) engine.Status{
	engine.Handle.Wait,
	func(h engine.Handle) engine.Status {
		<-h.Done()
		status, _ := h.Look(false, true)
		return status
	},
	func(h engine.Handle) engine.Status {
		for {
			if status, state := h.Look(true, true); state != engine.Pending {
				return status
			}
		}
	},
	func(h engine.Handle) engine.Status { // progress needs no polling
		until(func() bool { return !h.Pending() })
		return h.Wait()
	},
	func(h engine.Handle) (status engine.Status) {
		engine.Collect([]engine.Handle{{}, h}, engine.Some{Block: true, Take: true, Limit: 1}, func(_ int, s engine.Status) { status = s })
		return status
	},
	func(h engine.Handle) (status engine.Status) {
		for found, active := false, true; active && !found; {
			active = engine.Collect([]engine.Handle{h}, engine.Some{Take: true, Limit: 1}, func(_ int, s engine.Status) { status, found = s, true })
		}
		return status
	},
	func(h engine.Handle) engine.Status {
		var all [2]engine.Status
		engine.WaitAll([]engine.Handle{h, {}}, all[:], func(error) {})
		return all[0]
	},
	func(h engine.Handle) engine.Status {
		for !engine.AllComplete([]engine.Handle{{}, h}) {
		}
		return h.Wait()
	},
	func(h engine.Handle) engine.Status {
		<-h.Done()
		status, _ := h.Look(false, true)
		return status
	},
}

// alsoOnOneProcessor runs a test twice: there, a goroutine that never gives way stalls all others.
func alsoOnOneProcessor(t *testing.T, test func(*testing.T)) {
	t.Run("several", test)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	t.Run("one", test)
}
