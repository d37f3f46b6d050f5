package rma_test

import (
	"context"
	"os"
	"testing"
	"time"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

var constructors = []func(c *mpi.Comm) (*rma.Window[int], error){
	func(c *mpi.Comm) (*rma.Window[int], error) { return rma.Allocate[int](c, 1) },
	func(c *mpi.Comm) (*rma.Window[int], error) { return rma.AllocateShared[int](c, 1) },
	func(c *mpi.Comm) (*rma.Window[int], error) { return rma.Create(c, []int{0}) },
	func(c *mpi.Comm) (*rma.Window[int], error) { return rma.CreateDynamic[int](c) },
}

func TestAConstructorEndsWithItsContext(t *testing.T) {
	Goroutines(t, 2, func(world *mpi.Comm) {
		ctx, cancel := context.WithCancel(context.Background())
		w := Must(rma.Allocate[int](world.WithContext(ctx), 1))
		cancel()
		OK(w.Free())

		for _, construct := range constructors {
			c := Must(world.Dup())
			if world.Rank() == 0 {
				ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
				Fails(ErrOf(construct(c.WithContext(ctx))), context.DeadlineExceeded)
				cancel()
			}
			OK(world.Barrier())
			if world.Rank() == 1 {
				Fails(ErrOf(construct(c)), mpi.ErrRevoked, "rank 0 reached its deadline")
			}
		}
	})
}

func TestAConstructorEndsWhenItsCommunicatorIsRevoked(t *testing.T) {
	Goroutines(t, 2, func(world *mpi.Comm) {
		for _, construct := range constructors {
			c := Must(world.Dup())
			if world.Rank() == 0 {
				Fails(ErrOf(construct(c)), mpi.ErrRevoked, "rank 1 called Revoke")
			} else {
				time.Sleep(2 * time.Millisecond) // so that the other is likely to wait by now
				OK(c.Revoke())
			}
		}
	})
}

func TestResilientEndsAWaitOnAWindow(t *testing.T) {
	Run(t, 2, func(world *mpi.Comm) {
		var w *rma.Window[int]
		_, err := mpi.Resilient(world, func(c *mpi.Comm) (err error) {
			if w, err = rma.Allocate[int](c, 1); err != nil {
				return err
			}
			if c.Rank() == 1 {
				return os.ErrPermission
			}
			return w.Fence()
		})
		Fails(err, os.ErrPermission)
		if w != nil {
			Fails(w.Free(), mpi.ErrRevoked)
			Fails(w.Free(), rma.ErrWindow)
		}
	})
}
