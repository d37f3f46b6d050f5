//go:build unix

package main

import "testing"

func TestInfo(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"machine":     {line: `tutti info | grep -cE '^(Tutti|Platform|Cores|Vector kernels|Cross-process copies) +[^ ]'`, stdout: "5\n"},
		"setting":     {line: `TUTTI_BUDGET=1MiB tutti info | awk '/^TUTTI_BUDGET/ {print $2, $3}'`, stdout: "1MiB 256MiB\n"},
		"algorithms":  {line: `tutti info | sed -n 's/^bcast  *//p'`, stdout: "binomial, linear, pipeline, scatter_allgather\n"},
		"bad setting": {line: "TUTTI_BUDGET=lots tutti info >/dev/null", code: 1, stderr: `TUTTI_BUDGET="lots"`},
		"argument":    {line: "tutti info --all", code: exitUsage, stderr: `unexpected argument "--all"`},
	})
}
