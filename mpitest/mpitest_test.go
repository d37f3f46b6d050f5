package mpitest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpitest"
)

var _ func(t *testing.T, n int, f func(t testing.TB, world *mpi.Comm)) = mpitest.Run

// lineOf returns "planted_test.go:N" for the line with the text.
func lineOf(t *testing.T, text string) string {
	source, err := os.ReadFile("planted_test.go")
	ok(t, err)
	before, _, _ := strings.Cut(string(source), text)
	return fmt.Sprint(`planted_test\.go:`, strings.Count(before, "\n")+1)
}

func TestReports(t *testing.T) {
	const failed, skipped, noEchoes = `--- FAIL: TestPlanted/`, `--- SKIP: TestPlanted/`, `!ends the job|rank [02]:|\[[02]\]`
	for how := range runners {
		// said matches a message of a rank, made on the line with the code.
		said := func(rank int, code, message string) string {
			if how == "Processes" {
				return fmt.Sprintf(`\[%d\] %s: %s\n`, rank, lineOf(t, code), message)
			}
			return fmt.Sprintf(`%s: rank %d: %s\n`, lineOf(t, code), rank, message)
		}
		for name, want := range map[string][]string{
			"fatal":           {failed, said(1, `"got %d"`, "got 7"), noEchoes},
			"helper":          {failed, said(1, "through a helper", "through a helper"), noEchoes},
			"panic":           {failed, `(rank 1:|\[1\]) panic: out of tune`, lineOf(t, "out of tune"), noEchoes},
			"skip":            {skipped, said(1, "not today", "not today"), noEchoes, "!seed"},
			"abort":           {failed, `rank 1.*code 5`},
			"goroutine":       {failed, said(1, "from a goroutine", "from a goroutine"), noEchoes},
			"cleanup":         {failed, `before the cleanup`, noEchoes},
			"context":         {failed, `while the others wait`, "!have not returned"},
			"errors":          {failed, said(1, `"wrong", w`, "wrong 1"), said(2, `"wrong", w`, "wrong 2"), said(0, "went on", "went on")},
			"error_then_skip": {failed, "wrong", "not today"},
			"mistake":         {failed, lineOf(t, "[]float64{1}"), "float64"},
		} {
			t.Run(how+"_"+name, func(t *testing.T) {
				if how == "Processes" && runtime.GOOS != "linux" {
					t.Skip("ranks are processes only on Linux")
				}
				runPlanted(t, how+"_"+name, "1").has(t, want...)
			})
		}
	}
}

func TestTheCheckerCanBeTurnedOff(t *testing.T) {
	runPlanted(t, "Run_mistake", "1", "TUTTI_CHECK=off").has(t, "--- PASS: TestPlanted/")
}

func TestRanksShareDirAndCleanUpTogether(t *testing.T) {
	t.Setenv("TUTTI_SEED", "1-3")
	for how, run := range runners {
		t.Run(how, func(t *testing.T) {
			run(t, 3, func(t testing.TB, world *mpi.Comm) {
				file, err := os.OpenFile(filepath.Join(mpitest.Dir(t), fmt.Sprint(world.Rank())), os.O_CREATE|os.O_EXCL, 0o600)
				ok(t, err)
				ok(t, file.Close())
				t.Cleanup(func() {
					if files, err := os.ReadDir(mpitest.Dir(t)); len(files) != 3 || t.Context().Err() == nil {
						t.Errorf("%d files, %v; the context's error is %v", len(files), err, t.Context().Err())
					}
				})
				t.Cleanup(func() { ok(t, world.Barrier()) })
			})
		})
	}
}

func TestCleanupsRunInReverse(t *testing.T) {
	var order []int
	mpitest.Run(t, 1, func(t testing.TB, _ *mpi.Comm) {
		for i := range 3 {
			t.Cleanup(func() { order = append(order, i) })
		}
	})
	if !slices.Equal(order, []int{2, 1, 0}) {
		t.Error(order)
	}
}

func TestEachCallOfProcessesRunsItsOwnFunction(t *testing.T) {
	for _, n := range []int{2, 3} {
		mpitest.Processes(t, n, func(t testing.TB, world *mpi.Comm) {
			pids := make([]int, world.Size())
			ok(t, mpi.Allgather(world, []int{os.Getpid()}, pids))
			slices.Sort(pids)
			if len(slices.Compact(pids)) != n {
				t.Errorf("want %d processes, got %v", n, pids)
			}
		})
	}
}

func TestBadInput(t *testing.T) {
	if os.Getenv("PLANTED") != "" {
		for how, run := range runners {
			t.Run(how, func(t *testing.T) { run(t, 0, func(testing.TB, *mpi.Comm) {}) })
		}
		t.Run("Dir", func(t *testing.T) { mpitest.Dir(t) })
		t.Run("outer", func(outer *testing.T) {
			mpitest.Run(outer, 2, onRank1(func(testing.TB, *mpi.Comm) { outer.Fatal("the wrong t") }))
		})
		t.Run(fmt.Sprint("pid", os.Getpid()), func(t *testing.T) { mpitest.Processes(t, 1, func(testing.TB, *mpi.Comm) {}) })
		return
	}
	run := func(name string) report { return runSelf(t, "^TestBadInput$/^"+name, "1") }
	run("Run").has(t, "--- FAIL", "0 ranks")
	run("Explore").has(t, "--- FAIL", "0 ranks")
	run("Dir").has(t, "--- FAIL", "passed to a rank")
	run("outer").has(t, "--- FAIL", "the wrong t", "rank 1: .*outer test's t")
	if runtime.GOOS == "linux" {
		run("Processes").has(t, "--- FAIL", "0 ranks")
		run("pid").has(t, "--- FAIL", "without reaching this call")
	}
	for _, seeds := range []string{"x", "5-2", "-1", "1-"} {
		runPlanted(t, "Explore_fatal", "1", "TUTTI_SEED="+seeds).has(t, "--- FAIL", `TUTTI_SEED="`+seeds+`": want a seed`)
	}
}
