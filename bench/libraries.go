package main

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"github.com/tutti-mpi/tutti/internal/bench"
)

const module = "github.com/tutti-mpi/tutti"

// A library is one MPI implementation in the race. It keeps its programs in dir.
type library interface {
	name() string
	build(ctx context.Context, dir string) error
	// kernel returns what it runs for a row, or "" if it sits that row out.
	kernel(r row) string
	// job returns the command that starts its ranks, less their arguments.
	job(ctx context.Context, dir string, s setup) *exec.Cmd
}

// tutti runs with its default settings.
type tutti struct{ ofi bool }

func (tutti) name() string { return "Tutti" }

func (t tutti) build(ctx context.Context, dir string) error {
	tags := "-tags="
	if t.ofi {
		tags += "ofi"
	}
	_, err := output(bench.Command(ctx, "go", "build", tags, "-o", dir, module+"/cmd/tutti", module+"/bench/ranks"))
	return err
}

func (tutti) kernel(r row) string {
	if r.kernel == startKernel || r.kernel == memoryKernel || r.kernel == programKernel || bench.Has(r.kernel) {
		return r.kernel
	}
	return ""
}

func (tutti) job(ctx context.Context, dir string, s setup) *exec.Cmd {
	args := slices.Concat([]string{"run", "-n", strconv.Itoa(s.ranks)}, s.transport.tutti, []string{filepath.Join(dir, "ranks")})
	return bench.Command(ctx, filepath.Join(dir, "tutti"), args...)
}

//go:embed twin
var twinSource embed.FS

// A peer is the install prefix of a library that runs the C twin.
type peer string

func (p peer) command(ctx context.Context, tool string, args ...string) *exec.Cmd {
	return bench.Peer(p).Command(ctx, tool, args...)
}

func (p peer) compile(ctx context.Context, program string) error {
	dir := program + "-source"
	if err := os.CopyFS(dir, twinSource); err != nil {
		return err
	}
	sources, err := fs.Glob(twinSource, "twin/*.c")
	if err != nil {
		return err
	}
	// Hidden, so that the twin's short names cannot stand in for a library's.
	args := []string{"-O2", "-fvisibility=hidden", "-o", program}
	for _, source := range sources {
		args = append(args, filepath.Join(dir, source))
	}
	_, err = output(p.command(ctx, "mpicc", args...))
	return err
}

func (peer) kernel(r row) string {
	if r.kernel == memoryKernel {
		return ""
	}
	return cmp.Or(r.peerKernel, r.kernel)
}

// libmpi is Tutti's C library, which runs the twin in place of the Go kernels.
type libmpi struct{ peer }

func (libmpi) name() string { return "Tutti from C" }

func (l libmpi) build(ctx context.Context, dir string) error {
	return l.compile(ctx, filepath.Join(dir, "libmpi"))
}

func (l libmpi) job(ctx context.Context, dir string, s setup) *exec.Cmd {
	return l.command(ctx, "mpiexec", slices.Concat([]string{"-n", strconv.Itoa(s.ranks)}, s.transport.tutti, []string{filepath.Join(dir, "libmpi")})...)
}

// crowded reports whether ranks must share cores.
func (s setup) crowded() bool { return s.ranks+s.busy > runtime.NumCPU() }

type openMPI struct{ peer }

func (openMPI) name() string { return "Open MPI" }

func (o openMPI) build(ctx context.Context, dir string) error {
	return o.compile(ctx, filepath.Join(dir, "openmpi"))
}

func (o openMPI) job(ctx context.Context, dir string, s setup) *exec.Cmd {
	// Open MPI counts physical cores, so it may see too few even when the job is not crowded.
	args := []string{"-n", strconv.Itoa(s.ranks), "--allow-run-as-root", "--oversubscribe", "--mca", "pml", "ob1"}
	args = append(args, "--mca", "osc", "^ucx") // beside ob1 it only prints errors and declines
	placement := []string{"--bind-to", "core:overload-allowed"}
	if s.crowded() {
		placement = []string{"--bind-to", "none", "--mca", "mpi_yield_when_idle", "1"}
	}
	return o.command(ctx, "mpiexec", slices.Concat(args, placement, s.transport.openMPI, []string{filepath.Join(dir, "openmpi")})...)
}

type mpich struct{ peer }

func (mpich) name() string { return "MPICH" }

func (m mpich) build(ctx context.Context, dir string) error {
	return m.compile(ctx, filepath.Join(dir, "mpich"))
}

func (m mpich) kernel(r row) string {
	if r.transport.mpich == nil {
		return ""
	}
	if r.crowded() && r.kernel != startKernel {
		return "" // it spins through whole time slices, so one call takes many milliseconds
	}
	return m.peer.kernel(r)
}

func (m mpich) job(ctx context.Context, dir string, s setup) *exec.Cmd {
	return m.launch(ctx, s, filepath.Join(dir, "mpich"))
}

func (m mpich) launch(ctx context.Context, s setup, program ...string) *exec.Cmd {
	args := []string{"-n", strconv.Itoa(s.ranks), "-iface", "lo"}
	if !s.crowded() {
		args = append(args, "-bind-to", "core")
	}
	return m.command(ctx, "mpiexec", slices.Concat(args, s.transport.mpich, program)...)
}

// output runs cmd and returns what it printed. Its standard error goes to ours.
func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return string(out), nil
}
