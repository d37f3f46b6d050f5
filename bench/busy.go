package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/tutti-mpi/tutti/internal/bench"
)

// buildBusy builds the program that keeps a core busy, if a row needs it.
func buildBusy(ctx context.Context, dir string, rows []row) error {
	if !slices.ContainsFunc(rows, func(r row) bool { return r.busy > 0 }) {
		return nil
	}
	_, err := output(bench.Command(ctx, "go", "build", "-o", dir, module+"/bench/busy"))
	return err
}

// busyProcesses compete with a job for the cores.
type busyProcesses []*exec.Cmd

func startBusy(dir string, n int) (busyProcesses, error) {
	var started busyProcesses
	for range n {
		cmd := exec.Command(filepath.Join(dir, "busy"))
		cmd.Stderr = os.Stderr
		_, err := cmd.StdinPipe() // open until Wait, or until we die
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			started.stop()
			return nil, err
		}
		started = append(started, cmd)
	}
	return started, nil
}

func (b busyProcesses) stop() {
	for _, cmd := range b {
		_ = cmd.Process.Kill() // fails only if it has ended
		_ = cmd.Wait()         // reports the kill
	}
}
