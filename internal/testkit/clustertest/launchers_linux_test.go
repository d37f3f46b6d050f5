package clustertest

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestSlurm(t *testing.T) {
	c := newSlurmCluster(t)
	waitUntilClean := c.noteContents()
	c.wantSameField(c.front.run("srun --mpi=pmi2 -N 3 -n 6 "+heat), 6)
	c.wantSameField(c.front.run("TUTTI_TLS=on srun --mpi=pmi2 -N 3 -n 6 -m cyclic "+heat), 6)
	c.wantSameField(c.front.run("srun -n 1 "+heat), 1)
	wantText(t, c.front.run("srun --mpi=pmi2 -N 3 -n 6 probe hosts"), "node1 node1 node2 node2 node3 node3\n")
	waitUntilClean()
}

func TestSlurmRunsTheDocumentedScript(t *testing.T) {
	c := newSlurmCluster(t)
	c.write("heat.sbatch", documented(t, "#SBATCH --nodes=3"))
	output := c.front.run("ln -s /run/bin/heat .; sbatch --wait --quiet heat.sbatch; cat slurm-*.out")
	c.wantSameField(output, 6)
}

// documented returns the block of code in the manual that holds some words.
func documented(t *testing.T, words string) string {
	t.Helper()
	page, err := os.ReadFile("../../../docs/clusters.md")
	check(t, err)
	for _, block := range regexp.MustCompile("(?s)```\\w*\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if strings.Contains(block[1], words) {
			return block[1]
		}
	}
	t.Fatalf("the manual has no block with %q", words)
	return ""
}

func TestSlurmWithoutPMINamesTheFlag(t *testing.T) {
	c := newSlurmCluster(t)
	wantText(t, c.front.start("srun -N 2 -n 2 "+heat).fails(), "2 tasks without PMI: use srun --mpi=pmi2")
}

func TestHydra(t *testing.T) {
	mpiexec := peer(t, "TUTTI_MPICH")
	c := newSSHCluster(t)
	waitUntilClean := c.noteContents()
	c.write("hostfile", "node1:1\nnode2:3\nnode3:2\n")
	c.wantSameField(c.front.run(`"$1" -f hostfile -n 6 `+heat, mpiexec), 6)
	wantText(t, c.front.run(`"$1" -f hostfile -n 6 probe hosts`, mpiexec), "node1 node2 node2 node2 node3 node3\n")
	waitUntilClean()
}

// The others wait in the launcher's barrier, where only the launcher can end them.
func TestARankThatCannotJoinEndsTheJob(t *testing.T) {
	mpiexec := peer(t, "TUTTI_MPICH")
	t.Parallel()
	for name, c := range map[string]struct {
		newCluster func(*testing.T) *cluster
		launcher   string
	}{
		"Slurm": {newSlurmCluster, "srun --mpi=pmi2 -N 3"},
		"Hydra": {newSSHCluster, `"$1" -hosts node1,node2,node3`},
	} {
		t.Run(name, func(t *testing.T) {
			cluster := c.newCluster(t)
			cluster.nodes[1].run("ip link set eth0 down; ip link set eth0 name eth1 up")
			waitUntilClean := cluster.noteContents()
			job := cluster.front.start("TUTTI_INTERFACE=eth0 "+c.launcher+" -n 3 probe hosts", mpiexec)
			wantText(t, job.fails(), `tutti: .*rank 1: listening on node2: .*"eth0"`)
			waitUntilClean()
		})
	}
}
