//go:build cgo && linux

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/observe/report"
)

func TestPerformanceVariables(t *testing.T) {
	t.Parallel()
	program, trace := build(t, "counters.c"), "--trace="+filepath.Join(t.TempDir(), "trace.json")
	for _, args := range [][]string{{program, "early"}, {program}, {"--transport=tcp", program}, {"--check", trace, program}} {
		wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), append([]string{"-n", "2"}, args...)...), "rank 0 passed", "rank 1 passed")
	}
}

func TestSegmentationFaultLeavesATrace(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "trace.json")
	out, _ := try(t, nil, installed(t, "bin/mpiexec"), "--trace", path, "-n", "2", build(t, "crash.c", "-g"))
	trace, _ := os.ReadFile(path)
	summary, err := report.Read(strings.NewReader(string(trace)))
	if err != nil {
		t.Fatal(err, out)
	}
	var text strings.Builder
	_ = summary.WriteText(&text) // a Builder does not fail
	wantAll(t, text.String(), "rank 1 was killed by signal 11", "1, with 4 B", "testdata/crash.c:8")
}
