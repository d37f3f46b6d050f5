package main

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// valueRows are measured against mpi4py.
func valueRows() (rows []row) {
	for _, kind := range []struct{ kernel, title string }{{"alltoallvalue-counts", "numbers"}, {"alltoallvalue-texts", "strings"}} {
		for _, entries := range []int{10, 1000, 100_000} {
			rows = append(rows, row{
				title:  fmt.Sprintf("AlltoallValue of maps from %d strings to %s", entries, kind.title),
				kernel: kind.kernel, entries: entries, setup: setup{ranks: 2, transport: sharedMemory},
			})
		}
	}
	return rows
}

//go:embed python/values.py
var pythonTwin []byte

// mpi4py is an install prefix with Python, mpi4py and MPICH.
type mpi4py struct{ mpich }

func (mpi4py) name() string { return "mpi4py" }

func (mpi4py) build(_ context.Context, dir string) error {
	return os.WriteFile(filepath.Join(dir, "values.py"), pythonTwin, 0o666)
}

func (m mpi4py) job(ctx context.Context, dir string, s setup) *exec.Cmd {
	return m.launch(ctx, s, filepath.Join(string(m.peer), "bin", "python"), filepath.Join(dir, "values.py"))
}
