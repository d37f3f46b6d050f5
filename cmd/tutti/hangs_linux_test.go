package main

import (
	"errors"
	"os"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

func init() { personas["stuck"], personas["stuck-survivor"] = playStuck, playStuckSurvivor }

// playStuck leaves rank 1 waiting for rank 0, which sends SIGQUIT to $LAUNCHER, or else waits for rank 1.
func playStuck() {
	mpi.Main(func(world *mpi.Comm) error {
		if world.Rank() == 1 {
			_, err := mpi.Sendrecv[byte, byte](world, nil, 0, 0, nil, 0, 5)
			return err
		}
		for {
			if _, err := mpi.Recv[byte](world, nil, 1, 0); err != nil {
				return err
			}
			if launcher, err := strconv.Atoi(os.Getenv("LAUNCHER")); err == nil {
				_ = syscall.Kill(launcher, syscall.SIGQUIT)
				time.Sleep(time.Minute)
			}
		}
	})
}

func TestHangsOverSSH(t *testing.T) {
	const waits = `rank 1: (busy )?in Sendrecv at hangs_linux_test.go:\d+\n`
	checkOverSSH(t, map[string]scenario{
		"quit": {
			line: "LAUNCHER=$$ exec tutti run --host a,b --transport tcp stuck", code: 131,
			stderr: `tutti: the job was stopped by signal 3 .*\n  rank 0: .* at hangs_linux_test.go:\d+\n  ` + waits,
		},
		"deadlock": {
			line: "tutti run --check --host a,b --transport tcp stuck", code: 1,
			stderr: `(?s)tutti: check: deadlock.*` + waits + `.*whom: 0 -> 1 -> 0`,
		},
	})
}

// playStuckSurvivor kills rank 1. Rank 0 then sends SIGQUIT to $LAUNCHER, which asks the ranks as a timeout would.
func playStuckSurvivor() {
	mpi.Main(func(world *mpi.Comm) error {
		if world.Rank() == 1 {
			return syscall.Kill(os.Getpid(), syscall.SIGKILL)
		}
		if _, err := mpi.Recv[byte](world, nil, 1, 0); !errors.Is(err, mpi.ErrProcFailed) {
			return err
		}
		launcher, err := strconv.Atoi(os.Getenv("LAUNCHER"))
		if err == nil {
			_ = syscall.Kill(launcher, syscall.SIGQUIT)
			time.Sleep(time.Minute)
		}
		return err
	})
}

func TestTheTableShowsALostRank(t *testing.T) {
	const table = `\n  rank 0: .* at hangs_linux_test.go:\d+\n  rank 1: was lost, and the job went on without it\n$`
	checkOverSSH(t, map[string]scenario{
		"here":     {line: "LAUNCHER=$$ exec tutti run --survive -n 2 stuck-survivor", code: 131, stderr: table},
		"over ssh": {line: "LAUNCHER=$$ exec tutti run --survive --host a,b --transport tcp stuck-survivor", code: 131, stderr: table},
	})
}
