package main

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func init() { personas["doomed"] = playDoomed }

// playDoomed has the last rank fail as its argument says: in a probe, and after all ranks have had a message.
func playDoomed() {
	mpi.Main(func(world *mpi.Comm) error {
		size, rank := world.Size(), world.Rank()
		ranktest.Must(mpi.Sendrecv(world, []int64{0}, (rank+1)%size, 0, []int64{0}, (rank+size-1)%size, 0))
		ranktest.OK(world.Barrier())
		if rank < size-1 {
			return ranktest.ErrOf(mpi.Recv(world, []int{0}, size-1, 1))
		}
		go func() { _, _ = world.Probe(0, 1) }()
		for !(*comm.Comm)(world).Engine().Asleep() {
			time.Sleep(time.Millisecond)
		}
		switch os.Args[1] {
		case "panic":
			panic("out of cheese")
		case "abort":
			world.Abort(7)
		case "error":
			return errors.New("out of cheese")
		case "kill":
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		}
		time.Sleep(time.Minute)
		return nil
	})
}

// What a test keeps of a report: the ranks, the failure, the messages, the last rank's unfinished call, and the files.
const afterDoom = ` &>/dev/null; tutti report t.json | tr -s ' ' | sed -n '/^Ranks/p; /^Failure/p; s/^\(Point-to-point [0-9]* [0-9]* B\).*/\1/p
	/^Unfinished/,/^$/s/.* Probe \([0-9]\) tutti\/trace_linux_test.go:.*/Unfinished on \1/p'; ls`

func doomed(command, failure string) scenario {
	return scenario{
		line:   `cd "$TMPDIR"; ` + command + afterDoom,
		stdout: "Failure " + failure + "\nPoint-to-point 3 24 B\nRanks 3\nUnfinished on 2\nt.html\nt.json\n",
	}
}

func TestFailedJobLeavesItsTrace(t *testing.T) {
	checkScenarios(t, map[string]scenario{"kill": doomed("tutti run -n 3 --trace t.json doomed kill", "rank 2 was killed by signal 9 (SIGKILL: killed)")})
}

func TestEveryEndLeavesATrace(t *testing.T) {
	ranktest.NeedLarge(t)
	const here, hosts = "tutti run -n 3 --trace t.json ", overSSH + "tutti run --host a,b:2 --trace t.json "
	// The time may be up before the ranks have reached their calls, so each try gives them longer.
	timeout := func(run string) scenario {
		s := doomed(`for s in 1 3 9 27; do `+run+`--timeout $s doomed hang; grep -qs 'Probe.*unfinished' t.json && break; done`, "the job timed out")
		s.line = "(" + s.line + ") | sed 's/timed out.*/timed out/'"
		return s
	}
	alone := func(how, failure string) scenario {
		s := doomed("TUTTI_TRACE=t.json doomed "+how, "")
		s.stdout = "Failure " + failure + "\nPoint-to-point 1 8 B\nRanks 1\nUnfinished on 0\nt.html\nt.json\n"
		return s
	}
	checkScenarios(t, map[string]scenario{
		"panic":             doomed(here+"doomed panic", "rank 2 exited with code 2"),
		"abort":             doomed(here+"doomed abort", "rank 2 aborted the job with code 7"),
		"timeout":           timeout(here),
		"under a script":    doomed(here+"sh -c 'doomed kill; exit 3'", "rank 2 exited with code 3"),
		"restarted":         doomed(here+"--restarts 1 doomed kill", "rank 2 was killed by signal 9 (SIGKILL: killed)"),
		"kill, on hosts":    doomed(hosts+"$(command -v doomed) kill", "rank 2 on b was killed by signal 9 (SIGKILL: killed)"),
		"timeout, on hosts": timeout(hosts),
		"panic, alone":      alone("panic", "rank 0 panicked"),
		"abort, alone":      alone("abort", "rank 0 aborted the job with code 7"),
		"error, alone":      alone("error", "rank 0: out of cheese"),
		"a script's own descriptor": {
			line:   `cd "$TMPDIR"; ` + here + `bash -c 'exec 8>>own; ranks sum'; wc -c <own; tutti report t.json | grep -c Failure; :`,
			stdout: "0\n0\n3\n",
		},
	})
}

func TestFailingRankSavesItsTraceUnderHydra(t *testing.T) {
	t.Setenv("HYDRA", filepath.Join(mpichPrefix(t), "bin", "mpiexec"))
	// Hydra may kill another rank while that adds its own events.
	scenario{
		line:   `cd "$TMPDIR"; (TUTTI_TRACE=t.json "$HYDRA" -iface lo -n 3 doomed abort` + afterDoom + `) | sed '/^Ranks/d; /^Point/d; s/ (the trace is cut short)//'`,
		stdout: "Failure rank 2 aborted the job with code 7\nUnfinished on 2\nt.html\nt.json\n",
	}.check(t)
}
