package mpiio_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// The system moves less than 2 GiB in one call.
func TestWriteBeyondTwoGibibytes(t *testing.T) {
	rt.NeedLarge(t)
	if rt.Race() {
		t.Skip("the race detector multiplies the memory")
	}
	rt.Goroutines(t, 1, func(world *mpi.Comm) {
		const count, step = 1<<28 + 1, 1 << 16 // 2^31+8 bytes, of which few pages are touched
		buf := make([]int64, count)
		for i := 0; i < count; i += step {
			buf[i] = int64(i + 1)
		}
		f, e := openWith(world, "big", nil, mpiio.ReadWrite|mpiio.DeleteOnClose), mpi.TypeOf[int64]()
		rt.OK(f.SetView(0, e, e, mpiio.Native))
		rt.Equal(rt.Must(mpiio.WriteOrdered(f, buf)), count)
		rt.Equal(rt.Must(f.Size()), 8*count)
		rt.Equal(rt.Must(f.PositionShared()), count)
		for i, got := 0, make([]int64, 1); i < count; i += step {
			rt.Must(mpiio.ReadAt(f, int64(i), got))
			rt.Equal(got[0], int64(i+1))
		}
		rt.OK(f.Close())
	})
}

func TestSequentialOrderedWrites(t *testing.T) {
	everywhere(t, 4, func(world *mpi.Comm) {
		r, e := world.Rank(), mpi.TypeOf[int16]()
		f := rt.Must(mpiio.Open(world, pathOf("tape"), mpiio.WriteOnly|mpiio.Create|mpiio.Sequential))
		rt.Equal(rt.Must(mpiio.WriteOrdered(f, bytes.Repeat([]byte{'0' + byte(r)}, r))), r)
		rt.Fails(f.SetView(0, e, e, mpiio.External32), mpi.ErrArg, "DisplacementCurrent")
		rt.OK(f.SetView(mpiio.DisplacementCurrent, e, e, mpiio.External32))
		rt.Equal(rt.Must(mpiio.WriteOrdered(f, slices.Repeat([]int16{'-'<<8 | '0' + int16(r)}, r))), r)
		rt.OK(f.Close())
		holds(world, "tape", []byte("122333-1-2-2-3-3-3"))

		f, got := rt.Must(mpiio.Open(world, pathOf("tape"), mpiio.ReadOnly|mpiio.Sequential)), make([]byte, r)
		rt.Must(mpiio.ReadOrdered(f, got))
		rt.Same(got, bytes.Repeat([]byte{'0' + byte(r)}, r))
		rt.OK(f.Close())
	})
}

func TestAppendStartsBothPointersAtTheEnd(t *testing.T) {
	everywhere(t, 2, func(world *mpi.Comm) {
		f := openWith(world, "f", []byte("old"), mpiio.ReadWrite|mpiio.Create|mpiio.Append)
		rt.Equal(rt.Must(f.Position()), 3)
		rt.Must(mpiio.WriteOrdered(f, []byte{'a' + byte(world.Rank())}))
		rt.Must(mpiio.WriteAtAll(f, 0, []byte("O")))
		rt.OK(f.Close())
		holds(world, "f", []byte("Oldab"))
	})
}

func TestSizeAndState(t *testing.T) {
	rt.Run(t, 2, func(world *mpi.Comm) {
		const mode = mpiio.ReadWrite | mpiio.UniqueOpen
		f := openWith(world, "f", []byte("abcdef"), mode, mpi.WithInfo(mpi.Info{"cb_nodes": "3", "unknown": "x"}))
		rt.OK(f.SetSize(2))
		rt.OK(f.Preallocate(1))
		holds(world, "f", []byte("ab"))
		rt.OK(f.Preallocate(3))
		rt.Equal(rt.Must(f.Size()), 3)
		rt.OK(f.SetSize(4))
		rt.OK(f.Sync())
		holds(world, "f", []byte("ab\x00\x00"))

		rt.OK(f.SetInfo(mpi.Info{"cb_buffer_size": "512"}))
		info := rt.Must(f.Info())
		rt.Same([]string{info["cb_nodes"], info["cb_buffer_size"], info["unknown"], info["filename"]}, []string{"3", "512", "", pathOf("f")})
		rt.Equal(rt.Must(f.Mode()), mode)
		rt.Equal(rt.Must(f.Group()).Size(), 2)
		rt.OK(f.Close())
		if world.Rank() == 0 {
			rt.OK(mpiio.Delete(pathOf("f")))
			rt.Equal(len(rt.Must(os.ReadDir(rt.Dir()))), 0)
		}
	})
}

