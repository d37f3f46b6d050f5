package packages

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// at names the line of ranks.c that ends with a mark.
func at(t *testing.T, mark string) string {
	text, err := os.ReadFile("testdata/ranks.c")
	before, _, found := strings.Cut(string(text), "// "+mark+"\n")
	if !found {
		t.Fatalf("no mark %q: %v", mark, err)
	}
	return fmt.Sprint("ranks.c:", strings.Count(before, "\n")+1)
}

func TestReports(t *testing.T) {
	// The job hangs until its report has come. On a busy machine, one of an earlier call may come first.
	const untilReported = ` 2>err >/dev/null & until grep -q 'tag 7 on MPI_COMM_WORLD' err || ! kill -0 $!; do sleep 0.05; done; kill $!; wait; cat err >&2`
	checkScenarios(t, map[string]scenario{
		"check": {
			line: "mpiexec --abi mpich --check -n 2 ranks roots >/dev/null", code: 1,
			stderr: "disagree on the root.*\n.*MPI_Bcast at " + at(t, "roots") + " has root",
		},
		"check in Python": {
			line: `mpiexec --abi mpich --check -n 2 python -c 'from mpi4py.MPI import COMM_WORLD as c; c.Bcast(bytearray(1), c.rank)'`, code: 1,
			stderr: `disagree on the root.*\n.*MPI_Bcast_c at MPI\.cpython.*\.so\+0x`,
		},
		"deadlock": {
			line: "mpiexec --abi mpich --check -n 2 ranks hang >/dev/null", code: 1,
			stderr: "(?s)deadlock.*MPI_Recv at " + at(t, "hang"),
		},
		"hang": {
			line:   "touch err; TUTTI_HANG_REPORT=100ms mpiexec --abi mpich -n 2 ranks hang" + untilReported,
			stderr: "(?s)all ranks have been blocked.*in MPI_Recv at " + at(t, "hang") + ".*with tag 7 on MPI_COMM_WORLD",
		},
		"trace": {
			line:   "mpiexec --abi mpich --trace t.json -n 3 ranks && grep -q " + at(t, "sum") + " t.json && tutti report t.json >&2",
			stdout: sumOnTutti, stderr: "MPI_Allreduce",
		},
		"trace of a library": {
			line:   "mpiexec --abi mpich --trace t.json -n 3 " + programs["PETSc"].command + " && tutti report t.json >&2",
			stdout: on("Tutti", 3) + programs["PETSc"].results, stderr: `libpetsc\.so`,
		},
	})
}
