package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

var largeTests = os.Getenv("TUTTI_TEST_LARGE") == "1"

func init() { personas["ranks"] = playRanks }

// playRanks is an MPI program, whose argument names what it does.
func playRanks() {
	switch os.Args[1] {
	case "empty":
		mpi.Main(func(*mpi.Comm) error { return nil })
	case "deferred":
		session, err := mpi.Init()
		if err != nil {
			panic(err)
		}
		defer func() { _ = session.Finalize() }()
		if err := failLast(session.World(), func() { panic("out of cheese") }); err != nil {
			panic(err)
		}
	default:
		mpi.Main(func(world *mpi.Comm) error { return play(world, os.Args[1]) })
	}
}

func play(world *mpi.Comm, part string) error {
	switch part {
	case "sum":
		sum := []int{world.Rank()}
		err := mpi.Allreduce(world, sum, sum, mpi.Sum)
		if world.Rank() == 0 {
			fmt.Println(sum[0])
		}
		return err
	case "exit":
		code, _ := strconv.Atoi(os.Args[2])
		return failLast(world, func() { os.Exit(code) })
	case "abort":
		return failLast(world, func() { world.Abort(7) })
	case "kill":
		return failLast(world, func() { _ = syscall.Kill(os.Getpid(), syscall.SIGKILL) })
	case "panic":
		return failLast(world, func() { panic("out of cheese") })
	case "wait":
		return failLast(world, func() { fmt.Println("ready"); time.Sleep(time.Minute) })
	case "halves":
		return printHalves(world)
	case "cores":
		fmt.Println(runtime.GOMAXPROCS(0))
		return nil
	case "parent":
		child := exec.Command("ranks", "sum")
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		return child.Run()
	}
	return errors.New("no such part")
}

// failLast has the last rank fail while the others, which have all talked to it, wait for it.
func failLast(world *mpi.Comm, fail func()) error {
	last := world.Size() - 1
	if world.Rank() == last {
		for peer := range last {
			if _, err := mpi.Sendrecv(world, []int{0}, peer, 0, []int{0}, peer, 0); err != nil {
				return err
			}
		}
		fail()
	}
	if _, err := mpi.Sendrecv(world, []int{0}, last, 0, []int{0}, last, 0); err != nil {
		return err
	}
	_, err := mpi.Recv(world, []int{0}, last, 1)
	return err
}

func printHalves(world *mpi.Comm) error {
	fmt.Print("first half, ")
	if err := world.Barrier(); err != nil {
		return err
	}
	time.Sleep(200 * time.Millisecond)
	fmt.Println("second half")
	if err := world.Barrier(); err != nil || world.Rank() != 0 {
		return err
	}
	fmt.Print("go on? ")
	_, err := fmt.Scanln()
	return err
}

func TestFirstFailureDecides(t *testing.T) {
	runs := 3
	if largeTests {
		runs = 100
	}
	for name, s := range map[string]scenario{
		"exit":    {line: "tutti run -n 4 ranks exit 3", code: 3, stderr: "tutti: rank 3 exited with code 3\n$"},
		"abort":   {line: "tutti run -n 4 ranks abort", code: 7, stderr: "tutti: rank 3 aborted the job with code 7\n$"},
		"signal":  {line: "tutti run -n 4 ranks kill", code: 137, stderr: "tutti: rank 3 was killed by signal 9 .*\n$"},
		"wrapped": {line: "tutti run -n 4 sh -c 'ranks exit 3; exit $?'", code: 3, stderr: "tutti: rank 3 exited with code 3\n$"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for range runs {
				s.check(t)
			}
		})
	}
}

func TestMPIJobs(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"sum":             {line: "tutti run -n 2 ranks sum : -n 3 ranks sum", stdout: "10\n"},
		"no launcher":     {line: "ranks sum", stdout: "0\n"},
		"empty":           {line: "tutti run -n 16 ranks empty"},
		"one after other": {line: "tutti run -n 3 sh -c 'ranks sum; ranks sum'", stdout: "3\n3\n"},
		"child of a rank": {line: "tutti run -n 2 ranks parent", stdout: "0\n0\n"},
		"no tutti-pmix":   {line: `r=$(command -v ranks); PATH= PMIX_RANK=0 "$r" sum`, code: 1, stderr: "needs tutti-pmix on the PATH"},
		"no Finalize":     {line: "tutti run -n 3 ranks exit 0", code: 1, stderr: "rank 2 exited without calling Finalize"},
		"no Init":         {line: "tutti run -n 2 ranks sum : true", code: 1, stderr: "rank 2 exited without calling Init"},
		"panic":           {line: "tutti run -n 2 --timeout 20 ranks panic", code: 2, stderr: "(?s)out of cheese.*tutti: rank 1 "},
		"deferred":        {line: "tutti run -n 2 --timeout 20 ranks deferred", code: 2, stderr: "(?s)out of cheese.*tutti: rank 1 "},
	})
}

func TestManyRanks(t *testing.T) {
	if !largeTests {
		t.Skip("set TUTTI_TEST_LARGE=1")
	}
	scenario{line: "tutti run -n 256 ranks sum", stdout: "32640\n"}.check(t)
}

func TestWrappedRanksGo(t *testing.T) {
	checkNothingLeft(t, "exec tutti run -n 3 sh -c 'ranks wait; sleep 60'", "ready\n")
}

// timeout moves its child to another process group, out of the launcher's reach.
func TestRanksInOtherGroupsGo(t *testing.T) {
	checkNothingLeft(t, "exec tutti run --grace 100ms -n 2 sh -c 'timeout 60 ranks wait; sleep 60'", "ready\n")
}

func TestWholeLinesAndPrompt(t *testing.T) {
	t.Parallel()
	cmd, _ := typed(t, "tutti run -n 4 ranks halves")
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	stdout := startReading(t, cmd)
	got := readUntil(t, stdout, "go on? ")
	_, _ = io.WriteString(stdin, "\n")
	rest, _ := io.ReadAll(stdout)
	if got += string(rest); cmd.Wait() != nil || strings.Count("\n"+got, "\nfirst half, second half") != 4 {
		t.Errorf("got %q, %v", got, cmd.ProcessState)
	}
}

func TestEachRankHasItsShare(t *testing.T) {
	cmd, _ := typed(t, "tutti run -n 2 ranks cores")
	output, err := cmd.Output()
	var a, b int
	_, _ = fmt.Sscan(string(output), &a, &b)
	// An odd core, with both its threads, goes to one of them; under a CPU limit, to neither.
	if all := max(2, runtime.GOMAXPROCS(0)); err != nil || a+b < all-1 || a+b > all || max(a-b, b-a) > 2 {
		t.Errorf("of %d cores the ranks got %q, %v", all, output, err)
	}
}

func TestHostNameDoesNotResolve(t *testing.T) {
	const isolated = "unshare --map-root-user --uts --net "
	if cmd, _ := typed(t, isolated+"hostname nowhere.invalid"); cmd.Run() != nil {
		t.Skip("cannot make namespaces here")
	}
	scenario{line: isolated + "sh -c 'hostname nowhere.invalid && tutti run -n 3 ranks sum'", stdout: "3\n"}.check(t)
}

func TestUnderHydra(t *testing.T) {
	if os.Getenv("TUTTI_MPICH") == "" {
		t.Skip("set TUTTI_MPICH to MPICH's install prefix")
	}
	scenario{line: `"$TUTTI_MPICH/bin/mpiexec" -iface lo -n 4 ranks sum`, stdout: "6\n"}.check(t)
}
