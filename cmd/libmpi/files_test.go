//go:build cgo && linux

package main

import "testing"

func TestFileHabits(t *testing.T) {
	t.Parallel()
	out := run(t, nil, installed(t, "bin/mpiexec"), "-n", "2", build(t, "file_habits.c"), t.TempDir())
	wantAll(t, out, "rank 0 passed", "rank 1 passed")
}
