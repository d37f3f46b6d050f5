package coll

import (
	"fmt"
	"math/bits"
	"os"
	"testing"

	"github.com/tutti-mpi/tutti/internal/sched"
)

var large = os.Getenv("TUTTI_TEST_LARGE") == "1"

// lessIfShort picks the smaller amount of work for -short, which suits the race detector and emulators.
func lessIfShort[T any](usual, less T) T {
	if testing.Short() {
		return less
	}
	return usual
}

func forEachAlgorithm(t *testing.T, test func(t *testing.T, sc scenario, use algorithm)) {
	for _, choice := range Algorithms() {
		t.Run(choice.String(), func(t *testing.T) {
			t.Parallel()
			r := must(NewRule(choice))
			test(t, scenario{kind: r.kind, table: NewTable([]Rule{r}, "")}, r.use)
		})
	}
}

// checkVariants runs sc with every root, layout, op and placement that applies.
func checkVariants(t *testing.T, s *sched.Builder, sc scenario, everyRoot bool) {
	t.Helper()
	for variant := range 8 {
		sc.derived, sc.inPlace, sc.ordered = variant&1 != 0, variant&2 != 0, variant&4 != 0
		if sc.ordered && !sc.reduces() || sc.inPlace && (sc.kind <= Bcast || sc.kind > Exscan || sc.remoteSize > 0) {
			continue
		}
		for sc.root = range sc.size {
			if sc.root != sc.size/2 && (!everyRoot || !sc.kind.rooted()) {
				continue
			}
			if _, err := sc.simulate(s); err != nil {
				t.Fatalf("%+v: %v", sc.brief(), err)
			}
		}
	}
}

func (sc scenario) brief() scenario {
	sc.reductions = nil
	return sc
}

func TestEveryAlgorithmMatchesTheReference(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, sc scenario, _ algorithm) {
		var s sched.Builder
		for sc.size = 1; sc.size <= lessIfShort(17, 5); sc.size++ {
			topologies := []func(int) *Neighbors{nil}
			if sc.kind >= NeighborAllgather {
				topologies = []func(int) *Neighbors{graph(sc.size), grid(sc.size, 1), grid(sc.size, sc.size), grid(sc.size, 2-sc.size%2)}
			}
			for _, sc.neighbors = range topologies {
				for _, sc.count = range []int{0, 1, sc.size - 1, 67} {
					checkVariants(t, &s, sc, true)
				}
				if sc.count = 1031; large || sc.size%4 == 2 {
					checkVariants(t, &s, sc, large)
				}
			}
		}
	})
}

func TestTheTableServesLongMessages(t *testing.T) {
	var s sched.Builder
	for kind := range NeighborAllgather {
		for _, size := range lessIfShort([]int{2, 3}, []int{2}) {
			count := 9001
			if kind == Bcast || kind == Allreduce {
				count = 200_003
			}
			checkVariants(t, &s, scenario{kind: kind, size: size, count: count}, false)
		}
	}
}

func TestIntercommunicators(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, sc scenario, _ algorithm) {
		if sc.kind >= Scan {
			return
		}
		var s sched.Builder
		for _, sizes := range [][2]int{{1, 1}, {1, 4}, {5, 1}, {2, 2}, {3, 7}, {8, 5}, {2, 40}}[:lessIfShort(7, 4)] {
			sc.size, sc.remoteSize = sizes[0], sizes[1]
			for _, sc.count = range []int{0, 1, 9} {
				checkVariants(t, &s, sc, true)
			}
		}
	})
}