func TestOrderedReadMeetsTheEnd(t *testing.T) {
	rt.Goroutines(t, 3, func(world *mpi.Comm) {
		f, got := openWith(world, "f", []byte("abc"), mpiio.ReadOnly), make([]byte, 2)
		n, err := mpiio.ReadOrdered(f, got)
		rt.Equal(string(got[:n]), []string{"ab", "c", ""}[world.Rank()])
		rt.Equal(err, on(world, 0, nil, io.EOF))
		rt.Equal(rt.Must(f.PositionShared()), 6)
		rt.OK(f.Close())
	})
}

func TestReadThroughOverlappingView(t *testing.T) {
	rt.Goroutines(t, 2, func(world *mpi.Comm) {
		f, b := openWith(world, "f", []byte("abcdefgh"), mpiio.ReadOnly), mpi.TypeOf[byte]()
		rt.OK(f.SetView(int64(world.Rank()), b, rt.Must(b.IndexedBlock(1, []int{0, 0, 2})), mpiio.Native))
		got := make([]byte, 6)
		rt.Must(mpiio.ReadAll(f, got))
		rt.Equal(string(got), on(world, 0, "aacddf", "bbdeeg"))

		rt.OK(f.SetView(int64(world.Rank()), b, rt.Must(b.Indexed([]int{4, 1}, []int{0, 1})), mpiio.Native))
		rt.Must(mpiio.ReadAll(f, got))
		rt.Equal(string(got), on(world, 0, "abcdbe", "bcdecf"))
		rt.Equal(errors.Is(f.SetView(0, b, rt.Must(b.Indexed([]int{4, 1}, []int{1, 0})), mpiio.Native), mpi.ErrType), true)
		rt.OK(f.Close())
	})
}

// Each access takes many system calls, so without atomic mode a read would see parts of several writes.
func TestAtomicModeHidesHalfWrites(t *testing.T) {
	everywhere(t, 3, func(world *mpi.Comm) {
		const runs = 50
		f, b := openWith(world, "f", make([]byte, 2*runs), mpiio.ReadWrite), mpi.TypeOf[byte]()
		rt.OK(f.SetView(0, b, rt.Must(b.Resized(0, 2)), mpiio.Native))
		rt.OK(f.SetAtomicity(true))
		rt.Equal(rt.Must(f.Atomicity()), true)
		for i := range 8 {
			write, got := mpiio.IwriteAt(f, 0, bytes.Repeat([]byte{byte(10*i + world.Rank())}, runs)), make([]byte, runs)
			rt.Must(mpiio.ReadAt(f, 0, got))
			rt.Same(got, bytes.Repeat(got[:1], runs))
			rt.Must(write.Wait())
		}
		rt.OK(f.Close())
	})
}

// The ranks watch the file, and make no call until the data is there.
func TestNonblockingCallsNeedNoWait(t *testing.T) {
	everywhere(t, 3, func(world *mpi.Comm) {
		f, own := openWith(world, "f", nil, mpiio.WriteOnly), []byte{'a' + byte(world.Rank())}
		await := func(want string, requests ...mpi.Request) {
			for string(rt.Must(os.ReadFile(pathOf("f")))) != want {
				time.Sleep(time.Millisecond)
			}
			rt.OK(mpi.Waitall(requests...))
		}
		await("abc..", mpiio.IwriteOrdered(f, own), mpiio.IwriteShared(f, on(world, 2, []byte(".."), nil)))
		deal(world, f)
		await("abcabc", mpiio.IwriteAll(f, bytes.Repeat(own, 2)))
		rt.OK(f.Close())
	})
}

func TestSharedWriterFromManyGoroutines(t *testing.T) {
	everywhere(t, 3, func(world *mpi.Comm) {
		const writers, lines = 4, 25
		f := openWith(world, "log", nil, mpiio.WriteOnly)
		var group sync.WaitGroup
		for w := range writers {
			group.Go(func() {
				for line := range lines {
					rt.Must(f.SharedWriter().Write([]byte{byte(world.Rank()*writers + w), byte(line)}))
				}
			})
		}
		group.Wait()
		rt.OK(f.Close())
		next := make([]byte, world.Size()*writers)
		for record := range slices.Chunk(rt.Must(os.ReadFile(pathOf("log"))), 2) {
			rt.Equal(record[1], next[record[0]])
			next[record[0]]++
		}
		rt.Same(next, bytes.Repeat([]byte{lines}, len(next)))
	})
}
