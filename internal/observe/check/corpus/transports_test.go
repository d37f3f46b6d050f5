package corpus_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/internal/testkit/testjob"
	"github.com/tutti-mpi/tutti/mpi"
)

// Without cross copies, the accesses to a served window are messages even in one process.
func TestWindowsByMessages(t *testing.T) {
	ranktest.NeedLarge(t)
	t.Setenv("TUTTI_CROSS_COPY", "off")
	for _, theme := range []func(*testing.T){TestResults, TestConflicts, TestAssertions, TestStalls} {
		t.Run("", theme)
	}
}

// Where the target serves the window, a LockAll leaves the lock to the first access.
func TestAccessThatWaitsForItsLock(t *testing.T) {
	t.Setenv("TUTTI_CROSS_COPY", "off")
	err := program{2, func(w *mpi.Comm, wrong bool) { lockAllOf(w, served(w), wrong) }}.local(t, "on", true)
	if err == nil || !strings.Contains(err.Error(), "waiting for another rank to release a lock") {
		t.Errorf("the job ended with %v", err)
	}
}

var rankPrefix = regexp.MustCompile(`(?m)^\[\d+\] `)

func TestReportsOfProcesses(t *testing.T) {
	ranktest.NeedLarge(t)
	for _, c := range []struct {
		program
		theme, check, transport string
	}{
		{program{2, putsUnderSharedLocks}, "conflicts", "on", "shm"},
		{program{3, putsInOneExposure}, "conflicts", "on", "tcp"},
		{program{2, receivedInReverseOrder}, "unbuffered", "strict", "shm"},
		{program{2, sendBehindBroadcast}, "unbuffered", "strict", "tcp"},
	} {
		t.Run(c.name(), func(t *testing.T) {
			r := testjob.Run(t, testjob.Job{
				Ranks: c.ranks, Env: []string{"TUTTI_CHECK=" + c.check, "TUTTI_TRANSPORT=" + c.transport}, Timeout: time.Minute,
				Main: func(string) {
					mpi.Main(func(w *mpi.Comm) error {
						c.run(w, true)
						return nil
					})
				},
			})
			if want := goldenReports(c.theme)[c.name()]; r.Err == nil || want == "" || !strings.Contains(rankPrefix.ReplaceAllString(r.Stderr, ""), want) {
				t.Errorf("the job ended with %v and printed\n%s\nwant\n%s", r.Err, r.Stderr, want)
			}
		})
	}
}

// No deadlock can be proved of a rank that polls, and it must not wait for ever.
func TestStrictLetsAPollingSenderGo(t *testing.T) {
	ranktest.NeedLarge(t)
	err := program{2, func(w *mpi.Comm, _ bool) {
		if w.Rank() == 0 {
			request := mpi.Isend(w, ints(1), 1, 0)
			for complete := false; !complete; time.Sleep(time.Millisecond) {
				_, complete, _ = request.Test()
			}
		}
		ok(w.Barrier())
		if w.Rank() == 1 {
			done(mpi.Recv(w, ints(1), 0, 0))
		}
	}}.local(t, "strict", true)
	if err != nil {
		t.Error(err)
	}
}
