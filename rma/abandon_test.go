package rma_test

import (
	"testing"
	"time"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/shmem"
	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

func TestFailedFreeReleasesTheMemory(t *testing.T) {
	each := func(c *mpi.Comm) {
		direct := Must(c.SplitType(mpi.CommTypeShared, 0)).Size() == c.Size()
		w := Must(rma.Allocate[int](c, 1<<16))
		w.Local()[0] = 7
		block := shmem.Find(unsafe.Pointer(&w.Local()[0]))
		OK(c.Barrier())
		if c.Rank() == 0 {
			OK(w.Revoke())
			Fails(w.Free(), mpi.ErrRevoked)
		}
		OK(c.Barrier())
		if c.Rank() == 1 {
			Equal(w.Local()[0], 7)
			if direct { // so rank 0's part outlasts its Free
				Equal(Must(w.SharedQuery(0))[0], 7)
			}
			Fails(w.Free(), mpi.ErrRevoked)
		}
		OK(c.Barrier())
		for c.Rank() == 0 && !block.Freed() {
			time.Sleep(time.Millisecond)
		}
	}
	Run(t, 2, each)
	t.Run("tcp", func(t *testing.T) { Goroutines(t, 2, each, "TUTTI_TRANSPORT=tcp") })
}
