//go:build unix

package main

import (
	"io"
	"strings"
	"syscall"
	"testing"
)

func TestCommandLine(t *testing.T) {
	const place = ` sh -c 'echo $PMI_RANK/$PMI_SIZE $0' `
	checkScenarios(t, map[string]scenario{
		"plain program":  {line: "tutti run -n 3 echo hi", stdout: "hi\nhi\nhi\n"},
		"one by default": {line: "tutti run echo -n 2", stdout: "2"},
		"colons":         {line: "mpiexec -np 1" + place + "a : --n=2" + place + "b", stdout: "0/3 a\n1/3 b\n2/3 b\n"},
		"others' flags":  {line: "mpirun --oversubscribe --allow-run-as-root -np 1 echo ok", stdout: "ok\n"},
		"arguments":      {line: `tutti run printf '<%s>' 'a b' '' '$x' --timeout`, stdout: "<a b><><$x><--timeout>"},
		"variables": {
			line:   `B=b C=c tutti run -x 'A=a =' -x B -x UNSET --transport SHM sh -c 'echo $A $B $C ${UNSET-none} $TUTTI_TRANSPORT'`,
			stdout: "a = b c none shm\n",
		},
		"settings": {
			line:   "cd /usr; tutti run --tls --interface eth1 --check --trace t.json printenv TUTTI_{TLS,INTERFACE,CHECK,TRACE}",
			stdout: "/usr/t.json\neth1\non\non\n",
		},
		"strict":            {line: "tutti run --check=strict printenv TUTTI_CHECK", stdout: "strict\n"},
		"working directory": {line: "cd /; tutti run -wdir usr printenv PWD : pwd", stdout: "/\n/usr\n"},
		"in this directory": {line: `cd $TMPDIR; printf '#!/bin/sh\necho ok' >p; chmod +x p; tutti run -wdir / p`, stdout: "ok\n"},
		"in the ranks' one": {line: `printf '#!/bin/sh\necho ok' >$TMPDIR/p; chmod +x $TMPDIR/p; tutti run -wdir $TMPDIR ./p`, stdout: "ok\n"},
		"inside a job":      {line: "tutti run -n 2 tutti run" + place + "x", stdout: "0/1 x\n0/1 x\n"},
		"timeout":           {line: "MPIEXEC_TIMEOUT=99 tutti run --timeout 50ms -n 2 sleep 60", code: 124, stderr: "timed out after 50ms"},
		"timeout variable":  {line: "MPIEXEC_TIMEOUT=0.05 mpiexec sleep 60", code: 124, stderr: "timed out after 50ms"},
		"no timeout":        {line: "MPIEXEC_TIMEOUT=-1 mpiexec true"},
		"help":              {line: "tutti help run | grep -c bind-to; tutti --help | grep -c ' run '", stdout: "1\n1\n"},
		"version":           {line: "mpirun --version | cut -c -5", stdout: "Tutti\n"},
	})
}

func TestBadCommandLine(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"no command":       {line: "tutti", code: 2, stderr: "Usage"},
		"unknown command":  {line: "tutti walk", code: 2, stderr: `unknown command "walk"`},
		"no program":       {line: "tutti run -n 2", code: 2, stderr: "no program"},
		"nothing after :":  {line: "tutti run true :", code: 2, stderr: "no program"},
		"zero ranks":       {line: "tutti run -n 0 true", code: 2, stderr: `"0" for flag -n.*at least 1`},
		"no number":        {line: "tutti run -n ./prog", code: 2, stderr: `"./prog" for flag -n`},
		"too many":         {line: "tutti run -n 1000000 true", code: 2, stderr: "at most 65536"},
		"unknown flag":     {line: "tutti run --fast true", code: 2, stderr: "-fast"},
		"binding":          {line: "tutti run --bind-to moon true", code: 2, stderr: "share, core or none"},
		"transport":        {line: "tutti run --transport pigeon true", code: 2, stderr: "pigeon.*auto, shm, tcp, mixed, ofi or shm\\+ofi"},
		"timeout":          {line: "tutti run --timeout -3 true", code: 2, stderr: `"-3"`},
		"timeout variable": {line: "MPIEXEC_TIMEOUT=soon tutti run true", code: 2, stderr: `"soon" for MPIEXEC_TIMEOUT`},
		"check":            {line: "tutti run --check=lax true", code: 2, stderr: "on, strict or off"},
		"variable":         {line: "tutti run -x =1 true", code: 2, stderr: "NAME=VALUE"},
		"directory":        {line: "tutti run -wdir /absent true", code: 2, stderr: "/absent is not a directory"},
		"missing program":  {line: "tutti run echo started : ./absent", code: 127, stderr: `"./absent" not found`},
		"empty name":       {line: "tutti run ''", code: 127, stderr: `"" not found`},
		"not executable":   {line: "touch $TMPDIR/p; tutti run $TMPDIR/p", code: 126, stderr: "not executable"},
		"bad format":       {line: "cd $TMPDIR; echo x >p; chmod +x p; tutti run sleep 60 : ./p", code: 126, stderr: "rank 1 could not be started"},
	})
}

