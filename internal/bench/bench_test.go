package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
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
			if err := measureOn(2, k, 24); err != nil {
				t.Error(err)
			}
			if k, ok := k.(kernel[float64]); ok && !k.pair {
				if err := measureOn(3, k, 24); err != nil {
					t.Errorf("3 ranks: %v", err)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	idle := kernel[float64]{send: 1, recv: 1, step: barrier, want: summed}
	for want, err := range map[string]error{
		"received 0 at element 0": measureOn(2, idle, 8),
		"exactly 2 ranks, not 3":  measureOn(3, kernels["pingpong"], 8),
		"at least 2 ranks, not 1": measureOn(1, kernels["bcast"], 8),
		"-8 is negative":          measureOn(2, kernels["bcast"], -8),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
