package main

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

func init() { personas["saver"] = playSaver }

// playSaver waits for SIGTERM. Rank 0 then exits at once, while the others, which notice, need 3 s to save.
func playSaver() {
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGTERM)
	mpi.Main(func(world *mpi.Comm) error {
		if err := world.Barrier(); err != nil {
			return err
		}
		fmt.Println("ready", os.Getppid())
		<-asked
		if world.Rank() == 0 {
			os.Exit(3)
		}
		_, _ = mpi.Recv[byte](world, nil, 0, 0) // fails once rank 0 has gone
		time.Sleep(3 * time.Second)
		fmt.Println("saved", world.Rank())
		return nil
	})
}

func TestRanksHaveTimeToSave(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		line    string
		helpers bool // they get the signal too, and first
	}{
		"here":             {line: "-n 3 saver"},
		"under a wrapper":  {line: "-n 3 sh -c 'saver; :'"},
		"surviving":        {line: "-n 3 --survive saver"},
		"on other hosts":   {line: "--host a,b:2 --transport tcp saver"},
		"from a scheduler": {line: "--host a,b:2 --transport tcp saver", helpers: true},
	} {
		// All start before any is awaited, so that they save at the same time.
		cmd, _ := typed(t, overSSH+"exec tutti run "+c.line)
		stdout := startReading(t, cmd)
		var parents [3]int
		for i := range parents {
			if _, err := fmt.Sscanf(readUntil(t, stdout, "\n"), "ready %d", &parents[i]); err != nil {
				t.Fatal(name, err)
			}
		}
		for _, parent := range parents {
			if c.helpers {
				_ = syscall.Kill(parent, syscall.SIGTERM)
			}
		}
		_ = cmd.Process.Signal(syscall.SIGTERM)
		defer func() {
			rest, _ := io.ReadAll(stdout)
			saved := slices.Sorted(strings.Lines(string(rest)))
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 143 || strings.Join(saved, "") != "saved 1\nsaved 2\n" {
				t.Errorf("%s: got %v and %q", name, err, saved)
			}
		}()
	}
}

// A grace of an hour would outlast the test.
func TestGraceIsCutShort(t *testing.T) {
	t.Parallel()
	// Its sleeps are short, since a shell may put off the trap of a signal that comes just as it begins one.
	const deaf = ` bash -c 'trap "echo asked" INT; echo ready; while :; do sleep 1 & wait; done'`
	for name, c := range map[string]struct {
		line    string
		answers []string // what to read before each Ctrl-C
	}{
		"by the ranks' exits": {"--grace 1h --host a,localhost sh -c 'echo ready; exec sleep 600'", []string{"ready\nready\n"}},
		"by a second Ctrl-C":  {"--grace 1h --host a,localhost" + deaf, []string{"ready\nready\n", "asked\nasked\n"}},
		"by its end":          {"--grace 10ms --host a,localhost" + deaf, []string{"ready\nready\n"}},
	} {
		t.Run(name, func(t *testing.T) {
			cmd, _ := typed(t, overSSH+"exec tutti run "+c.line)
			stdout := startReading(t, cmd)
			for _, answer := range c.answers {
				readUntil(t, stdout, answer)
				_ = cmd.Process.Signal(syscall.SIGINT)
			}
			_, _ = io.Copy(io.Discard, stdout)
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestASignalToOneHelperIsSurvived(t *testing.T) {
	scenario{
		line:   overSSH + `tutti run --survive --host a,b --transport tcp dismissed`,
		stdout: "went on\n", stderr: "^tutti: rank 1 on b was lost: its helper was stopped by a signal; the job goes on without it\n$",
	}.check(t)
}

func init() { personas["dismissed"] = playDismissed }

// playDismissed has rank 1 send SIGTERM to its parent.
func playDismissed() {
	mpi.Main(func(world *mpi.Comm) error {
		if err := world.Barrier(); world.Rank() == 1 && err == nil {
			_ = syscall.Kill(os.Getppid(), syscall.SIGTERM)
			time.Sleep(time.Hour)
		}
		if _, err := mpi.Recv[byte](world, nil, 1, 0); err != nil {
			fmt.Println("went on")
		}
		return nil
	})
}
