package bench

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A Peer is the install prefix of another MPI library.
type Peer string

// Command returns a command that runs one of p's tools, such as mpicc or mpiexec.
func (p Peer) Command(ctx context.Context, tool string, args ...string) *exec.Cmd {
	cmd := Command(ctx, filepath.Join(string(p), "bin", tool), args...)
	cc := cmp.Or(os.Getenv("CC"), "cc")
	// Packaged compiler wrappers may name a compiler that is not installed, and add no run path.
	libs := append([]string{filepath.Join(string(p), "lib")}, filepath.SplitList(os.Getenv("LD_LIBRARY_PATH"))...)
	cmd.Env = append(os.Environ(), "OMPI_CC="+cc, "MPICH_CC="+cc, "LD_LIBRARY_PATH="+strings.Join(libs, ":"))
	return cmd
}

// Command returns a command that is interrupted, not killed, when ctx ends, so that a launcher stops its ranks.
func Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}
