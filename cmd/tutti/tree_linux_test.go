package main

import (
	"strings"
	"testing"
)

// Of 33 hosts, h33 alone is one too many for the launcher, and is left to the helper on h32.
// That finds the stand-in for ssh only by its full path.
const (
	manyHosts = " --hostfile <(seq -f h%g 33) "
	inTree    = "tutti run --connect-timeout 1h --ssh $(command -v standin)" + manyHosts
	// whoCalled prints, on the last host, the host of the process that has run ssh.
	whoCalled = `sh -c '[ $ON != h33 ] || tr "\0" "\n" </proc/$RELAY/environ | grep ^ON= || echo launcher'`
)

// These run one after another, since each has more than 100 processes.
func TestJobsRunThroughATree(t *testing.T) {
	for name, s := range map[string]scenario{
		"a helper calls": {line: inTree + whoCalled, stdout: "ON=h32\n"},
		"it cannot":      {line: "tutti run --connect-timeout 1h --ssh standin" + manyHosts + whoCalled, stdout: "launcher\n"},
		"MPI":            {line: inTree + "ranks abort", code: 7, stderr: "tutti: rank 32 on h33 aborted the job with code 7\n$"},
	} {
		t.Run(name, s.check)
	}
}

func TestEverythingPassesThroughATree(t *testing.T) {
	if !largeTests {
		t.Skip("set TUTTI_TEST_LARGE=1")
	}
	const onLast = `sh -c '[ $ON != h33 ] || `
	for name, s := range map[string]scenario{
		"sum":     {line: inTree + "--transport tcp ranks sum", stdout: "528\n"},
		"output":  {line: inTree + onLast + "seq 900000' | cmp - <(seq 900000)"},
		"preload": {line: inTree + "--preload " + onLast + "readlink /proc/$$/exe /proc/$PPID/exe; :' | grep -c ^$TMPDIR/tutti-; ls $TMPDIR", stdout: "2\n"},
		"signal": {
			line: "LAUNCHER=$$ exec " + inTree + onLast + `{ trap "echo saved; exit" TERM; kill $LAUNCHER; while :; do sleep 1 & wait; done; }'`,
			code: 143, stdout: "saved\n", stderr: "stopped by signal 15",
		},
		"hang report": {
			line: "LAUNCHER=$$ exec " + inTree + "stuck",
			code: 131, stderr: `(?s)stopped by signal 3 .*\b32: (in Init|.*hangs_linux_test.go)`,
		},
		"spawn": {
			line:   withFamily + "CHILD_HOST=h33 TUTTI_INTERFACE=127.0.0.0/8 " + inTree + "--preload family hosts | grep ^true",
			stdout: "true 0 h33 33\ntrue 1 h33 33\n",
		},
		"overflow": {line: "ulimit -n 400; " + strings.Replace(inTree, "seq -f h%g 33", "seq -f h%g 32; echo h33:80", 1) + "ranks sum", stdout: "6216\n"},
		"silent link": {
			line: inTree + `sh -c 'ranks empty; [ $ON != h33 ] || kill -STOP $RELAY; sleep 60'`,
			code: 1, stderr: "^tutti: rank 32 on h33 was lost: its host has been silent for 10s",
		},
	} {
		t.Run(name, s.check)
	}
}
