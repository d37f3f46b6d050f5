package pmi

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// startBridge returns the socket to a new bridge.
func startBridge() (*os.File, error) {
	path, err := findBridge()
	if err != nil {
		return nil, err
	}
	conn, err := forkBridge(path)
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", path, ulimit.Explain(err))
	}
	return conn, nil
}

// findBridge prefers one that was installed with the program or the C library, as that is of the same release.
func findBridge() (string, error) {
	var candidates []string
	if program, err := os.Executable(); err == nil {
		candidates = append(candidates, filepath.Join(filepath.Dir(program), bridgeCommand))
	}
	if core := LoadedLibrary("self", "libtutti_core.so"); core != "" {
		dir := filepath.Dir(core)
		candidates = append(candidates, filepath.Join(dir, bridgeCommand), filepath.Join(dir, "../bin", bridgeCommand))
	}
	for _, candidate := range append(candidates, bridgeCommand) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("this launcher offers only PMIx, which needs %[1]s on the PATH or beside the program, on every host: "+
		"install it with `go install ./cmd/%[1]s` or `make libmpi` in Tutti's source, or use srun --mpi=pmi2 or tutti run", bridgeCommand)
}

// LoadedLibrary returns the path of a file that a process of /proc has mapped, and whose name starts so, or else "".
func LoadedLibrary(process, name string) string {
	maps, _ := os.ReadFile(filepath.Join("/proc", process, "maps")) // another user's cannot be read
	for line := range strings.Lines(string(maps)) {
		if _, path, ok := strings.Cut(line, " /"); ok && strings.HasPrefix(filepath.Base(path), name) {
			return "/" + strings.TrimSuffix(path, "\n")
		}
	}
	return ""
}

// forkBridge makes the bridge a sibling of the rank. So the program gets no SIGCHLD for it, and its
// wait does not find it, while a launcher that follows descendants still does.
func forkBridge(path string) (*os.File, error) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	defer func() { _ = unix.Close(ends[1]) }()
	const closed = ^uintptr(0) // the bridge's runtime opens /dev/null there
	attributes := &syscall.ProcAttr{
		Env:   os.Environ(),
		Files: []uintptr{closed, closed, uintptr(unix.Stderr), BridgeFD: uintptr(ends[1])},
		Sys:   &syscall.SysProcAttr{Cloneflags: unix.CLONE_PARENT},
	}
	if _, err = syscall.ForkExec(path, []string{path}, attributes); errors.Is(err, unix.EINVAL) {
		attributes.Sys = nil // the first process of a container can have no sibling
		_, err = syscall.ForkExec(path, []string{path}, attributes)
	}
	if err != nil {
		return nil, errors.Join(err, unix.Close(ends[0]))
	}
	return adopt(ends[0])
}
