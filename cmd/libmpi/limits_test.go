//go:build cgo && linux

package main

import "testing"

func TestNothingIsLost(t *testing.T) {
	t.Parallel()
	program := build(t, "limits.c")
	for _, scenario := range []string{"alloc", "drop", "lengths"} {
		wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), "-n", "2", program, scenario), "rank 0 passed", "rank 1 passed")
	}
}

func TestASurvivedExitFailsTheJob(t *testing.T) {
	t.Parallel()
	program := build(t, "limits.c")
	for how, fails := range map[string]bool{"kill": false, "3": true} {
		out, err := try(t, nil, installed(t, "bin/mpiexec"), "-n", "2", "--survive", program, how)
		wantAll(t, out, "rank 1 passed")
		if (err != nil) != fails {
			t.Errorf("after %s the job ended with %v\n%s", how, err, out)
		}
	}
}
