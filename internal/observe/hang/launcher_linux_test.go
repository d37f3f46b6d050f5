package hang_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

const (
	rolesVariable = "TUTTI_TEST_ROLES" // what each rank of the job does
	ready         = "ready\n"
)

func TestMain(m *testing.M) {
	roles := strings.Fields(os.Getenv(rolesVariable))
	if len(roles) == 0 {
		os.Exit(m.Run())
	}
	if os.Getenv("PMI_RANK") == "1" && roles[1] == "late" {
		time.Sleep(time.Hour)
	}
	mpi.Main(func(w *mpi.Comm) error { return play(w, roles[w.Rank()]) })
}

var spins atomic.Int64

func play(w *mpi.Comm, role string) error {
	ranktest.OK(w.Barrier())
	fmt.Print(ready)
	switch role {
	case "compute":
		for {
			spins.Add(1)
		}
	case "sleep":
		time.Sleep(time.Hour)
	case "stop":
		ranktest.OK(syscall.Kill(os.Getpid(), syscall.SIGSTOP))
	case "barrier":
		return w.Barrier()
	case "finalize":
		return nil
	}
	return receive(w, 0)
}

// cue calls f when all ranks have said that they are ready.
type cue struct {
	mu    sync.Mutex
	text  bytes.Buffer
	ranks int
	f     func()
}

func (c *cue) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.text.Write(p)
	if strings.Count(c.text.String(), ready) == c.ranks {
		c.f()
	}
	return len(p), nil
}

// expectReport runs a job until its ranks have settled into their roles when it is ended. Each try gives them longer.
func expectReport(t *testing.T, roles string, code int, want string, arrange func(job *launch.Job, delay time.Duration)) {
	t.Parallel()
	var got string
	for delay := 300 * time.Millisecond; delay < 20*time.Second && got != want; delay *= 3 {
		job := launch.Job{
			Programs: []launch.Program{{Ranks: len(strings.Fields(roles)), Path: ranktest.Must(os.Executable())}},
			Env:      []string{rolesVariable + "=" + roles, "TUTTI_HANG_REPORT=off"},
		}
		arrange(&job, delay)
		err := launch.Run(t.Context(), job)
		if launch.ExitCode(err) != code {
			t.Fatalf("the job ended with %v, want code %d", err, code)
		}
		_, got, _ = strings.Cut(plain(err.Error()), "\n")
	}
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func timeOut(job *launch.Job, delay time.Duration) { job.Timeout = delay }

func quit(job *launch.Job, delay time.Duration) {
	signals := make(chan os.Signal, 1)
	job.Signals = signals
	job.Stdout = &cue{ranks: job.Programs[0].Ranks, f: func() {
		time.AfterFunc(delay, func() { signals <- syscall.SIGQUIT })
	}}
}

func TestTimeoutShowsAComputingRank(t *testing.T) {
	expectReport(t, "compute receive receive sleep", 124, `  rank 0: computing at launcher_linux_test.go:N
  ranks 1-2: in Recv at hang_test.go:N
    waiting for a message from rank 0 with tag 3 on MPI_COMM_WORLD
  rank 3: waiting outside MPI (sleep) at launcher_linux_test.go:N`, timeOut)
}

func TestTimeoutShowsARankBeforeInit(t *testing.T) {
	expectReport(t, "finalize late finalize", 124, "  ranks 0, 2: in Init\n  rank 1: has not called Init", timeOut)
}

func TestQuitShowsAStoppedRank(t *testing.T) {
	expectReport(t, "stop barrier barrier barrier", 128+int(syscall.SIGQUIT), `  rank 0: does not answer: it is stopped, or out of reach
  ranks 1-3: in Barrier at launcher_linux_test.go:N
    waiting for rank 0 to join on MPI_COMM_WORLD`, quit)
}
