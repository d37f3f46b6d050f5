package npy_test

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/file"
	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/internal/testkit/testjob"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/mpiio/npy"
)

// writeUntilKilled writes rows of which the last cannot be read. Marks have padding, so Write copies them, and
// has stored a stage of them when it comes to that one. The fault is turned into a SIGKILL.
func writeUntilKilled(c *mpi.Comm, name string) {
	const readable = 1 << 20
	memory := Must(unix.Mmap(-1, 0, 2*readable, unix.PROT_READ, unix.MAP_ANON|unix.MAP_PRIVATE))
	OK(unix.Mprotect(memory[readable:], unix.PROT_NONE))
	debug.SetPanicOnFault(true)
	defer func() {
		if recover() != nil {
			OK(unix.Kill(os.Getpid(), unix.SIGKILL))
			select {}
		}
	}()
	OK(npy.Write(c, name, unsafe.Slice((*mark)(unsafe.Pointer(&memory[0])), readable/unsafe.Sizeof(mark{})+1)))
}

func TestAKillLeavesTheOldFile(t *testing.T) {
	old := []mark{{1, 2}, {3, 4}}
	for _, c := range []struct {
		ranks, victim int
		survive       string
	}{{1, 0, "off"}, {2, 0, "on"}, {2, 1, "on"}} {
		result := testjob.Run(t, testjob.Job{Ranks: c.ranks, Env: []string{"TUTTI_SURVIVE=" + c.survive}, Timeout: 3 * time.Minute, Main: func(scratch string) {
			mpi.Main(func(world *mpi.Comm) error {
				name := filepath.Join(scratch, "state", "a.npy")
				OK(os.MkdirAll(filepath.Dir(name), 0o777))
				OK(npy.Write(world, name, share(world, old, 1)))
				OK(world.Barrier())
				if world.Rank() == c.victim {
					writeUntilKilled(world, name)
				}
				Fails(npy.Write(world, name, []mark{{5, 6}}), mpi.ErrProcFailed, "npy.Write")
				return nil
			})
		}})
		if testjob.InRank() {
			continue
		}
		if !strings.Contains(result.Stderr+fmt.Sprint(result.Err), "signal 9") || (result.Err == nil) != (c.survive == "on") {
			t.Fatalf("%+v: the job ended with %v:\n%s", c, result.Err, result.Stderr)
		}
		folder := filepath.Join(result.Scratch, "state")
		Goroutines(t, 1, func(world *mpi.Comm) {
			rows, _, err := npy.Read[mark](world, filepath.Join(folder, "a.npy"))
			Same(Must(rows, err), old)
			if names := namesIn(folder); c.ranks == 1 { // nobody was left to remove the new file
				Equal(len(names), 2)
				Expect(Must(os.Stat(filepath.Join(folder, names[0]))).Size() > 1<<20, "the kill came before the writing")
				OK(npy.Write(world, filepath.Join(folder, "a.npy"), old))
			}
			Same(namesIn(folder), []string{"a.npy"})
		})
	}
}

func TestAFailedWriteOnOneRankLeavesTheOldFile(t *testing.T) {
	Processes(t, 2, func(world *mpi.Comm) {
		name := pathOf(put(world, "a.npy", "old"))
		OK(world.Barrier())
		var limit unix.Rlimit
		OK(unix.Getrlimit(unix.RLIMIT_FSIZE, &limit))
		if world.Rank() == 1 {
			signal.Ignore(unix.SIGXFSZ)
			OK(unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1000, Max: limit.Max}))
		}
		err := npy.Write(world, name, make([]int64, 100))
		OK(unix.Setrlimit(unix.RLIMIT_FSIZE, &limit))
		Fails(err, unix.EFBIG, "rank 1")
		OK(world.Barrier())
		Equal(string(Must(os.ReadFile(name))), "old")
		Same(namesIn(Dir()), []string{"a.npy"})
	})
}

func TestWriteLeavesOtherFilesOfTheFolder(t *testing.T) {
	Goroutines(t, 1, func(world *mpi.Comm) {
		underWay := Must(file.Replace(pathOf("a.npy"), nil))
		for _, name := range []string{".a.npy.tmp", ".b.npy.tutti-1.tmp", ".a.npy.tutti-1.tmp"} {
			put(world, name, "")
		}
		OK(npy.Write(world, pathOf("a.npy"), []int{1}))
		OK(underWay.Commit())
		Same(namesIn(Dir()), []string{".a.npy.tmp", ".b.npy.tutti-1.tmp", "a.npy"})

		long := strings.Repeat("é", 127)
		OK(npy.Write(world, "ufs:"+pathOf(long), []int{2}, unsynced))
		OK(npy.Write(world, "nfs:"+pathOf(long), []int{3}, unsynced)) // whose locks must not meet that of the new file
		reads(world, long, []int{3}, 1)
	})
}

