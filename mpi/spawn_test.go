package mpi_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// A spawned copy of the test binary plays the role that its arguments name.
const playCommand = "play"

var roles = map[string]func(world, parent *mpi.Comm, args []string){}

func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != playCommand {
		m.Run()
		return
	}
	mpi.Main(func(world *mpi.Comm) error {
		roles[os.Args[2]](world, world.Session().Parent(), os.Args[3:])
		return nil
	})
}

func testBinary() string { return must(os.Executable()) }

func play(role ...string) []string { return append([]string{playCommand}, role...) }

// spawn starts n ranks in a role, from c's last rank.
func spawn(c *mpi.Comm, n int, role ...string) *mpi.Comm {
	return must(c.Spawn(testBinary(), play(role...), n, c.Size()-1))
}

// runParents is ranktest.Run for ranks that spawn. As goroutines they are their children's launcher.
func runParents(t *testing.T, n int, f func(world *mpi.Comm), settings ...string) {
	t.Helper()
	needProcesses(t)
	if slices.Contains(settings, "TUTTI_TLS=on") && ranktest.OverLibfabric() { // which refuses TLS
		t.Setenv("TUTTI_TRANSPORT", "tcp")
	}
	ranktest.Run(t, n, f, settings...)
}

func needProcesses(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("ranks are processes only on Linux")
	}
	t.Setenv("GORACE", "atexit_sleep_ms=0 halt_on_error=1")
}

func init() {
	roles["converse"] = func(_, parent *mpi.Comm, _ []string) { converse(parent) }
	roles["work"] = func(_, parent *mpi.Comm, _ []string) { workTogether(parent, true) }
}

func TestSpawn(t *testing.T) {
	for _, setting := range []string{"TUTTI_TRANSPORT=shm", "TUTTI_TRANSPORT=tcp", "TUTTI_TLS=on", "TUTTI_CHECK=on"} {
		t.Run(setting, func(t *testing.T) {
			runParents(t, 2, func(world *mpi.Comm) {
				expect(world.Session().Parent() == nil, "a job that was not spawned has parents")
				children := spawn(world, 3, "work")
				equal(children.RemoteSize(), 3)
				workTogether(children, false)
			}, setting)
		})
	}
}

func init() {
	roles["describe"] = func(world, parent *mpi.Comm, args []string) {
		equal(must(parent.Name()), "MPI_COMM_PARENT")
		expect(world.Session().UniverseSize() >= world.Size(), "the universe is smaller than the world")
		ok(mpi.SendValue(parent, fmt.Sprintf("%d of %d, program %d, %q in %s", world.Rank(), world.Size(), world.Session().AppNum(), args, must(os.Getwd())), 0, 0))
		ok(parent.Disconnect())
		expect(world.Session().Parent() == nil, "the parents outlast Disconnect")
	}
}

func TestSpawnMultiple(t *testing.T) {
	runParents(t, 2, func(world *mpi.Comm) {
		dir, long := must(filepath.EvalSymlinks(ranktest.Dir())), fmt.Sprintf("%05000d", 7)
		var programs []mpi.Program // they matter only on the root
		if world.Rank() == 0 {
			ok(os.Symlink(testBinary(), filepath.Join(dir, "linked")))
			programs = []mpi.Program{
				{Command: testBinary(), Args: play("describe", "", "a b\n"), Procs: 2},
				{Command: "linked", Args: play("describe", long), Procs: 1, Info: mpi.Info{"wdir": "/", "path": "/absent:" + dir, "host": "localhost"}},
			}
		}
		children := must(world.SpawnMultiple(programs, 0, mpi.WithInfo(mpi.Info{"wdir": dir})))
		for child, want := range []string{
			`0 of 3, program 0, ["" "a b\n"] in ` + dir, `1 of 3, program 0, ["" "a b\n"] in ` + dir, `2 of 3, program 1, ["` + long + `"] in /`,
		} {
			if world.Rank() == 0 {
				equal(hear[string](children, child), want)
			}
		}
		ok(children.Disconnect())
	})
}