// statedCost returns the limits that an algorithm's comment gives, for blocks or vectors of n bytes.
func statedCost(kind Kind, use algorithm, p, n int) (rounds, bytes int) {
	log, fold := bits.Len(uint(p-1)), 0
	if p&(p-1) != 0 {
		fold = 1
	}
	if kind.form() != uniform && kind != ReduceScatter {
		n *= 2 // the longest block
	}
	whole := n * p
	switch {
	case use == linear && (kind == Barrier || kind == Allreduce):
		return 2, whole
	case kind == Barrier:
		return log, 0
	case kind >= NeighborAllgather:
		return 1, 4 * n
	case kind == Exscan:
		return log + 1, (log + 1) * n
	case kind == Scan, use == binomial && (kind == Bcast || kind == Reduce):
		return log, log * n
	case kind == Allreduce && use == ring:
		return 2 * (p - 1), 2 * n
	case kind == Alltoall && use == bruck:
		return log, log * whole / 2
	}
	limits := map[algorithm][2]int{
		linear:                 {1, whole},
		binomial:               {log, whole},
		bruck:                  {log, whole},
		ring:                   {p - 1, whole},
		pairwise:               {p, whole},
		batched:                {2 * (p + batch - 1) / batch, whole},
		pipeline:               {p + minSegments - 2, n},
		scatterAllgather:       {2 * log, 2 * n},
		recursiveDoubling:      {log + fold, log * n},
		recursiveHalving:       {log + 1, (1+2*fold)*whole + 2*n},
		reduceScatterAllgather: {2 * log, (2 + fold) * n},
		reduceScatterGather:    {2 * log, (2 + fold) * n},
	}[use]
	if kind == Alltoallv || kind == Alltoallw { // and the audit
		return limits[0] + 2*((log+2)/3), limits[1] + 8*(auditFanOut+1)
	}
	return limits[0], limits[1]
}

func TestCostAtScale(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, sc scenario, use algorithm) {
		sizes := lessIfShort([]int{1000, 4096}, []int{100, 128})
		splits := use == scatterAllgather || use == reduceScatterAllgather || use == reduceScatterGather || sc.kind == Allreduce && use == ring
		quadratic := splits || sc.kind >= Allgather && sc.kind <= Alltoallw || sc.kind == ReduceScatter || sc.kind == ReduceScatterBlock
		if quadratic && !large {
			sizes = lessIfShort([]int{100, 128}, []int{20, 32})
		}
		for _, sc.size = range sizes {
			t.Run(fmt.Sprint(sc.size), func(t *testing.T) {
				sc.root, sc.count, sc.neighbors = sc.size/3, 1, graph(sc.size)
				// The v and w forms share their code with the plain ones, which run in full at every size.
				sc.sparse = quadratic && sc.size == sizes[1]
				// Lengths that divide evenly keep rounding out of the byte counts.
				if use == scatterAllgather || use == ring && splits {
					sc.count = sc.size
				} else if splits {
					sc.count = 1 << bits.Len(uint(sc.size-1))
				}
				sim, err := sc.simulate(new(sched.Builder))
				if err != nil {
					t.Fatal(err)
				}
				rounds, bytes := sim.cost()
				if maxRounds, maxBytes := statedCost(sc.kind, use, sc.size, 4*sc.count); rounds > maxRounds || bytes > maxBytes {
					t.Errorf("%d rounds and %d bytes, want at most %d and %d", rounds, bytes, maxRounds, maxBytes)
				}
				for _, r := range sim.ranks {
					if use != linear && r.mostPending > 2*batch {
						t.Fatalf("rank %d had %d messages pending", r.id, r.mostPending)
					}
				}
			})
		}
	})
}

func TestTwoRanksNeedOneRound(t *testing.T) {
	for kind := range NeighborAllgather {
		sc := scenario{kind: kind, size: 2, count: 2}
		if rounds, _ := must(sc.simulate(new(sched.Builder))).cost(); rounds != 1 {
			t.Errorf("%v takes %d rounds", kind, rounds)
		}
	}
}

// No rank may leave a barrier while any one other has not entered it.
func TestBarrierWaitsForEveryRank(t *testing.T) {
	for _, sizes := range [][2]int{{2, 0}, {7, 0}, {16, 0}, {1, 1}, {3, 5}} {
		sc := scenario{size: sizes[0], remoteSize: sizes[1]}
		for late := range sc.size + sc.remoteSize {
			sim := new(simulator)
			for rank := range sc.size + sc.remoteSize {
				first, size, other, otherSize := sc.groups(rank)
				var s sched.Builder
				if rank != late {
					buildBarrier(&s, &Group{Rank: rank - first, Size: size, RemoteSize: min(sc.remoteSize, 1) * otherSize})
				}
				sim.add(&s, nil, nil, globalRanks(first, other))
			}
			if sim.run() == nil {
				t.Fatalf("%v: the barrier ended without rank %d", sizes, late)
			}
			for _, r := range sim.ranks {
				if r.id != late && !r.waiting {
					t.Errorf("%v: rank %d left before rank %d came", sizes, r.id, late)
				}
			}
		}
	}
}
