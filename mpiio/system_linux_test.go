package mpiio_test

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// One rank's handle is on a device that is always full.
func TestOneRanksFullDiskFailsAll(t *testing.T) {
	everywhere(t, 3, func(world *mpi.Comm) {
		rt.OK(openWith(world, "f", nil, mpiio.ReadOnly).Close())
		full := func(_ int, err error) {
			rt.Fails(err, mpiio.ErrNoSpace, "/dev/full")
			rt.Fails(err, syscall.ENOSPC)
		}
		for _, bad := range []int{0, 2} {
			f := rt.Must(mpiio.Open(world, on(world, bad, "/dev/full", pathOf("f")), mpiio.WriteOnly, mpi.WithInfo(mpi.Info{"cb_buffer_size": "64"})))
			if bad == 0 { // it writes short ordered data for all
				inEachForm("WriteOrdered", f, 0, []byte("x"), full)
			}
			for _, dealt := range []bool{false, true} {
				for _, name := range allAccesses {
					if dealt {
						withHoles(world, f, name)
					}
					if strings.HasPrefix(name, "Write") && (world.Rank() == bad || familyOf[byte](name).end != nil) {
						inEachForm(name, f, 0, make([]byte, 5000), full)
					}
				}
			}
			rt.OK(f.Close())
		}
	})
}

// The limit on a file's size lets a write begin, and stops it part of the way.
func TestShortWriteIsAnError(t *testing.T) {
	rt.Processes(t, 2, func(world *mpi.Comm) {
		const limit = 1000
		f := openWith(world, "f", nil, mpiio.WriteOnly)
		var old syscall.Rlimit
		rt.OK(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old))
		rt.OK(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: old.Max}))
		for _, dealt := range []bool{false, true} {
			for _, name := range allAccesses {
				if !strings.HasPrefix(name, "Write") {
					continue
				}
				a := familyOf[byte](name)
				for _, how := range a.forms() {
					rt.OK(f.SetSize(0))
					if b := mpi.TypeOf[byte](); dealt {
						withHoles(world, f, name)
					} else {
						rt.OK(f.SetView(0, b, b, mpiio.Native))
					}
					n, err := a.launch(how, f, 0, bytes.Repeat([]byte("x"), limit+1))()
					rt.Fails(err, mpiio.ErrIO, "too large")
					rt.Fails(err, syscall.EFBIG)
					rt.Expect(n <= limit, "%s wrote %d bytes", name, n)
				}
			}
		}
		rt.Fails(f.SetSize(limit+1), syscall.EFBIG)
		rt.Fails(f.Preallocate(limit+1), syscall.EFBIG)
		rt.OK(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old))
		rt.OK(f.Close())
	})
}

func TestShortWriteOfLongRunsIsAnError(t *testing.T) {
	rt.Processes(t, 2, func(world *mpi.Comm) {
		const length, limit = 8 << 10, 20 << 10
		f := openWith(world, "f", nil, mpiio.WriteOnly)
		dealRuns(world, f, length)
		var old syscall.Rlimit
		rt.OK(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old))
		rt.OK(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: old.Max}))
		data := bytes.Repeat([]byte("x"), 2*length)
		rt.Fails(rt.ErrOf(mpiio.WriteAtAll(f, 0, data)), syscall.EFBIG)
		rt.OK(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old))
		rt.Equal(rt.Must(f.Size()), limit)
		rt.Must(mpiio.WriteAtAll(f, 0, data))
		rt.OK(f.Close())
		holds(world, "f", bytes.Repeat(data, 2))
	})
}

