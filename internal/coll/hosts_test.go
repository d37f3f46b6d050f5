package coll

import (
	"testing"

	"github.com/tutti-mpi/tutti/internal/sched"
)

var placements = map[string]func(rank int) int{
	"by slot": func(rank int) int { return rank / 4 },
	"by host": func(rank int) int { return rank % 3 },
	"uneven":  func(rank int) int { return 9 - rank*rank%7 },
}

func TestHostAwareAlgorithmsMatchTheReference(t *testing.T) {
	var s sched.Builder
	for _, hostOf := range placements {
		for _, kind := range []Kind{Barrier, Bcast, Reduce, Allreduce} {
			for _, size := range lessIfShort([]int{3, 5, 8, 13}, []int{5}) {
				for _, count := range []int{1, 4000} {
					checkVariants(t, &s, scenario{kind: kind, hostOf: hostOf, size: size, count: count}, count == 1 || size == 5)
				}
			}
		}
	}
}

func TestOnlyLeadersCrossTheNetwork(t *testing.T) {
	const size = 12
	for name, hostOf := range placements {
		for _, kind := range []Kind{Barrier, Bcast, Reduce, Allreduce} {
			sc, crossings := scenario{kind: kind, size: size, root: 7, count: 1, reductions: map[[2]int][]uint32{}}, 0
			hosts := NewHosts(0, size, hostOf)
			for rank := range size {
				var s sched.Builder
				c, _, _ := sc.call(rank)
				if err := Build(&s, &Group{Rank: rank, Size: size, Hosts: NewHosts(rank, size, hostOf)}, &c); err != nil {
					t.Fatal(err)
				}
				for _, step := range s.Steps() {
					if step.Action == sched.Send && hostOf(step.Peer) != hostOf(rank) {
						if crossings++; hosts.leaders[hosts.hostOf[rank]] != rank {
							t.Errorf("%s, %v: rank %d sends to another host", name, kind, rank)
						}
					}
				}
			}
			if want := len(hosts.leaders) - 1; kind.rooted() && crossings != want {
				t.Errorf("%s, %v: %d messages between hosts, want %d", name, kind, crossings, want)
			}
		}
	}
}

func TestHostAwareBarrierWaitsForEveryRank(t *testing.T) {
	const size = 10
	tables := []*Table{nil, NewTable(must(ParseForced("barrier=linear")), "")}
	for name, hostOf := range placements {
		for turn := range 2 * size {
			late := turn / 2
			sim := new(simulator)
			for rank := range size {
				var s sched.Builder
				if rank != late {
					NewHosts(rank, size, hostOf).barrier(&s, tables[turn%2])
				}
				sim.add(&s, nil, nil, globalRanks(0, 0))
			}
			_ = sim.run() // a deadlock, as one rank is missing
			for _, r := range sim.ranks {
				if r.id != late && !r.waiting {
					t.Errorf("%s: rank %d left before rank %d came", name, r.id, late)
				}
			}
		}
	}
}
