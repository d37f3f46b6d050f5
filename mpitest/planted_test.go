package mpitest_test

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpitest"
)

type (
	program = func(t testing.TB, world *mpi.Comm)
	runner  = func(t *testing.T, n int, f program)
)

var runners = map[string]runner{"Run": mpitest.Run, "Explore": mpitest.Explore, "Processes": mpitest.Processes}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func send(t testing.TB, world *mpi.Comm, value, dest, tag int) {
	t.Helper()
	ok(t, mpi.Send(world, []int{value}, dest, tag))
}

func recv(t testing.TB, world *mpi.Comm, source, tag int) int {
	t.Helper()
	got := []int{0}
	_, err := mpi.Recv(world, got, source, tag)
	ok(t, err)
	return got[0]
}

// onRank1 does something while the other ranks wait for a message that never comes.
func onRank1(act func(t testing.TB, world *mpi.Comm)) program {
	return func(t testing.TB, world *mpi.Comm) {
		if world.Rank() == 1 {
			act(t, world)
		}
		recv(t, world, 1, 0)
	}
}

// overtaking has rank 1 send to rank 0, and only then let rank 2 do so. MPI allows either to arrive first.
func overtaking(t testing.TB, world *mpi.Comm) {
	if world.Rank() == 1 {
		sent := mpi.Isend(world, []int{1}, 0, 0)
		time.Sleep(time.Millisecond)
		send(t, world, 0, 2, 1)
		ok(t, mpi.Waitall(sent))
	} else {
		recv(t, world, 1, 1)
		time.Sleep(20 * time.Millisecond)
		send(t, world, 2, 0, 0)
	}
}

// planted holds programs for three ranks that do not pass, or not always.
var planted = map[string]program{
	"fatal":  onRank1(func(t testing.TB, _ *mpi.Comm) { t.Fatalf("got %d", 7) }),
	"helper": onRank1(func(t testing.TB, _ *mpi.Comm) { ok(t, errors.New("through a helper")) }),
	"panic":  onRank1(func(testing.TB, *mpi.Comm) { panic("out of tune") }),
	"skip":   onRank1(func(t testing.TB, _ *mpi.Comm) { t.Skip("not today") }),
	"abort":  onRank1(func(_ testing.TB, world *mpi.Comm) { world.Abort(5) }),
	"goroutine": onRank1(func(t testing.TB, _ *mpi.Comm) {
		new(sync.WaitGroup).Go(func() { t.Fatal("from a goroutine") })
	}),
	"cleanup": onRank1(func(t testing.TB, world *mpi.Comm) {
		t.Cleanup(func() { ok(t, world.Barrier()) })
		t.Fatal("before the cleanup")
	}),
	"context": func(t testing.TB, world *mpi.Comm) {
		if world.Rank() == 1 {
			t.Fatal("while the others wait outside MPI")
		}
		<-t.Context().Done()
	},
	"errors": func(t testing.TB, world *mpi.Comm) {
		if world.Rank() > 0 {
			t.Error("wrong", world.Rank())
		}
		ok(t, world.Barrier())
		t.Log("went on")
	},
	"error_then_skip": func(t testing.TB, world *mpi.Comm) {
		if world.Rank() == 0 {
			t.Error("wrong")
		}
		ok(t, world.Barrier())
		if world.Rank() == 1 {
			t.Skip("not today")
		}
	},
	"mistake": func(t testing.TB, world *mpi.Comm) {
		if world.Rank() == 0 {
			ok(t, mpi.Send(world, []float64{1}, 1, 0))
		} else if world.Rank() == 1 {
			recv(t, world, 0, 0)
		}
		ok(t, world.Barrier())
	},

	"note": sendToSelf,

	"wildcard": func(t testing.TB, world *mpi.Comm) {
		if world.Rank() > 0 {
			overtaking(t, world)
		} else if first, second := recv(t, world, mpi.AnySource, 0), recv(t, world, mpi.AnySource, 0); first > second {
			t.Fatalf("rank %d came before rank %d", first, second)
		}
	},
	"completion": func(t testing.TB, world *mpi.Comm) {
		first, second := mpi.Isend(world, []int{1}, mpi.ProcNull, 0), mpi.Isend(world, []int{2}, mpi.ProcNull, 0)
		if i, _, _ := mpi.Waitany(first, second); i != 0 {
			t.Fatalf("request %d came first", i)
		}
		ok(t, mpi.Waitall(first, second))
	},
	"poll": func(t testing.TB, world *mpi.Comm) {
		if world.Rank() == 1 {
			sent := mpi.Isend(world, []int{1}, 0, 0)
			send(t, world, 0, 2, 0)
			ok(t, mpi.Waitall(sent))
		} else if world.Rank() == 2 {
			send(t, world, recv(t, world, 1, 0), 0, 0)
		} else {
			recv(t, world, 2, 0)
			if _, done, _ := mpi.Irecv(world, []int{0}, 1, 0).Test(); !done {
				t.Fatal("the earlier message is not here")
			}
		}
	},
	"buffering": func(t testing.TB, world *mpi.Comm) {
		if other := 1 - world.Rank(); other >= 0 {
			send(t, world, 1, other, 0)
			recv(t, world, other, 0)
		}
	},
}

// TestPlanted is what the other tests run in a process of its own, to read its report.
func TestPlanted(t *testing.T) {
	if os.Getenv("PLANTED") == "" {
		t.Skip("other tests run it")
	}
	for how, run := range runners {
		for name, f := range planted {
			t.Run(how+"_"+name, func(t *testing.T) { run(t, 3, f) })
		}
	}
}

// report is what go test -v prints.
type report string

func runPlanted(t *testing.T, name string, count string, env ...string) report {
	t.Helper()
	return runSelf(t, "^TestPlanted$/^"+name+"$", count, env...)
}

func runSelf(t *testing.T, pattern, count string, env ...string) report {
	t.Helper()
	self, err := os.Executable()
	ok(t, err)
	cmd := exec.CommandContext(t.Context(), self, "-test.v", "-test.timeout=90s", "-test.run="+pattern, "-test.count="+count)
	cmd.Env = append(append(os.Environ(), "PLANTED=1", "TUTTI_SEED=", "TUTTI_CHECK=", "GORACE=atexit_sleep_ms=0"), env...)
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		ok(t, err)
	}
	return report(out)
}

// has wants a match of each regular expression, or none if that starts with "!".
func (r report) has(t *testing.T, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if expr, absent := strings.CutPrefix(pattern, "!"); regexp.MustCompile(expr).MatchString(string(r)) == absent {
			t.Errorf("want %q of this report:\n%s", pattern, r)
		}
	}
}
