package file

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

var (
	readAt       = Way{}
	writeAt      = Way{Write: true}
	readAtAll    = Way{Collective: true}
	writeAtAll   = Way{Write: true, Collective: true}
	writeShared  = Way{Write: true, Pointer: Shared}
	writeOrdered = Way{Write: true, Pointer: Shared, Collective: true}
)

// modelRank is a rank on a host of its own.
type modelRank struct {
	*mpi.Comm
	host *client
}

func onModel(t *testing.T, s *server, body func(r modelRank)) {
	t.Helper()
	rt.Goroutines(t, 2, func(world *mpi.Comm) { body(modelRank{world, &client{server: s}}) })
}

func (r modelRank) open(name string, mode Mode, info map[string]string) *File {
	return rt.Must(openOn(r.host, "Open", (*comm.Comm)(r.Comm), name, mode, info, nil))
}

// inTurn runs first on rank 0, and then second on rank 1.
func (r modelRank) inTurn(first, second func()) {
	for rank, step := range []func(){first, second} {
		rt.OK(r.Barrier())
		if r.Rank() == rank {
			step()
		}
	}
	rt.OK(r.Barrier())
}

// deal gives the ranks runs of the file in turn.
func (r modelRank) deal(f *File, length int) {
	run := rt.Must(rt.Must(datatype.Byte.Contiguous(length)).Resized(0, 2*length))
	rt.OK(f.SetView("SetView", View{int64(length * r.Rank()), datatype.Byte, run, "native"}, nil, nil))
}

func (r modelRank) letters(n int) []byte { return bytes.Repeat([]byte{'a' + byte(r.Rank())}, n) }

func do(f *File, way Way, offset int, data []byte) (int, error) {
	var status engine.Status
	f.Do(&Access{Way: way, Call: "access", Offset: int64(offset), Buf: datatype.Bytes(data)}, &status)
	return status.Bytes, status.Err
}

func read(f *File, way Way, n int) string {
	data := make([]byte, n)
	n, err := do(f, way, 0, data)
	if !errors.Is(err, io.EOF) {
		rt.OK(err)
	}
	return string(data[:n])
}

// needsLocks checks that a program leaves want in the file. With "ufs:", which takes no locks, it must not.
func needsLocks(t *testing.T, contents, want string, program func(r modelRank, name string) *File) {
	t.Helper()
	for _, name := range []string{"f", "ufs:f"} {
		s := newServer(contents)
		onModel(t, s, func(r modelRank) { rt.OK(program(r, name).Close("Close")) })
		if got := string(s.data); (got == want) != (name == "f") || len(s.locks) > 0 {
			t.Errorf("%s holds %.40q, with %d locks left; with locks and only then it should hold %.40q", name, got, len(s.locks), want)
		}
	}
}

func TestNFSKeepsANeighboursBytes(t *testing.T) {
	// The ranks flush in the order that loses most.
	flushInTurn := func(r modelRank, f *File) *File {
		flush := func() { rt.OK(f.storage.raw.Sync()) }
		r.inTurn(flush, flush)
		return f
	}
	for _, c := range []struct {
		name, want string
		write      func(r modelRank, f *File)
	}{
		{"disjoint ranges", "aaabbb", func(r modelRank, f *File) { rt.Must(do(f, writeAt, 3*r.Rank(), r.letters(3))) }},
		{"collective", "aaabbb", func(r modelRank, f *File) { rt.Must(do(f, writeAtAll, 3*r.Rank(), r.letters(3))) }},
		{"holes", strings.Repeat("ab", 20), func(r modelRank, f *File) {
			r.deal(f, 1)
			rt.Must(do(f, writeAt, 0, r.letters(20)))
		}},
		{"aggregated", strings.Repeat("ab", 20), func(r modelRank, f *File) {
			rt.OK(f.SetInfo("SetInfo", map[string]string{"cb_buffer_size": "5"}))
			r.deal(f, 1)
			rt.Must(do(f, writeAtAll, 0, r.letters(20)))
		}},
		{"gathered", strings.Repeat(strings.Repeat("a", longRun+1)+strings.Repeat("b", longRun+1), 2), func(r modelRank, f *File) {
			rt.OK(f.SetInfo("SetInfo", map[string]string{"cb_buffer_size": strconv.Itoa(2*longRun + 2)}))
			r.deal(f, longRun+1)
			rt.Must(do(f, writeAtAll, 0, r.letters(2*longRun+2)))
		}},
		{"shared pointer", "abab", func(r modelRank, f *File) {
			rt.Must(do(f, writeOrdered, 0, r.letters(1)))
			write := func() { rt.Must(do(f, writeShared, 0, r.letters(1))) }
			r.inTurn(write, write)
		}},
		{"nonblocking", strings.Repeat("ab", 100), func(r modelRank, f *File) {
			var requests []engine.Handle
			for i := range 100 {
				requests = append(requests, f.Start(&Access{Way: writeAt, Offset: int64(2*i + r.Rank()), Buf: datatype.Bytes(r.letters(1))}))
			}
			for _, h := range requests {
				rt.OK(h.Wait().Err)
			}
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			needsLocks(t, "", c.want, func(r modelRank, name string) *File {
				f := r.open(name, WriteOnly|Create, nil)
				c.write(r, f)
				return flushInTurn(r, f)
			})
		})
	}
}

