package mpitest

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/observe/explore"
	"github.com/tutti-mpi/tutti/internal/testkit/testjob"
	"github.com/tutti-mpi/tutti/mpi"
)

const seedVariable = "TUTTI_SEED"

// Explore is [Run] many times over, each with a seed that decides what MPI leaves open:
//
//   - the order in which messages of different ranks arrive, and so which one a wildcard matches;
//   - when a poll succeeds, and which of several complete requests Waitany and its kin report first;
//   - whether a standard send to another rank is buffered, or waits for its receive.
//
// It stops at the first seed that fails, shows what the ranks logged in that
// run, and prints a command that replays it. The seeds are 1 to 100, or 1 to
// 10 with -short. TUTTI_SEED gives another, such as 7, or a range, such as 1-5000.
//
// A seed replays however busy the machine is, since the ranks take turns. It
// does not decide races between the goroutines of one rank, nor when a timer fires.
func Explore(t *testing.T, n int, f func(t testing.TB, world *mpi.Comm)) {
	t.Helper()
	if testjob.InRank() {
		return
	}
	first, last, err := parseSeeds(os.Getenv(seedVariable), testing.Short())
	if err != nil {
		t.Fatal(err)
	}
	var noted sync.Map
	for seed := first; trySeed(t, n, seed, explore.New(seed, &noted), nil, first == last, f) && seed < last; seed++ {
	}
}

// trySeed reports whether the run passed. It shows the log of one that did only if verbose. The director and the plot may be nil.
func trySeed(t *testing.T, n int, seed uint64, director *explore.Director, p *plot, verbose bool, f func(t testing.TB, world *mpi.Comm)) bool {
	t.Helper()
	replay := replayCommand(t, seed)
	if left := timeLeft(t); left > 0 {
		// The timeout ends the process, and with it the test's log.
		defer time.AfterFunc(left, func() {
			fmt.Fprintf(os.Stderr, "mpitest: seed %d is still running, close to the timeout. To replay it: %s\n", seed, replay)
		}).Stop()
	}
	var log bytes.Buffer
	j, failedBefore := newJob(t, &log), t.Failed()
	j.plot = p
	err := j.runLocal(n, director, f)
	o := j.outcome()
	failed := err != nil || o.failed || t.Failed() && !failedBefore // by the race detector, say
	if failed || o.skipped || verbose {
		_, _ = log.WriteTo(t.Output()) // as in the testing package
	}
	if err != nil {
		t.Error(err)
		o = fatal
	}
	if err != nil && director != nil {
		if sends := director.Unbuffered(); sends != nil {
			t.Logf("these sends were not buffered, as MPI allows, and no receive had matched them:\n%s", strings.Join(sends, "\n"))
		}
	}
	if failed && director != nil && director.Hurried() {
		t.Log("a goroutine ran or slept for so long that the other ranks went on without it, so a replay may differ")
	}
	if failed {
		t.Log(p.verdict(t, seed))
	}
	o.apply(t)
	return !failed
}

func replayCommand(t *testing.T, seed uint64) string {
	return fmt.Sprintf("%s=%d go test -run '%s'", seedVariable, seed, strings.ReplaceAll(testjob.Pattern(t), "'", `'\''`))
}

func parseSeeds(text string, short bool) (first, last uint64, err error) {
	if text == "" && short {
		return 1, 10, nil
	} else if text == "" {
		return 1, 100, nil
	}
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		to = from
	}
	first, err = strconv.ParseUint(from, 10, 64)
	if err == nil {
		last, err = strconv.ParseUint(to, 10, 64)
	}
	if err != nil || last < first {
		return 0, 0, fmt.Errorf("%s=%q: want a seed, such as 7, or a range, such as 1-5000", seedVariable, text)
	}
	return first, last, nil
}
