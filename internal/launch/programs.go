//go:build unix

package launch

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// resolvePrograms returns the job's programs with absolute paths of executables,
// building each Go package once.
func (b *builder) resolvePrograms(ctx context.Context) ([]Program, *Failure) {
	programs := slices.Clone(b.job.Programs)
	for i := range programs {
		if f := b.resolve(ctx, &programs[i]); f != nil {
			return nil, f
		}
	}
	return programs, nil
}

type builder struct {
	job      Job
	watchdog *watchdog
	built    map[string]string // executables, by what they were built from
}

func (b *builder) resolve(ctx context.Context, p *Program) (f *Failure) {
	name := p.Path
	if !strings.Contains(name, "/") {
		if path, err := exec.LookPath(name); err == nil {
			p.Path = path
			return nil
		}
	}
	path, info, err := findFile(name, p.Dir)
	switch {
	case errors.Is(err, fs.ErrNotExist) && isImportPath(name):
		p.Path, f = b.build(ctx, name, "", name)
	case errors.Is(err, fs.ErrNotExist):
		f = failure(NoRank, codeNotFound, "program %q not found", name)
	case err != nil:
		f = failure(NoRank, codeCannotStart, "cannot run %s: %w", name, err)
	case info.IsDir():
		p.Path, f = b.build(ctx, name, path, ".") // from inside, so that it may be in any module
	case isGoFile(name):
		// As for go run, the Go files that follow belong to the program.
		files := []string{name}
		if _, err := os.Stat(name); err != nil {
			files[0] = path
		}
		for len(p.Args) > 0 && isGoFile(p.Args[0]) {
			files, p.Args = append(files, filepath.Join(filepath.Dir(files[0]), filepath.Base(p.Args[0]))), p.Args[1:]
		}
		p.Path, f = b.build(ctx, name, "", files...)
	case info.Mode()&0o111 == 0:
		f = failure(NoRank, codeCannotStart, "cannot run %s: it is not executable", name)
	default:
		p.Path = path
	}
	return f
}

// findFile looks in the launcher's directory, and then in the ranks'.
func findFile(name, dir string) (path string, info fs.FileInfo, err error) {
	if info, err = os.Stat(name); err != nil && dir != "" && name != "" && !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
		info, err = os.Stat(name)
	}
	if err == nil {
		path, err = filepath.Abs(name)
	}
	return path, info, err
}

func isGoFile(name string) bool { return strings.HasSuffix(name, ".go") }

// isImportPath reports whether name starts with a domain, as example.com/cmd does.
func isImportPath(name string) bool {
	domain, _, ok := strings.Cut(name, "/")
	return ok && strings.Index(domain, ".") > 0 && !isGoFile(name)
}

// build runs go build in dir, unless it has before, and returns the executable.
func (b *builder) build(ctx context.Context, name, dir string, sources ...string) (string, *Failure) {
	key := dir + "\x00" + strings.Join(sources, "\x00")
	if executable, ok := b.built[key]; ok {
		return executable, nil
	}
	work := filepath.Join(b.watchdog.scratch, strconv.Itoa(len(b.built)))
	if err := os.MkdirAll(work, 0o700); err != nil {
		return "", failure(NoRank, codeFailure, "cannot build %s: %w", name, err)
	}
	executable := filepath.Join(work, strings.TrimSuffix(filepath.Base(filepath.Join(dir, sources[0])), ".go"))
	var messages bytes.Buffer
	cmd := exec.Command("go", append([]string{"build", "-buildvcs=false", "-o", executable, "--"}, sources...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &messages, &messages
	// The toolchain's own temporary files go where the watchdog will find them.
	cmd.Env = slices.Concat(cmd.Environ(), b.job.Env, []string{"GOTMPDIR=" + work, "TMPDIR=" + work})
	finish, err := b.watchdog.start(cmd)
	if err != nil {
		return "", failure(NoRank, codeNotFound, "cannot build %s: %w", name, ulimit.ExplainStart(err))
	}
	defer finish()
	if f, err := b.await(ctx, cmd); f != nil {
		return "", f
	} else if err != nil {
		return "", failure(NoRank, codeFailure, "cannot build %s: %w\n%s", name, err, bytes.TrimSpace(messages.Bytes()))
	}
	if _, err := exec.LookPath(executable); err != nil {
		return "", failure(NoRank, codeCannotStart, "cannot run %s: it is not a main package", name)
	}
	b.built[key] = executable
	return executable, nil
}

// await returns the result of cmd, or the reason why it was cut short.
func (b *builder) await(ctx context.Context, cmd *exec.Cmd) (stopped *Failure, err error) {
	stopped = await(ctx, b.job.Signals, func() { err = cmd.Wait() }, func() { signalGroup(cmd.Process.Pid, syscall.SIGKILL) })
	return stopped, err
}
