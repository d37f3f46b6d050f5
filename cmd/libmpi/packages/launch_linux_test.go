package packages

import (
	"strings"
	"testing"
)

var sumOnTutti = on("Tutti", 3) + "sum 3\n"

// overSSH has a script stand in for ssh, which runs $BEFORE and then the line in a new environment.
const overSSH = `printf '#!/bin/sh\neval "$BEFORE"; exec env -i PATH=/usr/bin:/bin sh -c "$2"' >ssh; chmod +x ssh; export TUTTI_SSH=./ssh; `

func TestProgramsFindTutti(t *testing.T) {
	const spawned = "sum 1\n"
	checkScenarios(t, map[string]scenario{
		"run path":     {line: "tutti run --abi mpich -n 3 ranks", stdout: sumOnTutti},
		"no MPICH":     {line: "mpirun -abi MPICH -n 3 bare", stdout: sumOnTutti},
		"search path":  {line: "LD_LIBRARY_PATH=$TUTTI_PACKAGES/lib mpiexec --abi mpich -n 3 bare", stdout: sumOnTutti},
		"wrapper":      {line: `mpiexec --abi mpich -n 3 bash -c 'ls / | sort >/dev/null; LD_LIBRARY_PATH=/absent ranks; true'`, stdout: sumOnTutti},
		"other hosts":  {line: overSSH + "mpiexec --abi mpich --host a:2,localhost ranks", stdout: sumOnTutti},
		"copied":       {line: overSSH + "mpiexec --abi mpich --host a,b,c --preload bare", stdout: sumOnTutti},
		"spawned":      {line: "mpiexec --abi mpich -n 3 ranks spawn bare", stdout: sumOnTutti + on("Tutti", 2) + spawned},
		"spawned afar": {line: overSSH + "mpiexec --abi mpich --host localhost:3,a:2 -n 3 ranks spawn ranks", stdout: sumOnTutti + on("Tutti", 2) + spawned},
		"mixed ABIs":   {line: `mpicc -o standard "$SOURCES/ranks.c" && mpiexec --abi mpich -n 2 ranks : ./standard`, stdout: sumOnTutti},
		"mpi4py's choice": {
			// Its builds for several ABIs choose by this function.
			line:   `mpiexec --abi mpich python -c 'from mpi4py import _mpiabi; print(_mpiabi._get_mpiabi()); from mpi4py import MPI'`,
			stdout: "mpich\n",
		},
	})
}

func TestUsersToolsStillWork(t *testing.T) {
	profiled := sumOnTutti + strings.Repeat("profiled\n", 3)
	checkScenarios(t, map[string]scenario{
		"profiler":              {line: "LD_PRELOAD=$SCRATCH/bin/profiler.so mpiexec --abi mpich -n 3 ranks", stdout: profiled},
		"profiler by name":      {line: overSSH + "LD_LIBRARY_PATH=$SCRATCH/bin mpiexec --abi mpich -x LD_PRELOAD=profiler.so --host a:3 ranks", stdout: profiled},
		"profiler in a wrapper": {line: "LD_PRELOAD=$SCRATCH/bin/profiler.so mpiexec --abi mpich -n 3 env ranks", stdout: profiled},
		"linked profiler":       {line: "mpiexec --abi mpich -n 3 profiled", stdout: profiled},
		"sanitizer": {
			line:   `ASAN_OPTIONS=detect_leaks=0 mpiexec --abi mpich sh -c 'printenv ASAN_OPTIONS; exec ranks'`,
			stdout: "verify_asan_link_order=0:detect_leaks=0\n" + on("Tutti", 1) + "sum 0\n",
		},
		"no empty entry": {
			line:   `LD_PRELOAD= LD_LIBRARY_PATH= mpiexec --abi mpich sh -c 'printenv LD_PRELOAD LD_LIBRARY_PATH; exec ranks' | sed "s|/[^:]*/tutti/||g"`,
			stdout: "lib/mpich/libmpi.so.12:lib/mpich/libmpich.so.12\nlib/mpich\n" + on("Tutti", 1) + "sum 0\n",
		},
	})
}

