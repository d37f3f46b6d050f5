// Package testjob runs part of a test as a job whose ranks are copies of the test binary.
package testjob

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch"
)

const (
	jobVariable = "TUTTI_TEST_JOB" // in a rank's process, the name of its job
	// DirVariable names, in a rank's process, an empty folder that all ranks of the job share.
	DirVariable = "TUTTI_TEST_DIR"
	// A rank exits without removing its own TempDirs, so they go into the scratch folder.
	scratchVariable = "GOTMPDIR"
	// notReached is what a test binary prints that has run to its end.
	notReached = "] PASS\n"
)

// Job is a job of a test.
type Job struct {
	Ranks   int
	Env     []string
	Timeout time.Duration // 0 is none
	// Main is what a rank's process does, given [Result.Scratch]. If it returns, that exits with 0.
	Main func(scratch string)
}

// Result is how a job went. Each line of its output starts with the rank.
type Result struct {
	Stdout, Stderr string
	Scratch        string // a folder in which the ranks may have left word
	Err            error
}

// InRank reports whether this process is a rank on its way to its job, which should pass all others by.
func InRank() bool { return os.Getenv(jobVariable) != "" }

// Run starts processes that run the test up to this call, and then job.Main. In the rank of a later job it does nothing.
func Run(t *testing.T, job Job) Result {
	t.Helper()
	name := nextName(t)
	if os.Getenv(jobVariable) == name {
		job.Main(os.Getenv(scratchVariable))
		os.Exit(0)
	} else if InRank() {
		return Result{}
	}
	if runtime.GOOS != "linux" {
		t.Skip("ranks are processes only on Linux")
	}
	self, err := os.Executable()
	if err != nil {
		return Result{Err: err}
	}
	var stdout, stderr bytes.Buffer
	scratch := t.TempDir()
	err = launch.Run(t.Context(), launch.Job{
		Programs: []launch.Program{{Ranks: job.Ranks, Path: self, Args: arguments(t)}},
		Env: slices.Concat(job.Env, []string{
			jobVariable + "=" + name,
			DirVariable + "=" + t.TempDir(),
			scratchVariable + "=" + scratch,
			"GORACE=" + os.Getenv("GORACE") + " atexit_sleep_ms=0 halt_on_error=1",
		}),
		Stdout: &stdout, Stderr: &stderr, TagOutput: true, Timeout: job.Timeout,
	})
	if strings.Contains(stdout.String(), notReached) {
		err = errors.New("a rank's process ran the test without reaching this call; its name and the way there must be the same in every process")
	}
	return Result{stdout.String(), stderr.String(), scratch, err}
}

// started counts the jobs of each test that is running.
var started sync.Map

func nextName(t *testing.T) string {
	count, known := started.LoadOrStore(t, new(int))
	if !known {
		t.Cleanup(func() { started.Delete(t) })
	}
	*count.(*int)++
	return fmt.Sprintf("%s %d", t.Name(), *count.(*int))
}

func arguments(t *testing.T) []string {
	return []string{"-test.run=" + Pattern(t), fmt.Sprint("-test.short=", testing.Short())}
}

// Pattern returns the -run pattern that selects t alone.
func Pattern(t *testing.T) string {
	parts := strings.Split(t.Name(), "/")
	for i, part := range parts {
		parts[i] = "^" + regexp.QuoteMeta(part) + "$"
	}
	return strings.Join(parts, "/")
}