func TestWriteFollowsLinksAndKeepsPermissions(t *testing.T) {
	defer unix.Umask(unix.Umask(0o027))
	Goroutines(t, 2, func(world *mpi.Comm) {
		first := func(do func()) {
			OK(world.Barrier())
			if world.Rank() == 0 {
				do()
			}
		}
		target := pathOf("deep/real.npy")
		write := func(n int, want os.FileMode, opts ...mpi.Option) {
			OK(npy.Write(world, pathOf("link"), []int{n}, append(opts, unsynced)...))
			reads(world, "deep/real.npy", []int{n, n}, 2)
			Equal(Must(os.Lstat(target)).Mode(), want)
			Equal(Must(os.Readlink(pathOf("link"))), "short/../next")
		}
		first(func() {
			OK(os.MkdirAll(pathOf("deep/er"), 0o777))
			OK(os.Symlink("deep/er", pathOf("short")))
			OK(os.Symlink("short/../next", pathOf("link")))
			OK(os.Symlink("real.npy", pathOf("deep/next")))
			OK(os.Symlink("loop", pathOf("loop")))
			OK(unix.Mkfifo(pathOf("pipe"), 0o666))
		})
		write(1, 0o640)
		first(func() { OK(os.Chmod(target, 0o606)) })
		write(2, 0o606)
		if os.Geteuid() == 0 {
			first(func() { OK(os.Chown(target, 12, 34)) })
			write(3, 0o606)
			owner := Must(os.Stat(target)).Sys().(*syscall.Stat_t)
			Same([]uint32{owner.Uid, owner.Gid}, []uint32{12, 34})
		}
		first(func() { OK(os.Remove(target)) })
		write(4, 0o440, mpi.WithInfo(mpi.Info{"file_perm": "0444"}))
		Fails(npy.Write(world, pathOf("loop"), []int{}), mpiio.ErrBadFile, "symbolic links")
		Fails(npy.Write(world, pathOf("pipe"), []int{}), mpiio.ErrBadFile, "pipe")
	})
}

func TestWriteHeedsPermissions(t *testing.T) {
	Processes(t, 1, func(world *mpi.Comm) {
		OK(os.Chdir(Dir()))
		OK(os.Chmod(".", 0o777))
		OK(os.Mkdir("shut", 0o777))
		for name, mode := range map[string]os.FileMode{"kept.npy": 0o444, "shut/a.npy": 0o666, "theirs.npy": 0o676} {
			OK(os.Chmod(put(world, name, "old"), mode))
		}
		OK(os.Chmod("shut", 0o555))
		wasRoot := os.Geteuid() == 0
		if wasRoot {
			OK(syscall.Setgroups(nil))
			OK(syscall.Setegid(65534))
			OK(syscall.Seteuid(65534))
			OK(npy.Write(world, "theirs.npy", []int{1}))
			Equal(Must(os.Stat("theirs.npy")).Mode(), 0o666) // its new group gets what everybody had
		}
		Fails(npy.Write(world, "kept.npy", []int{1}), mpiio.ErrAccess, "kept.npy")
		Fails(npy.Write(world, "shut/a.npy", []int{1}), mpiio.ErrAccess, "in its folder")
		if wasRoot {
			OK(syscall.Seteuid(0))
		}
		OK(os.Chmod("shut", 0o755))
		Equal(string(Must(os.ReadFile("kept.npy"))), "old")
	})
}

// Each of two teams writes the file, and reads it, while the other does.
func TestReadSeesOneWholeFileAmongWriters(t *testing.T) {
	rounds := 10
	if Large() {
		rounds = 150
	}
	Goroutines(t, 4, func(world *mpi.Comm) {
		side := world.Rank() / 2
		team := Must(world.Split(side, 0))
		for round := range rounds {
			OK(npy.Write(team, pathOf("a.npy"), []int{2*round + side}, unsynced))
			rows, _, err := npy.Read[int](team, pathOf("a.npy"))
			OK(err)
			Equal(Must(mpi.AllreduceOne(team, rows[0], mpi.Max)), rows[0])
		}
		OK(world.Barrier())
		Same(namesIn(Dir()), []string{"a.npy"})
	})
}

func TestAWaitForOtherRanksEnds(t *testing.T) {
	Goroutines(t, 2, func(world *mpi.Comm) {
		bounded, revoked := Must(world.Dup()), Must(world.Dup())
		if world.Rank() == 0 {
			ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
			defer cancel()
			Fails(npy.Write(bounded.WithContext(ctx), pathOf("a.npy"), []int{1}), context.DeadlineExceeded)
			OK(world.Barrier())
			Fails(refusal[int](revoked, "a.npy"), mpi.ErrRevoked)
			Equal(len(namesIn(Dir())), 0)
		} else {
			OK(world.Barrier())
			OK(revoked.Revoke())
		}
	}, "TUTTI_CHECK=off") // rank 1 skips the calls on purpose
}
