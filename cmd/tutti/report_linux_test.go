package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTraceAndReport(t *testing.T) {
	const (
		inScratch = `cd "$TMPDIR"; `
		traced    = "tutti run -n 3 --trace t.json ranks sum >/dev/null; "
		calls     = ` | awk '/^Ranks/ { print $2 } /^Critical/ { path = 1 } !path && /Allreduce|Finalize/ { print $5, $6 }'`
		summary   = "3\n3 Allreduce\n3 Finalize\n"
	)
	checkScenarios(t, map[string]scenario{
		"whole":      {line: inScratch + traced + "tutti report t.json" + calls + "; ls", stdout: summary + "t.html\nt.json\n"},
		"over TCP":   {line: inScratch + "export TUTTI_TRANSPORT=tcp; " + traced + "tutti report t.json -o p" + calls + "; ls", stdout: summary + "p\nt.json\n"},
		"checked":    {line: inScratch + "export TUTTI_CHECK=strict; " + traced + "tutti report -o p t.json" + calls, stdout: summary},
		"alone":      {line: inScratch + "TUTTI_TRACE=t ranks empty; tutti report t | tail -1", stdout: "Wrote t.html\n"},
		"unwritable": {line: inScratch + "tutti run -n 3 --trace no/t.json ranks sum", code: 1, stderr: "cannot write the trace: open .*no/t.json"},
		"closed output": {
			line:   inScratch + traced + "exec 3> >(:); wait $!; tutti report t.json >&3; echo $?; tail -1 t.html",
			stdout: "141\n</html>\n",
		},
		"some ranks": {
			line: inScratch + "tutti run -n 1 env TUTTI_TRACE=t ranks sum : -n 1 ranks sum",
			code: 1, stderr: "TUTTI_TRACE is set on only one of rank 0 and rank 1",
		},
		"aborted": {
			line:   inScratch + traced + "tutti run -n 3 --trace t.json ranks abort &>/dev/null; tutti report t.json | grep '^Fail\\|Allreduce'; ls",
			stdout: "Failure   rank 2 aborted the job with code 7\nt.html\nt.json\n",
		},
		"cut short":     {line: inScratch + traced + "head -c 500 t.json >u; tutti report u", code: 1, stderr: "^tutti: u: the trace is cut short"},
		"not a trace":   {line: inScratch + "echo hello >t; tutti report t", code: 1, stderr: "^tutti: t: it is not a trace"},
		"missing":       {line: inScratch + "tutti report t", code: 1, stderr: "^tutti: open t: no such file"},
		"onto itself":   {line: inScratch + "touch t; tutti report -o ./t t", code: 1, stderr: "would overwrite the trace"},
		"no file":       {line: "tutti report", code: exitUsage, stderr: "needs one trace file"},
		"several files": {line: "tutti report a b", code: exitUsage, stderr: "needs one trace file"},
	})
}

func mpichPrefix(t *testing.T) string {
	prefix := os.Getenv("TUTTI_MPICH")
	if prefix == "" && os.Getenv("CI") == "true" {
		t.Fatal("TUTTI_MPICH is not set")
	} else if prefix == "" {
		t.Skip("set TUTTI_MPICH to MPICH's install prefix")
	}
	return prefix
}

// Only rank 0's path counts, as other hosts may not have its folder.
func TestTraceUnderHydra(t *testing.T) {
	t.Setenv("HYDRA", filepath.Join(mpichPrefix(t), "bin", "mpiexec"))
	scenario{
		line: strings.Join([]string{
			`cd "$TMPDIR"`,
			`"$HYDRA" -iface lo -n 1 -env TUTTI_TRACE t.json ranks sum : -n 3 -env TUTTI_TRACE no/t.json ranks sum`,
			`tutti report t.json | awk '/^Critical/ { path = 1 } !path && /Allreduce/ { print $5, $6 }'`,
		}, " && "),
		stdout: "4 Allreduce\n6\n",
	}.check(t)
}
