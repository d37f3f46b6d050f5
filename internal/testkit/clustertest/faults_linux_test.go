package clustertest

import (
	"strings"
	"testing"
	"time"
)

// A fault strikes a job of three ranks, one a node. Its victim is rank 1, on node2.
type fault func(c *cluster)

func isRank(line string) bool {
	program, _, _ := strings.Cut(line, " ")
	return strings.HasSuffix(program, "probe")
}

func killRank(c *cluster) { c.nodes[1].kill("KILL", isRank) }

// crashRank has Go's runtime exit with code 2, as after a panic. Hydra ends a job only for a signal.
func crashRank(c *cluster) { c.nodes[1].kill("ABRT", isRank) }

func cutLink(c *cluster) { c.front.run("ip link set node2 down") }

// killHost cuts the link first, so that the host's kernel says no goodbye.
func killHost(c *cluster) {
	cutLink(c)
	c.nodes[1].powerOff()
}

// cutBetweenNodes leaves the launcher's connections whole, so only ranks can notice.
func cutBetweenNodes(c *cluster) { c.nodes[1].filter("ip saddr { 192.0.2.1, 192.0.2.3 } drop") }

// cutSSH leaves the ranks' connections whole.
func cutSSH(c *cluster) { c.nodes[1].filter("tcp dport 22 drop") }

func killSSH(c *cluster) {
	c.front.kill("KILL", func(line string) bool { return isSSH(line) && strings.Contains(line, " node2 ") })
}

func killHelper(c *cluster) { c.nodes[1].kill("KILL", isHelper) }

func signalLauncher(signal string) fault {
	return func(c *cluster) {
		c.front.kill(signal, func(line string) bool { return strings.HasPrefix(line, "tutti run ") })
	}
}

// suffer checks that a fault ends a job and leaves nothing behind. It returns the job's output.
func (c *cluster) suffer(strike fault, script string, args ...string) string {
	c.t.Helper()
	waitUntilClean := c.noteContents()
	job := c.front.start(script, args...)
	job.await("ready\n", 3)
	strike(c)
	struck := time.Now()
	output := job.fails()
	ended := time.Since(struck)
	waitUntilClean()
	c.t.Logf("ended after %.1f s, and clean after %.1f s:\n%s", ended.Seconds(), time.Since(struck).Seconds(), strings.ReplaceAll(output, "ready\n", ""))
	return output
}

const (
	onePerNode = "tutti run --host node1,node2,node3 -n 3 probe "
	preloaded  = "tutti run --preload --host node1,node2,node3 -n 3 probe idle"
	// namesVictim is the launcher's last line.
	namesVictim = `\ntutti: .*rank 1 on node2.*\n$`
)

func TestFaultsOverSSH(t *testing.T) {
	need(t)
	t.Parallel()
	for name, c := range map[string]struct {
		strike fault
		mode   string
	}{
		"killed rank":                {killRank, "idle"},
		"killed unconnected rank":    {killRank, "apart"},
		"dead host":                  {killHost, "idle"},
		"cut link":                   {cutLink, "talk"},
		"idle cut between nodes":     {cutBetweenNodes, "idle"},
		"busy cut between nodes":     {cutBetweenNodes, "talk"},
		"killed helper":              {killHelper, "idle"},
		"killed ssh":                 {killSSH, "talk"},
		"ssh that loses its packets": {cutSSH, "talk"},
	} {
		t.Run(name, func(t *testing.T) {
			wantText(t, newSSHCluster(t).suffer(c.strike, onePerNode+c.mode), namesVictim)
		})
	}
}

// The launcher can no longer reach node2, which must remove its copies by itself.
func TestACutLinkLeavesNoCopies(t *testing.T) {
	wantText(t, newSSHCluster(t).suffer(cutLink, preloaded), namesVictim)
}

func TestAStoppedLauncherLeavesNothing(t *testing.T) {
	need(t)
	t.Parallel()
	for _, signal := range []string{"INT", "KILL"} {
		t.Run(signal, func(t *testing.T) {
			newSSHCluster(t).suffer(signalLauncher(signal), preloaded)
		})
	}
}

// Either end of a cut may be the first to notice, and another launcher may then end the other.
const namesAnEnd = `(?m)^tutti: rank [02].* lost rank 1 on node2|^tutti: rank 1.* lost rank (0 on node1|2 on node3)`

func TestFaultsUnderSlurm(t *testing.T) {
	need(t)
	t.Parallel()
	for name, c := range map[string]struct {
		strike     fault
		args, want string
	}{
		// By default Slurm lets the other tasks run on, so the ranks must end the job.
		"killed rank":        {killRank, "probe idle", "tutti: .* lost rank 1 on node2"},
		"cut between nodes":  {cutBetweenNodes, "probe idle", namesAnEnd},
		"killed silent rank": {killRank, "probe apart", "tutti: .* lost rank 1 on node2"},
		"dead host":          {killHost, "probe apart", "tutti: .* lost rank 1 on node2"},
	} {
		t.Run(name, func(t *testing.T) {
			wantText(t, newSlurmCluster(t).suffer(c.strike, "srun --mpi=pmi2 -N 3 -n 3 "+c.args), c.want)
		})
	}
}

func TestFaultsUnderHydra(t *testing.T) {
	need(t)
	t.Parallel()
	for name, c := range map[string]struct {
		strike     fault
		mode, want string
	}{
		"cut between nodes":   {cutBetweenNodes, "idle", namesAnEnd},
		"killed silent rank":  {killRank, "apart", "node2"},
		"crashed silent rank": {crashRank, "apart", "tutti: .* lost rank 1 on node2"},
	} {
		t.Run(name, func(t *testing.T) {
			mpiexec := peer(t, "TUTTI_MPICH")
			wantText(t, newSSHCluster(t).suffer(c.strike, `"$1" -hosts node1,node2,node3 -n 3 probe `+c.mode, mpiexec), c.want)
		})
	}
}

// silence is well past every time after which a peer or a host is given up.
const silence = 30 * time.Second

func TestARankThatComputesSurvives(t *testing.T) {
	c := newSSHCluster(t)
	wantText(t, c.front.run("tutti run -x GOMAXPROCS=1 --host node1,node2,node3 -n 3 probe compute $1", silence.String()), "node1 node2 node3\n")
}

func TestARankInADebuggerSurvives(t *testing.T) {
	c := newSSHCluster(t)
	job := c.front.start(onePerNode + "talk")
	job.await("ready\n", 3)
	c.nodes[1].kill("STOP", isRank)
	time.Sleep(silence)
	if !job.running() {
		t.Fatalf("the job has ended:\n%s", job.text())
	}
}
