package mpitest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/internal/testkit/testjob"
	"github.com/tutti-mpi/tutti/mpi"
)

// Processes runs f on n ranks that are processes, as under tutti run, and
// returns when all have exited. Off Linux it skips the test.
//
// Each process is a copy of the test binary, which runs the test up to this
// call and exits after f. So what the test does before must bear repeating,
// and ranks share neither its variables nor its TempDir: see [Dir]. On its way
// a copy passes by the test's earlier calls of Run, Explore and Processes.
func Processes(t *testing.T, n int, f func(t testing.TB, world *mpi.Comm)) {
	t.Helper()
	result := testjob.Run(t, testjob.Job{
		Ranks: n, Env: []string{"TUTTI_CHECK=" + checkSetting()}, Timeout: timeLeft(t),
		Main: func(scratch string) { playProcess(t, board(scratch), f) },
	})
	_, _ = io.WriteString(t.Output(), result.Stdout+result.Stderr) // as in the testing package
	o := board(result.Scratch).read()
	failure, _ := errors.AsType[*launch.Failure](result.Err)
	if explained := o.ended && failure != nil && failure.Code == abortCode; result.Err != nil && !explained {
		t.Fatal(result.Err)
	}
	o.apply(t)
}

func playProcess(t *testing.T, b board, f func(t testing.TB, world *mpi.Comm)) {
	failedBefore := t.Failed()
	j := newJob(t, os.Stdout)
	j.board, j.dir = b, func() string { return os.Getenv(testjob.DirVariable) }
	mpi.Main(func(world *mpi.Comm) error {
		j.play(world, f)
		return nil
	})
	if t.Failed() && !failedBefore {
		t.FailNow() // f has used the outer t, whose messages come out only if the test ends
	}
}

// board is a folder in which ranks that are processes post their outcome, for each other and for the test.
type board string

func (o *outcome) byName() map[string]*bool {
	return map[string]*bool{"failed": &o.failed, "skipped": &o.skipped, "ended": &o.ended}
}

func (b board) post(o outcome) {
	for name, set := range o.byName() {
		if !*set {
			continue
		}
		if err := os.WriteFile(filepath.Join(string(b), name), nil, 0o600); err != nil {
			fmt.Fprintln(os.Stderr, "mpitest:", err)
			os.Exit(1)
		}
	}
}

func (b board) read() (o outcome) {
	if b != "" {
		for name, set := range o.byName() {
			_, err := os.Stat(filepath.Join(string(b), name))
			*set = err == nil
		}
	}
	return o
}

// timeLeft returns how long it is until just before go test's -timeout, or 0 if there is none.
func timeLeft(t *testing.T) time.Duration {
	deadline, ok := t.Deadline()
	if !ok {
		return 0
	}
	left := time.Until(deadline)
	return max(left-min(left/5, 10*time.Second), 1)
}
