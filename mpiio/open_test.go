package mpiio_test

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"testing"
	"time"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// hasHints checks that the hints in effect on the file "f" are the defaults, but for some changes.
func hasHints(f *mpiio.File, changes mpi.Info) {
	want := mpi.Info{
		"cb_buffer_size": "4194304", "cb_nodes": "16", "collective_buffering": "true", "romio_cb_read": "automatic", "romio_cb_write": "automatic",
		"tutti_sync_on_close": "true", "mpi_memory_alloc_kinds": "mpi,system", "filename": pathOf("f"),
	}
	maps.Copy(want, changes)
	got := rt.Must(f.Info())
	rt.Expect(maps.Equal(got, want), "got the hints %v, want %v", got, want)
}

func TestHintsThatOpenOnMPICH(t *testing.T) {
	rt.Goroutines(t, 2, func(world *mpi.Comm) {
		for _, c := range []struct{ key, value, inEffect string }{
			{"collective_buffering", "enable", "true"},
			{"collective_buffering", "DISABLE", "false"},
			{"collective_buffering", "automatic", "true"},
			{"collective_buffering", "perhaps", "true"},
			{"cb_nodes", "-1", "2"},
			{"cb_nodes", "0", "2"},
			{"cb_nodes", " +1 host", "1"},
			{"cb_nodes", "many", "16"},
			{"cb_nodes", "99999999999999999999", "2147483647"},
			{"cb_buffer_size", "16M", "16777216"},
			{"cb_buffer_size", "64 kB", "65536"},
			{"cb_buffer_size", "8G", "1073741824"},
			{"cb_buffer_size", "3.0", "3"},
			{"cb_buffer_size", "0", "4194304"},
			{"cb_buffer_size", "-1", "4194304"},
			{"cb_buffer_size", "", "4194304"},
			{"romio_cb_write", "ENABLE", "enable"},
			{"romio_cb_write", "disable", "disable"},
			{"romio_cb_read", "enable", "enable"},
			{"romio_cb_read", "true", "automatic"},
			{"tutti_sync_on_close", "false", "false"},
			{"mpi_assert_memory_alloc_kinds", "system", "system"},
		} {
			given, inEffect := mpi.Info{c.key: c.value}, mpi.Info{c.key: c.inEffect}
			f := openWith(world, "f", nil, mpiio.ReadWrite, mpi.WithInfo(given))
			hasHints(f, inEffect)
			rt.OK(f.Close())

			f = openWith(world, "f", nil, mpiio.ReadWrite)
			rt.OK(f.SetInfo(given))
			hasHints(f, inEffect)
			own, got := []byte{'a' + byte(world.Rank()), '-'}, make([]byte, 2)
			rt.Must(mpiio.WriteAtAll(f, 0, own[:0]))
			rt.Must(mpiio.WriteAtAll(f, int64(2*world.Rank()), own))
			rt.Must(mpiio.ReadAtAll(f, 1, got))
			rt.Equal(string(got), "-b")
			rt.OK(f.Close())
			holds(world, "f", []byte("a-b-"))
		}
	})
}

func TestIgnoredHintsAreNotReported(t *testing.T) {
	rt.Goroutines(t, 2, func(world *mpi.Comm) {
		ignored := mpi.Info{
			"access_style": "write_once", "cb_block_size": "4096", "chunked": "4,4", "chunked_item": "8", "chunked_size": "2,2",
			"io_node_list": "a,b", "nb_proc": "2", "num_io_nodes": "2", "striping_factor": "4", "striping_unit": "1048576",
			"mpi_assert_memory_alloc_kinds": "cuda", "romio_ds_write": "enable", "unknown": "x",
			"mpi_memory_alloc_kinds": "cuda", "filename": "other", "file_perm": "0600", // the file exists
		}
		f, b := openWith(world, "f", nil, mpiio.ReadWrite|mpiio.Create, mpi.WithInfo(ignored)), mpi.TypeOf[byte]()
		hasHints(f, nil)
		rt.OK(f.SetInfo(ignored))
		rt.OK(f.SetView(0, b, b, mpiio.Native, mpi.WithInfo(ignored)))
		hasHints(f, nil)
		rt.OK(f.Close())

		f = rt.Must(mpiio.Open(world, pathOf("new"), mpiio.ReadWrite|mpiio.Create, mpi.WithInfo(mpi.Info{"file_perm": "640"})))
		rt.OK(f.SetInfo(ignored))
		hasHints(f, mpi.Info{"file_perm": "0640", "filename": pathOf("new")})
		rt.OK(f.Close())

		f = rt.Must(mpiio.Open(world, pathOf("odd"), mpiio.ReadWrite|mpiio.Create, mpi.WithInfo(mpi.Info{"file_perm": "rw-"})))
		hasHints(f, mpi.Info{"file_perm": "0666", "filename": pathOf("odd")})
		rt.OK(f.Close())
	})
}

func TestOpenEndsWhenItsCommunicatorIsRevoked(t *testing.T) {
	everywhere(t, 3, func(world *mpi.Comm) {
		c := rt.Must(world.Dup())
		if world.Rank() == 2 {
			time.Sleep(10 * time.Millisecond) // so that the others are likely to wait by now
			rt.OK(c.Revoke())
		} else {
			rt.Fails(rt.ErrOf(mpiio.Open(c, pathOf("f"), mpiio.WriteOnly|mpiio.Create)), mpi.ErrRevoked, "rank 2 called Revoke")
		}
		rt.Fails(rt.ErrOf(os.Stat(pathOf("f"))), fs.ErrNotExist)
	})
}

func TestOpenEndsWithItsContext(t *testing.T) {
	everywhere(t, 2, func(world *mpi.Comm) {
		const mode = mpiio.WriteOnly | mpiio.Create
		c := rt.Must(world.Dup())
		ctx, cancel := context.WithCancel(context.Background())
		f := rt.Must(mpiio.Open(c.WithContext(ctx), pathOf("f"), mode))
		cancel()
		rt.Must(mpiio.WriteOrdered(f, []byte("x")))
		rt.OK(f.Close())

		if world.Rank() == 0 {
			ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
			defer cancel()
			rt.Fails(rt.ErrOf(mpiio.Open(c.WithContext(ctx), pathOf("late"), mode)), context.DeadlineExceeded)
		}
		rt.OK(world.Barrier())
		if world.Rank() == 1 {
			rt.Fails(rt.ErrOf(mpiio.Open(c, pathOf("late"), mode)), mpi.ErrRevoked)
		}
		rt.Fails(rt.ErrOf(os.Stat(pathOf("late"))), fs.ErrNotExist)
	})
}