func hear[T any](c *mpi.Comm, source int) T {
	v, _, err := mpi.RecvValue[T](c, source, 0)
	ok(err)
	return v
}

// descend merges a family with so many further generations, of which each is spawned by all before it.
func descend(family *mpi.Comm, generations int) {
	for ; generations > 0; generations-- {
		family = must(spawn(family, 1, "descend", strconv.Itoa(generations-1)).Merge(false))
	}
	collaborate(family)
}

func init() {
	roles["descend"] = func(_, parent *mpi.Comm, args []string) {
		descend(must(parent.Merge(true)), must(strconv.Atoi(args[0])))
	}
	roles["delegate"] = func(world, parent *mpi.Comm, _ []string) {
		ok(parent.Disconnect())
		converse(spawn(world, 1, "converse"))
	}
}

func TestChildrenSpawn(t *testing.T) {
	runParents(t, 2, func(world *mpi.Comm) {
		descend(world, 3)
		ok(spawn(world, 2, "delegate").Disconnect())
	})
}

// Two jobs that know only their parents meet through them.
func init() {
	roles["elder"] = func(_, parent *mpi.Comm, _ []string) {
		family := must(parent.Merge(true))
		workTogether(must(family.IntercommCreate(0, nil, 0, 0)), false)
	}
	roles["younger"] = func(world, parent *mpi.Comm, _ []string) {
		workTogether(must(world.IntercommCreate(0, parent, 0, 5)), true)
	}
}

func TestIntercommCreateAcrossJobs(t *testing.T) {
	runParents(t, 2, func(world *mpi.Comm) {
		family := must(spawn(world, 2, "elder").Merge(false))
		younger := spawn(world, 2, "younger")
		workTogether(must(family.IntercommCreate(0, younger, 0, 5)), false)
	})
}

func meetByGroups(inter *mpi.Comm, high bool) {
	all := must(inter.Merge(high))
	whole := must(must(all.Group()).CommCreate("all"))
	collaborate(whole)
	again := must(must(inter.Group()).IntercommCreate(0, must(inter.RemoteGroup()), 0, "both"))
	converse(again)
	halves := [2]mpi.Group{must(must(all.Group()).Incl(0, 2)), must(must(all.Group()).Incl(1, 3))}
	mixed := must(halves[all.Rank()%2].IntercommCreate(0, halves[1-all.Rank()%2], 0, "mixed"))
	converse(mixed)
	pids := must(mpi.AllgatherValue(all, os.Getpid()))
	for _, c := range []*mpi.Comm{mixed, again, whole, all, inter} {
		ok(c.Disconnect())
	}
	if !high { // nothing else ties the children to their parents
		awaitExit(pids[2])
	}
}

func init() {
	roles["groups"] = func(_, parent *mpi.Comm, _ []string) { meetByGroups(parent, true) }
}

func TestGroupsAcrossJobs(t *testing.T) {
	runParents(t, 2, func(world *mpi.Comm) { meetByGroups(spawn(world, 2, "groups"), false) })
}

func TestRanksSpawnAtOnce(t *testing.T) {
	runParents(t, 2, func(world *mpi.Comm) {
		done := make(chan error)
		for range 2 {
			alone := must(world.Session().Self().Dup())
			go func() {
				child := spawn(alone, 1, "describe")
				hear[string](child, 0)
				done <- child.Disconnect()
			}()
		}
		ok(<-done)
		ok(<-done)
	})
}

func init() {
	roles["leave"] = func(_, parent *mpi.Comm, _ []string) {
		// Disconnect completes what is pending.
		mpi.Isend(parent, pattern(1<<20, 1), 0, 1).Free()
		ok(mpi.SendValue(parent, os.Getpid(), 0, 0))
		ok(parent.Disconnect())
	}
}

