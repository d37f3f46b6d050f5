package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func init() { personas["standin"] = standInForSSH }

// standInForSSH runs a command on this machine as ssh would on another: in a new
// session, with a new environment, and behind a relay, whose process id is in
// $RELAY. Some hosts misbehave as their names say. Calls are logged in $CALLS.
func standInForSSH() {
	args := os.Args[1:]
	options, host, line := args[:len(args)-2], args[len(args)-2], args[len(args)-1]
	calls, _ := os.ReadFile(os.Getenv("CALLS"))
	_ = os.WriteFile(os.Getenv("CALLS"), fmt.Appendln(calls, host), 0o600)
	refuse := func(why string) {
		fmt.Fprintln(os.Stderr, why)
		os.Exit(255)
	}
	switch {
	case host == "unknown", host == "late" && strings.Count(string(calls), "late") < 2:
		refuse("ssh: Could not resolve hostname")
	case host == "locked":
		refuse("Permission denied (publickey).")
	case host == "mute":
		time.Sleep(time.Minute)
	}
	if instead, ok := map[string]string{
		"chatty":  "printf 'Welcome\nback'; " + line,
		"endless": "yes",
		"bare":    "/absent/tutti",
		"newer":   "echo tutti-helper 99; cat",
		"garbled": "echo tutti-helper 2; echo garbage; cat >/dev/null",
		"full":    "ulimit -f 8; " + line,
	}[host]; ok {
		line = instead
	}
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Setsid: true}
	cmd.Env = []string{"ON=" + host, fmt.Sprint("RELAY=", os.Getpid()), fmt.Sprintf("OPTIONS=%q", options),
		"HOSTNAME=" + host, "PATH=/usr/bin:/bin", "TMPDIR=" + os.Getenv("TMPDIR"), "GORACE=" + os.Getenv("GORACE")}
	cmd.Stdout, cmd.Stderr = struct{ io.Writer }{os.Stdout}, struct{ io.Writer }{os.Stderr}
	stdin, _ := cmd.StdinPipe()
	go func() {
		_, _ = io.Copy(stdin, os.Stdin)
		_ = stdin.Close()
	}()
	_ = cmd.Run()
	os.Exit(cmd.ProcessState.ExitCode())
}

const (
	overSSH = "export TUTTI_SSH=standin; "
	where   = ` sh -c 'echo $PMI_RANK$ON'`
)

func checkOverSSH(t *testing.T, scenarios map[string]scenario) {
	for name, s := range scenarios {
		s.line = overSSH + s.line
		scenarios[name] = s
	}
	checkScenarios(t, scenarios)
}

func TestRemotePlacement(t *testing.T) {
	checkOverSSH(t, map[string]scenario{
		"by slot":     {line: "tutti run --host a:2,b:2 -n 3" + where, stdout: "0a\n1a\n2b\n"},
		"by host":     {line: "mpirun -H a:2,b:2 --map-by node" + where, stdout: "0a\n1b\n2a\n3b\n"},
		"hostfile":    {line: `tutti run --hostfile <(printf 'a slots=2\nlocalhost\n')` + where, stdout: "0a\n1a\n2\n"},
		"no ssh":      {line: "tutti run --ssh false --host localhost,$(hostname)" + where, stdout: "0\n1\n"},
		"unused host": {line: "tutti run --host a,unknown -n 1" + where, stdout: "0a\n"},
		"one helper":  {line: "tutti run --host a:3 sh -c 'echo $PPID' | uniq | wc -l", stdout: "1\n"},
		"MPI":         {line: "tutti run --host a:2,localhost,b --transport tcp --tls ranks sum", stdout: "6\n"},
		"Kubeflow": {
			line: `cd $TMPDIR; echo late slots=1 >f; CALLS=calls OMPI_MCA_orte_default_hostfile=f OMPI_MCA_plm_rsh_args='-o A=1' \
				tutti run sh -c 'echo $ON $OPTIONS ${OMPI_MCA_orte_default_hostfile-unset}'`,
			stdout: `late ["-o" "A=1"] unset` + "\n",
		},
		"Kubeflow with Hydra": {
			line: `cd $TMPDIR; echo a:1 >f; HYDRA_HOST_FILE=f HYDRA_LAUNCH_EXTRA_ARGS=-4 \
				tutti run --ssh "standin -o 'B=x y'" printenv ON OPTIONS`,
			stdout: `["-o" "B=x y" "-4"]` + "\na\n",
		},
		"flag over variable": {line: "HYDRA_HOST_FILE=/absent tutti run --host b" + where, stdout: "0b\n"},
	})
}

