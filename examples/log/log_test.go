package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tutti-mpi/tutti/mpi"
)

// serialLog is the log, less its times, as one loop would write it.
func serialLog(ranks, rounds int) string {
	var log strings.Builder
	longest := make([]int, ranks)
	for start := 1; start <= rounds*ranks*batch; start++ {
		round, rank := (start-1)/batch/ranks, (start-1)/batch%ranks
		if steps := collatz(start); steps > longest[rank] {
			longest[rank] = steps
			fmt.Fprintf(&log, "msg=\"my longest chain yet\" round=%d rank=%d start=%d steps=%d\n", round, rank, start, steps)
		}
		if start%batch == 0 {
			fmt.Fprintf(&log, "msg=done round=%d rank=%d\n", round, rank)
		}
	}
	return log.String()
}

func TestEachRunAddsItsLinesByRoundAndRank(t *testing.T) {
	const rounds = 3
	name, want := filepath.Join(t.TempDir(), "collatz.log"), ""
	for _, ranks := range []int{1, 2, 5} {
		if err := mpi.Local(ranks, func(world *mpi.Comm) error { return search(world, name, rounds) }); err != nil {
			t.Fatal(err)
		}
		want += serialLog(ranks, rounds)
	}
	log, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	got := regexp.MustCompile(`(?m)^time=\S+ level=INFO `).ReplaceAllString(string(log), "")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if known := "start=27 steps=111\n"; !strings.Contains(got, known) {
		t.Errorf("no line ends with %q", known)
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	name := filepath.Join(t.TempDir(), "no folder", "collatz.log")
	for want, rounds := range map[string]int{"-rounds -1": -1, name: 1} {
		err := mpi.Local(2, func(world *mpi.Comm) error { return search(world, name, rounds) })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that names %s", err, want)
		}
	}
}
