//go:build unix

package main

import "testing"

// The tests that need the library are in cmd/libmpi/packages.
func TestBadABI(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"unknown":    {line: "tutti run --abi openmpi true", code: 2, stderr: `"openmpi" for flag --abi: use mpich`},
		"no library": {line: "mpiexec --abi mpich true", code: 2, stderr: "lib/mpich/libmpi.so.12.*make libmpi"},
	})
}
