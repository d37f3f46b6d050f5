package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

func measureOn(ranks int, k measurer, bytes int) error {
	return mpi.Local(ranks, func(world *mpi.Comm) error {
		result, err := k.measure(world, bytes, time.Millisecond)
		if err == nil && result.Seconds <= 0 {
			return fmt.Errorf("took %v seconds", result.Seconds)
		}
		return err
	})
}

func TestEveryKernelDeliversItsData(t *testing.T) {
	for name, k := range kernels {
		t.Run(name, func(t *testing.T) {
			if err := measureOn(2, k, 96); err != nil {
				t.Error(err)
			}
			if err := measureOn(3, k, 96); err != nil && !strings.Contains(err.Error(), "exactly 2 ranks") {
				t.Errorf("3 ranks: %v", err)
			}
		})
	}
}

func TestEveryKernelCatchesStepsThatDoNothing(t *testing.T) {
	for name, k := range kernels {
		var idle measurer
		switch k := k.(type) {
		case kernel[byte]:
			idle = withoutSteps(k)
		case kernel[int64]:
			idle = withoutSteps(k)
		case kernel[float64]:
			idle = withoutSteps(k)
		case relativeKernel:
			idle = relativeKernel{withoutSteps(k.timed)}
		case mapKernel[int]:
			idle = withoutExchange(k)
		case mapKernel[string]:
			idle = withoutExchange(k)
		case fileKernel:
			k.step = barrier
			idle = k
		}
		movesData := name != "barrier" && name != "iprobe"
		err := measureOn(2, idle, 96)
		if caught := err != nil && strings.Contains(err.Error(), ", want "); caught != movesData {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func withoutSteps[T element](k kernel[T]) kernel[T] {
	k.step = func(*state[T], int) error { return nil }
	k.after = nil
	return k
}

func withoutExchange[V comparable](k mapKernel[V]) mapKernel[V] {
	k.exchange = func(_ *mpi.Comm, parts []map[string]V) ([]map[string]V, error) { return parts, nil }
	return k
}

func TestColumnsAreCheckedAndRemoved(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	if err := measureOn(2, kernels["writecolumns"], 4096); err != nil {
		t.Error(err)
	}
	if err := measureOn(2, fileKernel{step: writeBlanks, columns: true}, 4096); err == nil {
		t.Error("a file of zeros passed the check")
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, error %v", left, err)
	}
}

func writeBlanks(s *state[float64], _ int) error {
	_, err := mpiio.WriteAll(s.file, make([]float64, s.n))
	return err
}

func TestRefusals(t *testing.T) {
	idle := kernel[float64]{send: 1, recv: 1, step: barrier, want: summed}
	for want, err := range map[string]error{
		"received 0 at element 0": measureOn(2, idle, 8),
		"the file has 0 bytes":    measureOn(2, fileKernel{step: barrier}, 8),
		"less than a double":      measureOn(2, kernels["writeshared"], 7),
		"exactly 2 ranks, not 3":  measureOn(3, kernels["pingpong"], 8),
		"at least 2 ranks, not 1": measureOn(1, kernels["bcast"], 8),
		"whole runs of 4":         measureOn(2, kernels["readview"], 24),
		"-8 is negative":          measureOn(2, kernels["bcast"], -8),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
