package clustertest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A cluster is a front host, where jobs are started, and three nodes. The
// front holds the switch, which has no link to anything else.
type cluster struct {
	t      *testing.T
	shared string // a folder that every host has as /run/shared, and works in
	front  *host
	nodes  []*host // node1 to node3, at 192.0.2.1 to 192.0.2.3
}

// A host has its own name, network, processes and /run. All that runs on it ends with its first process.
type host struct {
	t    *testing.T
	name string
	init *exec.Cmd
}

const (
	searchPath = "/run/bin:/usr/sbin:/usr/bin:/sbin:/bin"
	home       = "/run/home"
	scratch    = "/run/tmp"
)

// etc replaces the machine's files, so that its users, profiles and name servers play no part.
var etc = map[string]string{
	"hosts":         "127.0.0.1 localhost\n192.0.2.1 node1\n192.0.2.2 node2\n192.0.2.3 node3\n192.0.2.100 front\n",
	"nsswitch.conf": "passwd: files\ngroup: files\nhosts: files\n",
	"passwd":        "root:*:0:0::" + home + ":/bin/sh\nsshd:*:100:65534::/run/sshd:/bin/false\nnobody:*:65534:65534::/:/bin/false\n",
	"shadow":        "",
}

// boot takes a name, the shared folder and the programs. Its shell reaps orphans until the test ends.
// The machine's /tmp is read-only, so that hosts cannot meet in it, and not hidden, as a peer may be installed there.
const boot = `mount -n -t tmpfs -o mode=755 run /run
mount -t proc proc /proc
mount -t tmpfs shm /dev/shm
mkdir /run/shared /run/bin ` + home + ` ` + scratch + `
mount --bind "$2" /run/shared
mount --bind "$3" /run/bin
mount --rbind -o ro /tmp /tmp
cd /run/shared
for file in etc/*; do mount --bind $file /$file; done
hostname "$1"
ip link set lo up
echo
cat
exit`

// newCluster makes the test a parallel one. Tools are what it needs beyond the cluster's own.
func newCluster(t *testing.T, tools ...string) *cluster {
	t.Helper()
	need(t, append(tools, "ip", "nsenter", "nft")...)
	t.Parallel()
	if err := build(); err != nil {
		t.Fatal(err)
	}
	c := &cluster{t: t, shared: t.TempDir()}
	for name, text := range etc {
		c.write("etc/"+name, text)
	}
	c.front = c.boot("front")
	// Left alone, a bridge changes its hardware address as its ports come and go.
	c.front.run("ip link add switch address 02:00:00:00:00:01 up type bridge; ip address add 192.0.2.100/24 dev switch")
	for range 3 {
		c.addNode()
	}
	return c
}

func (c *cluster) addNode() *host {
	c.t.Helper()
	node := c.boot(fmt.Sprint("node", len(c.nodes)+1))
	c.nodes = append(c.nodes, node)
	// Only from outside can both hosts be named by their processes.
	if out, err := exec.Command("ip", "link", "add", node.name, "netns", c.front.pid(),
		"type", "veth", "peer", "name", "eth0", "netns", node.pid()).CombinedOutput(); err != nil {
		c.t.Fatalf("plugging in %s: %v\n%s", node.name, err, out)
	}
	c.front.run("ip link set $1 master switch up", node.name)
	node.run("ip address add $1 dev eth0; ip link set eth0 up", fmt.Sprintf("192.0.2.%d/24", len(c.nodes)))
	return node
}

func (c *cluster) hosts() []*host { return append([]*host{c.front}, c.nodes...) }

func (c *cluster) boot(name string) *host {
	c.t.Helper()
	h := &host{t: c.t, name: name, init: exec.Command("sh", "-ec", boot, "init", name, c.shared, programs)}
	h.init.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:   syscall.CLONE_NEWNET | syscall.CLONE_NEWUTS | syscall.CLONE_NEWPID,
		Unshareflags: syscall.CLONE_NEWNS, // which also keeps its mounts from spreading
	}
	h.init.Env = []string{"PATH=" + searchPath}
	h.init.Stderr = os.Stderr
	_, err := h.init.StdinPipe() // closes even if the test binary is killed
	check(c.t, err)
	booted, err := h.init.StdoutPipe()
	check(c.t, err)
	check(c.t, h.init.Start())
	c.t.Cleanup(func() {
		h.powerOff()
		_ = h.init.Wait()
	})
	if _, err := booted.Read(make([]byte, 1)); err != nil {
		c.t.Fatalf("booting %s: %v", name, err)
	}
	return h
}

func (h *host) pid() string { return strconv.Itoa(h.init.Process.Pid) }

func (h *host) powerOff() { _ = h.init.Process.Kill() }

// write makes a file in the shared folder.
func (c *cluster) write(name, text string) {
	c.t.Helper()
	name = filepath.Join(c.shared, name)
	check(c.t, os.MkdirAll(filepath.Dir(name), 0o700))
	check(c.t, os.WriteFile(name, []byte(text), 0o600))
}

// path returns where the test finds one of the host's files.
func (h *host) path(name string) string { return filepath.Join("/proc", h.pid(), "root", name) }

// processes returns the command lines of what runs on the host, by the host's own process ids.
func (h *host) processes() map[string]string {
	found := map[string]string{}
	files, _ := filepath.Glob(h.path("/proc/[0-9]*/cmdline"))
	for _, file := range files {
		if line, _ := os.ReadFile(file); len(line) > 0 { // it may have ended
			found[filepath.Base(filepath.Dir(file))] = strings.TrimSpace(strings.ReplaceAll(string(line), "\x00", " "))
		}
	}
	return found
}

// kill sends a signal to the host's one process whose command line passes a test.
func (h *host) kill(signal string, match func(line string) bool) {
	h.t.Helper()
	all := h.processes()
	var found []string
	for pid, line := range all {
		if match(line) {
			found = append(found, pid)
		}
	}
	if len(found) != 1 {
		h.t.Fatalf("processes %v match on %s, which runs %q", found, h.name, all)
	}
	h.run("kill -s $1 $2", signal, found[0])
}

// contents lists the host's processes, and its files where a job might put any.
func (h *host) contents() (all []string) {
	for pid, line := range h.processes() {
		// Behind a cut link, sshd keeps its own process for the connection until TCP gives up.
		if !strings.HasPrefix(line, "sshd") {
			all = append(all, h.name+": process "+pid+": "+line)
		}
	}
	for _, folder := range []string{scratch, home, "/dev/shm"} {
		files, _ := os.ReadDir(h.path(folder)) // a dead host has none
		for _, file := range files {
			all = append(all, h.name+": "+filepath.Join(folder, file.Name()))
		}
	}
	return all
}

// noteContents returns a function that waits until the hosts hold nothing that they do not hold now.
func (c *cluster) noteContents() (waitUntilClean func()) {
	list := func() (all []string) {
		for _, h := range c.hosts() {
			all = append(all, h.contents()...)
		}
		return all
	}
	before := list()
	return func() {
		c.t.Helper()
		eventually(c.t, func() error {
			if left := slices.DeleteFunc(list(), func(s string) bool { return slices.Contains(before, s) }); len(left) > 0 {
				return fmt.Errorf("left behind: %q", left)
			}
			return nil
		})
	}
}

// patience is when a wait counts as a hang. It is far above any stated time, for the sake of busy machines.
const patience = 90 * time.Second

func eventually(t *testing.T, try func() error) {
	t.Helper()
	for start := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		if err := try(); err == nil {
			return
		} else if time.Since(start) > patience {
			t.Fatal(err)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
