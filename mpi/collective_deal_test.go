package mpi_test

import (
	"context"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/sched"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func forRanks[T any](n int, part func(rank int) T) (parts []T) {
	for rank := range n {
		parts = append(parts, part(rank))
	}
	return parts
}

func concat(a, b string) string { return a + b }

func TestPartsOfAnyLength(t *testing.T) {
	for _, size := range []int{1, 2, 9} {
		ranktest.Goroutines(t, size, func(c *mpi.Comm) {
			me := c.Rank()
			// All empty; all short; one long, which only two ranks know of; many long.
			for _, length := range []func(from, to int) int{
				func(int, int) int { return 0 },
				func(from, to int) int { return (from + 2*to) % 5 },
				func(from, to int) int { return map[[2]int]int{{size - 1, 0}: 40_000}[[2]int{from, to}] },
				func(from, to int) int { return 255 + (from+to)%3 },
			} {
				part := func(from, to int) []byte { return pattern(length(from, to), from*size+to) }
				slicesOut := forRanks(size, func(to int) []byte { return part(me, to) })
				textsOut := forRanks(size, func(to int) string { return string(part(me, to)) })
				slicesIn, textsIn := must(mpi.AlltoallAlloc(c, slicesOut)), must(mpi.AlltoallValue(c, textsOut))
				equal(len(slicesIn), size)
				same(textsIn, forRanks(size, func(from int) string { return string(part(from, me)) }))
				for from, got := range slicesIn {
					same(got, part(from, me))
					equal(cap(got), len(got))
				}
				for _, root := range []int{0, size - 1} {
					same(must(mpi.ScatterAlloc(c, slicesOut, root)), part(root, me))
					equal(must(mpi.ScatterValue(c, textsOut, root)), string(part(root, me)))
				}
			}
		})
	}
}

func TestOwnPartIsACopy(t *testing.T) {
	ranktest.Goroutines(t, 1, func(c *mpi.Comm) {
		parts := []map[string]int{{"a": 1}}
		all, one := must(mpi.AlltoallValue(c, parts)), must(mpi.ScatterValue(c, parts, 0))
		reduced := must(mpi.AllreduceValue(c, parts[0], func(a, _ map[string]int) map[string]int { return a }))
		clear(parts[0])
		same([]int{all[0]["a"], one["a"], reduced["a"]}, []int{1, 1, 1})
	})
}

func TestValuesAreCombinedInRankOrder(t *testing.T) {
	check := func(c *mpi.Comm) {
		words := forRanks(c.Size(), func(rank int) string { return fmt.Sprint(rank, strings.Repeat(",", rank%4*11_000)) })
		me, all := c.Rank(), strings.Join(words, "")
		expect(must(mpi.AllreduceValue(c, words[me], concat)) == all, "AllreduceValue is out of order")
		expect(must(mpi.ScanValue(c, words[me], concat)) == strings.Join(words[:me+1], ""), "ScanValue is out of order")
		expect(must(mpi.ExscanValue(c, words[me], concat)) == strings.Join(words[:me], ""), "ExscanValue is out of order")
		for _, root := range []int{0, c.Size() / 2} {
			expect(must(mpi.ReduceValue(c, words[me], concat, root)) == map[int]string{root: all}[me], "ReduceValue is out of order")
		}
	}
	for _, size := range []int{1, 2, 3, 8} {
		ranktest.Goroutines(t, size, check)
	}
	for _, forced := range []string{"allreduce=linear", "allreduce=recursive_doubling", "allreduce=reduce_scatter_allgather,reduce=reduce_scatter_gather"} {
		ranktest.Goroutines(t, 6, check, "TUTTI_ALGORITHM="+forced)
	}
}

func TestCombineMayChangeItsOperands(t *testing.T) {
	ranktest.Run(t, 5, func(c *mpi.Comm) {
		mine := map[string]int{"all": 1, fmt.Sprint(c.Rank()): 1}
		merge := func(a, b map[string]int) map[string]int {
			for word, n := range b {
				a[word] += n
			}
			clear(b)
			return a
		}
		equal(fmt.Sprint(must(mpi.AllreduceValue(c, mine, merge))), "map[0:1 1:1 2:1 3:1 4:1 all:5]")
		below := must(mpi.ScanValue(c, mine, merge))
		same([]int{len(below), below["all"]}, []int{c.Rank() + 2, c.Rank() + 1})
		same(slices.Collect(maps.Values(mine)), []int{1, 1})
	})
}