func TestRemoteRanks(t *testing.T) {
	const odd = `odd=$'it\'s "$HOME" \x60id\x60 \\ ; *\n\xff'; `
	const want = "it's \"$HOME\" `id` \\ ; *\n\xff"
	checkOverSSH(t, map[string]scenario{
		"arguments":        {line: odd + `tutti run --host a printf '%s<%s>' "$odd" ''`, stdout: want + "<>"},
		"variables":        {line: odd + `tutti run --host a -x "V=$odd" sh -c 'printf %s "$V"'`, stdout: want},
		"inherited":        {line: odd + `V=$odd tutti run --host a sh -c 'printf %s "$V"'`, stdout: want},
		"the host's own":   {line: "HOSTNAME=here tutti run --host a printenv HOSTNAME", stdout: "a\n"},
		"directory":        {line: "cd /usr; tutti run --host a pwd : -wdir bin printenv PWD", stdout: "/usr\n/usr/bin\n"},
		"tutti's own path": {line: `cd $TMPDIR; cp $(command -v tutti) "'\$ x"; (exec -a tutti "./'\$ x" run --host a` + where + ")", stdout: "0a\n"},
		"login script":     {line: "tutti run --host chatty" + where, stdout: "0chatty\n"},
		"both streams":     {line: "tutti run --host a sh -c 'echo out; echo err >&2'", stdout: "out\n", stderr: "^err\n$"},
		"input":            {line: "cd $TMPDIR; head -c 3000000 /dev/urandom >f; tutti run --host a,b cat <f | cmp - f"},
		"unread input":     {line: "yes | tutti run --host a head -1", stdout: "y\n"},
		"closed output":    {line: "tutti run --host a,b yes | head -1; exit ${PIPESTATUS[0]}", code: 141, stdout: "y\n"},
		"timeout":          {line: "tutti run --host a --timeout 50ms sleep 60", code: 124, stderr: "timed out"},
		"abort":            {line: "tutti run --host a,b ranks abort", code: 7, stderr: "tutti: rank 1 on b aborted the job with code 7\n$"},
		"long PMI line":    {line: "tutti run --host a bash -c 'printf %3000s x >&$PMI_FD; sleep 60'", code: 1, stderr: "rank 0 on a .*too long"},
		"preload": {
			line:   `tutti run --preload --host chatty:2 bash -c 'readlink /proc/{$$,$PPID}/exe; :' | grep -c ^$TMPDIR/tutti-; ls $TMPDIR`,
			stdout: "4\n",
		},
		"built here": {
			line:   `cd $TMPDIR; echo 'package main; func main() { println("built") }' >m.go; tutti run --host a m.go; ls`,
			stdout: "m.go\n", stderr: "^built\n$",
		},
	})
}

