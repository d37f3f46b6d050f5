package mpi_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"
	"weak"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// A communicator keeps the schedules of short blocking collectives, and runs them
// on the quick paths. These tests repeat calls on the same memory, as that needs.

// nearbyPlan changes at most one argument, which is when a kept schedule is most easily mistaken for the right one.
func nearbyPlan(r *rand.Rand, p collectivePlan, ranks int) collectivePlan {
	switch r.IntN(12) {
	case 0:
		p.kind = coll.Kind(r.IntN(int(collectiveKinds)))
	case 1:
		p.root = r.IntN(ranks)
	case 2:
		p.count = []int{0, 1, 2, 3, 6, 170, 513}[r.IntN(7)]
	case 3:
		p.strides[r.IntN(2)] = 1 + r.IntN(4)/3
	case 4:
		p.inPlace = r.Uint64() * r.Uint64N(2)
	case 5:
		p.ordered = r.IntN(4) == 0
	case 6:
		p.scrambled = !p.scrambled
	case 7:
		p.seed = r.IntN(4) // and with it the counts of a v form
	}
	return p
}

func TestRepeatedCollectivesOnOneMemory(t *testing.T) {
	for i, config := range []struct {
		ranks    int
		settings []string
	}{
		{2, nil},
		{1, nil},
		{3, []string{"TUTTI_EAGER_LIMIT=16"}}, // the quick paths decline in mid-schedule
		{4, []string{"TUTTI_BUDGET=0"}},
		{9, nil},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			ranktest.Run(t, config.ranks, func(c *mpi.Comm) {
				r, memory := rand.New(rand.NewPCG(5, uint64(i))), make([]uint64, 1<<16)
				p := collectivePlan{kind: coll.Allreduce, count: 1, strides: [2]int{1, 1}}
				for step := range lessIfBrief(6000, 600) / config.ranks {
					p = nearbyPlan(r, p, c.Size())
					trial := newCollectiveTrial(c, p)
					trial.memory, trial.round = memory[:len(trial.memory)], step
					trial.run()
				}
			}, config.settings...)
		})
	}
}

func TestRepeatedCallSeesEachChangedArgument(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		me := c.Rank()
		send, recv := []int32{int32(2 + me), -1, 7, 7}, make([]int32, 4)
		for range 2 {
			for _, call := range []struct {
				op   mpi.Op
				want int32
			}{{mpi.Sum, 5}, {mpi.Prod, 6}, {mpi.Min, 2}, {mpi.Max, 3}, {mpi.Bxor, 1}} {
				ok(mpi.Allreduce(c, send[:1], recv, call.op))
				equal(recv[0], call.want)
			}
			fails(mpi.Allreduce(c, send[:1], recv[:0], mpi.Bxor), mpi.ErrBuffer)
			fails(mpi.Allreduce(c, send[:1], recv, mpi.MinLoc), mpi.ErrOp)

			// These share their memory, their size and their op.
			equal(must(mpi.AllreduceOne(c, int64(-me), mpi.Max)), 0)
			equal(must(mpi.AllreduceOne(c, -uint64(me), mpi.Max)), 1<<64-1)
			equal(must(mpi.AllreduceOne(c, -1-float64(me), mpi.Max)), -1)
		}

		counts, displs := []int{1, 1}, []int{0, 1}
		gathered := func(want ...int32) {
			clear(recv)
			ok(mpi.Allgatherv(c, send[:1], recv, counts, displs))
			same(recv, want)
		}
		gathered(2, 3, 0, 0)
		displs[0] = 3
		gathered(0, 3, 0, 2)
		displs[0] = 1
		fails(mpi.Allgatherv(c, send[:1], recv, counts, displs), mpi.ErrBuffer)
		fails(mpi.Allgatherv(c, send[:1], recv, nil, nil), mpi.ErrArg)
		displs = nil
		gathered(2, 3, 0, 0)
		fails(mpi.Allgatherv(c, send[:1], recv, counts, []int{}), mpi.ErrArg)

		word := mpi.TypeOf[int32]()
		types := []*mpi.Datatype{word, word}
		for _, want := range [][]int32{{7, 0, 7, 0}, {0, 7, 7, 0}} {
			clear(recv)
			ok(mpi.Alltoallw(c, send[2:], counts, nil, []*mpi.Datatype{word, word}, recv, counts, []int{0, 8}, types))
			same(recv, want)
			types[0] = must(word.IndexedBlock(1, []int{1}))
		}
	})
}

func TestRepeatedCallFailsOnceRevoked(t *testing.T) {
	ranktest.Run(t, 2, func(world *mpi.Comm) {
		for _, c := range []*mpi.Comm{must(world.Dup()), must(world.Session().Self().Dup())} {
			send, recv := []int{1}, []int{0}
			ok(mpi.Allreduce(c, send, recv, mpi.Sum))
			ok(world.Barrier())
			ok(c.Revoke())
			fails(mpi.Allreduce(c, send, recv, mpi.Sum), mpi.ErrRevoked)
			fails(c.Barrier(), mpi.ErrRevoked)
		}
	})
}

func TestRepeatedCallReportsTruncation(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		for range 3 {
			buf := slices.Repeat([]int{1 - c.Rank()}, 2)
			ok(mpi.Bcast(c, buf[:1], 0))
			if err := mpi.Bcast(c, buf[:2-c.Rank()], 0); c.Rank() == 0 {
				ok(err)
			} else {
				fails(err, mpi.ErrTruncate)
				same(buf, []int{1, 0})
			}
		}
	}, unchecked)
}

func TestKeptSchedulesLetGoOfTheirBuffers(t *testing.T) {
	ranktest.Goroutines(t, 1, func(c *mpi.Comm) {
		buf := new([1000]int)
		ok(mpi.Allreduce(c, buf[:1], buf[1:2], mpi.Sum))
		gone := weak.Make(buf)
		for tries := 0; gone.Value() != nil; tries++ {
			expect(tries < 1000, "the buffer is still held")
			time.Sleep(time.Millisecond)
			runtime.GC()
		}
	})
}