// Permissions do not stop a privileged test, so it also checks that the folder never changes.
func TestReadOnlyFolderThenAnother(t *testing.T) {
	rt.Processes(t, 3, func(world *mpi.Comm) {
		folder := pathOf("sealed")
		if world.Rank() == 0 {
			rt.OK(os.Mkdir(folder, 0o777))
			rt.OK(os.WriteFile(folder+"/data", []byte("abcdef"), 0o444))
			rt.OK(os.Chmod(folder, 0o555))
		}
		rt.OK(world.Barrier())
		before := rt.Must(os.Stat(folder)).ModTime()
		rt.OK(os.Chdir(folder))
		f := rt.Must(mpiio.Open(world, "data", mpiio.ReadOnly))
		scratch := rt.Must(mpiio.Open(world, "../scratch", mpiio.WriteOnly|mpiio.Create|mpiio.DeleteOnClose))
		got := make([]byte, 2)
		rt.Must(mpiio.ReadOrdered(f, got[:1]))
		rt.OK(os.Chdir(rt.Dir()))
		rt.Must(mpiio.ReadOrdered(f, got[1:]))
		rt.Equal(string(got), []string{"ad", "be", "cf"}[world.Rank()])
		rt.Equal(rt.Must(f.Size()), 6)
		rt.Equal(len(rt.Must(os.ReadDir(folder))), 1)
		rt.OK(f.Close())
		rt.OK(scratch.Close())
		rt.Fails(rt.ErrOf(os.Stat("scratch")), fs.ErrNotExist)
		rt.Equal(len(rt.Must(os.ReadDir("."))), 1)
		rt.Equal(rt.Must(os.Stat(folder)).ModTime(), before)
		rt.OK(os.Chmod(folder, 0o777))
	})
}

func TestPermissionHint(t *testing.T) {
	rt.Goroutines(t, 2, func(world *mpi.Comm) {
		f := rt.Must(mpiio.Open(world, pathOf("f"), mpiio.WriteOnly|mpiio.Create, mpi.WithInfo(mpi.Info{"file_perm": "0600"})))
		rt.OK(f.Close())
		rt.Equal(rt.Must(os.Stat(pathOf("f"))).Mode(), 0o600)

		f = rt.Must(mpiio.Open(world, pathOf("sealed"), mpiio.WriteOnly|mpiio.Create, mpi.WithInfo(mpi.Info{"file_perm": "0400"})))
		rt.Equal(rt.Must(os.Stat(pathOf("sealed"))).Mode(), 0o400)
		rt.Must(mpiio.WriteAtAll(f, int64(world.Rank()), []byte("x")))
		rt.OK(f.Close())
		holds(world, "sealed", []byte("xx"))
	})
}

func TestNamesWithColons(t *testing.T) {
	rt.Processes(t, 2, func(world *mpi.Comm) {
		rt.OK(os.Chdir(rt.Dir()))
		for _, c := range []struct{ name, path string }{
			{"ufs:f", "f"}, {"nfs:f", "f"}, {"lustre:" + pathOf("f"), "f"}, {"gpfs:f", "f"}, {"ufs:nfs:f", "nfs:f"},
			{"12:30", "12:30"}, {"other:f", "other:f"}, {"UFS:f", "UFS:f"}, {"./ufs:f", "ufs:f"},
		} {
			for _, mode := range []mpiio.Mode{0, mpiio.DeleteOnClose} {
				f := rt.Must(mpiio.Open(world, c.name, mpiio.WriteOnly|mpiio.Create|mpiio.Exclusive|mode))
				rt.Must(mpiio.WriteAtAll(f, int64(world.Rank()), []byte{'a' + byte(world.Rank())}))
				rt.Equal(rt.Must(f.Size()), 2)
				rt.Equal(rt.Must(f.Info())["filename"], c.name)
				holds(world, c.path, []byte("ab"))
				rt.OK(f.Close())
				if world.Rank() == 0 {
					if mode == 0 {
						rt.OK(mpiio.Delete(c.name))
					}
					rt.Equal(len(rt.Must(os.ReadDir("."))), 0)
				}
			}
		}
		rt.Fails(rt.ErrOf(mpiio.Open(world, "ufs:", mpiio.ReadOnly)), mpiio.ErrBadFile)

		// A file that exists only with the prefix in its name is still found.
		rt.OK(openWith(world, "nfs:old", []byte("old"), mpiio.ReadOnly).Close())
		f := rt.Must(mpiio.Open(world, "nfs:old", mpiio.ReadOnly|mpiio.DeleteOnClose))
		rt.Equal(rt.Must(f.Size()), 3)
		rt.OK(f.Close())
		rt.Fails(rt.ErrOf(os.Stat("nfs:old")), fs.ErrNotExist)
	})
}
