package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/tutti-mpi/tutti/internal/bench"
)

// heatModes are the ways to run heat, the plain one first.
var heatModes = []struct{ title, check, trace string }{
	{"`heat`", "off", ""},
	{"`heat` under `--check`", "on", ""},
	{"`heat` under `--trace`", "off", "heat.json"},
}

// raceObservers times whole jobs of heat, from the launch to the trace's last
// byte. The modes take turns, and a different one leads each turn.
func raceObservers(ctx context.Context, dir string, turns int, heatArgs ...string) (seconds [][]float64, err error) {
	if _, err := output(bench.Command(ctx, "go", "build", "-o", dir, module+"/cmd/tutti", module+"/examples/heat")); err != nil {
		return nil, err
	}
	seconds = make([][]float64, len(heatModes))
	for turn := range turns {
		fmt.Fprintf(os.Stderr, "turn %d of %d\n", turn+1, turns)
		for i := range heatModes {
			mode := (turn + i) % len(heatModes)
			took, err := timeHeat(ctx, dir, mode, heatArgs)
			if err != nil {
				return nil, err
			}
			seconds[mode] = append(seconds[mode], took.Seconds())
		}
	}
	return seconds, nil
}

func timeHeat(ctx context.Context, dir string, mode int, args []string) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, jobTimeout)
	defer cancel()
	m := heatModes[mode]
	cmd := bench.Command(ctx, filepath.Join(dir, "tutti"), append([]string{"run", "-n", "2", filepath.Join(dir, "heat")}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "TMPDIR="+dir, "TUTTI_CHECK="+m.check, "TUTTI_TRACE="+m.trace)
	start := time.Now()
	_, err := output(cmd)
	took := time.Since(start)
	if err == nil && m.trace != "" { // or the next job would pay for discarding it
		err = os.Remove(filepath.Join(dir, m.trace))
	}
	return took, err
}

func reportObservers(w io.Writer, seconds [][]float64) {
	fmt.Fprint(w, "| Job | Time | Ratio |\n|---|--:|--:|\n")
	for mode, times := range seconds {
		fmt.Fprintf(w, "| %s | %s | %s |\n", heatModes[mode].title, row{}.format(median(times)), digits(ratioByTurn(times, seconds[0]), 3))
	}
	fmt.Fprintf(w, "\nTurns: %d, on %s/%s with %d cores. Figures are medians for whole jobs of 2 ranks. A ratio is to the plain job of the same turn.\n",
		len(seconds[0]), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
}
