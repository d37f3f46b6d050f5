//go:build cgo && linux

package main

import "testing"

func TestPartitionedReceiveMayBeLonger(t *testing.T) {
	t.Parallel()
	wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), "-n", "2", build(t, "partitions.c")), "rank 0 passed", "rank 1 passed")
}
