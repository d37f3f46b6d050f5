package mpiio_test

import (
	"bytes"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"testing"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// A rank that returns early reaches its deferred Close while the others are in some other call.
func TestDifferentCollectivesFail(t *testing.T) {
	rt.Run(t, 3, func(world *mpi.Comm) {
		f, b := openWith(world, "f", []byte("old"), mpiio.ReadWrite), mpi.TypeOf[byte]()
		calls := []func() error{
			f.Close, f.Sync,
			func() error { return f.SetSize(9) },
			func() error { return f.Preallocate(9) },
			func() error { return f.SetAtomicity(true) },
			func() error { return f.SetInfo(nil) },
			func() error { return f.SetView(1, b, b, mpiio.Native) },
			func() error { return f.SeekShared(1, io.SeekStart) },
		}
		for _, name := range []string{"ReadAtAll", "WriteAtAll", "ReadOrdered", "WriteOrdered"} {
			calls = append(calls, func() error { return rt.ErrOf(familyOf[byte](name).do(f, 0, []byte("x"))) })
		}
		for i, odd := range calls {
			for j, usual := range calls {
				if i != j {
					rt.Fails(on(world, (i+j)%3, odd, usual)(), mpiio.ErrNotSame)
				}
			}
		}
		rt.Fails(on(world, 2, f.Close, calls[len(calls)-1])(), mpiio.ErrNotSame, "rank 2", "Close", "an ordered write")
		rt.Equal(rt.Must(f.PositionShared()), 0)
		rt.OK(f.Close())
		holds(world, "f", []byte("old"))
	}, unchecked)
}

// The write takes a system call for each byte, so it is slower than the collective after it.
func TestCollectivesAwaitEarlierAccesses(t *testing.T) {
	rt.Goroutines(t, 2, func(world *mpi.Comm) {
		const runs = 5000
		f, b := openWith(world, "f", nil, mpiio.ReadWrite), mpi.TypeOf[byte]()
		rt.OK(f.SetView(0, b, rt.Must(b.Resized(0, 2)), mpiio.Native))
		data := make([]byte, on(world, 1, runs, 0))
		for _, call := range []func() error{f.Sync, func() error { return f.SeekShared(0, io.SeekStart) }} {
			write := mpiio.IwriteShared(f, data)
			rt.OK(call())
			rt.Equal(rt.Must(f.Size()), 2*runs-1)
			rt.Must(write.Wait())
			rt.OK(f.SeekShared(0, io.SeekStart))
			rt.OK(f.SetSize(0))
		}
		mpiio.IwriteShared(f, data).Free()
		rt.OK(f.SetSize(1))
		rt.OK(f.Close())
		holds(world, "f", []byte{0})
	})
}

// A logger on another goroutine may still be writing when the file is closed.
func TestCloseRacesWithWriters(t *testing.T) {
	everywhere(t, 3, func(world *mpi.Comm) {
		for range 5 {
			f := openWith(world, "log", nil, mpiio.WriteOnly)
			var written atomic.Int64
			var started, writers sync.WaitGroup
			for range 2 {
				started.Add(1)
				writers.Go(func() {
					n, err := mpiio.WriteShared(f, []byte("x"))
					for started.Done(); err == nil; n, err = mpiio.WriteShared(f, []byte("x")) {
						written.Add(int64(n))
					}
					rt.Expect(errors.Is(err, mpiio.ErrFile) && n == 0, "got %d, %v", n, err)
				})
			}
			started.Wait()
			rt.OK(f.Close())
			writers.Wait()
			total := []int64{written.Load()}
			rt.OK(mpi.Allreduce(world, total, total, mpi.Sum))
			holds(world, "log", bytes.Repeat([]byte("x"), int(total[0])))
		}
	})
}

func TestManyPendingRequests(t *testing.T) {
	rt.Run(t, 2, func(world *mpi.Comm) {
		const rounds = 500
		f := openWith(world, "f", nil, mpiio.WriteOnly)
		var requests []mpi.Request
		var want []byte
		if world.Rank() == 1 { // it starts nothing until all of rank 0's calls are pending
			rt.OK(world.Barrier())
		}
		for i := range rounds {
			requests = append(requests, mpiio.IwriteOrdered(f, []byte{byte(i + world.Rank())}), mpiio.IwriteShared(f, on(world, 0, []byte{0xff}, nil)))
			want = append(want, byte(i), byte(i+1), 0xff)
		}
		if world.Rank() == 0 {
			rt.OK(world.Barrier())
		}
		rt.OK(mpi.Waitall(requests...))
		rt.OK(f.Close())
		holds(world, "f", want)
	})
}

func TestShortSharedWritesAllocateNothing(t *testing.T) {
	if rt.Race() {
		t.Skip("the race detector allocates")
	}
	rt.Processes(t, 2, func(world *mpi.Comm) {
		f, line := openWith(world, "f", nil, mpiio.WriteOnly), make([]byte, 64)
		rt.Equal(testing.AllocsPerRun(200, func() { rt.Must(mpiio.WriteShared(f, line)) }), 0)
		rt.OK(world.Barrier())
		rt.Equal(testing.AllocsPerRun(200, func() { rt.Must(mpiio.WriteOrdered(f, line)) }), 0)
		rt.OK(f.Close())
	}, "TUTTI_TRANSPORT=shm", unchecked)
}

// One goroutine takes turns on the handles of two ranks, which leaves no time for a claim in the background.
func TestNonblockingCallClaimsBeforeItReturns(t *testing.T) {
	for _, transport := range []string{"auto", "tcp"} {
		t.Run(transport, func(t *testing.T) {
			const rounds = 100
			other := make(chan *mpiio.File, 1)
			rt.Goroutines(t, 2, func(world *mpi.Comm) {
				f := openWith(world, "f", nil, mpiio.WriteOnly)
				if world.Rank() == 1 {
					other <- f
				} else {
					g := <-other
					var requests []mpi.Request
					for range rounds {
						requests = append(requests, mpiio.IwriteShared(f, []byte("a")), mpiio.IwriteShared(g, []byte("b")))
					}
					for _, request := range requests {
						rt.Must(request.Wait())
					}
				}
				holds(world, "f", bytes.Repeat([]byte("ab"), rounds))
				rt.OK(f.Close())
			}, "TUTTI_TRANSPORT="+transport)
		})
	}
}