func TestChildExitsAfterDisconnect(t *testing.T) {
	runParents(t, 1, func(world *mpi.Comm) {
		for range 3 {
			child := spawn(world, 1, "leave")
			pid, long := hear[int](child, 0), make([]byte, 1<<20)
			mpi.Irecv(child, long, 0, 1).Free()
			ok(child.Disconnect())
			same(long, pattern(1<<20, 1))
			fails(child.Barrier(), mpi.ErrComm)
			awaitExit(pid)
			ok(world.Barrier())
		}
	})
}

func init() {
	roles["dawdle"] = func(_, parent *mpi.Comm, _ []string) {
		time.Sleep(300 * time.Millisecond)
		converse(parent)
	}
}

func TestToWaitForAnotherJobIsNoHang(t *testing.T) {
	runParents(t, 2, func(world *mpi.Comm) {
		converse(must(world.Spawn("sh", append([]string{"-c", `sleep 0.3; exec "$0" "$@"`, testBinary()}, play("dawdle")...), 1, 0)))
	}, "TUTTI_CHECK=on", "TUTTI_HANG_REPORT=100ms")
}

func TestSpawningLeavesNoDescriptors(t *testing.T) {
	runParents(t, 1, func(world *mpi.Comm) {
		spawnAndPart := func() {
			child := spawn(world, 1, "describe")
			hear[string](child, 0)
			ok(child.Disconnect())
		}
		open := func() int { return len(must(os.ReadDir("/proc/self/fd"))) }
		spawnAndPart()
		before := open() // which may still count those of the first child
		for range 12 {
			spawnAndPart()
		}
		for deadline := time.Now().Add(time.Minute); open() > before; time.Sleep(2 * time.Millisecond) {
			expect(time.Now().Before(deadline), "%d descriptors are open, up from %d", open(), before)
			must(world.Failed()) // for its progress
		}
	})
}

func TestCannotSpawn(t *testing.T) {
	runParents(t, 2, func(world *mpi.Comm) {
		try := func(command string, n int, hints mpi.Info, args ...string) error {
			return errOf(world.Spawn(command, args, n, 1, mpi.WithInfo(hints)))
		}
		fails(try("no-such-program", 2, nil), mpi.ErrSpawn, "no-such-program")
		fails(try("/etc/passwd", 1, nil), mpi.ErrSpawn, "/etc/passwd")
		fails(try("true", 2, nil), mpi.ErrSpawn, "without calling Init")
		fails(try("false", 2, nil), mpi.ErrSpawn, "code 1")
		fails(try("true", 1, mpi.Info{"wdir": "/absent"}), mpi.ErrSpawn, "/absent")
		fails(try("true", 1, mpi.Info{"host": "elsewhere.invalid"}), mpi.ErrSpawn, "elsewhere.invalid")
		fails(try("true", 1<<20, nil), mpi.ErrSpawn, "65536")
		fails(try("true", 1, nil, "a\x00b"), mpi.ErrSpawn)
		fails(try("true", 0, nil), mpi.ErrArg)
		fails(try("", 1, nil), mpi.ErrArg)
		fails(errOf(world.SpawnMultiple(nil, 0)), mpi.ErrArg)
		fails(errOf(world.Spawn("true", nil, 1, 2)), mpi.ErrRoot)

		// The ranks that did start do not remain.
		pidFile := filepath.Join(ranktest.Dir(), "pid")
		fails(errOf(world.SpawnMultiple([]mpi.Program{
			{Command: "sh", Args: []string{"-c", `echo -n $$ >$0.new; mv $0.new $0; exec "$@"`, pidFile, testBinary(), playCommand, "converse"}, Procs: 1},
			{Command: "sh", Args: []string{"-c", "until test -e $0; do sleep 0.01; done; exit 3", pidFile}, Procs: 1},
		}, 0)), mpi.ErrSpawn, "code 3")
		awaitExit(must(strconv.Atoi(string(must(os.ReadFile(pidFile))))))
		converse(spawn(world, 1, "converse"))
	})
}