// Rank 0 resizes the file, and has not seen rank 1 make it longer.
func TestNFSResizesFromThePresentSize(t *testing.T) {
	resized := func(resize func(*File, string, int64) error, size int64) func(modelRank, string) *File {
		return func(r modelRank, name string) *File {
			f := r.open(name, WriteOnly, nil)
			r.inTurn(func() {}, func() { rt.Must(do(f, writeAt, 3, []byte("new"))) })
			rt.OK(f.Sync("Sync"))
			rt.OK(resize(f, "resize", size))
			return f
		}
	}
	needsLocks(t, "old", "old", resized((*File).SetSize, 3))
	needsLocks(t, "old", "oldnew\x00", resized((*File).Preallocate, 7))
}

func TestNFSShowsAnotherHostsWrite(t *testing.T) {
	for what, c := range map[string]struct {
		mode         Mode
		look         func(r modelRank, f *File) string
		fresh, stale string
	}{
		"read": {ReadWrite, func(_ modelRank, f *File) string { return read(f, readAt, 9) }, "newer", "old"},
		"sieved read": {ReadWrite, func(r modelRank, f *File) string {
			r.deal(f, 1)
			return read(f, readAt, 9)
		}, "ee", "l"},
		"aggregated read": {ReadWrite, func(r modelRank, f *File) string {
			rt.OK(f.SetInfo("SetInfo", map[string]string{"cb_buffer_size": "3"}))
			r.deal(f, 1)
			return read(f, readAtAll, 9)
		}, "ee", "e"},
		"size": {WriteOnly, func(_ modelRank, f *File) string { return strconv.Itoa(int(rt.Must(f.Size("Size")))) }, "5", "3"},
		"seek": {ReadWrite, func(_ modelRank, f *File) string {
			return strconv.Itoa(int(rt.Must(f.SeekIndividual("Seek", 0, io.SeekEnd))))
		}, "5", "3"},
	} {
		for name, want := range map[string]string{"f": c.fresh, "ufs:f": c.stale} {
			t.Run(what+" of "+name, func(t *testing.T) {
				onModel(t, newServer("old"), func(r modelRank) {
					f := r.open(name, c.mode, nil)
					rt.Must(f.storage.raw.ReadAt(make([]byte, 3), 0)) // fills the cache
					r.inTurn(func() { rt.Must(do(f, writeAt, 0, []byte("newer"))) }, func() {})
					rt.OK(f.Sync("Sync"))
					rt.OK(r.Barrier())
					rt.OK(f.Sync("Sync"))
					if got := c.look(r, f); r.Rank() == 1 {
						rt.Equal(got, want)
					}
					rt.OK(f.Close("Close"))
				})
			})
		}
	}
}

func TestWhichFilesAreLocked(t *testing.T) {
	for _, c := range []struct {
		name     string
		nfsRanks int
		want     bool
	}{{"f", 0, false}, {"f", 1, true}, {"nfs:f", 0, true}, {"ufs:f", 2, false}, {"lustre:f", 2, true}} {
		onModel(t, newServer("old"), func(r modelRank) {
			r.host.local = r.Rank() >= c.nfsRanks
			f := r.open(c.name, ReadOnly|Append, nil)
			rt.Equal(f.position, 3)
			rt.Equal(r.host.calls > 0, c.want)
			rt.OK(f.Close("Close"))
		})
	}
}

func TestNFSClientThatSawTheFileMissing(t *testing.T) {
	s := newServer("")
	onModel(t, s, func(r modelRank) {
		r.host.sawMissing = true
		f := r.open("f", WriteOnly|Create|Exclusive, nil)
		rt.Must(do(f, writeAt, r.Rank(), r.letters(1)))
		rt.OK(f.Close("Close"))
		rt.Equal(s.afterPowerCut(), "ab")
	})
}

func TestNFSWithoutALockDaemon(t *testing.T) {
	s := newServer("old")
	s.lockErr = syscall.ENOLCK
	onModel(t, s, func(r modelRank) {
		f := r.open("f", ReadWrite, nil)
		for _, way := range []Way{readAt, writeAt, writeAtAll, writeOrdered} {
			rt.Fails(rt.ErrOf(do(f, way, 0, r.letters(1))), errs.IO, "lock daemon", "ufs:")
		}
		rt.Fails(f.SetSize("SetSize", 0), syscall.ENOLCK)
		rt.OK(f.Close("Close"))
		f = r.open("ufs:f", ReadOnly, nil)
		rt.Equal(read(f, readAt, 9), "old")
		rt.OK(f.Close("Close"))
	})
}

