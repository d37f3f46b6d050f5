//go:build linux

package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestBenchStartsItsOwnRanks(t *testing.T) {
	// A copy, since through a link it would start the test binary under its own name, and so the tests.
	cmd, _ := typed(t, `cp -L "$(command -v tutti)" "$TMPDIR/tutti" && exec "$TMPDIR/tutti" bench`)
	out, err := cmd.CombinedOutput()
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(lines) != 22 {
		t.Fatalf("got %v, want a heading and 21 sizes:\n%s", err, out)
	}
	for i, line := range lines[1:] {
		var bytes int
		var latency, bandwidth, rate float64
		if _, err := fmt.Sscan(line, &bytes, &latency, &bandwidth, &rate); err != nil || bytes != 1<<i || latency <= 0 || rate <= 0 {
			t.Errorf("got %q, want the figures for %d bytes", line, 1<<i)
		}
	}
}

func TestBenchRefusals(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"argument":    {line: "tutti bench fast", code: exitUsage, stderr: `unexpected argument "fast"`},
		"one rank":    {line: "tutti run -n 1 tutti bench", code: 1, stderr: "exactly 2 ranks, not 1"},
		"three ranks": {line: "tutti run -n 3 tutti bench", code: 1, stderr: "exactly 2 ranks, not 3"},
		"no PMI":      {line: "SLURM_STEP_NUM_TASKS=2 tutti bench", code: 1, stderr: "without PMI"},
	})
}
