//go:build cgo && linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestProfilingWrapper(t *testing.T) {
	program := filepath.Join(t.TempDir(), "wrapper")
	run(t, nil, "cc", "-I"+installed(t, "include"), "-o", program, source("wrapper.c"), "-L"+installed(t, "lib"), "-lmpi_abi")
	out := run(t, []string{"LD_LIBRARY_PATH=" + installed(t, "lib")}, installed(t, "bin/mpiexec"), "-n", "2", program)
	wantAll(t, out, "rank 0: 1 sends, value 7", "rank 1: 0 sends, value 7")
}

func TestWaysToBuild(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	run(t, nil, installed(t, "bin/mpicxx"), "-x", "c++", "-o", dir+"/cxx", source("wrapper.c"))
	run(t, []string{"PKG_CONFIG_PATH=" + installed(t, "lib/pkgconfig")},
		"sh", "-c", `eval "cc -o \"\$0\" \"\$1\" $(pkg-config --cflags --libs mpi_abi)"`, dir+"/pkg", source("wrapper.c"))
	wantAll(t, run(t, nil, "cmake", "-S", source("cmake"), "-B", dir, "-DMPI_HOME="+prefix), `found version "5.0"`, prefix+"/lib/libmpi_abi.so")
	run(t, nil, "cmake", "--build", dir)
	for _, program := range []string{"cxx", "pkg", "wrapper"} {
		wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), "-n", "2", filepath.Join(dir, program)), "rank 1: 0 sends, value 7")
	}
}

func TestProgramsThatAssert(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"answers.c", "background_op.c", "habits.c", "hints.c", "refusals.c", "repeats.c"} {
		wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), "-n", "2", build(t, name, "-pthread")), "rank 0 passed", "rank 1 passed")
	}
}

// Each rank is a host of its own, so that an unguided split finds a level however they are bound.
func TestUnguidedSplitNamesItsResource(t *testing.T) {
	t.Parallel()
	out := run(t, []string{"TUTTI_TRANSPORT=tcp"}, installed(t, "bin/mpiexec"), "-n", "2", build(t, "hints.c"))
	wantAll(t, out, "rank 0 split by tutti://Host", "rank 1 split by tutti://Host")
}

// at names the line of mistakes.c that ends with a mark.
func at(t *testing.T, mark string) string {
	text, err := os.ReadFile(source("mistakes.c"))
	before, _, found := strings.Cut(string(text), "// "+mark+"\n")
	if !found {
		t.Fatalf("no mark %q: %v", mark, err)
	}
	return fmt.Sprintf("at mistakes.c:%d", strings.Count(before, "\n")+1)
}

func TestReportsNameCLines(t *testing.T) {
	t.Parallel()
	program := build(t, "mistakes.c", "-g")
	for _, c := range []struct {
		mistake, flag string
		fails         bool
		want          []string
	}{
		{"types", "--check", true, []string{"received as another type", "MPI_Send " + at(t, "int"), "MPI_Recv " + at(t, "float")}},
		{"deadlock", "--check", true, []string{"deadlock", "MPI_Recv " + at(t, "stuck")}},
		{"freed", "--check", true, []string{"not valid", "MPI_Barrier " + at(t, "stale"), "freed by MPI_Comm_free " + at(t, "free")}},
		{"freed", "--tag-output", true, []string{"MPI_Barrier on rank", "has been freed", at(t, "stale")}},
		{"uncommitted", "--check", true, []string{"before it was committed", at(t, "make"), "MPI_Bcast " + at(t, "use")}},
		{"leak", "--check", false, []string{"never freed", "MPI_Comm_dup " + at(t, "leak") + " makes 3 communicator"}},
		{"leak", "--check=strict", true, []string{"never freed"}},
	} {
		t.Run(c.mistake+c.flag, func(t *testing.T) {
			out, err := try(t, nil, installed(t, "bin/mpiexec"), c.flag, "-n", "2", program, c.mistake)
			if (err != nil) != c.fails {
				t.Errorf("error %v, want failure = %v", err, c.fails)
			}
			wantAll(t, out, c.want...)
		})
	}
	t.Run("timeout", func(t *testing.T) {
		wantTimeoutReport(t, program, "in MPI_Recv "+at(t, "stuck"))
	})
	t.Run("trace", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "trace.json")
		run(t, nil, installed(t, "bin/mpiexec"), "--trace", path, "-n", "2", program, "types")
		trace, _ := os.ReadFile(path)
		wantAll(t, string(trace), `"MPI_Send"`, strings.TrimPrefix(at(t, "float"), "at "))
	})
	t.Run("no debug information", func(t *testing.T) {
		out, _ := try(t, nil, installed(t, "bin/mpiexec"), "--check", "-n", "2", build(t, "mistakes.c"), "types")
		wantAll(t, out, "MPI_Send at mistakes+0x")
	})
}

// wantTimeoutReport has a program deadlock. The time may be up before the ranks have reached their calls, so each try gives them longer.
func wantTimeoutReport(t *testing.T, program, want string) {
	t.Helper()
	out := ""
	for seconds := 1; seconds < 100 && !strings.Contains(out, want); seconds *= 3 {
		var err error
		out, err = try(t, []string{"TUTTI_HANG_REPORT=off"}, installed(t, "bin/mpiexec"), fmt.Sprint("--timeout=", seconds), "-n", "2", program, "deadlock")
		if wantAll(t, out, "timed out"); err == nil {
			t.Error("the job has not failed")
		}
	}
	wantAll(t, out, want)
}
