package rma_test

import (
	"cmp"
	"math"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

func TestAnAccessOutsideTheWindowChangesNothing(t *testing.T) {
	const n = 5000
	onWindows(t, 2, n, func(c *mpi.Comm, w part[int64]) {
		peer, ones := 1-c.Rank(), make([]int64, n+1)
		for i := range ones {
			ones[i] = 1
		}
		base, apart := w.base[peer], rma.TargetAs(Must(mpi.TypeOf[int64]().Vector(2, 1, n)), 1)
		refused := func(err error) { Fails(cmp.Or(err, w.Flush(peer)), rma.ErrRange) }
		OK(w.LockAll())
		for _, disp := range []int{-1, base + n, math.MaxInt, math.MinInt, 1 << 61} {
			refused(w.Put(ones[:1], peer, disp))
			refused(w.Get(ones[:1], peer, disp))
			refused(ErrOf(w.FetchAndOp(1, peer, disp, mpi.Sum)))
			refused(ErrOf(w.CompareAndSwap(1, 0, peer, disp)))
		}
		refused(w.Put(ones, peer, base))
		refused(w.Put(ones[:2], peer, base, apart))
		refused(w.Accumulate(ones[:2], peer, base+n-1, mpi.Sum))
		Fails(ErrOf(w.Rget(ones, peer, base).Wait()), rma.ErrRange, "Rget")
		OK(w.UnlockAll())
		OK(c.Barrier())
		Same(w.mem, make([]int64, n))
		Equal(ones[0]+ones[n], 2)
	}, unchecked)
}

func TestCallsOutsideTheirEpoch(t *testing.T) {
	onWindows(t, 2, 1, func(c *mpi.Comm, w part[int]) {
		me, peer, one := c.Rank(), 1-c.Rank(), []int{1}
		put := func() error { return w.Put(one, peer, w.base[peer]) }
		Fails(put(), rma.ErrSync, "Put", "no epoch")
		for _, err := range []error{w.Unlock(peer), w.UnlockAll(), w.Flush(peer), w.FlushAll(), w.Complete(), w.Wait()} {
			Fails(err, rma.ErrSync)
		}
		OK(w.Lock(rma.LockShared, me))
		for _, err := range []error{put(), w.Lock(rma.LockShared, me), w.LockAll(), w.Fence(), w.Start(mpi.Group{}), w.Unlock(peer)} {
			Fails(err, rma.ErrSync)
		}
		if me == 1 {
			OK(w.Unlock(me))
		}
		if Fails(w.Free(), rma.ErrSync, "Unlock"); me == 0 {
			OK(w.Unlock(me))
		}
		OK(w.Start(mpi.Group{}))
		Fails(put(), rma.ErrSync, "group")
		OK(w.Complete())
		OK(w.Fence())
		Equal(w.mem[0], 0)
		OK(w.Fence())
		OK(put())
		Fails(w.Lock(rma.LockShared, peer), rma.ErrSync, "Fence")
		OK(w.Assert(rma.NoSucceed).Fence())
		Fails(put(), rma.ErrSync)
	}, unchecked)
}

func TestBadArguments(t *testing.T) {
	onWindows(t, 2, 4, func(c *mpi.Comm, w part[float64]) {
		two, base := []float64{1, 2}, w.base[0]
		Fails(w.Lock(0, 0), rma.ErrLockType)
		Fails(w.Lock(rma.LockShared, 2), mpi.ErrRank)
		Fails(w.Assert(rma.NoCheck).Fence(), rma.ErrAssert)
		OK(w.LockAll())
		Fails(w.Put(two, -7, base), mpi.ErrRank)
		Fails(w.Put(two, 0, base, mpi.WithInfo(nil)), mpi.ErrArg)
		Fails(w.Put(two, 0, base, mpi.As(mpi.TypeOf[float64](), 3)), mpi.ErrBuffer)
		Fails(w.Put(two, 0, base, rma.TargetAs(mpi.TypeOf[float64](), 1)), mpi.ErrTruncate)
		Fails(w.GetAccumulate(two, two[:1], 0, base, mpi.Sum), mpi.ErrTruncate)
		Fails(w.Accumulate(two, 0, base, mpi.Band), mpi.ErrOp)
		Fails(w.Accumulate(two, 0, base, mpi.NewOp(func(_, _ []float64) {}, true)), mpi.ErrOp)
		Fails(w.Accumulate(two, 0, base, mpi.Sum, rma.TargetAs(mpi.TypeOf[int64](), 2)), mpi.ErrType)
		Fails(mpi.Send(c, two, 0, 0, rma.TargetAs(mpi.TypeOf[float64](), 2)), mpi.ErrArg)
		OK(w.UnlockAll())
	}, unchecked)
}

func TestACreationThatFailsOnOneRankFailsOnAll(t *testing.T) {
	Goroutines(t, 3, func(c *mpi.Comm) {
		Fails(ErrOf(rma.Allocate[int](c, 1-c.Rank())), rma.ErrSize)
		Fails(ErrOf(rma.Allocate[int](c, c.Rank()<<61)), mpi.ErrNoMem)
		Fails(ErrOf(rma.Allocate[byte](c, c.Rank()<<50)), mpi.ErrNoMem)
		Fails(ErrOf(rma.Allocate[string](c, 1)), mpi.ErrType)
		Fails(ErrOf(rma.AllocateShared[int](c, 1)), rma.ErrShared, "SplitType")
	}, unchecked, "TUTTI_TRANSPORT=mixed")
}

func TestAttachAndDetach(t *testing.T) {
	Goroutines(t, 1, func(c *mpi.Comm) {
		w, mem := Must(rma.CreateDynamic[int](c)), make([]int, 4)
		first, second := Must(w.Attach(mem[:2])), Must(w.Attach(mem[2:]))
		Fails(ErrOf(w.Attach(mem[1:3])), rma.ErrAttach)
		Fails(w.Detach(mem[1:]), rma.ErrAttach)
		OK(w.Detach(mem[:2]))
		OK(w.LockAll())
		Fails(ErrOf(w.FetchAndOp(1, 0, first, mpi.Sum)), rma.ErrRange)
		Must(w.FetchAndOp(1, 0, second+1, mpi.Sum))
		OK(w.UnlockAll())
		Same(mem, []int{0, 0, 0, 1})
		OK(w.Free())

		fixed := Must(rma.Allocate[int](c, 1))
		Fails(ErrOf(fixed.Attach(mem)), rma.ErrFlavor)
		OK(fixed.Fence())
		OK(fixed.Free())
		for _, gone := range []*rma.Window[int]{fixed, nil, {}} {
			Same(gone.Local(), nil)
			for _, err := range []error{gone.Put(mem[:1], 0, 0), gone.Fence(), gone.Flush(0), gone.Free(), ErrOf(gone.Name()),
				ErrOf(gone.Rget(mem, 0, 0).Wait()), ErrOf(gone.CompareAndSwap(1, 2, 0, 0)), gone.Post(mpi.Group{})} {
				Fails(err, rma.ErrWindow)
			}
		}
	}, unchecked)
}
