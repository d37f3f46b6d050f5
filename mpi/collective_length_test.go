package mpi_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// outcomeOf runs a call that may leave ranks waiting, and revokes c once it has had ample turns to end.
func outcomeOf(world, c *mpi.Comm, call func() error) error {
	result := make(chan error, 1)
	go func() { result <- call() }()
	for round := 0; must(mpi.AllreduceOne(world, len(result), mpi.Min)) == 0; round++ {
		if round == 60 {
			ok(c.Revoke())
			break
		}
		runtime.Gosched()
	}
	return <-result
}

// contributors returns the ranks on whose data a rank's result depends.
func (p *collectivePlan) contributors(me, size int) (from []int) {
	switch {
	case p.is(coll.Bcast, coll.Scatter, coll.Scatterv):
		return []int{p.root}
	case p.is(coll.Gather, coll.Gatherv, coll.Reduce) && me != p.root:
		return nil
	case p.is(coll.Scan, coll.Exscan):
		size = me
	}
	for rank := range size {
		from = append(from, rank)
	}
	return from
}

func tryWrongLength(world *mpi.Comm, r *rand.Rand, kind coll.Kind) {
	counts := []int{0, 1, 2, 3, 7, 64, 128, 257, 1600, 5000}
	right := collectivePlan{
		kind: kind, form: callForm(r.IntN(int(callForms))), root: r.IntN(world.Size()), count: counts[r.IntN(len(counts))],
		strides: [2]int{1 + r.IntN(2), 1 + r.IntN(2)}, ordered: r.IntN(4) == 0, scrambled: r.IntN(2) == 0, seed: r.IntN(1000),
	}
	if r.IntN(3) == 0 {
		right.inPlace = ^uint64(0)
	}
	wrong, culprit := right, r.IntN(world.Size())
	for wrong.count == right.count {
		wrong.count = []int{0, right.count / 2, right.count + 1, 2 * right.count, counts[r.IntN(len(counts))]}[r.IntN(5)]
	}
	planOf := func(rank int) *collectivePlan {
		if rank == culprit {
			return &wrong
		}
		return &right
	}

	c, me := must(world.Dup()), world.Rank()
	t := newCollectiveTrial(c, *planOf(me))
	t.send.store(t.memory, func(block, i int) uint64 { return t.value(me, block, i, 0) })
	before, want := slices.Clone(t.memory), slices.Clone(t.memory)
	if kind != coll.Exscan || me > 0 {
		t.recv.store(want, t.result)
	}
	err := outcomeOf(world, c, func() error {
		request, persistent, err := callCollective(c, kind, t.form, t.arguments()...)
		if persistent != nil {
			request = persistent.Start()
		}
		return errors.Join(err, errOf(request.Wait()))
	})
	ok(c.Free())

	trial := fmt.Sprintf("%v on rank %d of %d, %+v, with a count of %d on rank %d", kind, me, world.Size(), right, wrong.count, culprit)
	if err == nil {
		expect(slices.Equal(t.memory, want), "%s: nil, and wrong data", trial)
		for _, from := range t.contributors(me, world.Size()) {
			expect(planOf(from).items(from, me) == t.items(from, me), "%s: nil, though rank %d sent another length", trial, from)
		}
		return
	}
	expect(errors.Is(err, mpi.ErrCount) || errors.Is(err, mpi.ErrTruncate) || errors.Is(err, mpi.ErrRevoked), "%s: %v", trial, err)
	for i, got := range t.memory {
		for mask := uint64(0xff); mask != 0 && !kind.Reduces(); mask <<= 8 { // a broadcast is cut at bytes
			if got&mask != before[i]&mask && got&mask != want[i]&mask {
				panic(fmt.Sprintf("%s: element %d is %#x, which nobody sent", trial, i, got))
			}
		}
	}
}

func TestAWrongLengthNeverGivesNilWithWrongData(t *testing.T) {
	for i, choice := range coll.Algorithms() {
		kind := coll.Bcast
		for kind < collectiveKinds && !strings.EqualFold(kind.String(), choice.Collective) {
			kind++
		}
		if kind == collectiveKinds {
			continue
		}
		t.Run(choice.String(), func(t *testing.T) {
			for _, size := range []int{2, 3, 4, 6, 9} {
				ranktest.Goroutines(t, size, func(world *mpi.Comm) {
					r := rand.New(rand.NewPCG(uint64(i), uint64(size)))
					for range lessIfBrief(12, 3) {
						tryWrongLength(world, r, kind)
					}
				}, unchecked, "TUTTI_ALGORITHM="+choice.String())
			}
		})
	}
}

// Here ranks with different lengths also choose different algorithms.
func TestAWrongLengthUnderTheUsualAlgorithms(t *testing.T) {
	for _, size := range []int{4, 9} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			ranktest.Run(t, size, func(world *mpi.Comm) {
				r := rand.New(rand.NewPCG(1, uint64(size)))
				for kind := coll.Bcast; kind < collectiveKinds; kind++ {
					for range lessIfBrief(6, 2) {
						tryWrongLength(world, r, kind)
					}
				}
			}, unchecked)
		})
	}
}

