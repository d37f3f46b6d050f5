// Ranks is Tutti's side of the benchmark; ../twin is the other libraries'.
//
// Each argument is KERNEL:BYTES. For each, rank 0 prints the argument, the
// seconds that one operation took and its heap allocations. For "memory:0" it
// prints the peak resident bytes of the largest rank instead.
package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/bench"
	"github.com/tutti-mpi/tutti/mpi"
)

func main() {
	mpi.Main(func(world *mpi.Comm) error {
		for _, spec := range os.Args[1:] {
			figures, err := measure(world, spec)
			if err != nil {
				return err
			}
			if world.Rank() == 0 {
				fmt.Println(spec, figures)
			}
		}
		return nil
	})
}

func measure(world *mpi.Comm, spec string) (string, error) {
	kernel, size, _ := strings.Cut(spec, ":")
	bytes, err := strconv.Atoi(size)
	if err != nil {
		return "", fmt.Errorf("argument %q: want KERNEL:BYTES", spec)
	}
	if kernel == "memory" {
		peak, err := peakMemory(world)
		return strconv.Itoa(peak), err
	}
	result, err := bench.Measure(world, kernel, bytes, bench.Budget)
	return fmt.Sprint(result.Seconds, result.Allocs), err
}

// peakMemory returns the most bytes that any rank has had resident, shared
// pages included, after a barrier. It needs Linux.
func peakMemory(world *mpi.Comm) (int, error) {
	if err := world.Barrier(); err != nil {
		return 0, err
	}
	// Not getrusage, whose peak carries over from the launcher.
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	kib := make([]int, 1)
	if _, err := fmt.Sscan(rest, &kib[0]); err != nil {
		return 0, fmt.Errorf("reading VmHWM: %w", err)
	}
	err = mpi.Allreduce(world, kib, kib, mpi.Max)
	return kib[0] << 10, err
}
