package rma_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpitest"
	"github.com/tutti-mpi/tutti/rma"
)

// A script is seeded epochs of many accesses. Every rank draws all of them, and applies them to a model of all parts.
type script struct {
	c     *mpi.Comm
	w     part[int64]
	r     *rand.Rand
	model [][]int64
	// What this rank's accesses of the epoch are to fetch.
	got, want [][]int64
}

// scatter returns count indexes below room, and their type: one run, evenly spaced ones in either direction, or any.
func (s *script) scatter(count, room int) (indexes []int, t *mpi.Datatype) {
	shape, stride := s.r.IntN(4), 1+s.r.IntN(min(room/count, 400))
	for i := range count {
		indexes = append(indexes, []int{i, i * stride, (count - 1 - i) * stride, i*stride + s.r.IntN(stride)}[shape])
	}
	return indexes, Must(mpi.TypeOf[int64]().IndexedBlock(1, indexes))
}

// accesses draws those of one origin to a target, in a range that is theirs alone. Accumulates overlap, as they keep their order.
func (s *script) accesses(origin, target, from, room int) {
	for n := s.r.IntN(40); n > 0 && room > 0; n-- {
		count := min(room, []int{1, 1, 1, 1, 3, 3, 70, 70, 600, 4500}[s.r.IntN(10)])
		indexes, t := s.scatter(count, min(room, 4*count+900))
		verb, first := s.r.IntN(5), s.r.Int64()
		buf, want := make([]int64, count), make([]int64, count)
		for i, at := range indexes {
			element := &s.model[target][from+at]
			buf[i], want[i] = first+int64(i), *element
			*element = []int64{buf[i], *element, *element + buf[i], *element ^ buf[i], buf[i]}[verb]
		}
		if origin == s.c.Rank() {
			s.issue(verb, buf, want, target, s.w.base[target]+from, rma.TargetAs(t, 1))
		}
		used := slices.Max(indexes) + 1
		if verb >= 2 {
			s.accumulates(origin, target, from, used)
		}
		from, room = from+used, room-used
	}
}

// accumulates draws a few single elements to add to.
func (s *script) accumulates(origin, target, from, room int) {
	for range s.r.IntN(4) {
		at, v := from+s.r.IntN(room), s.r.Int64()
		if origin == s.c.Rank() {
			Equal(Must(s.w.FetchAndOp(v, target, s.w.base[target]+at, mpi.Sum)), s.model[target][at])
		}
		s.model[target][at] += v
	}
}

func (s *script) issue(verb int, buf, want []int64, target, disp int, layout mpi.Option) {
	got := make([]int64, len(buf))
	switch verb {
	case 0:
		OK(s.w.Put(buf, target, disp, layout))
	case 1:
		OK(s.w.Get(got, target, disp, layout))
	case 2:
		OK(s.w.Accumulate(buf, target, disp, mpi.Sum, layout))
	case 3:
		OK(s.w.GetAccumulate(buf, got, target, disp, mpi.Bxor, layout))
	default:
		OK(s.w.Accumulate(buf, target, disp, rma.Replace, layout))
	}
	if verb%2 == 1 {
		s.got, s.want = append(s.got, got), append(s.want, want)
	}
}

// epoch gives each origin another share of each part than the last did, so that the order between epochs shows.
func (s *script) epoch(round int, around func(target int, f func())) {
	ranks := len(s.model)
	share := len(s.w.mem) / ranks
	for origin := range ranks {
		for target := range ranks {
			draw := func() { s.accesses(origin, target, (origin+round)%ranks*share, share) }
			if origin == s.c.Rank() {
				around(target, draw)
			} else {
				draw()
			}
		}
	}
}

func (s *script) run(rounds int) {
	w, all := s.w, Must(s.c.Group())
	plain := func(_ int, f func()) { f() }
	for round := 0; round < rounds; round++ {
		if late := s.r.IntN(2 * len(s.model)); late == s.c.Rank() { // so that others find it outside any call
			time.Sleep(time.Millisecond)
		}
		switch round % 6 {
		case 0, 1:
			OK(w.Fence())
			s.epoch(round, plain)
			OK(w.Fence())
			s.epoch(round+1, plain)
			OK(w.Assert(rma.NoSucceed).Fence())
		case 2, 3:
			OK(w.Post(all))
			OK(w.Start(all))
			s.epoch(round, plain)
			OK(w.Complete())
			OK(w.Wait())
		case 4:
			s.epoch(round, func(target int, f func()) {
				OK(w.Lock([]rma.LockType{rma.LockShared, rma.LockExclusive}[(target+s.c.Rank())%2], target))
				f()
				OK(w.Unlock(target))
			})
			OK(s.c.Barrier())
		default:
			OK(w.LockAll())
			s.epoch(round, func(target int, f func()) {
				f()
				OK(w.FlushLocal(target))
			})
			OK(w.UnlockAll())
			OK(s.c.Barrier())
		}
		for i := range s.got {
			Same(s.got[i], s.want[i])
		}
		s.got, s.want = nil, nil
		Same(w.mem, s.model[s.c.Rank()])
		OK(s.c.Barrier())
	}
}