func TestOneRanksMistakeFailsTheValueCallOnAll(t *testing.T) {
	ranktest.Goroutines(t, 5, func(c *mpi.Comm) {
		odd := c.Rank() == 3
		count := map[bool]int{false: 5, true: 4}[odd]
		fails(errOf(mpi.AlltoallValue(c, make([]string, count))), mpi.ErrArg, "AlltoallValue", "rank 3", "4 parts for 5 ranks")
		fails(errOf(mpi.ScatterValue(c, make([]string, count), 3)), mpi.ErrArg, "ScatterValue", "rank 3", "4 parts for 5 ranks")
		for _, length := range []int{0, 1000} {
			parts := slices.Repeat([][]int{make([]int, length)}, count)
			fails(errOf(mpi.AlltoallAlloc(c, parts)), mpi.ErrArg, "AlltoallAlloc", "rank 3")
			fails(errOf(mpi.ScatterAlloc(c, parts, 3)), mpi.ErrArg, "ScatterAlloc", "rank 3")
		}
		parts := []brittle{4: brittle(odd)}
		fails(errOf(mpi.AlltoallValue(c, parts)), mpi.ErrType, "rank 3", "too brittle")
		fails(errOf(mpi.ScatterValue(c, parts, 3)), mpi.ErrType, "rank 3", "too brittle")

		either := func(a, b brittle) brittle { return a || b }
		fails(errOf(mpi.AllreduceValue(c, brittle(odd), either)), mpi.ErrType, "AllreduceValue", "rank 3", "too brittle")
		fails(errOf(mpi.AllreduceValue(c, false, func(_, _ brittle) brittle { return true })), mpi.ErrType, "too brittle")
		fails(errOf(mpi.AllreduceValue(c, false, map[bool]func(a, b brittle) brittle{false: either}[odd])), mpi.ErrOp, "rank 3", "nil")
		fails(errOf(mpi.AllreduceValue(c, odd, func(a, b bool) bool {
			expect(!a && !b, "no odd ranks")
			return false
		})), mpi.ErrOp, "panicked", "no odd ranks")
		if _, err := mpi.ReduceValue(c, brittle(odd), either, 0); odd || c.Rank() == 0 {
			fails(err, mpi.ErrType, "rank 3", "too brittle")
		} else {
			ok(err)
		}
		if _, err := mpi.ScanValue(c, brittle(odd), either); c.Rank() >= 3 {
			fails(err, mpi.ErrType, "rank 3", "too brittle")
		} else {
			ok(err)
		}
		if odd {
			fails(errOf(mpi.AllreduceValue(c, "", concat)), mpi.ErrType, "string")
			fails(errOf(mpi.AlltoallValue(c, make([]string, 5))), mpi.ErrType, "rank 0", "string")
			fails(errOf(mpi.ScatterValue(c, []int{}, 5)), mpi.ErrRoot)
			fails(errOf(mpi.ReduceValue(c, "", concat, mpi.ProcNull)), mpi.ErrRoot)
			fails(errOf(mpi.AlltoallValue[int](nil, nil)), mpi.ErrComm)
			fails(errOf(mpi.AlltoallAlloc[int](nil, nil)), mpi.ErrComm)
			fails(errOf(mpi.AllreduceValue(nil, "", concat)), mpi.ErrComm)
		} else {
			fails(errOf(mpi.AllreduceValue(c, 0, func(a, _ int) int { return a })), mpi.ErrType, "string")
			fails(errOf(mpi.AlltoallValue(c, make([]int, 5))), mpi.ErrType, "rank 3", "string")
		}
		equal(must(mpi.AllreduceValue(c, fmt.Sprint(c.Rank()), concat)), "01234")
	})
}

func TestValueCollectivesBetweenGroups(t *testing.T) {
	ranktest.Goroutines(t, 5, func(world *mpi.Comm) {
		me, side := world.Rank(), world.Rank()%2
		c := must(must(world.Split(side, 0)).IntercommCreate(0, world, 1-side, 0))
		remote := [][]int{{1, 3}, {0, 2, 4}}[side]
		root := []int{mpi.ProcNull, 1, mpi.Root, 1, mpi.ProcNull}[me]
		parts := forRanks(len(remote), func(to int) string { return fmt.Sprint(me, remote[to]) })
		same(must(mpi.AlltoallValue(c, parts)), forRanks(len(remote), func(from int) string { return fmt.Sprint(remote[from], me) }))
		equal(must(mpi.ScatterValue(c, parts, root)), map[int]string{1: "2 1", 3: "2 3"}[me])
		equal(must(mpi.AllreduceValue(c, fmt.Sprint(me), concat)), []string{"13", "024"}[side])
		equal(must(mpi.ReduceValue(c, fmt.Sprint(me), concat, root)), map[int]string{2: "13"}[me])
		same(slices.Concat(must(mpi.AlltoallAlloc(c, slices.Repeat([][]int{{me}}, len(remote))))...), remote)
		same(must(mpi.ScatterAlloc(c, [][]int{{1}, {3}}, root)), map[int][]int{1: {1}, 3: {3}}[me])
		fails(new(mpi.Worklist[int]).Run(c, nil), mpi.ErrComm, "intercommunicator")
	})
}

// cancelling ends a context when it is encoded, which is after its call has begun.
type cancelling struct{ cancel func() }

func (c cancelling) GobEncode() ([]byte, error) {
	if c.cancel != nil {
		c.cancel()
	}
	return nil, nil
}

