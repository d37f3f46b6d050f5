package clustertest

import (
	"fmt"
	"strings"
	"testing"
)

const onAllNodes = "tutti run --host node1:2,node2:2,node3:2 -n 6 "

func TestSSH(t *testing.T) {
	c := newSSHCluster(t)
	waitUntilClean := c.noteContents()
	c.write("hostfile", "# three spellings\r\nnode1 slots=1\r\nnode2:3\r\n\r\n192.0.2.3\r\n192.0.2.3\r\n")
	c.wantSameField(c.front.run(onAllNodes+heat), 6)
	c.wantSameField(c.front.run("tutti run --hostfile hostfile -n 6 "+heat), 6)
	for flags, want := range map[string]string{
		"--hostfile hostfile -n 6":               "node1 node2 node2 node2 node3 node3\n",
		"--hostfile hostfile --map-by node -n 5": "node1 node2 node3 node2 node3\n",
		"--host front,root@node2 -n 2":           "front node2\n",
	} {
		if got := c.front.run("tutti run " + flags + " probe hosts"); got != want {
			t.Errorf("%s: got %q, want %q", flags, got, want)
		}
	}
	waitUntilClean()
}

func TestIPv6Only(t *testing.T) {
	c := newSSHCluster(t)
	c.front.run("ip address add fd00::100/64 dev switch nodad")
	for i, node := range c.nodes {
		node.run("ip address flush dev eth0 scope global; ip address add $1 dev eth0 nodad", fmt.Sprintf("fd00::%d/64", i+1))
	}
	c.wantSameField(c.front.run("tutti run --host '[fd00::1]:2,fd00::2,root@[fd00::3]:3' "+heat), 6)
}

func TestAnotherSSHCommand(t *testing.T) {
	c := newSSHCluster(t)
	c.front.run("mv ~/.ssh/config 'my config'")
	const command = "ssh -F 'my config'"
	wantText(t, c.front.start(onAllNodes+heat).fails(), `(?m)^tutti: .*node\d.*Host key verification failed`)
	c.wantSameField(c.front.run(onAllNodes+`--ssh "$1" `+heat, command), 6)
	c.wantSameField(c.front.run("TUTTI_SSH=$1 "+onAllNodes+heat, command), 6)
}

func TestACheckpointMovesBetweenHosts(t *testing.T) {
	c := newSSHCluster(t)
	c.front.run(onAllNodes + heat + " -checkpoint plate -every 50 -steps 100")
	output := c.front.run("tutti run --host node3,node1:3 -n 4 " + heat + " -checkpoint plate")
	wantText(t, output, "resumed after 100 steps")
	c.wantSameField(output, 4)
}

