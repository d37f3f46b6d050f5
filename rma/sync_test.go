package rma_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

// The target makes no call until a file says that the origin has finished.
func TestAPassiveTargetMakesNoCall(t *testing.T) {
	const n = 1 << 17
	onWindows(t, 2, n, func(c *mpi.Comm, w part[int]) {
		finished := filepath.Join(Dir(), strconv.Itoa(int(w.flavor)))
		if c.Rank() == 1 {
			for ErrOf(os.Stat(finished)) != nil {
				time.Sleep(time.Millisecond)
			}
			OK(w.Lock(rma.LockShared, 1))
			Equal(w.mem[n-1], 12)
			OK(w.Unlock(1))
			return
		}
		data := make([]int, n)
		data[n-1] = 5
		OK(w.Lock(rma.LockExclusive, 1))
		OK(w.Put(data, 1, w.base[1]))
		OK(w.Flush(1))
		Equal(Must(w.FetchAndOp(7, 1, w.base[1]+n-1, mpi.Sum)), 5)
		OK(w.Get(data, 1, w.base[1]))
		OK(w.FlushLocalAll())
		Equal(data[n-1], 12)
		OK(w.Unlock(1))
		OK(os.WriteFile(finished, nil, 0o600))
	})
}

func TestPostStartCompleteWaitInARing(t *testing.T) {
	for _, ranks := range []int{1, 4} {
		t.Run(strconv.Itoa(ranks), func(t *testing.T) {
			onWindows(t, ranks, 1, func(c *mpi.Comm, w part[int]) {
				left, right := (c.Rank()+ranks-1)%ranks, (c.Rank()+1)%ranks
				for round := range 20 {
					OK(w.Post(groupOf(c, left)))
					OK(w.Start(groupOf(c, right)))
					OK(w.Put([]int{100*round + c.Rank()}, right, w.base[right]))
					OK(w.Complete())
					if round%2 == 0 {
						OK(w.Wait())
					}
					for round%2 == 1 && !Must(w.Test()) {
					}
					Equal(w.mem[0], 100*round+left)
				}
			})
		})
	}
}

func TestAssertionsKeepTheResults(t *testing.T) {
	onWindows(t, 2, 1, func(c *mpi.Comm, w part[int]) {
		peer := 1 - c.Rank()
		OK(w.Assert(rma.NoPrecede | rma.NoStore).Fence())
		OK(w.Accumulate([]int{1}, peer, w.base[peer], mpi.Sum))
		OK(w.Assert(rma.NoSucceed).Fence())
		OK(w.Assert(rma.NoCheck).Lock(rma.LockExclusive, peer))
		OK(w.Accumulate([]int{2}, peer, w.base[peer], mpi.Sum))
		OK(w.Unlock(peer))
		OK(c.Barrier())
		OK(w.Assert(rma.NoCheck).LockAll())
		OK(w.Accumulate([]int{4}, peer, w.base[peer], mpi.Sum))
		OK(w.FlushAll())
		OK(c.Barrier())
		OK(w.Sync())
		Equal(w.mem[0], 7)
		OK(w.UnlockAll())
	})
}