func TestROMIOsVariableStandsInForAPrefix(t *testing.T) {
	t.Setenv("ROMIO_FSTYPE_FORCE", "ufs:")
	s := newServer("old")
	s.lockErr = syscall.ENOLCK
	onModel(t, s, func(r modelRank) {
		f := r.open("f", ReadOnly, nil)
		rt.Equal(read(f, readAt, 9), "old")
		rt.OK(f.Close("Close"))
	})
}

func TestCloseSyncs(t *testing.T) {
	write := func(r modelRank, f *File) { rt.Must(do(f, writeAt, r.Rank(), r.letters(1))) }
	for _, c := range []struct {
		name, contents string
		mode           Mode
		hint           string
		use            func(r modelRank, f *File)
		want           string
		syncs          int
	}{
		{"written", "old", 0, "", write, "abd", 2},
		{"written by one for all", "old", 0, "", func(r modelRank, f *File) { rt.Must(do(f, writeOrdered, 0, r.letters(1))) }, "abd", 1},
		{"truncated", "old", 0, "", func(_ modelRank, f *File) { rt.OK(f.SetSize("SetSize", 1)) }, "o", 1},
		{"preallocated", "old", 0, "", func(_ modelRank, f *File) { rt.OK(f.Preallocate("Preallocate", 4)) }, "old\x00", 1},
		{"new", "", Create, "", write, "ab", 2},
		{"new and empty", "", Create, "", func(modelRank, *File) {}, "", 1},
		{"only read", "old", Create, "", func(_ modelRank, f *File) { read(f, readAt, 3) }, "old", 0},
		{"turned off", "", Create, "false", write, "missing", 0},
		{"synced before", "", Create, "", func(r modelRank, f *File) {
			write(r, f)
			rt.OK(f.Sync("Sync"))
			rt.Equal(r.host.server.afterPowerCut(), "ab")
		}, "ab", 2},
		{"not kept", "old", DeleteOnClose, "", write, "old", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, path := newServer(c.contents), filepath.Join(t.TempDir(), "f")
			rt.OK(os.WriteFile(path, nil, 0o666)) // for DeleteOnClose
			onModel(t, s, func(r modelRank) {
				f := r.open(path, ReadWrite|c.mode, map[string]string{"tutti_sync_on_close": c.hint})
				c.use(r, f)
				rt.OK(f.Close("Close"))
				rt.Equal(s.afterPowerCut(), c.want)
				rt.Equal(s.syncs, c.syncs)
			})
		})
	}
}

func TestFailedSyncFailsCloseOnAllRanks(t *testing.T) {
	data, entry := newServer("old"), newServer("")
	data.syncErr, entry.entryErr = syscall.ENOSPC, syscall.ENOSPC
	for _, s := range []*server{data, entry} {
		onModel(t, s, func(r modelRank) {
			f := r.open("f", WriteOnly|Create, nil)
			rt.Must(do(f, writeAt, 0, r.letters(r.Rank())))
			rt.Fails(f.Sync("Sync"), errs.NoSpace)
			rt.Fails(f.Close("Close"), errs.NoSpace)
			rt.Equal(f.Closed(), true)
		})
	}
}

func TestHintsChooseWhoWrites(t *testing.T) {
	for _, c := range []struct {
		buffering, write string
		dealt, direct    bool
	}{
		{"", "", true, false}, {"", "", false, true}, {"", "disable", true, true},
		{"", "enable", false, false}, {"false", "", true, true}, {"false", "enable", true, false},
	} {
		s := newServer("")
		onModel(t, s, func(r modelRank) {
			f := r.open("f", WriteOnly|Create, map[string]string{"cb_nodes": "1", "collective_buffering": c.buffering, "romio_cb_write": c.write})
			offset, want := 2*r.Rank(), "aabb"
			if c.dealt {
				offset, want = 0, "abab"
				r.deal(f, 1)
			}
			rt.Must(do(f, writeAtAll, offset, r.letters(2)))
			rt.Equal(f.storage.changed.Load(), c.direct || r.Rank() == 0)
			rt.OK(f.Close("Close"))
			rt.Equal(s.afterPowerCut(), want)
		})
	}
}

// Rank 0 starts a write while another of its goroutines waits in SetView for rank 1.
func TestSharedAccessBehindSetViewTakesTheNewView(t *testing.T) {
	s := newServer("....")
	onModel(t, s, func(r modelRank) {
		f := r.open("f", WriteOnly, nil)
		done := make(chan error)
		setView := func() { done <- f.SetView("SetView", View{2, datatype.Byte, datatype.Byte, "native"}, nil, nil) }
		var write engine.Handle
		r.inTurn(func() {
			go setView()
			for f.orderedPending.Load() == 0 {
				runtime.Gosched()
			}
			write = f.Start(&Access{Way: writeShared, Buf: datatype.Bytes(r.letters(1))})
		}, func() { go setView() })
		rt.OK(<-done)
		rt.OK(write.Wait().Err)
		rt.OK(f.Close("Close"))
		rt.Equal(s.afterPowerCut(), "..a.")
	})
}
