package corpus_test

import (
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/internal/testkit/testjob"
	"github.com/tutti-mpi/tutti/mpi"
)

// processes runs f on ranks that are processes, with the checker on.
func processes(t *testing.T, ranks int, f func(w *mpi.Comm), settings ...string) testjob.Result {
	return testjob.Run(t, testjob.Job{
		Ranks: ranks, Env: append(settings, "TUTTI_CHECK=on", "TUTTI_HANG_REPORT=off"), Timeout: time.Minute,
		Main: func(string) {
			mpi.Main(func(w *mpi.Comm) error {
				f(w)
				return nil
			})
		},
	})
}

func TestMistakeOfAllRanksIsReportedOnceAndAlone(t *testing.T) {
	r := processes(t, 4, func(w *mpi.Comm) { ok(mpi.Bcast(w, ints(1), w.Rank())) })
	if r.Err == nil || strings.Count(r.Stderr, "\n") != 5 || !strings.Contains(r.Stderr, "tutti: check: ranks disagree on the root") {
		t.Errorf("the job ended with %v and printed\n%s", r.Err, r.Stderr)
	}
}

func TestNoteIsPrintedOnceAndIsNotFatal(t *testing.T) {
	r := processes(t, 3, func(w *mpi.Comm) {
		for range 3 {
			ok(mpi.Send(w, ints(1), w.Rank(), 0))
			done(mpi.Recv(w, ints(1), w.Rank(), 0))
		}
	})
	if r.Err != nil || strings.Count(r.Stderr, "tutti: note: a blocking send to the rank itself") != 1 {
		t.Errorf("the job ended with %v and printed\n%s", r.Err, r.Stderr)
	}
}

// outlive has rank 0 die with work left undone on all ranks, and returns the communicator of the others.
func outlive(w *mpi.Comm, die func()) *mpi.Comm {
	mpi.Isend(w, ints(1), (w.Rank()+1)%w.Size(), 0)
	must(w.Agree(0))
	if w.Rank() == 0 {
		die()
	} else if w.Rank() == 1 {
		ranktest.Fails(w.Barrier(), mpi.ErrProcFailed)
	}
	return must(w.Shrink())
}

func TestWorkThatADeathCutShortIsNoMistake(t *testing.T) {
	ranktest.Survive(t, 2, []int{0}, func(w *mpi.Comm, die func()) { ok(outlive(w, die).Barrier()) }, "TUTTI_CHECK=strict")
}

func TestSurvivorsAreStillChecked(t *testing.T) {
	for name, c := range map[string]struct {
		run  func(w *mpi.Comm, wrong bool)
		want []string
	}{
		"roots":    {func(w *mpi.Comm, _ bool) { ok(mpi.Bcast(w, ints(1), w.Rank())) }, []string{"has root 1", "has root 2"}},
		"deadlock": {receiveCycle, []string{"check: deadlock", "rank 0: has died", "1 -> 2 -> 1"}},
	} {
		afterDeath := func(w *mpi.Comm, die func()) {
			if w.Rank() == 0 {
				die()
			}
			c.run(must(w.Shrink()), true)
		}
		t.Run(name, func(t *testing.T) {
			r := processes(t, 3, func(w *mpi.Comm) { afterDeath(w, func() { os.Exit(3) }) }, "TUTTI_SURVIVE=on")
			local := mpi.Local(3, func(w *mpi.Comm) error {
				afterDeath(w, runtime.Goexit)
				return nil
			}, mpi.WithInfo(mpi.Info{"tutti_check": "on", "tutti_survive": "on"}))
			for _, want := range c.want {
				if r.Err == nil || !strings.Contains(r.Stderr, want) || local == nil || !strings.Contains(local.Error(), want) {
					t.Fatalf("want %q; processes ended with %v and printed\n%s\nand goroutines ended with %v", want, r.Err, r.Stderr, local)
				}
			}
		})
	}
}

const spawnedArgument = "spawned"

// A spawned copy of the test binary talks to its parent, and then makes a mistake.
func TestMain(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != spawnedArgument {
		m.Run()
		return
	}
	mpi.Main(func(w *mpi.Comm) error {
		ok(mpi.Bcast(w.Session().Parent(), ints(1), 0))
		return mpi.Bcast(w, ints(1), w.Rank())
	})
}

func TestMistakeInSpawnedJobEndsItsParents(t *testing.T) {
	r := processes(t, 1, func(w *mpi.Comm) {
		children := must(w.Spawn(must(os.Executable()), []string{spawnedArgument}, 2, 0))
		ok(mpi.Bcast(children, ints(1), mpi.Root))
	})
	if r.Err == nil || strings.Count(r.Stderr, "tutti: check: ranks disagree on the root") != 1 {
		t.Errorf("the job ended with %v and printed\n%s", r.Err, r.Stderr)
	}
}
