package clustertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// prologue starts each job script.
const prologue = "#!/bin/sh\nset -e\nPATH=/run/shared/bin:$PATH\n"

func (c *cluster) installMpiexec() { c.front.run("mkdir -p bin; ln -s /run/bin/tutti bin/mpiexec") }

// sbatch returns the output of a job script that must succeed.
func (c *cluster) sbatch(flags, script string) string {
	c.t.Helper()
	c.write("job", prologue+script+"\ntouch succeeded\n")
	c.front.run("rm -f succeeded; sbatch --quiet -o out " + flags + " job")
	c.awaitEmptyQueue()
	return c.front.run("cat out; test -e succeeded")
}

// awaitEmptyQueue is quicker than sbatch --wait, which soon asks only twice a minute.
func (c *cluster) awaitEmptyQueue() {
	c.t.Helper()
	eventually(c.t, func() error {
		if jobs := c.front.run("sleep .2; squeue --noheader"); jobs != "" {
			return fmt.Errorf("still there: %s", jobs)
		}
		return nil
	})
}

func wantLines(t *testing.T, text string, want ...string) {
	t.Helper()
	got := strings.Split(strings.TrimSpace(text), "\n")
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// No host of a Slurm cluster runs sshd.
func TestBareMpiexecInSlurm(t *testing.T) {
	c := newSlurmCluster(t)
	c.installMpiexec()
	waitUntilClean := c.noteContents()
	output := c.sbatch("-N 2 -n 4", "mpiexec "+heat+`
		mpiexec probe hosts
		mpiexec -ppn 1 probe hosts
		mpiexec --map-by node -n 3 --preload probe hosts
		mpiexec --host node2 -n 1 probe hosts : -n 3 probe hosts
		head -c 3000000 /dev/urandom >random
		mpiexec --host node2 cat <random | cmp - random
		mpiexec sh -c 'exit 7' || echo code $?
		mpiexec sh -c 'echo place $PMI_RANK $SLURM_PROCID $SLURM_LOCALID $SLURMD_NODENAME $SLURM_NTASKS' | sort
		srun -N 2 -n 2 mpiexec -n 2 probe hosts | sort | xargs echo tasks`)
	c.wantSameField(output, 4)
	wantText(t, output, "\nnode1 node1 node2 node2\nnode1 node2\nnode1 node2 node1\nnode2 node1 node1 node2\n", "code 7\n",
		"place 0 0 0 node1 4\nplace 1 1 1 node1 4\nplace 2 2 0 node2 4\nplace 3 3 1 node2 4\n", "tasks node1 node1 node2 node2\n")
	waitUntilClean()
}

func TestSlurmsShapesOfJobs(t *testing.T) {
	c := newSlurmCluster(t)
	c.installMpiexec()
	wantText(t, c.sbatch("-N 2 --ntasks-per-node 1 --cpus-per-task 2", "mpiexec probe hosts"), "^node1 node2\n$")
	wantText(t, c.front.run("salloc --quiet -N 3 -n 5 bin/mpiexec probe hosts"), "^node1 node1 node2 node2 node3\n$")
	wantText(t, c.sbatch("-n 1 -w node3 : -N 2 -n 4 -w node[1-2]", "mpiexec probe hosts"), "^node3 node1 node1 node2 node2\n$")
}

// Such a job inherits the variables of the step, or the rank, that has submitted it.
func TestAJobThatAnotherHasSubmitted(t *testing.T) {
	c := newSlurmCluster(t)
	c.installMpiexec()
	c.write("next", prologue+"mpiexec probe hosts\nexec mpiexec probe hosts\n")
	c.sbatch("-n 1", "srun sbatch --quiet -o by-task -N 2 -n 2 next\nmpiexec sbatch --quiet -o by-rank -N 2 -n 2 next")
	wantText(t, c.front.run("cat by-task by-rank"), `^(node\d node\d\n){4}$`)
}

func TestSlurmsCoresAreKeptTo(t *testing.T) {
	need(t)
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil || !allowed.IsSet(0) || !allowed.IsSet(1) {
		t.Skip("Slurm hands out the machine's first CPUs")
	}
	c := newSlurmClusterWith(t, slurmConfig+"TaskPlugin=task/affinity\nSelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\n")
	c.installMpiexec()
	// The script is bound to the job's part of its node, and all nodes are alike.
	given := c.sbatch("-N 2 -n 2", "grep Cpus_allowed_list /proc/self/status")
	wantText(t, c.sbatch("-N 2 -n 2", "mpiexec grep Cpus_allowed_list /proc/self/status"), "^"+given+given+"$")
}

func TestSlurmRunsTheDocumentedMpiexec(t *testing.T) {
	c := newSlurmCluster(t)
	c.installMpiexec()
	c.write("heat.sbatch", documented(t, "mpiexec ./heat"))
	c.wantSameField(c.front.run("ln -s /run/bin/heat .; PATH=$PWD/bin:$PATH sbatch --wait --quiet heat.sbatch; cat slurm-*.out"), 4)
}

// By linuxproc, Slurm signals every process. By pgid, as by cgroups, it signals no rank,
// and kills the launcher as soon as the script has ended.
func TestACancelledJobSaves(t *testing.T) {
	need(t)
	t.Parallel()
	for _, tracking := range []string{"linuxproc", "pgid"} {
		t.Run(tracking, func(t *testing.T) {
			c := newSlurmClusterWith(t, strings.Replace(slurmConfig, "linuxproc", tracking, 1)+"KillWait=80\n")
			c.installMpiexec()
			waitUntilClean := c.noteContents()
			c.write("job", prologue+"mpiexec --grace 80 probe save checkpoint\necho done\n")
			c.front.run("touch out; sbatch --quiet -o out -N 2 -n 4 job")
			eventually(t, func() error {
				if out := c.front.run("cat out"); strings.Count(out, "ready") < 4 {
					return fmt.Errorf("the job has printed %q", out)
				}
				return nil
			})
			c.front.run("scancel --user root")
			c.awaitEmptyQueue()
			if got := c.front.run("cat checkpoint.* || true"); got != strings.Repeat("saved\n", 4) {
				t.Errorf("the checkpoint is %q, after:\n%s", got, c.front.run("cat out"))
			}
			waitUntilClean()
		})
	}
}

// This is what sbatch --signal sends before the time limit. By pgid it reaches only the helpers.
func TestSlurmsWarningReachesTheRanks(t *testing.T) {
	c := newSlurmClusterWith(t, strings.Replace(slurmConfig, "linuxproc", "pgid", 1))
	c.installMpiexec()
	job := c.front.start("salloc --quiet -N 2 -n 2 bin/mpiexec sh -c \"$1\"", "trap 'echo warned; exit 0' USR1; echo ready; while :; do sleep 1 & wait; done")
	job.await("ready", 2)
	c.front.run("scancel --user root --signal USR1")
	wantLines(t, job.succeeds(), "ready", "ready", "warned", "warned")
}

// standIns are the other schedulers' commands as their manuals and sources describe them, made of an ssh that only they can use.
var standIns = map[string]string{
	// It runs no shell, and passes on no stream. The task has the job's cookie.
	"pbs_tmrsh": `host=$1; shift; exec $login -n $host PBS_JOBCOOKIE=$PBS_JOBCOOKIE PBS_NODENUM=$host $(printf "'%s' " "$@") >/dev/null 2>&1`,
	"blaunch":   `exec $login "$@"`,
	"qrsh":      `[ $1 = -inherit ]; shift; exec $login "$@"`,
}

func TestBareMpiexecInOtherSchedulers(t *testing.T) {
	need(t)
	t.Parallel()
	for name, s := range map[string]struct{ command, variables, file string }{
		"PBS":        {"pbs_tmrsh", "PBS_NODEFILE=nodes PBS_JOBCOOKIE=5F3A9C PBS_NODENUM=0", "front\nnode1\nnode2\nnode1\n"},
		"LSF":        {"blaunch", "LSB_JOBID=7 LSB_MCPU_HOSTS='front 1 node1 2 node2 1 '", ""},
		"GridEngine": {"qrsh", "PE_HOSTFILE=nodes", "front 1 a.q@front UNDEFINED\nnode1 2 a.q@node1 UNDEFINED\nnode2 1 a.q@node2 UNDEFINED\n"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newSSHCluster(t)
			c.installMpiexec()
			c.write("nodes", s.file)
			c.write("bin/"+s.command, prologue+"login='ssh -T -F /run/shared/ssh_config'\n"+standIns[s.command]+"\n")
			c.front.run("rm ~/.ssh/config; chmod +x bin/" + s.command)
			waitUntilClean := c.noteContents()
			inJob := prologue + "export " + s.variables + "\n"
			c.wantSameField(c.front.run(inJob+"mpiexec "+heat), 4)
			wantText(t, c.front.run(inJob+"mpiexec probe hosts"), "^front node1 node1 node2\n$")
			c.front.run(inJob + "head -c 3000000 /dev/urandom >random; mpiexec --host node2 cat <random | cmp - random")
			if name == "PBS" {
				wantLines(t, c.front.run(inJob+"mpiexec -ppn 1 printenv PBS_NODENUM"), "0", "node1", "node2")
			}
			c.nodes[1].filter("tcp dport 22 reject with tcp reset")
			wantText(t, c.front.start(inJob+"mpiexec true").fails(), "cannot reach host node2: "+s.command+" ended .*did not call back")
			waitUntilClean()
		})
	}
}

func TestThisHostUnderOtherNames(t *testing.T) {
	c := newSSHCluster(t) // the front has no sshd
	c.write("etc/hosts", etc["hosts"]+"192.0.2.100 front.here.test\n192.0.2.1 front.there.test\n")
	wantText(t, c.front.run("tutti run --host front.here.test,front.there.test probe hosts"), "^front node1\n$")
}