func TestAShortRankFailsAnAllreduceOnAll(t *testing.T) {
	ranktest.Run(t, 4, func(c *mpi.Comm) {
		const earlier = 1 << 40
		for _, n := range []int{2, 100, 4000} {
			for _, short := range []int{n / 2, 0} {
				if n == 4000 && short == 0 { // which picks another algorithm, and may wait
					continue
				}
				x := slices.Repeat([]int{earlier}, n)
				ok(mpi.Allreduce(c, x, x, mpi.Max))
				if x = slices.Repeat([]int{1}, n); c.Rank() == 2 {
					x = x[:short]
				}
				err := mpi.Allreduce(c, x, x, mpi.Max)
				expect(errors.Is(err, mpi.ErrCount) || errors.Is(err, mpi.ErrTruncate), "%d against %d elements: %v", n, short, err)
				fails(err, err, "disagree on the length")
				equal(slices.Contains(x, earlier), false)
			}
		}
		equal(must(mpi.AllreduceOne(c, 1, mpi.Sum)), 4)
	}, unchecked)
}

func TestAShortBlockIsAnError(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		for _, lengths := range [][2]int{{2, 4}, {0, 4}, {4, 0}, {4, 2}, {5000, 9000}} {
			class := mpi.ErrCount
			if lengths[0] > lengths[1] {
				class = mpi.ErrTruncate
			}
			n := lengths[c.Rank()]
			one, all := make([]int, n), make([]int, 2*n)
			for _, err := range []error{mpi.Bcast(c, one, 0), mpi.Scatter(c, all, one, 0), mpi.Gather(c, one, all, 1)} {
				if c.Rank() == 0 {
					ok(err)
				} else {
					fails(err, class, fmt.Sprintf("rank 0 has %d bytes, and this rank has %d", 8*lengths[0], 8*n))
				}
			}
		}
	}, unchecked)
}

// An exchange among many ranks sends no empty blocks, yet notices one that only one end takes for empty.
func TestABlockThatOnlyOneEndCounts(t *testing.T) {
	ranktest.Goroutines(t, 20, func(world *mpi.Comm) {
		half := must(world.Split(world.Rank()%2, 0))
		inter := must(half.IntercommCreate(0, world, 1-world.Rank()%2, 0))
		few := must(world.Split(world.Rank()/4, 0))
		for _, c := range []*mpi.Comm{world, inter, few} {
			for _, sends := range []bool{true, false} {
				n := c.Size()
				out, in := make([]int, n), make([]int, n)
				if world.Rank() == 1 && sends {
					out[3] = 1
				} else if world.Rank() == 1 {
					in[3] = 1
				}
				err := mpi.Alltoallv(c, []int{7}, out, nil, []int{0}, in, nil)
				switch {
				case c != few:
					fails(err, mpi.ErrCount, "disagree on the counts")
				case world.Rank() == 3 && sends:
					fails(err, mpi.ErrTruncate, "rank 1 has 8 bytes")
				case world.Rank() == 1 && !sends:
					fails(err, mpi.ErrCount, "rank 3 has 0 bytes")
				default:
					ok(err)
				}
			}
		}
	}, unchecked)
}

func TestAWrongLengthAmongNeighboursAndBetweenGroups(t *testing.T) {
	ranktest.Goroutines(t, 4, func(world *mpi.Comm) {
		ring := must(world.CartCreate([]int{4}, []bool{true}, false))
		inter := must(must(world.Split(world.Rank()/2, 0)).IntercommCreate(0, world, 2-world.Rank()/2*2, 0))
		for _, wrong := range []int{0, 1, 6} {
			n := 3
			if world.Rank() == 0 {
				n = wrong
			}
			one, two, other := make([]int, n), make([]int, 2*n), make([]int, 2*n)
			counts, types := []int{n, n}, slices.Repeat([]*mpi.Datatype{mpi.TypeOf[int]()}, 2)
			for i, err := range []error{
				mpi.NeighborAllgather(ring, one, two), mpi.NeighborAllgatherv(ring, one, two, counts, nil),
				mpi.NeighborAlltoall(ring, two, other), mpi.NeighborAlltoallv(ring, two, counts, nil, other, counts, nil),
				mpi.NeighborAlltoallw(ring, two, counts, nil, types, other, counts, nil, types),
			} {
				expect((err == nil) == (world.Rank() == 2), "call %d on the ring, with %d elements on rank 0: %v", i, wrong, err)
			}
			for i, err := range []error{
				mpi.Allgather(inter, one, two), mpi.Alltoall(inter, two, other),
				mpi.Allreduce(inter, one, other[:n], mpi.Sum), mpi.ReduceScatterBlock(inter, two, one, mpi.Sum),
			} {
				expect(err != nil || world.Rank() == 1 && i < 2, "call %d between the groups, with %d elements on rank 0: nil", i, wrong)
			}
		}
	}, unchecked)
}
