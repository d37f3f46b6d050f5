package clustertest

import (
	"strings"
	"testing"
)

// The programs in /run/bin/ofi import that package, and load Debian's libfabric.
const (
	overTCPProvider = "export FI_PROVIDER=tcp TUTTI_TRANSPORT=shm+ofi PATH=/run/bin/ofi:$PATH; "
	onTwoHosts      = "tutti run --host node1:2,node2:2 -n 4 "
)

func TestHeatOverLibfabric(t *testing.T) {
	c := newSSHCluster(t)
	const flags = "-x FI_PROVIDER=tcp --transport "
	for _, transport := range []string{"ofi", "shm+ofi"} {
		c.wantSameField(c.front.run(onTwoHosts+flags+transport+" /run/bin/ofi/"+heat), 4)
	}
	wantText(t, c.wantCode(1, onTwoHosts+flags+"shm+ofi "+heat), `import _ "github.com/tutti-mpi/tutti/ofi"`)
	wantText(t, c.front.run(onTwoHosts+flags+"shm+ofi tutti tune -o - --time 2s"), "tutti-tuning 1")

	for name, strike := range map[string]fault{
		"rank": func(c *cluster) {
			c.nodes[1].kill("KILL", func(line string) bool { return strings.Contains(line, "heat -") && !isHelper(line) })
		},
		"host": killHost,
	} {
		t.Run("killed "+name, func(t *testing.T) {
			c := newSSHCluster(t)
			job := c.front.start("tutti run --host node1:2,node2 -n 3 " + flags + "shm+ofi /run/bin/ofi/heat -size 32 -steps 1000000000 -tolerance 0")
			job.await("step ", 1)
			strike(c)
			wantText(t, job.fails(), `\ntutti: .*on node2.*\n$`)
		})
	}
}

// Slurm lets the other tasks run on, and libfabric tells of no death.
func TestFaultsOverLibfabric(t *testing.T) {
	need(t)
	t.Parallel()
	for name, c := range map[string]struct {
		strike     fault
		mode, want string
	}{
		"killed silent rank": {killRank, "apart", "tutti: .* lost rank 1 on node2"},
		"cut between nodes":  {cutBetweenNodes, "talk", namesAnEnd},
	} {
		t.Run(name, func(t *testing.T) {
			wantText(t, newSlurmCluster(t).suffer(c.strike, overTCPProvider+"srun --mpi=pmi2 -N 3 -n 3 probe "+c.mode), c.want)
		})
	}
}
