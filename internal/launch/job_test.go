//go:build unix

package launch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

const roleVariable = "LAUNCH_TEST_ROLE"

// TestMain lets the test binary serve as a rank that speaks PMI.
func TestMain(m *testing.M) {
	role := os.Getenv(roleVariable)
	if role == "" {
		goleak.VerifyTestMain(m)
	}
	if err := playRank(role); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func playRank(role string) error {
	c, err := pmi.Connect()
	if c == nil {
		fmt.Println("alone")
		return err
	}
	if err := errors.Join(c.Put(fmt.Sprint(c.Rank()), bytes.Repeat([]byte{byte(c.Rank())}, 2000)), c.Barrier()); err != nil {
		return err
	}
	switch role {
	case "ring":
		value, err := c.Get((c.Rank()+1)%c.Size(), fmt.Sprint((c.Rank()+1)%c.Size()))
		if err != nil {
			return err
		}
		fmt.Println(c.Rank(), c.AppNum(), value[1999], c.LauncherPID() == os.Getppid() || c.LauncherPID() == 0)
	case "parent":
		child := exec.Command(os.Args[0])
		child.Stdout = os.Stdout
		if err := child.Run(); err != nil {
			return err
		}
	case "witness":
		c.Lost(0)
		os.Exit(1)
	case "slow death":
		time.Sleep(3 * shortCourtesy)
		os.Exit(3)
	case "abort":
		c.Abort(256)
	case "reopen":
		return errors.Join(c.Finalize(), c.Reopen())
	}
	return c.Finalize()
}

func ranks(n int, role string) Program {
	// Under the race detector a process otherwise sleeps for a second as it exits.
	return Program{Ranks: n, Path: os.Args[0], Env: []string{roleVariable + "=" + role, "GORACE=atexit_sleep_ms=0"}}
}

func shell(n int, script string) Program {
	return Program{Ranks: n, Path: "bash", Args: []string{"-c", script}}
}

func sortedLines(text string) string {
	return strings.Join(slices.Sorted(strings.Lines(text)), "")
}

func TestJobs(t *testing.T) {
	for name, c := range map[string]struct {
		programs     []Program
		code         int
		output, says string
	}{
		"exchange":         {programs: []Program{ranks(1, "ring"), ranks(2, "ring")}, output: "0 0 1 true\n1 1 2 true\n2 1 0 true\n"},
		"child of a rank":  {programs: []Program{ranks(2, "parent")}, output: "alone\nalone\n"},
		"witness":          {programs: []Program{ranks(1, "slow death"), ranks(2, "witness")}, code: 3, says: "rank 0 exited with code 3"},
		"abort with 256":   {programs: []Program{ranks(1, "abort")}, code: 1, says: "rank 0 aborted the job with code 256"},
		"reopened":         {programs: []Program{ranks(1, "reopen")}, code: 1, says: "rank 0 exited without calling Finalize"},
		"gone before Init": {programs: []Program{ranks(1, "ring"), shell(1, "")}, code: 1, says: "rank 1 exited without calling Init"},
		"gone during Init": {programs: []Program{shell(1, "sleep .3"), ranks(1, "ring")}, code: 1, says: "rank 0 exited without calling Init"},
		"garbage":          {programs: []Program{shell(1, "echo hi >&$PMI_FD; sleep 60")}, code: 1, says: `rank 0 broke the PMI protocol`},
		"endless message":  {programs: []Program{shell(1, "printf %3000s x >&$PMI_FD; sleep 60")}, code: 1, says: "too long"},
		"deaf to SIGTERM":  {programs: []Program{shell(1, "trap '' TERM; sleep 60"), shell(1, "exit 5")}, code: 5, says: "rank 1"},
		"leaves a child":   {programs: []Program{shell(1, "sleep 60 & echo done")}, output: "done\n"},
		"no ranks":         {programs: []Program{shell(0, "")}, code: 2, says: "at least 1"},
		"too many ranks":   {programs: []Program{shell(MaxRanks, ""), shell(1, "")}, code: 2, says: "at most 65536"},
		"no program":       {code: 2, says: "no program"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var output bytes.Buffer
			err := Run(t.Context(), Job{Programs: c.programs, Stdout: &output, Stderr: &output, Timeout: 30 * time.Second})
			if ExitCode(err) != c.code || !strings.Contains(fmt.Sprint(err), c.says) || sortedLines(output.String()) != c.output {
				t.Errorf("got code %d, %v, and %q; want %d, %q and %q", ExitCode(err), err, &output, c.code, c.says, c.output)
			}
		})
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

func TestSlowReaderLosesNothing(t *testing.T) {
	t.Parallel()
	var output bytes.Buffer
	slow := writerFunc(func(data []byte) (int, error) {
		if output.Len() == 0 {
			time.Sleep(2 * lingerTime)
		}
		return output.Write(data)
	})
	err := Run(t.Context(), Job{Programs: []Program{shell(2, "echo; sleep .1; seq 9000")}, Stdout: slow})
	if lines := bytes.Count(output.Bytes(), []byte("\n")); err != nil || lines != 2*9001 {
		t.Errorf("got %d lines, %v", lines, err)
	}
}

func TestCancelWithStuckReader(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stuck := writerFunc(func([]byte) (int, error) {
		cancel()
		<-t.Context().Done()
		return 0, io.ErrClosedPipe
	})
	if err := Run(ctx, Job{Programs: []Program{shell(2, "yes")}, Stdout: stuck}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFullDiskFailsTheJob(t *testing.T) {
	full := writerFunc(func([]byte) (int, error) { return 0, syscall.ENOSPC })
	err := Run(t.Context(), Job{Programs: []Program{shell(1, "printf x")}, Stdout: full})
	if !errors.Is(err, syscall.ENOSPC) || ExitCode(err) != 1 {
		t.Errorf("got %v", err)
	}
}

func TestStdinFromReader(t *testing.T) {
	var output bytes.Buffer
	err := Run(t.Context(), Job{Programs: []Program{shell(3, "cat")}, Stdin: strings.NewReader("in\n"), Stdout: &output, TagOutput: true})
	if err != nil || output.String() != "[0] in\n" {
		t.Errorf("got %q, %v", &output, err)
	}
}
