package clustertest

import (
	"os/exec"
	"testing"
)

// A program whose run path names MPICH runs on Tutti on every host.
func TestMPICHsABI(t *testing.T) {
	peer(t, "TUTTI_MPICH")
	// This comes before the test turns parallel, so that compiling delays no other test's heartbeats.
	prefix := t.TempDir()
	out, err := exec.Command("sh", "-ec", `make -C ../../.. libmpi FC= CFLAGS=-O0 PREFIX="$0"
		cc -o "$0/solver" ../../../cmd/libmpi/packages/testdata/ranks.c \
			-I"$TUTTI_MPICH/include" -L"$TUTTI_MPICH/lib" -Wl,--disable-new-dtags,-rpath,"$TUTTI_MPICH/lib" -lmpi`, prefix).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Parallel()
	for name, c := range map[string]struct {
		newCluster func(*testing.T) *cluster
		script     string
	}{
		"Slurm": {newSlurmCluster, documented(t, "LD_PRELOAD")},
		"ssh":   {newSSHCluster, "$PREFIX/bin/mpiexec --abi mpich --host node1:2,node2:2,node3:2 ./solver"},
	} {
		t.Run(name, func(t *testing.T) {
			output := c.newCluster(t).front.run(`PREFIX=$1; ln -s "$1/solver" .; `+c.script, prefix)
			wantText(t, output, `(?s)(rank \d of 6 on Tutti\n.*){6}`, "sum 15\n")
		})
	}
}
