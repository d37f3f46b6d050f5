package mpiio_test

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

func TestAFileOutlivesARank(t *testing.T) {
	Survive(t, 3, []int{1}, func(c *mpi.Comm, die func()) {
		name, mine := filepath.Join(Dir(), "file"), []byte{'a' + byte(c.Rank())}
		f := Must(mpiio.Open(c, name, mpiio.WriteOnly|mpiio.Create))
		var pending []mpi.Request
		if c.Rank() != 1 {
			pending = []mpi.Request{mpiio.IwriteOrdered(f, mine), mpiio.IwriteShared(f, mine), mpiio.IwriteAtAll(f, 0, mine)}
		}
		if _, _ = c.Agree(0); c.Rank() == 1 { // which may report the death already
			die()
		}
		Fails(ErrOf(pending[0].Wait()), mpi.ErrProcFailed)
		_, _ = pending[1].Wait() // it needs no other rank once the call before it has failed, but must end
		Fails(ErrOf(pending[2].Wait()), mpi.ErrProcFailed)
		Must(mpiio.WriteAt(f, 0, mine))
		Fails(f.Sync(), mpi.ErrProcFailed)
		Fails(f.Close(), mpi.ErrProcFailed)
		Fails(ErrOf(mpiio.WriteAt(f, 0, mine)), mpiio.ErrFile)

		f = Must(mpiio.Open(Must(c.Shrink()), name, mpiio.WriteOnly))
		Must(mpiio.WriteOrdered(f, mine))
		OK(f.Close())
		Equal(string(Must(os.ReadFile(name))), "ac")
	})
}

func TestSharedPointerOutlastsAFailedClose(t *testing.T) {
	for _, transport := range []string{"shm", "tcp"} {
		t.Run(transport, func(t *testing.T) {
			Survive(t, 3, []int{1}, func(c *mpi.Comm, die func()) {
				f := Must(mpiio.Open(c, pathOf("file"), mpiio.WriteOnly|mpiio.Create))
				if _, _ = c.Agree(0); c.Rank() == 1 {
					die()
				}
				left := Must(c.Shrink())
				for rank := range left.Size() { // rank 0, which keeps the pointer, closes first
					if rank == left.Rank() {
						Must(mpiio.WriteShared(f, []byte{'a' + byte(rank)}))
						Fails(f.Close(), mpi.ErrProcFailed)
					}
					OK(left.Barrier())
				}
				Equal(string(Must(os.ReadFile(pathOf("file")))), "ab")
			}, "TUTTI_TRANSPORT="+transport)
		})
	}
}

func TestDeleteOnCloseAfterADeath(t *testing.T) {
	Survive(t, 2, []int{1}, func(c *mpi.Comm, die func()) {
		f := Must(mpiio.Open(c, pathOf("scratch"), mpiio.WriteOnly|mpiio.Create|mpiio.DeleteOnClose))
		_, _ = c.Agree(0) // which may report the death already
		if c.Rank() == 1 {
			die()
		}
		Fails(f.Close(), mpi.ErrProcFailed)
		Fails(ErrOf(os.Stat(pathOf("scratch"))), os.ErrNotExist)
	})
}

func TestResilientEndsAWaitOnAFile(t *testing.T) {
	Run(t, 3, func(world *mpi.Comm) {
		for _, opens := range []bool{false, true} {
			var f *mpiio.File
			_, err := mpi.Resilient(world, func(c *mpi.Comm) (err error) {
				if c.Rank() != 1 || opens {
					if f, err = mpiio.Open(c, pathOf("f"), mpiio.WriteOnly|mpiio.Create); err != nil {
						return err
					}
				}
				if c.Rank() == 1 {
					return mpi.ErrOther
				}
				return ErrOf(mpiio.WriteOrdered(f, []byte("x")))
			})
			Fails(err, mpi.ErrOther)
			if f != nil {
				Fails(f.Close(), mpi.ErrRevoked)
				Fails(f.Close(), mpiio.ErrFile, "closed")
			}
		}
	})
}
