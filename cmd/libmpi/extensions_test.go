//go:build cgo && linux

package main

import "testing"

func TestSurvivorsGoOn(t *testing.T) {
	t.Parallel()
	program, mpiexec := build(t, "survivors.c"), installed(t, "bin/mpiexec")
	for _, flag := range []string{"--transport=shm", "--transport=tcp", "--check"} {
		wantAll(t, run(t, nil, mpiexec, "--survive", flag, "-n", "3", program), "rank 1 passed", "rank 2 passed")
	}
	wantAll(t, run(t, nil, mpiexec, "-n", "1", program), "rank 0 would not survive")
}

func TestConversionsForFortran(t *testing.T) {
	t.Parallel()
	wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), "-n", "1", build(t, "conversions.c", "-std=gnu89", "-Wextra")), "passed")
	run(t, nil, installed(t, "bin/mpicxx"), "-Wall", "-Wextra", "-Werror", "-x", "c++", "-c", source("conversions.c"))
}

func TestFloatsOfSixteenBits(t *testing.T) {
	t.Parallel()
	wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), "-n", "2", "--check", build(t, "short_floats.c")), "rank 0 passed", "rank 1 passed")
}

func TestUncheckedAccumulatesTakeArithmeticOnBytes(t *testing.T) {
	t.Parallel()
	program := build(t, "byte_ops.c")
	for _, args := range [][]string{{program}, {"--transport=tcp", program}, {"--check", program, "refused"}} {
		wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), append([]string{"-n", "2"}, args...)...), "rank 0 passed", "rank 1 passed")
	}
}