func TestStreams(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"input to rank 0": {line: "echo in | tutti run -n 3 --tag-output cat", stdout: "[0] in\n"},
		"both streams":    {line: "tutti run sh -c 'echo out; echo err >&2'", stdout: "out\n", stderr: "^err\n$"},
		"nothing lost":    {line: "tutti run -n 4 seq 50000 | sort | uniq -c | grep -c '^ *4 '", stdout: "50000\n"},
		"long lines":      {line: `tutti run -n 3 printf '%1000000s\n' x | awk '{ print length }'`, stdout: strings.Repeat("1000000\n", 3)},
		"binary":          {line: "cd $TMPDIR; head -c 3000000 /dev/urandom >f; tutti run -n 2 cat <f | cmp - f"},
		"closed":          {line: "tutti run -n 2 yes | head -1; exit ${PIPESTATUS[0]}", code: 141, stdout: "y\n"},
		"last words":      {line: "tutti run sh -c 'printf why >&2; exit 9'", code: 9, stderr: "^why\ntutti: rank 0 exited with code 9\n$"},
	})
}

func TestGoPrograms(t *testing.T) {
	const module = `mkdir $TMPDIR/m $TMPDIR/tmp; cd $TMPDIR/m; export TMPDIR=$TMPDIR/tmp
		echo 'module example.com/m' >go.mod
		echo 'package main; func main() { println(word) }' >a.go
		echo 'package main; const word = "built"' >b.go
		trap 'ls $TMPDIR' EXIT
		`
	checkScenarios(t, map[string]scenario{
		"package":        {line: module + "cd ..; tutti run -n 2 ./m", stderr: "^built\nbuilt\n$"},
		"import path":    {line: module + "tutti run example.com/m", stderr: "^built\n$"},
		"files":          {line: module + "tutti run a.go b.go argument", stderr: "^built\n$"},
		"does not build": {line: module + "tutti run -n 2 a.go", code: 1, stderr: "^tutti: cannot build a.go.*\n.*\n.*undefined: word\n$"},
		"library":        {line: module + "rm a.go; echo 'package m' >b.go; tutti run .", code: 126, stderr: "not a main package"},
		"built once": {
			line:   module + `printf '#!/bin/sh\necho >>%s/log; exec %s "$@"' $PWD $(command -v go) >go; chmod +x go; PATH=$PWD:$PATH tutti run -n 2 . : ../m; cat log`,
			stdout: "\n", stderr: "^(built\n){3}$",
		},
	})
}

func TestSignalsArePassedOn(t *testing.T) {
	t.Parallel()
	cmd, _ := typed(t, `exec tutti run -n 2 bash -c 'trap "echo usr1" USR1; trap "echo term; exit" TERM
		echo ready; while :; do sleep 1 & wait; done'`)
	stdout := startReading(t, cmd)
	readUntil(t, stdout, "ready\nready\n")
	_ = cmd.Process.Signal(syscall.SIGUSR1)
	readUntil(t, stdout, "usr1\nusr1\n")
	_ = cmd.Process.Signal(syscall.SIGTERM)
	rest, _ := io.ReadAll(stdout)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 143 || string(rest) != "term\nterm\n" {
		t.Errorf("got %v and %q", err, rest)
	}
}
