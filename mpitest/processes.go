package mpitest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/internal/rank"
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
	runProcesses(t, n, nil, f).conclude(t, "", true)
}

// processRun is a job of processes that has ended.
type processRun testjob.Result

// runProcesses leaves the ranks' counts in the plot, which may be nil.
func runProcesses(t *testing.T, n int, p *plot, f func(t testing.TB, world *mpi.Comm)) processRun {
	t.Helper()
	env := []string{"TUTTI_CHECK=" + checkSetting()}
	if p != nil {
		moments, _ := json.Marshal(p.moments) // numbers cannot fail
		env = append(env, "TUTTI_SURVIVE=on", momentsVariable+"="+string(moments))
	}
	result := testjob.Run(t, testjob.Job{
		Ranks: n, Env: env, Timeout: timeLeft(t),
		Main: func(scratch string) { playProcess(t, board(scratch), p, f) },
	})
	for rank := 0; p != nil && result.Scratch != "" && rank < n; rank++ {
		p.fates[rank].started.Store(board(result.Scratch).count(rank))
	}
	return processRun(result)
}

// conclude reports whether the run has passed. It shows the log of one that has only if verbose, and else adds the verdict.
func (r processRun) conclude(t *testing.T, verdict string, verbose bool) bool {
	t.Helper()
	o := board(r.Scratch).read()
	if verbose || r.Err != nil || o != (outcome{}) {
		_, _ = io.WriteString(t.Output(), r.Stdout+r.Stderr) // as in the testing package
	}
	failure, _ := errors.AsType[*launch.Failure](r.Err)
	if explained := o.ended && failure != nil && failure.Code == abortCode; r.Err != nil && !explained {
		t.Error(r.Err)
		o = fatal
	}
	if o.failed && verdict != "" {
		t.Log(verdict)
	}
	o.apply(t)
	return !o.failed
}

func playProcess(t *testing.T, b board, p *plot, f func(t testing.TB, world *mpi.Comm)) {
	failedBefore := t.Failed()
	j := newJob(t, os.Stdout)
	j.board, j.dir, j.plot = b, func() string { return os.Getenv(testjob.DirVariable) }, p
	if p != nil {
		check(doomProcess(p))
	}
	mpi.Main(func(world *mpi.Comm) error {
		j.play(world, f)
		if p != nil {
			b.postCount(world.Rank(), j.fateOf(world.Rank()).started.Load())
		}
		return nil
	})
	if t.Failed() && !failedBefore {
		t.FailNow() // f has used the outer t, whose messages come out only if the test ends
	}
}

// momentsVariable gives a rank's process the moments of the plot, since that has not seen the counts from which they were drawn.
const momentsVariable = "TUTTI_TEST_MOMENTS"

// doomProcess joins the job, and attaches the plot to this process's rank.
func doomProcess(p *plot) error {
	p.moments = nil
	if err := json.Unmarshal([]byte(os.Getenv(momentsVariable)), &p.moments); err != nil {
		return err
	}
	process, err := rank.Process(nil)
	if err != nil {
		return err
	}
	self, err := os.FindProcess(os.Getpid())
	p.attach(process.Process, func(news string) {
		fmt.Println(news)
		check(self.Kill())
	}, func() { select {} })
	return err
}

// check ends a rank's process that cannot do mpitest's own part.
func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "mpitest:", err)
		os.Exit(1)
	}
}

// board is a folder in which ranks that are processes post their outcome, for each other and for the test.
type board string

func (o *outcome) byName() map[string]*bool {
	return map[string]*bool{"failed": &o.failed, "skipped": &o.skipped, "ended": &o.ended}
}

func (b board) post(o outcome) {
	for name, set := range o.byName() {
		if *set {
			check(os.WriteFile(filepath.Join(string(b), name), nil, 0o600))
		}
	}
}

func (b board) countFile(rank int) string { return filepath.Join(string(b), fmt.Sprint("count", rank)) }

func (b board) postCount(rank int, operations int64) {
	check(os.WriteFile(b.countFile(rank), strconv.AppendInt(nil, operations, 10), 0o600))
}

// count is 0 for a rank that has not posted one.
func (b board) count(rank int) int64 {
	text, _ := os.ReadFile(b.countFile(rank))
	operations, _ := strconv.ParseInt(string(text), 10, 64)
	return operations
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
