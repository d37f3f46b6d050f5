package mpi_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

func heapBytes() float64 {
	var stats runtime.MemStats
	for range 3 { // cleanups and pools each outlast one
		runtime.GC()
	}
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// A pile makes n of something on every rank, calls full while they all exist, and then uses them up.
type pile func(c *mpi.Comm, n int, full func())

func pendingReceives(c *mpi.Comm, n int, full func()) {
	words := make([]int, n)
	var requests []mpi.Request
	for tag := 0; tag < n && c.Rank() == 0; tag++ {
		requests = append(requests, mpi.Irecv(c, words[tag:tag+1], 1, tag))
	}
	full()
	for tag := n - 1; tag >= 0 && c.Rank() == 1; tag-- {
		ok(mpi.Send(c, words[:1], 0, tag))
	}
	ok(mpi.Waitall(requests...))
}

// pendingSends leaves the sender asleep in Waitall, so that the background goroutine serves the receiver.
func pendingSends(c *mpi.Comm, n int, full func()) {
	word := []int{0}
	var requests []mpi.Request
	for tag := 0; tag < n && c.Rank() == 0; tag++ {
		requests = append(requests, mpi.Issend(c, word, 1, tag))
	}
	if full(); c.Rank() == 1 {
		time.Sleep(time.Millisecond)
		for tag := n - 1; tag >= 0; tag-- {
			must(mpi.Recv(c, word, 0, tag))
		}
	}
	ok(mpi.Waitall(requests...))
}

func unexpectedMessages(c *mpi.Comm, n int, full func()) {
	word := []int{0}
	for tag := 0; tag < n && c.Rank() == 1; tag++ {
		ok(mpi.Send(c, word, 0, tag))
	}
	full()
	for tag := n - 1; tag >= 0 && c.Rank() == 0; tag-- {
		must(mpi.Recv(c, word, 1, tag))
	}
}

func communicators(c *mpi.Comm, n int, full func()) {
	all := make([]*mpi.Comm, n/c.Size())
	for i := range all {
		all[i] = must(c.Dup())
	}
	full()
	for _, dup := range all {
		ok(dup.Barrier())
		ok(dup.Free())
	}
}

func ringOfRanks(c *mpi.Comm, _ int, full func()) {
	must(mpi.Sendrecv(c, []int{1}, (c.Rank()+1)%c.Size(), 0, []int{0}, mpi.AnySource, 0))
	full()
}

// BenchmarkGrowth gives the time and the memory for each of n things, at a usual n and at ten times that.
func BenchmarkGrowth(b *testing.B) {
	for _, row := range []struct {
		name  string
		usual int
		pile  pile
	}{
		{"requests", 100_000, pendingReceives}, {"sends", 100_000, pendingSends}, {"messages", 100_000, unexpectedMessages},
		{"communicators", 10_000, communicators}, {"ranks", 100, ringOfRanks},
	} {
		for _, n := range []int{row.usual, 10 * row.usual} {
			b.Run(fmt.Sprint(row.name, "/", n), func(b *testing.B) {
				ranks := 2
				if row.name == "ranks" {
					ranks = n
				}
				var held float64
				var busy time.Duration
				for b.Loop() {
					before, start := heapBytes(), time.Now()
					ok(mpi.Local(ranks, func(c *mpi.Comm) error {
						row.pile(c, n, func() {
							if ok(c.Barrier()); c.Rank() == 0 {
								pause := time.Now()
								held = heapBytes() - before
								busy -= time.Since(pause)
							}
							ok(c.Barrier())
						})
						return nil
					}))
					busy += time.Since(start)
				}
				b.ReportMetric(float64(busy.Nanoseconds())/float64(b.N*n), "ns/each")
				b.ReportMetric(held/float64(n), "B/each")
			})
		}
	}
}
