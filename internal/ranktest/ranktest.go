// Package ranktest runs the library's own tests as jobs, in every way that ranks can run.
//
// A rank reports a fault by panicking, through the functions of this package,
// which ends the job wherever it runs.
package ranktest

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/mpi"
)

const (
	jobVariable = "TUTTI_TEST_JOB" // in a rank's process, the name of the test that it belongs to
	dirVariable = "TUTTI_TEST_DIR"
	hangLimit   = 3 * time.Minute
)

// Run runs f on n ranks twice: as goroutines and as processes. Settings have the form TUTTI_NAME=VALUE.
func Run(t *testing.T, n int, f func(world *mpi.Comm), settings ...string) {
	t.Helper()
	t.Run("goroutines", func(t *testing.T) { Goroutines(t, n, f, settings...) })
	t.Run("processes", func(t *testing.T) { Processes(t, n, f, settings...) })
}

// Goroutines runs f on n ranks in this process.
func Goroutines(t *testing.T, n int, f func(world *mpi.Comm), settings ...string) {
	t.Helper()
	if os.Getenv(jobVariable) != "" {
		return
	}
	info := mpi.Info{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		info[strings.ToLower(name)] = value
	}
	t.Setenv(dirVariable, t.TempDir())
	if err := mpi.Local(n, asMain(f), mpi.WithInfo(info)); err != nil {
		t.Fatal(err)
	}
}

// Processes runs f on n ranks that are copies of the test binary. Each runs
// the test up to this call, so a test can hold only one. It fails if they print to standard error.
func Processes(t *testing.T, n int, f func(world *mpi.Comm), settings ...string) {
	t.Helper()
	if job := os.Getenv(jobVariable); job == t.Name() {
		mpi.Main(asMain(f))
		os.Exit(0)
	} else if job != "" {
		return
	}
	if runtime.GOOS != "linux" {
		t.Skip("ranks are processes only on Linux")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var stdout, stderr bytes.Buffer
	err = launch.Run(t.Context(), launch.Job{
		Programs: []launch.Program{{Ranks: n, Path: self, Args: []string{"-test.run=" + exactly(t.Name())}}},
		Env:      append(settings, jobVariable+"="+t.Name(), dirVariable+"="+t.TempDir(), "GORACE=atexit_sleep_ms=0 halt_on_error=1"),
		Stdout:   &stdout, Stderr: &stderr, TagOutput: true, Timeout: hangLimit,
	})
	if err != nil || stderr.Len() > 0 || strings.Contains(stdout.String(), "] PASS\n") {
		t.Fatalf("the job did not run cleanly to its end: %v\n%s%s", err, &stdout, &stderr)
	}
	if stdout.Len() > 0 {
		t.Log(stdout.String())
	}
}

func asMain(f func(world *mpi.Comm)) func(world *mpi.Comm) error {
	return func(world *mpi.Comm) error {
		f(world)
		return nil
	}
}

func exactly(test string) string {
	parts := strings.Split(test, "/")
	for i, part := range parts {
		parts[i] = fmt.Sprintf("^%s$", regexp.QuoteMeta(part))
	}
	return strings.Join(parts, "/")
}

// Dir returns, on a rank, an empty folder that all ranks of the job share.
func Dir() string { return os.Getenv(dirVariable) }

// Large reports whether to run the tests that take gigabytes or many seconds.
func Large() bool { return os.Getenv("TUTTI_TEST_LARGE") == "1" }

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
