package main

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

func init() { personas["limited"] = playLimited }

// playLimited is an MPI program, whose argument names what it needs of the system.
func playLimited() {
	switch os.Args[1] {
	case "memory":
		mpi.Main(shareMemory)
	case "peers":
		mpi.Main(meetAll)
	case "local":
		if err := mpi.Local(6, meetAll); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	default:
		mpi.Main(func(world *mpi.Comm) error { return talkWithNoDescriptor(world, os.Args[1] == "dial") })
	}
}

// shareMemory passes long messages between allocations, and loads from a peer's part of both kinds of window.
func shareMemory(world *mpi.Comm) error {
	const n = 1 << 20
	me, next, last := world.Rank(), (world.Rank()+1)%world.Size(), (world.Rank()+world.Size()-1)%world.Size()
	buf, err := mpi.Alloc[int32](world, 2*n)
	if err != nil {
		return err
	}
	buf[n-1] = int32(me + 1)
	if _, err := mpi.Sendrecv(world, buf[:n], last, 0, buf[n:], next, 0); err != nil {
		return err
	}
	got := []int32{buf[2*n-1]}
	for _, allocate := range []func(*mpi.Comm, int, ...mpi.Option) (*rma.Window[int32], error){rma.Allocate[int32], rma.AllocateShared[int32]} {
		w, err := allocate(world, n)
		if err != nil {
			return err
		}
		w.Local()[n-1] = int32(me + 1)
		word := make([]int32, 1)
		if err := errors.Join(w.Fence(), w.Get(word, next, n-1), w.Fence(), w.Free()); err != nil {
			return err
		}
		got = append(got, word[0])
	}
	if me == 0 {
		fmt.Println(got)
	}
	return mpi.Free(buf)
}

func meetAll(world *mpi.Comm) error {
	for step := range world.Size() {
		to, from := (world.Rank()+step)%world.Size(), (world.Rank()+world.Size()-step)%world.Size()
		if _, err := mpi.Sendrecv(world, []int{0}, to, 0, []int{0}, from, 0); err != nil {
			return err
		}
	}
	return nil
}

// talkWithNoDescriptor has rank 1 use up its descriptors before its first connection. Rank 0 outlives it if it can.
func talkWithNoDescriptor(world *mpi.Comm, dial bool) (err error) {
	full := os.Getenv("TMPDIR") + "/full"
	if world.Rank() == 1 {
		for err == nil {
			_, err = syscall.Dup(0)
		}
		if err := os.Mkdir(full, 0o700); err != nil {
			return err
		}
	}
	awaitFile(full)
	if dial == (world.Rank() == 1) {
		err = mpi.Ssend(world, []int{0}, 1-world.Rank(), 0)
	} else {
		_, err = mpi.Recv(world, []int{0}, 1-world.Rank(), 0)
	}
	if errors.Is(err, mpi.ErrProcFailed) {
		return nil
	}
	return err
}

func TestJobsRunUnderALimitOnFileSize(t *testing.T) {
	scenarios := map[string]scenario{}
	for _, limit := range []string{"2097152", "20000", "100", "0"} {
		scenarios[limit] = scenario{line: "ulimit -f " + limit + "; tutti run -n 4 --transport shm limited memory", stdout: "[2 2 2]\n"}
	}
	checkScenarios(t, scenarios)
}

func TestALimitOnFileSizeWithNoWayRoundIsNamed(t *testing.T) {
	const isolated = "unshare --map-root-user --ipc sh -c 'echo 0 >/proc/sys/kernel/shmmni"
	if cmd, _ := typed(t, isolated+"'"); cmd.Run() != nil {
		t.Skip("cannot make namespaces here")
	}
	scenario{line: isolated + "; ulimit -f 100; tutti run -n 2 ranks sum'", code: 1, stderr: "ulimit -f.*shmmni"}.check(t)
}

func TestHeatRunsUnderALimitOnFileSize(t *testing.T) {
	scenario{
		line:   "ulimit -f 2097152; tutti run -n 4 ../../examples/heat -size 16 -steps 10 -output $TMPDIR/p.png | grep -c ^wrote",
		stdout: "1\n",
	}.check(t)
}

func TestALimitOnOpenFilesIsNamed(t *testing.T) {
	const named, within = "raise `ulimit -n`, which is ", ` sh -c 'ulimit -n %d; exec limited %s'`
	scenarios := map[string]scenario{
		"launcher": {line: "ulimit -n 14; tutti run -n 16 --transport tcp limited peers", code: 126, stderr: named + "14"},
		"ranks":    {line: "tutti run -n 16 --transport tcp" + fmt.Sprintf(within, 14, "peers"), code: 1, stderr: named + "14"},
		"local":    {line: "ulimit -n 30; TUTTI_TRANSPORT=tcp limited local", code: 1, stderr: named + "30"},
		"lifeline": {line: "tutti run -n 16" + fmt.Sprintf(within, 14, "peers"), code: 1, stderr: named + "14"},
	}
	for _, call := range []string{"dial", "accept"} { // the fault is the rank's own, so it is no death to survive
		scenarios[call] = scenario{
			line: "tutti run -n 2 --survive --transport tcp" + fmt.Sprintf(within, 40, call),
			code: 1, stderr: "(?s)rank 1: cannot .*" + named + "40.*rank 1 exited with code 1\n$",
		}
	}
	checkScenarios(t, scenarios)
}

// Each limit stops another step of Init, until one is enough.
func TestEveryStepOfInitNamesTheLimitOnOpenFiles(t *testing.T) {
	scenarios := map[string]scenario{}
	for _, transport := range []string{"shm", "tcp"} {
		scenarios[transport] = scenario{line: `for n in $(seq 8 30); do
			said=$(tutti run -n 2 --transport ` + transport + ` sh -c "ulimit -n $n; exec limited peers" 2>&1) && exit
			grep -q "ulimit -n., which is $n" <<<$said || echo "$n: $said"
		done; exit 1`}
	}
	checkScenarios(t, scenarios)
}

func TestMoreRanksThanOneProcessHasDescriptorsFor(t *testing.T) {
	const run = "ulimit -n 64; tutti run -n 20 "
	checkScenarios(t, map[string]scenario{
		"sum":     {line: run + "ranks sum", stdout: "190\n"},
		"failure": {line: run + "ranks exit 3", code: 3, stderr: "tutti: rank 19 exited with code 3\n$"},
		"input":   {line: "ulimit -n 64; echo a | HOME=b tutti run -n 20 sh -c 'cat; echo $HOME' | sort -u", stdout: "a\nb\n"},
		"cores":   {line: `cores() { tutti run -n 19 --bind-to core sh -c 'echo $PMI_RANK $(grep Cpus_allowed_list /proc/self/status)' | sort; }; diff <(cores) <(ulimit -n 52; cores)`},
		"remote":  {line: overSSH + run + "--host a ranks sum", stdout: "190\n"},
	})
}

func TestHelpedRanksGo(t *testing.T) {
	checkNothingLeft(t, "ulimit -n 64; exec tutti run -n 14 ranks wait", "ready\n")
}

func TestManyRanksUnderTheUsualLimit(t *testing.T) {
	if !largeTests {
		t.Skip("set TUTTI_TEST_LARGE=1")
	}
	scenario{line: "ulimit -n 1024 -f 2097152; tutti run -n 512 ranks sum", stdout: "130816\n"}.check(t)
}
