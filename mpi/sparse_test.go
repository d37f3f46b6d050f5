package mpi_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// sparseTraffic is what a rank sends in a round.
func sparseTraffic(round, rank, size int) map[int][]byte {
	random := rand.New(rand.NewPCG(uint64(round), uint64(rank)))
	out := map[int][]byte{}
	for range random.IntN(5) {
		dest := random.IntN(size)
		out[dest] = pattern([]int{0, 1, 40, 5000, 40_000}[random.IntN(5)], round*997+rank*31+dest)
	}
	return out
}

func TestSparseExchangesNeverMix(t *testing.T) {
	for _, size := range []int{1, 2, 7} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			ranktest.Run(t, size, func(world *mpi.Comm) {
				stray := mpi.Irecv(world, make([]byte, 1), mpi.AnySource, mpi.AnyTag)
				barrier := world.Ibarrier()
				var got []map[int][]byte
				for round := range 100 {
					got = append(got, must(mpi.SparseExchange(world, sparseTraffic(round, world.Rank(), size))))
				}
				for round, in := range got {
					for source := range size {
						want, sent := sparseTraffic(round, source, size)[world.Rank()]
						equal(in[source] != nil, sent)
						same(in[source], want)
					}
				}
				must(barrier.Wait())
				expect(pending(stray), "a receive took a message of the exchange")
				ok(stray.Cancel())
				must(stray.Wait())
			})
		})
	}
}

func TestSparseExchangeOddInput(t *testing.T) {
	ranktest.Goroutines(t, 2, func(world *mpi.Comm) {
		me, other := world.Rank(), 1-world.Rank()
		if me == 0 {
			fails(errOf(mpi.SparseExchange(world, map[int][]int{1: {1}, 2: {1}})), mpi.ErrRank, "SparseExchange", "2")
			fails(errOf(mpi.SparseExchange(world, map[int][]string{})), mpi.ErrType)
			fails(errOf(mpi.SparseExchange[int](nil, nil)), mpi.ErrComm)
		}
		equal(len(must(mpi.SparseExchange(world, map[int][]int{mpi.ProcNull: {1}}))), 0)
		equal(len(must(mpi.SparseExchange(world, map[int][]struct{}{other: {{}, {}}}))[other]), 2)
		own := []int{7}
		in := must(mpi.SparseExchange(world, map[int][]int{me: own}))
		clear(own)
		same(in[me], []int{7})
		if me == 0 {
			must(mpi.SparseExchange(world, map[int][]int32{1: {1, 2}}))
		} else {
			fails(errOf(mpi.SparseExchange[int64](world, nil)), mpi.ErrType, "rank 0")
		}
		ok(world.Barrier())
	})
}

func TestCancelledSparseExchangeReleasesAll(t *testing.T) {
	ranktest.Run(t, 3, func(world *mpi.Comm) {
		c := must(world.CartCreate([]int{3}, nil, false))
		out := map[int][]byte{0: {1}, 1: {2}, 2: make([]byte, 1<<20)}
		switch c.Rank() {
		case 0:
			ctx, cancel := context.WithTimeout(context.Background(), 30*time.Millisecond)
			defer cancel()
			fails(errOf(mpi.SparseExchange(c.WithContext(ctx), out)), context.DeadlineExceeded)
		case 1:
			fails(errOf(mpi.SparseExchange(c, out)), mpi.ErrRevoked)
		}
		ok(world.Barrier())
		fails(errOf(mpi.SparseExchange(c, out)), mpi.ErrRevoked)
	})
}

func TestSparseExchangeBetweenGroups(t *testing.T) {
	ranktest.Goroutines(t, 5, func(world *mpi.Comm) {
		side := world.Rank() % 2
		inter := must(must(world.Split(side, 0)).IntercommCreate(0, world, 1-side, 0))
		fails(errOf(inter.CartCreate([]int{1}, nil, false)), mpi.ErrComm, "intercommunicator")
		for round := range 200 {
			in := must(mpi.SparseExchange(inter, map[int][]int{round % 2: {round, world.Rank()}}))
			if inter.Rank() != round%2 {
				equal(len(in), 0)
				continue
			}
			equal(len(in), 2+side)
			for source, got := range in {
				same(got, []int{round, 2*source + 1 - side})
			}
		}
	})
}

func TestLoopOverASparseExchangeIsInRankOrder(t *testing.T) {
	ranktest.Goroutines(t, 12, func(world *mpi.Comm) {
		out := map[int][]int{}
		if world.Rank()%6 != 1 {
			out[0] = []int{world.Rank()}
		}
		var got []int
		for source, ranks := range mpi.InRankOrder(must(mpi.SparseExchange(world, out))) {
			if source == 11 {
				break
			}
			same(ranks, []int{source})
			got = append(got, source)
		}
		same(got, map[int][]int{0: {0, 2, 3, 4, 5, 6, 8, 9, 10}}[world.Rank()])
	})
}
