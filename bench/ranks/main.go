// Ranks is Tutti's side of the benchmark; ../twin is the other libraries'.
//
// Each argument is KERNEL:BYTES. For each, rank 0 prints the argument, the
// seconds that one operation took and its heap allocations. For "memory:0" it
// prints the peak resident bytes of the largest rank instead.
//
// For conditions/KERNEL:BYTES it prints the ratio under each condition. For
// program:SEED it runs the description $TMPDIR/SEED.program, and prints the
// seconds of a round and of each step.
package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/bench/program"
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
	if kernel == "program" {
		seconds, err := runProgram(world, bytes)
		return join(seconds), err
	}
	if name, ok := strings.CutPrefix(kernel, "conditions/"); ok {
		ratios, err := bench.MeasureConditions(world, name, bytes, bench.Budget)
		return join(ratios), err
	}
	result, err := bench.Measure(world, kernel, bytes, bench.Budget)
	return fmt.Sprint(result.Seconds, result.Allocs), err
}

func join(figures []float64) string { return strings.Trim(fmt.Sprint(figures), "[]") }

func runProgram(world *mpi.Comm, seed int) ([]float64, error) {
	text, err := os.ReadFile(program.Path(os.TempDir(), seed))
	if err != nil {
		return nil, err
	}
	p, err := program.Parse(text)
	if err != nil {
		return nil, err
	}
	return program.Run(world, p, os.TempDir())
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
