package rma_test

import (
	"cmp"
	"slices"
	"sync"
	"testing"
	"time"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

// counts lets two goroutines on each rank add one to a counter, and checks that
// the values that they saw are those of one sequential run: each once, and each goroutine's in order.
func counts[T comparable](t *testing.T, of func(int) T, value func(T) int, increment func(w part[T]) T) {
	const ranks, each = 3, 150
	onWindows(t, ranks, 2, func(c *mpi.Comm, w part[T]) {
		OK(w.LockAll())
		seen := make([]int, 2*each)
		var both sync.WaitGroup
		for mine := range slices.Chunk(seen, each) {
			both.Go(func() {
				for i := range mine {
					old := increment(w)
					mine[i] = value(old)
					Equal(old, of(mine[i]))
				}
				Expect(slices.IsSorted(mine), "a goroutine saw the counter go back: %v", mine)
			})
		}
		both.Wait()
		OK(w.UnlockAll())
		all := make([]int, ranks*len(seen))
		OK(mpi.Allgather(c, seen, all))
		slices.Sort(all)
		for i, v := range all {
			Equal(v, i)
		}
	})
}

func bySum[T int8 | int32 | uint64 | float32 | float64 | int16](t *testing.T) {
	counts(t, func(n int) T { return T(n) }, func(v T) int { return int(v) }, func(w part[T]) T {
		return Must(w.FetchAndOp(1, 1, w.base[1]+1, mpi.Sum))
	})
}

func bySwap[T comparable](t *testing.T, of func(int) T, value func(T) int) {
	counts(t, of, value, func(w part[T]) T {
		for guess := Must(w.FetchAndOp(of(0), 1, w.base[1]+1, rma.NoOp)); ; {
			old := Must(w.CompareAndSwap(of(value(guess)+1), guess, 1, w.base[1]+1))
			if old == guess {
				return old
			}
			guess = old
		}
	})
}

func TestConcurrentAtomicsAreSequential(t *testing.T) {
	t.Run("int32", bySum[int32])
	t.Run("uint64", bySum[uint64])
	t.Run("float64", bySum[float64])
	t.Run("int16", bySum[int16])
	t.Run("three numbers at once", func(t *testing.T) {
		counts(t, func(n int) [3]int { return [3]int{n, n, n} }, func(v [3]int) int { return v[0] }, func(w part[[3]int]) [3]int {
			return Must(w.FetchAndOp([3]int{1, 1, 1}, 1, w.base[1], mpi.Sum))
		})
	})
	t.Run("swap a word", func(t *testing.T) { bySwap(t, func(n int) int { return n }, func(v int) int { return v }) })
	t.Run("swap a padded struct", func(t *testing.T) {
		type padded struct {
			low  uint8
			high int64
		}
		bySwap(t, func(n int) padded { return padded{uint8(n), int64(n)} }, func(v padded) int { return int(v.high) })
	})
}

// Writers add to both elements with a plain Get and two Puts; readers must never see them differ.
func TestLocksAreSequential(t *testing.T) {
	const ranks, rounds = 4, 60
	onWindows(t, ranks, 2, func(c *mpi.Comm, w part[int]) {
		var tickets []int
		for round := range rounds {
			both := make([]int, 2)
			OK(w.Lock(rma.LockExclusive, 0))
			OK(w.Get(both, 0, w.base[0]))
			OK(w.Flush(0))
			tickets = append(tickets, both[0])
			for i := range both {
				OK(w.Put([]int{both[i] + 1}, 0, w.base[0]+i))
				OK(w.Flush(0))
			}
			OK(w.Unlock(0))
			if round%2 == 0 {
				OK(w.Lock(rma.LockShared, 0))
				OK(w.Get(both, 0, w.base[0]))
				OK(w.Unlock(0))
			} else {
				OK(w.LockAll())
				OK(w.Get(both, 0, w.base[0]))
				OK(w.UnlockAll())
			}
			Equal(both[0], both[1])
		}
		all := make([]int, ranks*rounds)
		OK(mpi.Allgather(c, tickets, all))
		slices.SortFunc(all, cmp.Compare)
		for i, ticket := range all {
			Equal(ticket, i)
		}
	})
}

// Rank 0 holds a shared lock until rank 1 has had one, though rank 2 is waiting for an exclusive one.
func TestAWaitingWriterDoesNotBlockReadersForGood(t *testing.T) {
	onWindows(t, 3, 1, func(c *mpi.Comm, w part[int]) {
		if c.Rank() == 0 {
			OK(w.Lock(rma.LockShared, 0))
		}
		OK(c.Barrier())
		switch c.Rank() {
		case 0:
			Must(mpi.Recv[byte](c, nil, 1, 0))
		case 1:
			time.Sleep(10 * time.Millisecond)
			OK(w.Lock(rma.LockShared, 0))
			OK(mpi.Send[byte](c, nil, 0, 0))
		case 2:
			OK(w.Lock(rma.LockExclusive, 0))
		}
		OK(w.Unlock(0))
	})
}

// Rank 0 takes the lock again as soon as it has released it, and still must let the waiting ranks go first.
func TestALockIsNotTakenBackFromItsWaiters(t *testing.T) {
	const ranks = 3
	onWindows(t, ranks, 1, func(c *mpi.Comm, w part[int]) {
		if c.Rank() > 0 {
			OK(w.Lock([]rma.LockType{rma.LockShared, rma.LockExclusive}[c.Rank()%2], 0))
			OK(w.Accumulate([]int{1}, 0, w.base[0], mpi.Sum))
			OK(w.Unlock(0))
			return
		}
		for served := 0; served < ranks-1; {
			OK(w.Lock(rma.LockExclusive, 0))
			time.Sleep(time.Millisecond)
			served = Must(w.FetchAndOp(0, 0, w.base[0], rma.NoOp))
			OK(w.Unlock(0))
		}
	})
}

// Rank 0's LockAll waits for rank 1's lock, whose holder wants rank 0's.
func TestLockAllYieldsToAHolderThatItWaitsFor(t *testing.T) {
	Run(t, 2, func(c *mpi.Comm) {
		w := Must(rma.Allocate[int](c, 1))
		if c.Rank() == 1 {
			OK(w.Lock(rma.LockExclusive, 1))
		}
		OK(c.Barrier())
		if c.Rank() == 0 {
			OK(w.LockAll())
			Equal(w.Local()[0], 1)
			OK(w.UnlockAll())
		} else {
			time.Sleep(5 * time.Millisecond)
			OK(w.Lock(rma.LockExclusive, 0))
			OK(w.Put([]int{1}, 0, 0))
			OK(w.Unlock(0))
			OK(w.Unlock(1))
		}
		OK(w.Free())
	}, "TUTTI_TRANSPORT=shm")
}

// The reader that holds the lock polls the part of the one that waits, which thus always has accesses to serve.
func TestAReaderThatServesAccessesStillPassesAWaitingWriter(t *testing.T) {
	const ranks, reader, writer = 3, 0, 1
	Processes(t, ranks, func(c *mpi.Comm) {
		w := Must(rma.Create(c, make([]int64, 1)))
		for round := range int64(20) {
			if c.Rank() > writer {
				OK(w.Lock(rma.LockShared, reader))
			}
			OK(c.Barrier())
			switch c.Rank() {
			case writer:
				OK(w.Lock(rma.LockExclusive, reader))
			case reader:
				time.Sleep(10 * time.Millisecond)
				OK(w.Lock(rma.LockShared, reader))
				Must(w.FetchAndOp(1, reader, 0, mpi.Sum))
			default:
				for start := time.Now(); Must(w.FetchAndOp(0, reader, 0, rma.NoOp)) == round; {
					Expect(time.Since(start) < time.Second, "the reader is still waiting")
				}
			}
			OK(w.Unlock(reader))
			OK(c.Barrier())
		}
		OK(w.Free())
	})
}
