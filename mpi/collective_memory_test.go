package mpi_test

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// pendingAlltoallvBytes returns the live heap that 1,000 pending calls add, for each rank that
// starts them. The even ranks start, and the odd ones, their two peers, hold back.
func pendingAlltoallvBytes(ranks int) int {
	const calls = 1000
	var heap [2]int
	var arrived [2]sync.WaitGroup
	var measure [2]sync.Once
	arrived[0].Add(ranks)
	arrived[1].Add(ranks)
	ok(mpi.Local(ranks, func(c *mpi.Comm) error {
		me, left, right := c.Rank(), (c.Rank()+ranks-1)%ranks, (c.Rank()+1)%ranks
		// A greeting makes the rings, and shows that the peers' earlier messages have arrived.
		greet := func() {
			must(mpi.Sendrecv(c, []byte{}, left, 0, []byte{}, right, 0))
			must(mpi.Sendrecv(c, []byte{}, right, 0, []byte{}, left, 0))
		}
		meet := func(i int) {
			greet()
			arrived[i].Done()
			arrived[i].Wait()
			measure[i].Do(func() {
				runtime.GC() // pools keep their contents through one collection
				heap[i] = liveHeap()
			})
		}
		counts, send, recv := make([]int, ranks), []int{me, me}, make([]int, 2*calls)
		counts[left], counts[right] = 1, 1
		requests := make([]mpi.Request, calls)
		start := func(parity int) {
			for i := range calls {
				if me%2 == parity {
					requests[i] = mpi.Ialltoallv(c, send, counts, nil, recv[2*i:][:2], counts, nil)
				}
				if parity == 0 && i%50 == 0 {
					greet() // or sends would queue behind a full ring, as many as the scheduler happened to allow
				}
			}
		}
		ok(mpi.Alltoallv(c, send, counts, nil, recv[:2], counts, nil)) // makes the rings of the audit, which are larger among few ranks
		meet(0)
		start(0)
		expect(me%2 == 1 || pending(requests[0]), "the first call is not pending")
		meet(1)
		start(1)
		ok(mpi.Waitall(requests...))
		for i := range calls {
			same(recv[2*i:][:2], []int{min(left, right), max(left, right)})
		}
		return nil
	}))
	return (heap[1] - heap[0]) / (ranks / 2)
}

// Each size gets a fresh process, in which no earlier job's memory can be released meanwhile.
func TestPendingAlltoallvCostsMemoryByItsTraffic(t *testing.T) {
	sizes := []int{16, 96}
	if ranktest.Race() {
		sizes = []int{16, 64}
	} else if ranktest.Large() {
		sizes[1] = 1024
	}
	ranktest.Processes(t, len(sizes), func(c *mpi.Comm) {
		ranks := sizes[c.Rank()]
		held := pendingAlltoallvBytes(ranks)
		fmt.Printf("on %d ranks, 1,000 pending calls hold %d bytes a rank\n", ranks, held)
		// One int for each rank in each call would make a difference of 320 kB or more.
		both := must(mpi.AllgatherValue(c, held))
		expect(slices.Max(both)-slices.Min(both) < 200_000, "%v ranks hold %v bytes each", sizes, both)
	}, unchecked) // which keeps a copy of the counts
}
