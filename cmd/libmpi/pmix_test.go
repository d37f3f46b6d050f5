//go:build cgo && linux

package main

import (
	"os"
	"path/filepath"
	"testing"
)

// Only the library's own prefix has tutti-pmix.
func TestUnderOpenMPIsLauncher(t *testing.T) {
	program, root := build(t, "childless.c"), os.Getenv("TUTTI_OPENMPI")
	if root == "" && os.Getenv("CI") != "" {
		t.Fatal("TUTTI_OPENMPI is not set")
	} else if root == "" {
		t.Skip("set TUTTI_OPENMPI to the install prefix of Open MPI 5")
	}
	out := run(t, []string{"PATH=/usr/bin:/bin"}, filepath.Join(root, "bin/mpiexec"), "--allow-run-as-root", "--oversubscribe", "-n", "3", program)
	for _, rank := range []string{"0", "1", "2"} {
		wantAll(t, out, "rank "+rank+": sum 3, children 0, signals 0, held 0\n")
	}
}
