package clustertest

import (
	"crypto/rand"
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

const sshdConfig = `HostKey /run/shared/key
AuthorizedKeysFile /run/shared/key.pub
StrictModes no
PidFile none
KexAlgorithms curve25519-sha256
SetEnv PATH=` + searchPath + ` TMPDIR=` + scratch + `
`

const sshConfig = `IdentityFile /run/shared/key
UserKnownHostsFile /run/shared/known_hosts
CheckHostIP no
UpdateHostKeys no
`

// newSSHCluster makes a cluster whose nodes the front can log in to.
func newSSHCluster(t *testing.T) *cluster {
	t.Helper()
	c := newCluster(t, "ssh", "sshd")
	c.makeKeys()
	for _, node := range c.nodes {
		node.startSSHD()
	}
	return c
}

func (c *cluster) makeKeys() {
	c.t.Helper()
	c.write("sshd_config", sshdConfig)
	c.write("ssh_config", sshConfig)
	c.front.run(`ssh-keygen -q -t ed25519 -N '' -f key
		echo "* $(cat key.pub)" >known_hosts
		mkdir ~/.ssh
		cp ssh_config ~/.ssh/config`)
}

func (h *host) startSSHD() {
	h.t.Helper()
	sshd, err := exec.LookPath("sshd") // which insists on a full path
	check(h.t, err)
	h.run("mkdir /run/sshd")
	h.serve(sshd+" -D -e -f /run/shared/sshd_config", "Server listening on 0.0.0.0")
}

const slurmConfig = `ClusterName=test
SlurmctldHost=front
SlurmUser=root
StateSaveLocation=/run/slurm-state
SlurmdSpoolDir=/run/slurm-spool
TmpFS=` + scratch + `
SlurmctldPidFile=/run/slurmctld.pid
SlurmdPidFile=/run/slurmd.pid
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,bf_interval=1
MessageTimeout=60
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
NodeName=node[1-3] CPUs=2
PartitionName=all Nodes=ALL Default=YES
`

func newSlurmCluster(t *testing.T) *cluster {
	t.Helper()
	return newSlurmClusterWith(t, slurmConfig)
}

func newSlurmClusterWith(t *testing.T, config string) *cluster {
	t.Helper()
	c := newCluster(t, "munged", "slurmctld", "slurmd", "srun")
	c.write("slurm.conf", config)
	c.write("munge.key", rand.Text()+rand.Text())
	for _, h := range c.hosts() {
		h.run("mkdir /run/munge /run/slurm-state /run/slurm-spool")
		h.serve("munged --foreground --force --key-file /run/shared/munge.key --seed-file /run/munge/seed", "work thread")
	}
	c.front.serve("slurmctld -D", "Running as primary")
	for _, node := range c.nodes {
		node.serve("slurmd -D", "slurmd started")
	}
	eventually(t, func() error {
		if states := c.front.run("sinfo --noheader --Node --format %t"); states != strings.Repeat("idle\n", 3) {
			return fmt.Errorf("the nodes are %q", states)
		}
		return nil
	})
	return c
}
