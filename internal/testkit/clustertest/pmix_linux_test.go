package clustertest

import (
	"path/filepath"
	"strings"
	"testing"
)

// wantCode runs a job that must fail with an exit code, and returns its output.
func (c *cluster) wantCode(code int, script string, args ...string) string {
	c.t.Helper()
	job := c.front.start(script, args...)
	output := job.fails()
	if job.code != code {
		c.t.Errorf("%s\nexited with code %d, not %d, after:\n%s", job.title, job.code, code, output)
	}
	return output
}

// checkPMIx runs jobs under a launcher that starts two ranks on each of node1 and node2.
func (c *cluster) checkPMIx(launcher string, args ...string) {
	c.t.Helper()
	const placed = "node1 node1 node2 node2\n"
	c.wantSameField(c.front.run(launcher+heat, args...), 4)
	wantText(c.t, c.front.run(launcher+"probe again hosts", args...), placed)
	wantText(c.t, c.front.run(launcher+"sh -c 'probe hosts; echo wrapped'", args...), placed, "(wrapped\n(?s:.*)){4}")
	wantText(c.t, c.front.run(launcher+"probe family", args...), `(spawned 2, and alone: programs \[0\]\n){4}`)
	c.wantCode(7, launcher+"probe abort", args...)
	c.wantCode(7, launcher+"probe again abort", args...)
	c.wantCode(3, launcher+"probe exit", args...)
}

func TestSlurmWithPMIx(t *testing.T) {
	const srun = "srun --mpi=pmix -N 2 -n 4 -w node1,node2 "
	c := newSlurmCluster(t)
	waitUntilClean := c.noteContents()
	c.checkPMIx(srun)
	c.wantSameField(c.front.run("srun --mpi=pmix -N 3 -n 6 -m cyclic "+heat), 6)
	wantText(t, c.front.start(srun+"probe names").fails(), "PublishName.*keeps no names; TUTTI_NAMES")
	wantText(t, c.front.run("mkdir names; TUTTI_NAMES=names "+srun+"probe names"), `found "a port"`)

	// Slurm signals every process of a step.
	job := c.front.start(srun + "probe signalled")
	job.await("ready\n", 4)
	c.front.run("scancel --signal TERM $(squeue --noheader --steps --format %i | tail -1)")
	wantText(t, job.succeeds(), "node1 node1 node2 node2\n")
	waitUntilClean()
}

func TestSlurmKeepsNamesWithPMI2(t *testing.T) {
	wantText(t, newSlurmCluster(t).front.run("srun --mpi=pmi2 -N 2 -n 2 probe names"), `found "a port"`)
}

const openMPIFlags = ` --allow-run-as-root --bind-to none `

func TestOpenMPIsLaunchers(t *testing.T) {
	const launcher = `"$1"` + openMPIFlags + "--host node1:2,node2:2 "
	mpiexec := peer(t, "TUTTI_OPENMPI")
	c := newSSHCluster(t)
	waitUntilClean := c.noteContents()
	c.checkPMIx(launcher+"-n 4 ", mpiexec)
	c.wantSameField(c.front.run(launcher+"-n 4 "+heat, filepath.Join(filepath.Dir(mpiexec), "prterun")), 4)
	wantText(t, c.front.run(launcher+"-n 1 probe appnum : -n 2 probe appnum", mpiexec), `programs \[0 1 1\]`)
	wantText(t, c.front.run(launcher+"-n 4 probe names", mpiexec), `found "a port"`)
	wantText(t, c.front.run(launcher+"-n 4 probe again names", mpiexec), `found "a port"`)
	waitUntilClean()
}

func TestPMIxSaysWhatToInstall(t *testing.T) {
	const launcher = `"$1"` + openMPIFlags + "--oversubscribe -n 2 "
	mpiexec := peer(t, "TUTTI_OPENMPI")
	c := newCluster(t)
	c.front.run("mkdir apart; cp /run/bin/probe apart")
	wantText(t, c.front.run(launcher+"apart/probe hosts", mpiexec), "front front\n")
	wantText(t, c.front.run("PATH=/usr/bin "+launcher+"/run/bin/probe hosts", mpiexec), "front front\n")
	wantText(t, c.wantCode(1, "PATH=/usr/bin "+launcher+"apart/probe hosts", mpiexec), "needs tutti-pmix on the PATH.*go install")
	wantText(t, c.wantCode(1, "TUTTI_PMIX_LIBRARY=/none.so "+launcher+"probe hosts", mpiexec), "/none.so.*install it .libpmix2")
	wantText(t, c.wantCode(1, "PMIX_RANK=0 probe hosts"), "PMIx_Init has failed")
}

func TestFaultsUnderPMIx(t *testing.T) {
	mpiexec := peer(t, "TUTTI_OPENMPI")
	t.Parallel()
	const (
		srun    = "srun --mpi=pmix -N 3 -n 3 probe idle"
		openMPI = `"$1"` + openMPIFlags + "--host node1,node2,node3 -n 3 probe idle"
	)
	killBridge := func(c *cluster) {
		c.nodes[1].kill("KILL", func(line string) bool { return strings.HasSuffix(line, "tutti-pmix") })
	}
	for name, c := range map[string]struct {
		newCluster func(*testing.T) *cluster
		script     string
	}{"Slurm": {newSlurmCluster, srun}, "Open MPI": {newSSHCluster, openMPI}} {
		t.Run(name, func(t *testing.T) {
			cluster := c.newCluster(t)
			cluster.suffer(killRank, c.script, mpiexec)
			cluster.suffer(killBridge, c.script, mpiexec)
		})
	}
}

// A launcher that is killed cannot end its ranks, or remove its files.
func TestRanksEndWithAKilledPMIxLauncher(t *testing.T) {
	mpiexec := peer(t, "TUTTI_OPENMPI")
	c := newCluster(t)
	waitUntilClean := c.noteContents()
	job := c.front.start(`mkdir /run/own; TMPDIR=/run/own "$1"`+openMPIFlags+"--oversubscribe -n 2 probe idle", mpiexec)
	job.await("ready\n", 2)
	c.front.kill("KILL", func(line string) bool { return filepath.Base(strings.Fields(line)[0]) == "prterun" })
	job.fails()
	waitUntilClean()
}
