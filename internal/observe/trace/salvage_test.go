package trace_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/session"
	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestFailedGoroutinesLeaveTheirTrace(t *testing.T) {
	const messages = 3000 // which outgrow the spool's area
	path, all := filepath.Join(t.TempDir(), "trace.json"), newCrew(2)
	t.Setenv("TMPDIR", t.TempDir())
	err := mpi.Local(2, func(world *mpi.Comm) error {
		s := session.Of((*comm.Comm)(world))
		Must(mpi.Sendrecv(world, []byte{1}, 1-world.Rank(), 0, []byte{0}, 1-world.Rank(), 0))
		OK(s.Finalize("Finalize"))
		world = (*mpi.Comm)(Must(s.Process().Open()).World())
		for range messages {
			Must(mpi.Sendrecv(world, []byte{1}, 1-world.Rank(), 0, []byte{0}, 1-world.Rank(), 0))
		}
		if world.Rank() == 1 {
			all.await(0)
			return errors.New("out of cheese\nand more")
		}
		all.announce(world)
		return ErrOf(mpi.Recv(world, []byte{0}, 1, 1))
	}, mpi.WithInfo(mpi.Info{"tutti_trace": path, "tutti_check": "off"}))
	if f := load(t, path, 2); err == nil || len(f.arrows) != 2*(messages+1) || len(f.named("Finalize")) != 2 {
		t.Errorf("the job returned %v, and left %d arrows", err, len(f.arrows))
	}
	wantAll(t, summary(path), `^Ranks 2$`, `^Failure rank 1: out of cheese$`, `^Messages 6,002, `, ` 1 Recv trace/salvage_test.go`)
	if left := Must(os.ReadDir(os.TempDir())); len(left) > 0 && runtime.GOOS != "windows" {
		t.Errorf("it has left %v", left)
	}
}
