//go:build cgo && linux

package main

import "testing"

func TestPartitionedReceiveMayBeLonger(t *testing.T) {
	t.Parallel()
	program := build(t, "partitions.c")
	wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), "-n", "2", program), "rank 0 passed", "rank 1 passed")
	out, err := try(t, nil, installed(t, "bin/mpiexec"), "--check", "-n", "2", program)
	if err == nil {
		t.Error("the checker let it pass")
	}
	wantAll(t, out, "has 48 bytes, and the buffer has 96")
}
