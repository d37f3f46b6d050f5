package main

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpitest"
)

func shortSchedule(dir string, steps int64) schedule {
	return schedule{steps: steps, saveEvery: 4, checkpoint: filepath.Join(dir, "model.npy"), afterStep: func(int64) error { return nil }}
}

// serial trains with no MPI.
func serial(steps int64) (m model) {
	for ; m.Steps < steps; m.Steps++ {
		for i, g := range m.slopeOnShare(0, 1).Gradient {
			m.Weights[i] -= rate * g
		}
	}
	return m
}

func expectNear(t testing.TB, got, want model, tolerance float64) {
	t.Helper()
	for i, w := range want.Weights {
		if got.Steps != want.Steps || !(math.Abs(got.Weights[i]-w) <= tolerance) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestThePageShowsThisProgram(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(strings.Fields(string(text)), " ")
	}
	_, rest, _ := strings.Cut(read("../../docs/failures.md"), "```go")
	code, _, _ := strings.Cut(rest, "```")
	if !strings.Contains(code, "mpi.Resilient") || !strings.Contains(read("main.go"), code) {
		t.Errorf("main.go does not have the code of docs/failures.md: %s", code)
	}
}

func TestItFindsTheTrueWeights(t *testing.T) {
	expectNear(t, serial(300), model{300, [features]float64{1, 2, 3, 4, 5, 6, 7, 8}}, 0.02)
}

func TestItGoesOnWithAnotherNumberOfRanks(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		ranks int
		steps int64
		says  string
	}{{4, 6, "ranks: 4, from step 0\n"}, {3, 9, "ranks: 3, from step 6\n"}, {1, 10, "ranks: 1, from step 9\n"}} {
		var progress strings.Builder
		mpitest.Run(t, c.ranks, func(t testing.TB, world *mpi.Comm) {
			m, err := train(world, shortSchedule(dir, c.steps), &progress)
			if err != nil {
				t.Fatal(err)
			}
			expectNear(t, m, serial(c.steps), 1e-12)
		})
		if !strings.HasPrefix(progress.String(), c.says) {
			t.Errorf("printed %q, want %q first", &progress, c.says)
		}
	}
}

func TestSurvivorsReachTheSameModel(t *testing.T) {
	want := serial(10)
	survive := func(t testing.TB, world *mpi.Comm) {
		var m model
		_, err := mpi.Resilient(world, func(c *mpi.Comm) (err error) {
			m, err = train(c, shortSchedule(mpitest.Dir(t), want.Steps), io.Discard)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		expectNear(t, m, want, 1e-12)
	}
	large := os.Getenv("TUTTI_TEST_LARGE") == "1"
	if !large && os.Getenv("TUTTI_SEED") == "" {
		t.Setenv("TUTTI_SEED", "1-4")
	}
	mpitest.Kill(2).Run(t, 4, survive)
	if large {
		mpitest.Kill(1).Processes(t, 3, survive)
	}
}
