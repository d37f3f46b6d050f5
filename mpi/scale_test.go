package mpi_test

import (
	"bytes"
	"runtime"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func many() int {
	if ranktest.Large() {
		return 1_000_000
	}
	return lessIfBrief(100_000, 10_000)
}

func liveHeap() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// Quadratic matching would take many minutes at this size, and so end as a hang.
func TestPendingSendsReceivedInReverse(t *testing.T) {
	ranktest.Processes(t, 2, func(c *mpi.Comm) {
		values := make([]int, many())
		for _, source := range []int{0, mpi.AnySource} {
			if c.Rank() == 1 {
				for tag := len(values) - 1; tag >= 0; tag-- {
					must(mpi.Recv(c, values[:1], source, tag))
					equal(values[0], tag)
				}
				ok(c.Barrier())
				continue
			}
			reqs := make([]mpi.Request, len(values))
			for tag := range values {
				values[tag] = tag
				if tag%2 == 0 {
					reqs[tag] = mpi.Isend(c, values[tag:tag+1], 1, tag)
				} else {
					reqs[tag] = mpi.Issend(c, values[tag:tag+1], 1, tag)
				}
			}
			ok(mpi.Waitall(reqs...))
			ok(c.Barrier())
		}
	})
}

func TestBudgetBoundsUnexpectedPayload(t *testing.T) {
	const size, sends = 16 << 10, 8000
	ranktest.Processes(t, 2, func(c *mpi.Comm) {
		buf := pattern(size, 1)
		if c.Rank() == 0 {
			reqs := make([]mpi.Request, sends)
			for i := range reqs {
				reqs[i] = mpi.Isend(c, buf, 1, 0)
			}
			ok(mpi.Send(c, []int{}, 1, 1))
			ok(mpi.Waitall(reqs...))
			// Once they are received, short sends no longer wait.
			ok(c.Barrier())
			ok(mpi.Send(c, buf, 1, 2))
			ok(c.Barrier())
			return
		}
		must(mpi.Recv(c, []int{}, 0, 1))
		held := liveHeap()
		expect(held < size*sends/4, "%d bytes held of the %d that were sent", held, size*sends)
		in := make([]byte, size)
		for range sends {
			must(mpi.Recv(c, in, 0, 0))
			same(in, buf)
		}
		ok(c.Barrier())
		ok(c.Barrier())
		must(mpi.Recv(c, in, 0, 2))
	}, "TUTTI_BUDGET=2MiB")
}

func TestMoreThanTwoGibibytes(t *testing.T) {
	ranktest.NeedLarge(t)
	ranktest.Processes(t, 2, func(c *mpi.Comm) {
		const size = 1<<31 + 8
		tile := pattern(1_000_003, 0)
		buf := make([]byte, size)
		verify := func() {
			for at := 0; at < size; at += len(tile) {
				expect(bytes.HasPrefix(tile, buf[at:min(at+len(tile), size)]), "wrong data from byte %d", at)
			}
		}
		if c.Rank() == 0 {
			for at := 0; at < size; at += copy(buf[at:], tile) { //nolint:revive // the copy is the work
			}
			ok(mpi.Send(c, buf, 1, 0))
			clear(buf)
		} else {
			equal(must(mpi.Recv(c, buf, 0, 0)), mpi.Status{Count: size, Bytes: size})
		}
		ok(mpi.Bcast(c, buf, 1))
		verify()
	})
}
