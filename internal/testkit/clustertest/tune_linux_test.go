package clustertest

import (
	"strings"
	"testing"
)

// In these tests the launcher's files are in its own /run/tmp, which no rank's host has.

func TestTuningOverSSH(t *testing.T) {
	c := newSSHCluster(t)
	table := c.front.run("tutti tune --host node1:2,node2:2,node3:2 --time 1 -o /run/tmp/table && cat /run/tmp/table")
	wantText(t, table, "ranks=2 over=shm\n", "ranks=3 over=tcp\n", `ranks=6 over=shm\+tcp\n`)
	c.front.run("printf '%s\n' 'allreduce ring over=tcp' 'barrier linear' 'eager tcp 100' >>/run/tmp/table")
	c.wantSameField(c.front.run(onAllNodes+"--tuning /run/tmp/table "+heat), 6)
	c.wantSameField(c.front.run("TUTTI_TUNING=/run/tmp/table "+onAllNodes+heat), 6)
}

func TestTuningUnderSlurm(t *testing.T) {
	c := newSlurmCluster(t)
	c.front.run("srun --mpi=pmi2 -N 3 -n 6 tutti tune --time 1 -o table")
	wantText(t, c.front.run("cat table"), "ranks=3 over=tcp\n")
	// Its length takes many of Slurm's values.
	c.nodes[0].run("{ cat table; seq -f 'bcast pipeline bytes=%g' 300; } >/run/tmp/table")
	c.wantSameField(c.front.run("TUTTI_TUNING=/run/tmp/table srun --mpi=pmi2 -N 3 -n 6 "+heat), 6)
}

func TestProfilesOverSSH(t *testing.T) {
	c := newSSHCluster(t)
	output := c.front.run(onAllNodes + "--cpuprofile /run/tmp/cpu --memprofile /run/tmp/heap " + heat + " 2>&1 && test -s /run/tmp/cpu -a -s /run/tmp/heap")
	c.wantSameField(output, 6)
	if strings.Contains(output, "tutti:") { // it would name the ranks that have sent none
		t.Error(output)
	}
}