func TestInstallations(t *testing.T) {
	const odd = `odd='a b:c;$d'; cp -a "$SCRATCH/tutti" "$odd"; `
	checkScenarios(t, map[string]scenario{
		"odd prefix":      {line: odd + `mkdir tmp; TMPDIR=$PWD/tmp "$odd/bin/mpiexec" --abi mpich -n 3 ranks && ls tmp`, stdout: sumOnTutti},
		"odd prefix afar": {line: odd + overSSH + `"$odd/bin/mpiexec" --abi mpich --host a:2,b bare`, stdout: sumOnTutti},
		"odd TMPDIR too": {
			line: odd + `TMPDIR=$PWD/$odd "$odd/bin/mpiexec" --abi mpich ranks`, code: 126,
			stderr: "LD_PRELOAD cannot name .*a b:c.*set TMPDIR",
		},
		"linked command": {line: `ln -s "$SCRATCH/tutti/bin/tutti" mpiexec; ./mpiexec --abi mpich -n 3 ranks`, stdout: sumOnTutti},
		"missing afar": {
			line: overSSH + `cp -a "$SCRATCH/tutti" p; BEFORE='rm -r p/lib' p/bin/mpiexec --abi mpich --host a ranks`, code: 126,
			stderr: "^tutti: rank 0 on a could not be started: .*/p/lib/mpich/.*no such file.*install Tutti's C library",
		},
	})
}

func TestMPICHNeverPassesForTutti(t *testing.T) {
	const other = "runs on another MPI library, not on Tutti"
	checkScenarios(t, map[string]scenario{
		"no flag":           {line: "mpiexec -n 3 ranks", stdout: on("MPICH", 3) + "sum 3\n", stderr: `^tutti: rank \d ` + other + "; --abi mpich runs[^\n]*\n$"},
		"no flag, no MPICH": {line: "mpiexec bare", code: 127, stderr: "libmpi.so.12.*\n.*exited with code 127; --abi mpich runs"},
		"wrapper drops it":  {line: "mpiexec --abi mpich -n 3 env -u LD_PRELOAD ranks >/dev/null", code: 1, stderr: `tutti: rank \d ` + other},
		"in one rank":       {line: "mpiexec --abi mpich -n 2 ranks : env -u LD_PRELOAD ranks >/dev/null", code: 1, stderr: "tutti: rank 2 " + other},
		"no MPI":            {line: "mpiexec --abi mpich -n 2 echo hi", stdout: "hi\nhi\n", stderr: "^tutti: no rank called MPI_Init on Tutti[^\n]*\n$"},
	})
}

func TestOpenMPINeverPassesForTutti(t *testing.T) {
	const build = `cc -o open -I"${TUTTI_OPENMPI:?}/include" "$SOURCES/ranks.c" -L"$TUTTI_OPENMPI/lib" -Wl,-rpath,"$TUTTI_OPENMPI/lib" -lmpi && `
	checkScenarios(t, map[string]scenario{
		"no flag":  {line: build + "mpiexec -n 2 ./open", code: 126, stderr: "^tutti: cannot run .*open: it was built against Open MPI"},
		"one rank": {line: build + "mpiexec ./open", stdout: on("Open", 1) + "sum 0\n", stderr: "tutti: .*open runs on Open MPI, not on Tutti"},
		"flag":     {line: build + "mpiexec --abi mpich ./open", code: 126, stderr: "^tutti: cannot run .*open: it was built against Open MPI"},
		"wrapper":  {line: build + "! mpiexec --abi mpich -n 2 env ./open", stderr: "tutti: .*Open MPI"},
		"spawned":  {line: build + "! mpiexec --abi mpich ranks spawn ./open >/dev/null", stderr: "open: it was built against Open MPI"},
	})
}