func runScript(c *mpi.Comm, w part[int64], rounds int) {
	s := script{c: c, w: w, r: rand.New(rand.NewPCG(uint64(c.Size()), uint64(w.flavor)))}
	for range c.Size() {
		s.model = append(s.model, make([]int64, len(w.mem)))
	}
	s.run(rounds)
}

func TestRandomEpochsMatchAModel(t *testing.T) {
	script := func(c *mpi.Comm, w part[int64]) { runScript(c, w, 6) }
	t.Run("2", func(t *testing.T) { onWindows(t, 2, 60_000, script) })
	t.Run("3", func(t *testing.T) { onWindows(t, 3, 30_000, script) })
	for _, setting := range []string{"TUTTI_CROSS_COPY=off", "TUTTI_TRANSPORT=mixed"} {
		t.Run(setting, func(t *testing.T) { Processes(t, 3, inEachFlavor(6000, script), setting) })
	}
}

func TestExploredEpochsMatchAModel(t *testing.T) {
	t.Setenv("TUTTI_SEED", "1")
	mpitest.Explore(t, 3, func(_ testing.TB, c *mpi.Comm) {
		inEachFlavor(12, func(c *mpi.Comm, w part[int64]) { runScript(c, w, 6) })(c)
	})
}

// Each rank adds to the same elements, of which it is also the owner in turn: all at once, every other one, and singly.
func TestLongAndShortAccumulatesLoseNothing(t *testing.T) {
	const ranks, n, rounds = 3, 10_000, 60
	onWindows(t, ranks, n, func(c *mpi.Comm, w part[float64]) {
		ones, even := slices.Repeat([]float64{1}, n), rma.TargetAs(Must(mpi.TypeOf[float64]().Vector(n/2, 1, 2)), 1)
		OK(w.LockAll())
		for round := range ranks * rounds {
			target := round / rounds
			switch (round + c.Rank()) % 3 {
			case 0:
				OK(w.Accumulate(ones, target, w.base[target], mpi.Sum))
			case 1:
				OK(w.Accumulate(ones[:n/2], target, w.base[target], mpi.Sum, even))
			default:
				for i := 0; i < n; i += 500 {
					Must(w.FetchAndOp(1, target, w.base[target]+i, mpi.Sum))
				}
			}
		}
		OK(w.UnlockAll())
		OK(c.Barrier())
		for i, sum := range w.mem {
			Equal(sum, float64(rounds*(3-i%2-min(i%500, 1))))
		}
	})
}

// Three rings' worth in one epoch, to a target that makes no call meanwhile.
func TestManyShortAccessesToABusyTarget(t *testing.T) {
	const n = 12_000
	onWindows(t, 2, n, func(c *mpi.Comm, w part[int]) {
		values, got := make([]int, n), make([]int, n)
		for i := range values {
			values[i] = i + 1
		}
		OK(w.Fence())
		for _, verb := range []string{"Put", "Get"} {
			if c.Rank() == 1 {
				time.Sleep(5 * time.Millisecond)
			}
			for i := 0; c.Rank() == 0 && i < n; i++ {
				if verb == "Put" {
					OK(w.Put(values[i:i+1], 1, w.base[1]+i))
				} else {
					OK(w.Get(got[i:i+1], 1, w.base[1]+i))
				}
			}
			OK(w.Fence())
		}
		Same([][]int{got, w.mem}[c.Rank()], values)
	})
}

// A target may watch its memory for an access that its origin has completed only locally.
func TestALocalFlushSendsTheData(t *testing.T) {
	onWindows(t, 2, 1, func(c *mpi.Comm, w part[int]) {
		OK(w.LockAll())
		if c.Rank() == 0 {
			OK(w.Accumulate([]int{1}, 1, w.base[1], mpi.Sum))
			OK(w.FlushLocal(1))
		}
		for c.Rank() == 1 && Must(w.FetchAndOp(0, 1, w.base[1], rma.NoOp)) == 0 {
			OK(w.Sync())
		}
		OK(c.Barrier())
		OK(w.UnlockAll())
	})
}