func TestSSHKeepsArgumentsAndVariables(t *testing.T) {
	c := newSSHCluster(t)
	args := []string{"", "a  b", `it's`, `"q"`, `\`, "$HOME", "$(echo x)", "`echo x`", "*", "~", "; &|#!", "two\nlines", "-n", "é\xff"}
	value := strings.Join(args, " ")
	const folder = `it's $a "folder"`
	want := strings.Repeat(fmt.Sprintf("%q %q %q\n", args, value, "/run/shared/"+folder), 6)
	for _, line := range []string{
		`tutti run -x "ODD=$value"`,
		`ODD=$value tutti run -x ODD`,
	} {
		script := `value=$1; mkdir -p "$2"; cd "$2"; shift 2; ` + line + ` --host node1:2,node2:2,node3:2 -n 6 probe echo "$@"`
		if got := c.front.run(script, append([]string{value, folder}, args...)...); got != want {
			t.Errorf("%s: got\n%swant\n%s", line, got, want)
		}
	}
}

func TestPreload(t *testing.T) {
	c := newSSHCluster(t)
	c.front.run("mkdir /run/own; cp /run/bin/tutti /run/bin/heat /run/own")
	for _, node := range c.nodes {
		node.run("umount /run/bin")
	}
	waitUntilClean := c.noteContents()
	const job = " --host node1:2,node2:2,node3:2 -n 6 ./" + heat + " -output /dev/null"
	wantText(t, c.front.start("cd /run/own; ./tutti run"+job).fails(), `tutti: .*node\d`, "--preload")
	c.wantSameField(c.front.run("cd /run/own; ./tutti run --preload"+job), 6)
	waitUntilClean()
}

// counted reports whether a packet has reached the counter in the host's firewall.
func (h *host) counted() bool {
	h.t.Helper()
	return !strings.Contains(h.run("nft list ruleset"), "counter packets 0 ")
}

// filter replaces the host's firewall with one nftables rule on what arrives.
func (h *host) filter(rule string) {
	h.t.Helper()
	h.run(`nft "flush ruleset; table inet test { chain input { type filter hook input priority 0; $1; }; }"`, rule)
}

func TestTLS(t *testing.T) {
	c := newSSHCluster(t)
	for flag, readable := range map[string]bool{"": true, "--tls ": false} { //nolint:gocritic // the space in a key is meant
		// Eight letters A, 256 bytes into a segment.
		c.nodes[1].filter("meta l4proto tcp @th,2048,64 0x4141414141414141 counter")
		if c.front.run(onAllNodes + flag + "probe letters"); c.nodes[1].counted() != readable {
			t.Errorf("with flags %q, want readable on the wire = %v", flag, readable)
		}
	}
	c.wantSameField(c.front.run(onAllNodes+"--tls "+heat), 6)
}

func TestInterfaces(t *testing.T) {
	c := newSSHCluster(t)
	for i, node := range c.nodes {
		// Both come before the good link: a bridge with one address everywhere, and a network that loses every packet.
		node.run(`ip link add docker0 index 100 up type bridge
			ip address add 172.17.0.1/16 dev docker0
			ip link add lossy0 index 101 up type veth peer name void0
			ip link set void0 up
			ip address add $1 dev lossy0
			ip link add eth1 index 102 link eth0 up type macvlan
			ip address flush dev eth0
			ip address add $2 dev eth1`, fmt.Sprintf("198.51.100.%d/24", i+1), fmt.Sprintf("192.0.2.%d/24", i+1))
	}
	waitUntilClean := c.noteContents()
	for _, flag := range []string{"", "--interface eth1 ", "--interface 192.0.2.0/24 "} {
		c.wantSameField(c.front.run(onAllNodes+flag+heat), 6)
	}
	for name, want := range map[string]string{
		"docker0": `none of its addresses.*172\.17\.0\.1:`,
		"lossy0":  `none of its addresses.*198\.51\.100\.\d:`,
		"ib0":     `node\d.*"ib0".*eth1 192\.0\.2\.\d/24`,
	} {
		wantText(t, c.front.start(onAllNodes+"--interface $1 "+heat, name).fails(), want)
	}
	waitUntilClean()
}

func TestAnUnreachableHostIsNamed(t *testing.T) {
	need(t)
	t.Parallel()
	for name, c := range map[string]struct {
		host  string
		spoil func(*host)
	}{
		"unknown": {"node4", func(*host) {}},
		"off":     {"node3", (*host).powerOff},
		"refuses": {"node3", func(h *host) { h.filter("tcp dport 22 reject with tcp reset") }},
		"silent":  {"node3", func(h *host) { h.filter("tcp dport 22 drop") }},
	} {
		t.Run(name, func(t *testing.T) {
			cluster := newSSHCluster(t)
			c.spoil(cluster.nodes[2])
			waitUntilClean := cluster.noteContents()
			job := cluster.front.start("tutti run --host node1,node2,$1 -n 3 probe hosts", c.host)
			wantText(t, job.fails(), `(?m)^tutti: .*`+c.host)
			waitUntilClean()
		})
	}
}

// The MPI Operator names the hostfile and ssh's arguments in variables, and may start its launcher before its workers.
func TestKubeflowsVariables(t *testing.T) {
	need(t)
	t.Parallel()
	for name, c := range map[string]struct{ hostfile, variables string }{
		"OpenMPI": {"node1 slots=2\nnode2 slots=2\nnode3 slots=2\n", "OMPI_MCA_orte_default_hostfile=hostfile OMPI_MCA_plm_rsh_args=$1"},
		"MPICH":   {"node1:2\nnode2:2\nnode3:2\n", "HYDRA_HOST_FILE=hostfile HYDRA_LAUNCH_EXTRA_ARGS=$1"},
	} {
		t.Run(name, func(t *testing.T) {
			cluster := newSSHCluster(t)
			cluster.write("hostfile", c.hostfile)
			cluster.front.run("rm ~/.ssh/config")
			late := cluster.nodes[2]
			late.filter("tcp dport 22 counter reject with tcp reset")
			job := cluster.front.start(c.variables+" tutti run -n 6 "+heat, "-o ConnectionAttempts=10 -F ssh_config")
			eventually(t, func() error {
				if !late.counted() && job.running() {
					return fmt.Errorf("nobody called %s", late.name)
				}
				return nil
			})
			late.run("nft flush ruleset")
			cluster.wantSameField(job.succeeds(), 6)
		})
	}
}
