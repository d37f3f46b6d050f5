package clustertest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// newLargeCluster makes nodes that can all log in to each other, and lists them in the file "nodes".
func newLargeCluster(t *testing.T, nodes int) *cluster {
	c := newSSHCluster(t)
	for len(c.nodes) < nodes {
		c.addNode().startSSHD()
	}
	// All namespaces share one bound on the neighbours that they learn, which fixed ones do not count towards.
	hardware := func(i int) string { return fmt.Sprintf("02:00:00:00:01:%02x", i) }
	var names, addresses, neighbours strings.Builder
	for i, node := range c.nodes {
		fmt.Fprintln(&names, node.name)
		fmt.Fprintf(&addresses, "192.0.2.%d %s\n", i+1, node.name)
		fmt.Fprintf(&neighbours, "neighbour replace 192.0.2.%d lladdr %s dev eth0 nud permanent\n", i+1, hardware(i))
	}
	c.write("nodes", names.String())
	c.write("etc/hosts", etc["hosts"]+addresses.String())
	c.write("neighbours", neighbours.String())
	for i, node := range c.nodes {
		node.run("ip link set eth0 address $1; ip -batch neighbours; mkdir ~/.ssh; cp ssh_config ~/.ssh/config", hardware(i))
	}
	return c
}

func isSSH(line string) bool {
	program, _, _ := strings.Cut(line, " ")
	return strings.HasSuffix(program, "ssh")
}

func isHelper(line string) bool { return !isSSH(line) && strings.HasSuffix(line, "tutti serve-host") }

func (h *host) count(match func(line string) bool) int {
	return len(slices.DeleteFunc(slices.Collect(maps.Values(h.processes())), func(line string) bool { return !match(line) }))
}

func TestATreeOf64Hosts(t *testing.T) {
	const run = "tutti run --connect-timeout 1h --hostfile nodes probe "
	c := newLargeCluster(t, 64)
	waitUntilClean := c.noteContents()
	var names []string
	for _, node := range c.nodes {
		names = append(names, node.name)
	}
	wantText(t, c.front.run(run+"hosts"), "^"+strings.Join(names, " ")+"\n$")
	waitUntilClean()

	job := c.front.start(run + "apart")
	job.await("ready\n", 64)
	middle := slices.DeleteFunc(slices.Clone(c.nodes), func(h *host) bool { return h.count(isSSH) == 0 })
	if direct := c.front.count(isSSH); direct != 32 || len(middle) != 32 {
		t.Fatalf("the launcher has started %d helpers, and %d of them another", direct, len(middle))
	}
	victim := middle[len(middle)/2]
	victim.kill("KILL", isHelper)
	output := job.fails()
	rank := slices.Index(c.nodes, victim)
	wantText(t, output, fmt.Sprintf(`\ntutti: rank %d on %s was lost: ssh ended.*\n$`, rank, victim.name))
	waitUntilClean()
	t.Logf("%d helpers were in the middle, and nothing is left after:\n%s", len(middle), strings.ReplaceAll(output, "ready\n", ""))
}

// A scheduler signals all processes of a job, and ssh is one of them.
func TestRanksSaveWhenAllProcessesAreSignalled(t *testing.T) {
	c := newSSHCluster(t)
	waitUntilClean := c.noteContents()
	c.write("save", `trap 'trap "" TERM; sleep 3; echo saved; exit' TERM; echo ready; while :; do sleep 1 & wait; done`)
	job := c.front.start("exec tutti run --grace 80 --host node1 sh save")
	job.await("ready\n", 1)
	c.front.kill("TERM", isSSH)
	c.nodes[0].kill("TERM", isHelper)
	signalLauncher("TERM")(c)
	wantText(t, job.fails(), "\nsaved\ntutti: the job was stopped by signal 15")
	waitUntilClean()
}
