package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

func init() { personas["freezing"] = playFreezing }

// playFreezing has rank 1 do as its argument says, while the others reduce 400 kB.
func playFreezing() {
	mpi.Main(func(world *mpi.Comm) error {
		pids := make([]int, world.Size())
		if err := mpi.Allgather(world, []int{os.Getpid()}, pids); err != nil {
			return err
		}
		if os.Args[1] == "late" {
			return missDeadline(world, pids[1])
		}
		last, err := mpi.Resilient(world, func(c *mpi.Comm) error {
			if world.Rank() == 1 {
				if err := holdUp(os.Args[1], pids); err != nil {
					return err
				}
			}
			data := make([]float64, 50_000)
			return mpi.Allreduce(c, data, data, mpi.Sum)
		})
		if err != nil || last.Rank() != 0 {
			return err
		}
		fmt.Println(last.Size(), "ranks")
		if state := stateOf(pids[1]); last.Size() < world.Size() && os.Args[1] != "host" && state != "" && state != "Z" {
			return fmt.Errorf("the evicted process is still there, in state %s", state)
		}
		return nil
	})
}

// holdUpTime is well past the time after which the tests evict.
const holdUpTime = 3 * time.Second

func holdUp(how string, pids []int) error {
	switch how {
	case "compute":
		for began := time.Now(); time.Since(began) < holdUpTime; {
		}
	case "kill":
		return syscall.Kill(os.Getpid(), syscall.SIGKILL)
	case "sleep":
		time.Sleep(holdUpTime)
	case "host":
		if err := syscall.Kill(os.Getppid(), syscall.SIGSTOP); err != nil {
			return err
		}
		fallthrough
	case "stop":
		return syscall.Kill(os.Getpid(), syscall.SIGSTOP)
	case "cue": // for a script that suspends the job
		if err := os.WriteFile("pids.new", []byte(strings.Trim(fmt.Sprint(pids), "[]")), 0o600); err != nil {
			return err
		}
		defer awaitFile("resumed")
		return os.Rename("pids.new", "pids")
	}
	return nil
}

// stateOf returns the kernel's letter for a process, or nothing if that is gone.
func stateOf(pid int) string {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	_, rest, _ := strings.Cut(string(stat), ") ")
	return rest[:min(len(rest), 1)]
}

// missDeadline has rank 0 reduce with rank 1 frozen. Well after the deadline it sends SIGQUIT to $LAUNCHER, if that is set.
func missDeadline(world *mpi.Comm, frozen int) error {
	if world.Rank() == 1 {
		return syscall.Kill(frozen, syscall.SIGSTOP)
	}
	for stateOf(frozen) != "T" && stateOf(frozen) != "" {
		time.Sleep(time.Millisecond)
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	data := make([]float64, 50_000)
	request := mpi.Iallreduce(world.WithContext(ctx), data, data, mpi.Sum)
	cancel() // as a deadline would, once the transfers have begun
	if launcher, err := strconv.Atoi(os.Getenv("LAUNCHER")); err == nil {
		time.AfterFunc(time.Second, func() { _ = syscall.Kill(launcher, syscall.SIGQUIT) })
	}
	if _, err := request.Wait(); !errors.Is(err, context.Canceled) && !errors.Is(err, mpi.ErrProcFailed) {
		return fmt.Errorf("the reduction ended with %w", err)
	}
	fmt.Println("returned")
	return nil
}

const (
	evicting = "cd $TMPDIR; tutti run --survive --evict-after 1s "
	evicted  = "^tutti: rank 1 was evicted, since it had been frozen for 1s; the job goes on without it\n$"
)

func TestAFrozenRankIsEvicted(t *testing.T) {
	t.Parallel()
	checkScenarios(t, map[string]scenario{
		"past a deadline": {line: evicting + "-n 2 freezing late", stdout: "returned\n", stderr: evicted},
		"no --survive":    {line: "tutti run --evict-after 1 true", code: 2, stderr: "--evict-after needs --survive"},
		"no duration":     {line: "tutti run --survive --evict-after soon true", code: 2, stderr: "use seconds or a duration"},
	})
}

func TestOnlyAFrozenRankIsEvicted(t *testing.T) {
	if !largeTests {
		t.Skip("set TUTTI_TEST_LARGE=1")
	}
	t.Parallel()
	suspended := func(stop, resume string) scenario {
		return scenario{stdout: "3 ranks\n", line: fmt.Sprintf(
			"%s -n 3 freezing cue & until [ -e pids ]; do sleep .1; done; %s; sleep 3; %s; sleep 2; touch resumed; wait $!", evicting, stop, resume)}
	}
	const overTCP = overSSH + "export TUTTI_INTERFACE=127.0.0.0/8; cd $TMPDIR; tutti run --survive --evict-after 2s --transport tcp --host a,b,c "
	checkScenarios(t, map[string]scenario{
		"stopped":          {line: evicting + "-n 3 freezing stop", stdout: "2 ranks\n", stderr: evicted},
		"out of its group": {line: evicting + "-n 3 sh -c 'setsid freezing stop; exit $?'", stdout: "2 ranks\n", stderr: evicted},
		"on another host":  {line: overTCP + "freezing stop", stdout: "2 ranks\n", stderr: "^tutti: rank 1 on b was evicted"},
		"with its host": {
			line:   overTCP + "sh -c 'echo $PPID >$ON; exec '$(command -v freezing)' host'; code=$?; kill -KILL $(<b); exit $code",
			stdout: "2 ranks\n", stderr: "^tutti: rank 1 on b was lost: its host has been silent for [4-9]s; the job goes on without it\n$",
		},
		"computing":         {line: "export GOMAXPROCS=1 GODEBUG=asyncpreemptoff=1; " + evicting + "-n 3 freezing compute", stdout: "3 ranks\n"},
		"sleeping":          {line: evicting + "-n 3 freezing sleep", stdout: "3 ranks\n"},
		"Ctrl-Z":            suspended("kill -TSTP $!", "kill -CONT $!"),
		"all processes":     suspended("kill -STOP $! $(<pids)", "kill -CONT $! $(<pids)"),
		"only the ranks":    suspended("kill -STOP $(<pids)", "kill -CONT $(<pids)"),
		"only the launcher": suspended("kill -STOP $!", "kill -CONT $!"),
		"not evicting": {
			line: "LAUNCHER=$$ exec tutti run -n 2 freezing late", code: 131,
			stderr: `(?s)rank 0: .*but its context has ended.* --survive --evict-after .*rank 1: does not answer: it is stopped`,
		},
	})
}
