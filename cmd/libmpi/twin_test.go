//go:build cgo && linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/bench/program"
)

// The benchmark's C twin runs generated programs, which are correct and use most kinds of call.
// A note fails the test too. Package program shows that they need no buffering.
func TestGeneratedProgramsRaiseNoAlarm(t *testing.T) {
	t.Parallel()
	const seed, ranks = 1, 2
	dir := t.TempDir()
	sources, _ := filepath.Glob(source("../../../bench/twin/*.c"))
	twin := filepath.Join(dir, "twin")
	run(t, nil, installed(t, "bin/mpicc"), append([]string{"-O2", "-g", "-o", twin}, sources...)...)
	p := program.Generate(seed, ranks)
	p.Rounds = 1
	p.Steps = slices.DeleteFunc(p.Steps, func(s program.Step) bool { // whose results count the rounds
		return strings.Contains(s.Kind, "accumulate") || strings.Contains(s.Kind, "fetch_and_op")
	})
	if err := os.WriteFile(program.Path(dir, seed), p.Describe(), 0o666); err != nil {
		t.Fatal(err)
	}
	spec := fmt.Sprint("program:", seed)
	out := run(t, []string{"TMPDIR=" + dir, "TUTTI_HANG_REPORT=off"}, installed(t, "bin/mpiexec"), "--check", "-n", fmt.Sprint(ranks), twin, spec)
	if !strings.HasPrefix(out, spec+" ") || strings.Count(out, "\n") != 1 {
		t.Errorf("the twin prints:\n%s", out)
	}
}
