package clustertest

import "testing"

func TestAJobOutlivesFaults(t *testing.T) {
	need(t)
	t.Parallel()
	for name, strike := range map[string]fault{"killed rank": killRank, "dead host": killHost, "cut link": cutLink, "killed ssh": killSSH} {
		t.Run(name, func(t *testing.T) {
			c := newSSHCluster(t)
			waitUntilClean := c.noteContents()
			job := c.front.start("tutti run --survive --host node1,node2,node3 -n 3 probe survive")
			job.await("ready\n", 3)
			strike(c)
			wantText(t, job.succeeds(), "tutti: rank 1 on node2 .*; the job goes on without it\n", "(?m)^node1 node3$")
			waitUntilClean()
		})
	}
}