func (*cancelling) GobDecode([]byte) error { return nil }

func TestCancelledValueCollectiveReleasesAll(t *testing.T) {
	ranktest.Goroutines(t, 3, func(world *mpi.Comm) {
		for _, call := range []func(c *mpi.Comm, v cancelling) error{
			func(c *mpi.Comm, v cancelling) error { return errOf(mpi.AlltoallValue(c, []cancelling{v, v, v})) },
			func(c *mpi.Comm, v cancelling) error { return errOf(mpi.ScatterValue(c, []cancelling{v, v, v}, 1)) },
			func(c *mpi.Comm, v cancelling) error {
				return errOf(mpi.AllreduceValue(c, v, func(a, _ cancelling) cancelling { return a }))
			},
		} {
			c := must(world.Dup())
			ctx, cancel := context.WithCancel(context.Background())
			if c.Rank() == 1 {
				fails(call(c.WithContext(ctx), cancelling{cancel}), context.Canceled)
			} else {
				fails(call(c, cancelling{}), mpi.ErrRevoked)
			}
			cancel()
		}
	})
}

// messageCounter adds up the sends and receives of a rank's collectives.
type messageCounter struct{ messages int }

func (m *messageCounter) Start(e *comm.Event) (engine.Follower, []byte) {
	for _, step := range e.Steps {
		if step.Action == sched.Send || step.Action == sched.Recv {
			m.messages++
		}
	}
	return nil, nil
}

func (*messageCounter) Finalizing() {}

func TestValueCollectivesTakeTheMessagesOfPlainOnes(t *testing.T) {
	const size = 32
	ranktest.Goroutines(t, size, func(world *mpi.Comm) {
		counter, process := new(messageCounter), (*comm.Comm)(world).Process()
		before := process.Observers
		process.Observers = append(slices.Clip(before), counter)
		defer func() { process.Observers = before }()
		c := must(world.Dup())
		counter.messages = 0
		count := func(err error) (n int) {
			ok(err)
			n, counter.messages = counter.messages, 0
			return n
		}
		one, each, ones := []int{1}, make([]int, size), slices.Repeat([]int{1}, size)
		ordered := mpi.NewOp(func(_, _ []int) {}, false)
		short, long := slices.Repeat([]string{"short"}, size), slices.Repeat([]string{strings.Repeat("long", 100)}, size)
		scatter, alltoall := count(mpi.Scatter(c, each, one, 0)), count(mpi.Alltoall(c, each, each))
		for name, n := range map[string][2]int{
			"AllreduceValue": {count(errOf(mpi.AllreduceValue(c, long[0], concat))), count(mpi.Allreduce(c, one, one, ordered))},
			"ReduceValue":    {count(errOf(mpi.ReduceValue(c, long[0], concat, 3))), count(mpi.Reduce(c, one, one, ordered, 3))},
			"ScanValue":      {count(errOf(mpi.ScanValue(c, long[0], concat))), count(mpi.Scan(c, one, one, ordered))},
			"short Scatter":  {count(errOf(mpi.ScatterValue(c, short, 0))), 2 * scatter},
			"short Alltoall": {count(errOf(mpi.AlltoallValue(c, short))), 2 * alltoall},
		} {
			expect(n[0] == n[1] && n[0] > 0 && n[0] <= 4*bits.Len(size), "%s takes %d messages, and the plain calls %d", name, n[0], n[1])
		}
		equal(count(errOf(mpi.ScatterValue(c, long, 0))), scatter+count(mpi.Scatterv(c, each, ones, nil, one, 0)))
		equal(count(errOf(mpi.AlltoallValue(c, long))), alltoall+count(mpi.Alltoallv(c, each, ones, nil, each, ones, nil)))
	}, "TUTTI_ALGORITHM=allreduce=recursive_doubling")
}

func TestRefusalOfPointersNamesTheCallThatTakesThem(t *testing.T) {
	ranktest.Goroutines(t, 1, func(c *mpi.Comm) {
		texts := []string{""}
		fails(errOf(mpi.SparseExchange(c, map[int][]string{0: texts})), mpi.ErrType, "use AlltoallValue")
		fails(errOf(mpi.AlltoallAlloc(c, [][]string{texts})), mpi.ErrType, "use AlltoallValue")
		fails(mpi.Alltoall(c, texts, texts), mpi.ErrType, "use AlltoallValue")
		fails(mpi.Bcast(c, texts, 0), mpi.ErrType, "use BcastValue")
		fails(errOf(mpi.Iallreduce(c, texts, texts, mpi.Max).Wait()), mpi.ErrType, "use AllreduceValue")
		fails(errOf(mpi.IrecvAlloc(c, &texts, 0, 0).Wait()), mpi.ErrType, "use IrecvValue")
		fails(mpi.Send(c, texts, 0, 0), mpi.ErrType, "use SendValue")
	}, unchecked)
}
