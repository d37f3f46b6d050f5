// Package ranktest runs the library's own tests as jobs, in every way that ranks can run.
//
// A rank reports a fault by panicking, through the functions of this package,
// which ends the job wherever it runs.
package ranktest

import (
	"os"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/testjob"
	"github.com/tutti-mpi/tutti/mpi"
)

const hangLimit = 3 * time.Minute

// note matches a portability note, whose lines the launcher has tagged.
var note = regexp.MustCompile(`(?m)^\[0\] tutti: note: .*\n(\[0\]   .*\n)+`)

// Run runs f on n ranks twice: as goroutines and as processes. Settings have the form TUTTI_NAME=VALUE.
func Run(t *testing.T, n int, f func(world *mpi.Comm), settings ...string) {
	t.Helper()
	t.Run("goroutines", func(t *testing.T) { Goroutines(t, n, f, settings...) })
	t.Run("processes", func(t *testing.T) { Processes(t, n, f, settings...) })
}

// Goroutines runs f on n ranks in this process.
func Goroutines(t *testing.T, n int, f func(world *mpi.Comm), settings ...string) {
	t.Helper()
	if testjob.InRank() {
		return
	}
	info := mpi.Info{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		info[strings.ToLower(name)] = value
	}
	t.Setenv(testjob.DirVariable, t.TempDir())
	if err := mpi.Local(n, asMain(f), mpi.WithInfo(info)); err != nil {
		t.Fatal(err)
	}
}

// Processes runs f on n ranks that are copies of the test binary. Each runs
// the test up to this call. It fails if they print to standard error, other than the checker's notes.
func Processes(t *testing.T, n int, f func(world *mpi.Comm), settings ...string) {
	t.Helper()
	result := testjob.Run(t, testjob.Job{Ranks: n, Env: settings, Timeout: hangLimit, Main: func(string) { mpi.Main(asMain(f)) }})
	if result.Err != nil || note.ReplaceAllString(result.Stderr, "") != "" {
		t.Fatalf("the job did not run cleanly to its end: %v\n%s%s", result.Err, result.Stdout, result.Stderr)
	}
	if result.Stdout != "" {
		t.Log(result.Stdout)
	}
}

func asMain(f func(world *mpi.Comm)) func(world *mpi.Comm) error {
	return func(world *mpi.Comm) error {
		f(world)
		return nil
	}
}

// Dir returns, on a rank, an empty folder that all ranks of the job share.
func Dir() string { return os.Getenv(testjob.DirVariable) }

// Large reports whether to run the tests that take gigabytes or many seconds.
func Large() bool { return os.Getenv("TUTTI_TEST_LARGE") == "1" }

// Brief reports whether to do less of the same work: under -short, or where the race detector makes it slow.
func Brief() bool { return (Race() || testing.Short()) && !Large() }

// AtScale picks the size of a test of how the layers above the transports grow. A run of
// the whole suite over another transport would only repeat that, and slowly.
func AtScale(usual, less int) int {
	if Brief() || os.Getenv("TUTTI_TRANSPORT") != "" && !Large() {
		return less
	}
	return usual
}

// OverLibfabric reports whether the tests' jobs use libfabric, unless they name a transport.
func OverLibfabric() bool { return strings.HasSuffix(os.Getenv("TUTTI_TRANSPORT"), "ofi") }

// NeedLarge skips a test unless Large.
func NeedLarge(t *testing.T) {
	t.Helper()
	if !Large() {
		t.Skip("set TUTTI_TEST_LARGE=1 to run it")
	}
}

// Race reports whether the race detector is on, which multiplies time and memory.
func Race() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
