//go:build cgo && linux

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
)

func TestTheLibraryIsAGoodGuest(t *testing.T) {
	t.Parallel()
	program, mpiexec := build(t, "guest.c", "-pthread", "-lm"), installed(t, "bin/mpiexec")
	for _, scenario := range []string{
		"urgent", "actions_stay", "masks", "fork_first", "fork_later", "environment", "files", "traps", "threads", "finalize_asleep", "own_fault",
		"first_exits", "first_leaves_it",
	} {
		t.Run(scenario, func(t *testing.T) {
			wantAll(t, run(t, nil, mpiexec, "-n", "2", program, scenario), "rank 0 passed", "rank 1 passed")
		})
	}
	t.Run("nested_handlers", func(t *testing.T) {
		if runtime.GOARCH != "amd64" {
			t.Skip("a handler that makes an MPI call must block the others here")
		}
		wantAll(t, run(t, nil, mpiexec, "-n", "2", program, "nested_handlers"), "rank 0 passed", "rank 1 passed")
	})
	// Whether the collector is held up is for Go's scheduler to say. Either way the job must end.
	t.Run("collect_asleep", func(t *testing.T) {
		t.Parallel()
		if out, err := try(t, nil, mpiexec, "-n", "2", program, "collect_asleep"); err != nil {
			wantAll(t, out, "set a flag there instead")
		} else {
			wantAll(t, out, "rank 0 passed", "rank 1 passed")
		}
	})
	t.Run("a singleton spawns", func(t *testing.T) { wantAll(t, run(t, nil, program, "environment"), "rank 0 passed") })
	for scenario, code := range map[string]int{"abort_asleep": 44, "abort_busy": 44, "exit_busy": 44, "crash": 128 + 11} {
		t.Run(scenario, func(t *testing.T) {
			out, err := try(t, nil, mpiexec, "-n", "2", program, scenario)
			if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != code {
				t.Errorf("ended with %v, want code %d:\n%s", err, code, out)
			}
		})
	}
	t.Run("addresses", func(t *testing.T) {
		const limited = `ulimit -s 8192 && ulimit -v $1 && exec "$2" addresses`
		wantAll(t, run(t, nil, mpiexec, "-n", "2", "sh", "-c", limited, "sh", "2097152", program), "rank 0 passed", "rank 1 passed")
		out, err := try(t, nil, "sh", "-c", limited, "sh", "1000000", program)
		if wantAll(t, out, "(ulimit -v) is 1000000 KiB"); err == nil {
			t.Error("it ran under too low a limit")
		}
	})
}

func TestOnlyTheMonitorHasSlack(t *testing.T) {
	t.Parallel()
	run(t, nil, build(t, "slack.c", filepath.Join(must(os.Getwd()), "monitor.c"), "-pthread", "-Wl,--wrap=pthread_create", "-Wl,--undefined=pthread_create"))
}

// The storms take turns: linked or loaded as a module, and over shared memory or TCP.
func TestAStormOfSignals(t *testing.T) {
	linked, module := build(t, "storm.c", "-pthread"), build(t, "storm.c", "-pthread", "-shared", "-fPIC")
	loader := filepath.Join(t.TempDir(), "loader")
	run(t, nil, "cc", "-o", loader, source("loader.c"), "-ldl")
	storms := 4
	if os.Getenv("TUTTI_TEST_LARGE") != "" {
		storms = 20
	}
	for i := range storms {
		args := append([]string{"-n", "2", "--transport", []string{"auto", "tcp"}[i/2%2]}, [][]string{{linked}, {loader, module}}[i%2]...)
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), args...), "rank 0 passed", "rank 1 passed")
		})
	}
}

// Systems without internal/resident make a cgo callback for each call.
func TestCallbacksServeAsWell(t *testing.T) {
	t.Parallel()
	lib, sources := t.TempDir(), must(filepath.Glob(filepath.Join(must(os.Getwd()), "guest", "*.c")))
	if err := os.Symlink(installed(t, "lib/libtutti_core.so"), filepath.Join(lib, "libtutti_core.so")); err != nil {
		t.Fatal(err)
	}
	library := filepath.Join(lib, "libmpi_abi.so.1")
	run(t, nil, "cc", append(sources, "-DTUTTI_CALLBACKS", "-fPIC", "-shared", "-Wl,-soname,libmpi_abi.so.1", "-o", library, "-pthread", "-ldl", "-lm")...)
	guest := build(t, "guest.c", "-pthread", "-lm")
	for _, args := range [][]string{{build(t, "answers.c", "-pthread")}, {build(t, "storm.c", "-pthread")}, {guest, "threads"}, {guest, "finalize_asleep"}} {
		out := run(t, nil, installed(t, "bin/mpiexec"), append([]string{"-n", "2", "sh", "-c", `LD_PRELOAD=$0 exec "$@"`, library}, args...)...)
		wantAll(t, out, "rank 0 passed", "rank 1 passed")
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