func TestAnOriginForgetsWhatIsDetached(t *testing.T) {
	Run(t, 2, func(c *mpi.Comm) {
		const n = 50
		w, mem, disps := Must(rma.CreateDynamic[int](c)), make([]int, n), make([]int, n)
		for i := range mem {
			disps[i] = Must(w.Attach(mem[i : i+1]))
		}
		OK(w.LockAll())
		for round := 1; round <= 2; round++ {
			OK(c.Barrier())
			for i := range n {
				OK(w.Put([]int{round}, 1-c.Rank(), disps[i]))
				if err := w.Flush(1 - c.Rank()); round == 2 && i%2 == 1 {
					Fails(err, rma.ErrRange)
				} else {
					OK(err)
				}
			}
			OK(c.Barrier())
			for i := 1; round == 1 && i < n; i += 2 {
				OK(w.Detach(mem[i : i+1]))
			}
		}
		OK(w.UnlockAll())
		Same(mem, slices.Repeat([]int{2, 1}, n/2))
		OK(w.Free())
	})
}

func TestShortAccessesAllocateNothing(t *testing.T) {
	if Race() {
		t.Skip("the race detector empties pools")
	}
	Goroutines(t, 1, inEachFlavor(1, func(_ *mpi.Comm, w part[int]) {
		OK(w.LockAll())
		one := []int{1}
		Equal(testing.AllocsPerRun(100, func() {
			OK(w.Put(one, 0, w.base[0]))
			OK(w.Accumulate(one, 0, w.base[0], mpi.Max))
			Must(w.FetchAndOp(1, 0, w.base[0], mpi.Sum))
			Must(w.CompareAndSwap(1, 2, 0, w.base[0]))
			OK(w.Flush(0))
		}), 0)
		OK(w.UnlockAll())
	}), unchecked, "TUTTI_TRANSPORT=shm", "TUTTI_CROSS_COPY=on")
}

func TestOneAccessReachesSeveralAttachedSlices(t *testing.T) {
	const n = 4
	Run(t, 2, func(c *mpi.Comm) {
		w, mem, disps := Must(rma.CreateDynamic[int](c)), make([]int, 2*n), make([]int, n)
		for i := range disps {
			disps[i] = Must(w.Attach(mem[2*i:][:1]))
		}
		each, peer := rma.TargetAs(Must(mpi.TypeOf[int]().IndexedBlock(1, disps)), 1), 1-c.Rank()
		values, old, got := []int{1, 2, 3, 4}, make([]int, n), make([]int, n)
		OK(w.Fence())
		OK(w.Put(values, peer, 0, each))
		OK(w.Fence())
		OK(w.GetAccumulate(values, old, peer, 0, mpi.Prod, each))
		OK(w.Fence())
		OK(w.Get(got, peer, 0, each))
		OK(w.Fence())
		Same(old, values)
		Same(got, []int{1, 4, 9, 16})
		Same(mem, []int{1, 0, 4, 0, 9, 0, 16, 0})
		OK(w.Free())
	})
}

// swapsInTurn has two ranks swap one element, each as soon as it holds what the other has left.
func swapsInTurn[T comparable](t *testing.T, of func(int) T) {
	onWindows(t, 2, 1, func(c *mpi.Comm, w part[T]) {
		OK(w.LockAll())
		for turn := c.Rank(); turn < 6; turn += 2 {
			for Must(w.CompareAndSwap(of(turn+1), of(turn), 0, w.base[0])) != of(turn) {
				time.Sleep(100 * time.Microsecond)
			}
		}
		OK(w.UnlockAll())
		OK(c.Barrier())
		Expect(c.Rank() > 0 || w.mem[0] == of(6), "the last swap is not there")
	})
}

func TestElementsTooLargeForTheSharedBuffer(t *testing.T) {
	t.Run("long", func(t *testing.T) {
		swapsInTurn(t, func(n int) [3000]int { return [3000]int{0: n, 2999: -n} })
	})
	t.Run("of many runs", func(t *testing.T) {
		type padded struct {
			a int8
			b int16
			c int8
			d int32
		}
		swapsInTurn(t, func(n int) [2000]padded {
			return [2000]padded{0: {a: int8(n), b: int16(n)}, 1999: {c: int8(n), d: int32(n)}}
		})
	})
}
