package main

import "testing"

func TestRestarts(t *testing.T) {
	t.Parallel()
	const (
		run    = "cd $TMPDIR; tutti run --restarts 2 "
		second = `[ $TUTTI_RESTART_COUNT = 1 ]`
		again  = `^tutti: rank 0 (on a )?exited with code 1; starting the job again \(restart 1 of 2\)\n$`
		// The first start reads one line and fails, and the second counts all.
		reader = `sh -c 'if ` + second + `; then wc -l; else read line; false; fi'`
	)
	checkScenarios(t, map[string]scenario{
		"until it succeeds": {
			line:   run + `-n 2 sh -c 'if ` + second + `; then echo $PMI_RANK; else exit $((1 - PMI_RANK)); fi'`,
			stdout: "0\n1\n", stderr: again,
		},
		"in vain": {
			line: run + `sh -c 'echo $TUTTI_RESTART_COUNT; exit $((3 + TUTTI_RESTART_COUNT))'`, code: 5, stdout: "0\n1\n2\n",
			stderr: `^.*code 3; .*1 of 2\)\n.*code 4; .*2 of 2\)\ntutti: rank 0 exited with code 5\n$`,
		},
		"unasked":     {line: "TUTTI_RESTART_COUNT=7 tutti run sh -c 'echo $TUTTI_RESTART_COUNT; false'", code: 1, stdout: "0\n", stderr: "code 1\n$"},
		"piped input": {line: "seq 100000 | { " + run + reader + "; }", stdout: "100000\n", stderr: again},
		"input that is still to come": {
			line:   `cd $TMPDIR; { echo 1; until [ -e up ]; do sleep .05; done; echo 2; } | tutti run --restarts 2 sh -c 'if ` + second + `; then touch up; cat; else read line; false; fi'`,
			stdout: "1\n2\n", stderr: again,
		},
		"a file from its second line": {
			line: "seq 100000 >$TMPDIR/in; { read; " + run + reader + "; } <$TMPDIR/in", stdout: "99999\n", stderr: again,
		},
		"input to another host": {line: overSSH + "seq 100000 | { " + run + "--host a " + reader + "; }", stdout: "100000\n", stderr: again},
		"input that cannot be kept": {
			line: "seq 100000 | { ulimit -f 1; " + run + "sh -c 'wc -l; false'; }", code: 1, stdout: "100000\n",
			stderr: "^tutti: rank 0 exited with code 1; the job is not started again, since its input could not be kept: .*\n$",
		},
		"input that comes later, and cannot be kept": {
			line: `cd $TMPDIR; { echo 0; until [ -e up ]; do sleep .05; done; seq 100000; } | { ulimit -f 1; tutti run --restarts 2 sh -c 'if ` +
				second + `; then touch up; wc -l; else read line; false; fi'; }`,
			stdout: "100001\n", stderr: again,
		},
		"not after a signal":    {line: run + `sh -c 'echo once; kill -TERM $PPID; exec sleep 60'`, code: 143, stdout: "once\n", stderr: "^tutti: the job was stopped by .*\n$"},
		"not after the timeout": {line: run + "--timeout 100ms sleep 60", code: 124, stderr: "^tutti: the job timed out after 100ms\n$"},
		"one timeout for all":   {line: "tutti run --restarts 100000 --timeout 500ms false", code: 124, stderr: "tutti: the job timed out after 500ms.*\n$"},
		"a timeout while a failed start ends": {
			line: run + `-n 2 --timeout 700ms sh -c 'trap "" TERM; [ $PMI_RANK = 1 ] && exec sleep 60'`, code: 124, stderr: "tutti: the job timed out after 700ms.*\n$",
		},
		"not without the program": {line: run + "./absent", code: 127, stderr: "^tutti: .* not found\n$"},
		"a bad count":             {line: "tutti run --restarts -1 true", code: 2, stderr: "use a whole number, 0 or more"},
	})
}

func TestARestartedJobJoinsAnew(t *testing.T) {
	if !largeTests {
		t.Skip("set TUTTI_TEST_LARGE=1")
	}
	t.Parallel()
	checkScenarios(t, map[string]scenario{
		"after a kill": {
			line:   `tutti run --restarts 1 -n 3 sh -c '[ $TUTTI_RESTART_COUNT = 0 ] && exec freezing kill; exec freezing no'`,
			stdout: "3 ranks\n", stderr: `tutti: rank 1 was killed by signal 9 .*; starting the job again \(restart 1 of 1\)\n$`,
		},
		"not after a failed build": {
			line: "cd $TMPDIR; echo 'package main; func main() { x }' >m.go; tutti run --restarts 2 m.go 2>&1 | grep -c 'cannot build\\|again'", stdout: "1\n",
		},
	})
}
