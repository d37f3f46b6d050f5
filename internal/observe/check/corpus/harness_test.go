// Package corpus_test holds small wrong programs, each with its corrected twin,
// and the reports that the checker gives. Each file is a theme, with its reports
// in testdata. After a change, look at the differences that this leaves:
//
//	go test ./internal/observe/check/corpus -update
package corpus_test

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

var update = flag.Bool("update", false, "rewrite the reports in testdata")

// A program makes one mistake if wrong is set, and otherwise is its own corrected
// twin. Only one report must be possible, whichever rank is faster.
type program struct {
	ranks int
	run   func(w *mpi.Comm, wrong bool)
}

func (p program) name() string {
	return strings.TrimPrefix(filepath.Ext(runtime.FuncForPC(reflect.ValueOf(p.run).Pointer()).Name()), ".")
}

func (p program) local(t *testing.T, check string, wrong bool) error {
	t.Setenv("TUTTI_TEST_DIR", t.TempDir())
	return mpi.Local(p.ranks, func(w *mpi.Comm) error {
		p.run(w, wrong)
		return nil
	}, mpi.WithInfo(mpi.Info{"tutti_check": check}))
}

// verify runs the wrong programs of a theme with TUTTI_CHECK set to check, and their twins with strict.
func verify(t *testing.T, theme, check string, programs []program) {
	golden, all := goldenReports(theme), ""
	for _, p := range programs {
		t.Run(p.name(), func(t *testing.T) {
			if err := p.local(t, "strict", false); err != nil {
				t.Errorf("the corrected twin fails:\n%v", err)
			}
			err := p.local(t, check, true)
			if err == nil {
				t.Fatal("the mistake was not found")
			}
			all += "== " + p.name() + "\n" + err.Error() + "\n\n"
			if !*update && err.Error() != golden[p.name()] {
				t.Errorf("got the report\n%v\nwant\n%s", err, golden[p.name()])
			}
		})
	}
	if *update && !t.Failed() {
		if err := os.WriteFile(goldenFile(theme), []byte(strings.TrimSuffix(all, "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func goldenFile(theme string) string { return filepath.Join("testdata", theme+".txt") }

// goldenReports returns a theme's reports by the names of their programs.
func goldenReports(theme string) map[string]string {
	text, _ := os.ReadFile(goldenFile(theme)) // if it is missing, every comparison fails
	reports := map[string]string{}
	for _, section := range strings.Split("\n"+string(text), "\n== ")[1:] {
		name, report, _ := strings.Cut(section, "\n")
		reports[name] = strings.TrimSpace(report)
	}
	return reports
}

func ok(err error)                      { ranktest.OK(err) }
func done(_ mpi.Status, err error)      { ranktest.OK(err) }
func must[T any](result T, err error) T { return ranktest.Must(result, err) }
func ints(n int) []int64                { return make([]int64, n) }
func other(w *mpi.Comm) int             { return 1 - w.Rank() }

// choose returns the first value on rank 1 of the wrong program, and the second everywhere else.
func choose[T any](w *mpi.Comm, wrong bool, mistaken, right T) T {
	if wrong && w.Rank() == 1 {
		return mistaken
	}
	return right
}

// signal and await order two ranks by an empty message.
func signal(w *mpi.Comm) { done(mpi.Isend[byte](w, nil, other(w), 99).Wait()) }
func await(w *mpi.Comm)  { done(mpi.Recv[byte](w, nil, other(w), 99)) }

// untilAsleepIn returns when a goroutine of this process has gone to sleep inside the call.
func untilAsleepIn(call string) {
	for stacks := make([]byte, 1<<20); ; time.Sleep(time.Millisecond) {
		for stack := range strings.SplitSeq(string(stacks[:runtime.Stack(stacks, true)]), "\n\n") {
			if strings.Contains(stack, ")."+call+"(") && strings.Contains(stack, "[chan receive") {
				return
			}
		}
	}
}
