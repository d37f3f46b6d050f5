package rank_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

const victimVariable = "TUTTI_TEST_KILL"

// killOne has rank 1 die while rank 0 waits for it. Rank 0 then carries on as if nothing had happened.
func killOne(world *mpi.Comm) error {
	ranktest.OK(world.Barrier())
	if world.Rank() == 1 {
		ranktest.Must(mpi.Recv[int](world, nil, 0, 0))
		return syscall.Kill(os.Getpid(), syscall.SIGKILL)
	}
	ranktest.OK(mpi.Send[int](world, nil, 1, 0))
	_, err := mpi.Recv[int](world, nil, 1, 0)
	fmt.Printf("ErrProcFailed is %v: %v\n", errors.Is(err, mpi.ErrProcFailed), err)
	time.Sleep(time.Hour)
	return nil
}

// A shell outlives each rank that is killed, so the launcher sees no exit and the survivor must end the job.
func TestAKilledRankEndsTheJob(t *testing.T) {
	if os.Getenv(victimVariable) != "" {
		mpi.Main(killOne)
	}
	host, self := ranktest.Must(os.Hostname()), ranktest.Must(os.Executable())
	args := []string{"-c", `"$0" "$1"; test $? = 137 && exec sleep 600`, self, "-test.run=^" + t.Name() + "$"}
	for _, setting := range []string{"TUTTI_TRANSPORT=shm", "TUTTI_TRANSPORT=tcp TUTTI_TLS=off", "TUTTI_TRANSPORT=tcp TUTTI_TLS=on"} {
		t.Run(setting, func(t *testing.T) {
			t.Parallel()
			var output bytes.Buffer
			err := launch.Run(t.Context(), launch.Job{
				Programs: []launch.Program{{Ranks: 2, Path: "/bin/sh", Args: args}},
				Env:      append(strings.Fields(setting), victimVariable+"=1"),
				Stdout:   &output, Stderr: &output, Timeout: time.Minute,
			})
			t.Log(err, "\n", &output)
			if err == nil {
				t.Error("the job succeeded")
			}
			for _, want := range []string{"ErrProcFailed is true", fmt.Sprintf("tutti: rank 0 on %s lost rank 1 on %[1]s", host)} {
				if !strings.Contains(output.String(), want) {
					t.Errorf("the output does not say %q", want)
				}
			}
		})
	}
}
