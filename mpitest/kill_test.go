package mpitest_test

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpitest"
)

func killers(victims int) map[string]runner {
	k := mpitest.Kill(victims)
	return map[string]runner{"Run": k.Run, "Explore": k.Explore, "Processes": k.Processes}
}

// sumInRounds has the ranks of c add up the numbers below 12, in rounds on a communicator of their own.
func sumInRounds(c *mpi.Comm) (sum int, err error) {
	if c, err = c.Dup(); err != nil {
		return 0, err
	}
	for round := range 3 {
		part := 0
		for i := 4*round + c.Rank(); i < 4*round+4; i += c.Size() {
			part += i
		}
		if part, err = mpi.AllreduceOne(c, part, mpi.Sum); err != nil {
			return 0, err
		}
		sum += part
	}
	return sum, nil
}

func recovering(t testing.TB, world *mpi.Comm) {
	var sum int
	_, err := mpi.Resilient(world, func(c *mpi.Comm) (err error) {
		sum, err = sumInRounds(c)
		return err
	})
	if err != nil || sum != 66 {
		t.Fatal(sum, err)
	}
}

func TestARecoveryPassesUnderKills(t *testing.T) {
	for how, run := range killers(2) {
		t.Run(how, func(t *testing.T) {
			if os.Getenv("TUTTI_TEST_LARGE") != "1" && os.Getenv("TUTTI_SEED") == "" {
				t.Setenv("TUTTI_SEED", map[bool]string{false: "1-5", true: "1-1"}[how == "Processes"])
			}
			run(t, 4, recovering)
		})
	}
}

// histories returns, for each run, how each attempt of the ranks that were left has ended.
func histories(t *testing.T) (runs []string) {
	var mu sync.Mutex
	byRun := map[string][]string{}
	var order []string
	mpitest.Kill(2).Explore(t, 4, func(t testing.TB, world *mpi.Comm) {
		var history []string
		_, err := mpi.Resilient(world, func(c *mpi.Comm) error {
			_, err := sumInRounds(c)
			history = append(history, fmt.Sprint(world.Rank(), c.Size(), err))
			return err
		})
		mu.Lock()
		defer mu.Unlock()
		run := mpitest.Dir(t)
		if !slices.Contains(order, run) {
			order = append(order, run)
		}
		if err == nil {
			byRun[run] = append(byRun[run], strings.Join(history, "; "))
		}
	})
	for _, run := range order {
		runs = append(runs, strings.Join(slices.Sorted(slices.Values(byRun[run])), "\n"))
	}
	return runs
}

func TestASeedReplaysItsKills(t *testing.T) {
	if os.Getenv("TUTTI_SEED") == "" {
		t.Setenv("TUTTI_SEED", "1-8")
	}
	first, second := histories(t), histories(t)
	for i := range first {
		if first[i] != second[i] {
			t.Errorf("run %d was\n%s\nand then\n%s", i, first[i], second[i])
		}
	}
	if kinds := slices.Compact(slices.Sorted(slices.Values(first))); len(kinds) < 5 {
		t.Errorf("the seeds differ too little: %q", kinds)
	}
}

func TestAVictimDoesNothingWhileTheOthersRun(t *testing.T) {
	t.Setenv("TUTTI_SEED", "1-3")
	mpitest.Kill(1).Run(t, 2, func(t testing.TB, world *mpi.Comm) {
		mark := fmt.Sprint(mpitest.Dir(t), "/", world.Rank())
		defer func() { ok(t, os.WriteFile(mark, nil, 0o600)) }()
		if _, err := world.Agree(0); err != nil {
			runtime.Gosched()
			if files, _ := os.ReadDir(mpitest.Dir(t)); len(files) > 0 {
				t.Error("the victim has gone on")
			}
		}
	})
}

// plantedKills is programs that pass until a rank is killed.
var plantedKills = map[string]program{
	"fragile": func(t testing.TB, world *mpi.Comm) {
		for range 3 {
			ok(t, world.Barrier())
		}
	},
	// The survivors wait for a message that nobody sends.
	"stuck": func(_ testing.TB, world *mpi.Comm) {
		if _, err := world.Agree(0); err != nil {
			_, _ = mpi.Recv(world, []int{0}, world.Rank(), 0)
		}
	},
	"wrong_anyway": func(t testing.TB, _ *mpi.Comm) { t.Error("wrong") },
}

// TestPlantedKills is what TestReportsOfKills runs in a process of its own.
func TestPlantedKills(t *testing.T) {
	if os.Getenv("PLANTED") == "" {
		t.Skip("another test runs it")
	}
	for how, run := range killers(1) {
		for name, f := range plantedKills {
			t.Run(how+"_"+name, func(t *testing.T) { run(t, 3, f) })
		}
	}
	t.Run("all", func(t *testing.T) { mpitest.Kill(3).Run(t, 3, recovering) })
}

func TestReportsOfKills(t *testing.T) {
	if os.Getenv("TUTTI_TEST_LARGE") != "1" {
		t.Skip("set TUTTI_TEST_LARGE=1 to run it")
	}
	const killed, replay = `killed at the start of its operation \d, \w+ at kill_test.go:\d+`, `seed 1 failed. To replay it: TUTTI_SEED=1 go test -run '\^TestPlantedKills`
	run := func(t *testing.T, name string) report { return runSelf(t, "^TestPlantedKills$/^"+name+"$", "1") }
	for how := range killers(1) {
		for name, want := range map[string][]string{
			"fragile":      {"--- FAIL", killed, "lost rank", replay},
			"stuck":        {"--- FAIL", killed, "deadlock", replay},
			"wrong_anyway": {"--- FAIL", "in which no rank is killed", "!To replay"},
		} {
			t.Run(how+"_"+name, func(t *testing.T) {
				if how == "Processes" && runtime.GOOS != "linux" {
					t.Skip("ranks are processes only on Linux")
				}
				run(t, how+"_"+name).has(t, want...)
			})
		}
	}
	run(t, "all").has(t, "--- FAIL", "one rank that is left")
}