func TestBadHosts(t *testing.T) {
	checkOverSSH(t, map[string]scenario{
		"unknown":        {line: "tutti run --connect-timeout .5 --host unknown true", code: 1, stderr: "^tutti: cannot reach host unknown: "},
		"mute":           {line: "tutti run --connect-timeout .2 --host mute true", code: 1, stderr: "cannot reach host mute: no answer in 200ms"},
		"locked":         {line: "cd $TMPDIR; CALLS=c tutti run --host locked true || cat c", stdout: "locked\n", stderr: "host locked: .*Permission denied"},
		"all or none":    {line: "tutti run --host a,localhost,locked echo started", code: 1, stderr: "host locked"},
		"endless":        {line: "tutti run --host endless true", code: 1, stderr: "host endless: something other than tutti"},
		"no tutti":       {line: "tutti run --host bare true", code: 1, stderr: "host bare: .*--preload"},
		"other version":  {line: "tutti run --host newer true", code: 1, stderr: `host newer: .*protocol "99" and this one "2"`},
		"garbled":        {line: "tutti run --host garbled true", code: 1, stderr: "rank 0 on garbled was lost: .*malformed"},
		"no room":        {line: "tutti run --preload --host full true || ls $TMPDIR", stderr: "cannot reach host full"},
		"no ssh":         {line: "tutti run --ssh /absent --host a true", code: 1, stderr: "host a: .*/absent"},
		"no directory":   {line: "tutti run --host a -wdir /absent true", code: 126, stderr: "rank 0 on a could not be started: .*/absent is not a directory"},
		"no program":     {line: `cd $TMPDIR; cp /bin/true p; tutti run --ssh "sh -c 'rm p; exec standin \"\$@\"' sh" --host a ./p`, code: 127, stderr: "rank 0 on a .*--preload"},
		"full hosts":     {line: "tutti run --hostfile <(echo a slots=1 max_slots=2) -n 3 true", code: 2, stderr: "max_slots allow 2"},
		"bad hostfile":   {line: `tutti run --hostfile <(printf 'a\nb slots=x\n') true`, code: 2, stderr: ":2: "},
		"no hostfile":    {line: "HYDRA_HOST_FILE=/absent tutti run true", code: 2, stderr: "HYDRA_HOST_FILE.*/absent"},
		"option as host": {line: "tutti run --host -oX=y true", code: 2, stderr: "-oX=y"},
		"two files":      {line: "tutti run -hosts a -hosts b true", code: 2, stderr: "one hostfile"},
		"mapping":        {line: "tutti run --map-by moon true", code: 2, stderr: "slot or host"},
		"open quote":     {line: `TUTTI_SSH="standin 'x" tutti run --host a true`, code: 2, stderr: "TUTTI_SSH: a quote"},
	})
}

// TestRemoteFaults has rank 1 cause a fault once all ranks run, and are deaf to SIGTERM.
func TestRemoteFaults(t *testing.T) {
	for name, c := range map[string]struct {
		fault, says string
		code        int
		slow        bool
	}{
		"killed rank":    {fault: "kill -9 $$", code: 137, says: "was killed by signal 9"},
		"killed helper":  {fault: "kill -9 $PPID", code: 1, says: "was lost: ssh ended"},
		"stopped helper": {fault: "kill $PPID", code: 1, says: "was lost: .*stopped by a signal"},
		"lost ssh":       {fault: "kill -9 $RELAY", code: 1, says: "was lost: ssh ended"},
		"cut link":       {fault: "kill -STOP $RELAY", code: 1, says: "was lost: its host has been silent for 10s", slow: true},
	} {
		t.Run(name, func(t *testing.T) {
			if c.slow && !largeTests {
				t.Skip("set TUTTI_TEST_LARGE=1")
			}
			t.Parallel()
			tmp := t.TempDir()
			scenario{
				line: overSSH + "TMPDIR=" + tmp + ` tutti run --grace 1 --preload --host a,b,localhost \
					sh -c 'trap "" TERM; ranks empty; [ $PMI_RANK = 1 ] && ` + c.fault + "; sleep 60'",
				code: c.code, stderr: "^tutti: rank 1 on b " + c.says,
			}.check(t)
			for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(20 * time.Millisecond) {
				files, _ := filepath.Glob(tmp + "/*")
				if left := append(survivors(tmp), files...); len(left) == 0 {
					break
				} else if time.Now().After(deadline) {
					t.Fatalf("these are left: %q", left)
				}
			}
		})
	}
}

func TestRemoteRanksGo(t *testing.T) {
	checkNothingLeft(t, overSSH+"exec tutti run --preload --host a,b sh -c 'echo ready; sleep 60'", "ready\nready\n")
}

func TestSilenceIsNoFault(t *testing.T) {
	if !largeTests {
		t.Skip("set TUTTI_TEST_LARGE=1")
	}
	t.Parallel()
	checkOverSSH(t, map[string]scenario{
		"quiet rank":   {line: "tutti run --host a sleep 12"},
		"stuck reader": {line: "tutti run --host a seq 900000 | { sleep 12; wc -l; }", stdout: "900000\n"},
		"suspended": {
			line: `cd $TMPDIR; tutti run --host a sh -c 'touch up; sleep 2; echo done' &
				until [ -e up ]; do sleep .1; done; kill -TSTP $!; sleep 12; kill -CONT $!; wait $!`,
			stdout: "done\n",
		},
	})
}
