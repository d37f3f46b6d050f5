package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/launch"
)

func TestEachProgramsVariables(t *testing.T) {
	const show = ` sh -c 'echo $PMI_RANK$V$W' `
	checkScenarios(t, map[string]scenario{
		"own -x":        {line: "mpirun -np 1 -x V=a" + show + ": -np 1 -x V=b" + show, stdout: "0a\n1b\n"},
		"first -x":      {line: "mpirun -x V=a" + show + ": -x W=b" + show + ":" + show, stdout: "0a\n1ab\n2a\n"},
		"-env, -genv":   {line: "mpiexec -env V a" + show + ": -genv V g -env W=b" + show, stdout: "0a\n1gb\n"},
		"a prefix":      {line: overSSH + "SSH_A=1 mpirun -H a -x 'SSH_*' printenv SSH_A", stdout: "1\n"},
		"a list":        {line: overSSH + "SSH_A=1 mpiexec -hosts a -genvlist PATH,SSH_A printenv SSH_A", stdout: "1\n"},
		"in parameters": {line: "mpirun --mca mca_base_env_list 'V=a;W=b'" + show, stdout: "0ab\n"},
	})
}

func TestRanksKnowTheirPlaceOnTheHost(t *testing.T) {
	const show = ` sh -c 'echo $OMPI_COMM_WORLD_RANK/$OMPI_COMM_WORLD_SIZE $TUTTI_LOCAL_RANK/$TUTTI_LOCAL_SIZE` +
		` $OMPI_COMM_WORLD_LOCAL_RANK/$OMPI_COMM_WORLD_LOCAL_SIZE $MPI_LOCALRANKID/$MPI_LOCALNRANKS'`
	checkOverSSH(t, map[string]scenario{
		"one host":  {line: "MPI_LOCALRANKID=9 mpiexec -n 2" + show, stdout: "0/2 0/2 0/2 0/2\n1/2 1/2 1/2 1/2\n"},
		"two hosts": {line: "mpiexec -H localhost,a,$(hostname)" + show, stdout: "0/3 0/2 0/2 0/2\n1/3 0/1 0/1 0/1\n2/3 1/2 1/2 1/2\n"},
	})
}

func TestOtherLaunchersFlags(t *testing.T) {
	checkOverSSH(t, map[string]scenario{
		"-ppn":           {line: "mpiexec -hosts a,b:3 -ppn 2 -n 5" + where, stdout: "0a\n1a\n2b\n3b\n4a\n"},
		"-ppn alone":     {line: "mpiexec -ppn 3 -l echo", stdout: "[0] \n[1] \n[2] \n"},
		"-N":             {line: "mpirun -H a,b -N 2" + where, stdout: "0a\n1a\n2b\n3b\n"},
		"-npernode":      {line: "mpirun -H a:4,b:4 -npernode 1 -np 3 true", code: 2, stderr: "3 ranks are too many.* 2"},
		"ppr":            {line: "mpirun -H a:4,b:4 --map-by ppr:1:node" + where, stdout: "0a\n1b\n"},
		"PE":             {line: "mpirun -H a:2,b:2 -np 2 --map-by node:PE=1" + where, stdout: "0a\n1b\n"},
		"OVERSUBSCRIBE":  {line: "mpirun -H a -np 2 --map-by :OVERSUBSCRIBE" + where, stdout: "0a\n1a\n"},
		"own hosts":      {line: "mpirun -H a -n 1" + where + " : -H b,c -n 2" + where, stdout: "0a\n1b\n2c\n"},
		"first hosts":    {line: "mpirun -H a,b" + where + " :" + where, stdout: "0a\n1b\n"},
		"later hosts":    {line: "mpiexec" + where + " : -host b" + where, stdout: "0\n1b\n"},
		"a selection":    {line: `mpirun --hostfile <(printf 'a:2\nb:2\n') --host b` + where, stdout: "0b\n1b\n"},
		"one hostfile":   {line: `cd $TMPDIR; printf 'a\nb\nc\n' >f; mpirun -f f` + where + " : -f f" + where + " : -f f" + where, stdout: "0a\n1b\n2c\n"},
		"one list":       {line: "mpirun -H a,b" + where + " : -H a,b" + where, stdout: "0a\n1b\n"},
		"a file's hosts": {line: "cd $TMPDIR; yes printenv ON | head -2 >f; mpirun -H a,b --app f", stdout: "a\nb\n"},
		"fork":           {line: "mpiexec -launcher fork -n 2" + where, stdout: "0\n1\n"},
		"isolated":       {line: "mpirun --mca plm isolated -H localhost,a true", code: 2, stderr: "cannot reach a"},
		"exclusion":      {line: "mpirun -mca btl_tcp_if_exclude lo,docker0 printenv TUTTI_INTERFACE", stdout: "^lo,docker0\n"},
		"--nolocal":      {line: "mpirun -H localhost,a --nolocal" + where, stdout: "0a\n"},
		"-path":          {line: `cd $TMPDIR; mkdir d; cp /bin/echo d/false; mpiexec -path /absent:d false ok`, stdout: "ok\n"},
		"-soft":          {line: "mpiexec -host localhost:5 -n 8 -soft 2:8:2 echo", stdout: "\n\n\n\n"},
		"no room":        {line: "mpiexec -host localhost -n 2 echo a : -n 3 -soft 0:3 echo b", stdout: "a\na\n"},
		"streams":        {line: "echo in | mpirun --stdin none --merge-stderr-to-stdout sh -c 'cat; echo err >&2'", stdout: "err\n"},
		"ssh":            {line: "TUTTI_SSH=false mpirun --mca plm_rsh_agent standin --mca plm_rsh_args '-p 1' -H a printenv OPTIONS", stdout: `["-p" "1"]` + "\n"},
		"one notice": {
			line:   "mpirun --mca pml ob1 -mca btl ^openib --mca btl_tcp_if_include eth1 --prefix /opt -v printenv TUTTI_INTERFACE",
			stdout: "eth1\n", stderr: "^tutti: ignoring [^\n]*: --mca pml, -mca btl, --prefix, -v\n$",
		},
	})
}

func TestVariablesOfPlacement(t *testing.T) {
	const byNode, report = "OMPI_MCA_rmaps_base_mapping_policy=node mpirun -H a:2,b:2 -n 2", " mpiexec --report-bindings true"
	checkOverSSH(t, map[string]scenario{
		"mapping":        {line: byNode + where, stdout: "0a\n1b\n"},
		"a flag wins":    {line: byNode + " --byslot" + where, stdout: "0a\n1a\n"},
		"so does -ppn":   {line: "PRTE_MCA_rmaps_default_mapping_policy=ppr:1:node mpirun -H a -ppn 2" + where, stdout: "0a\n1a\n"},
		"binding":        {line: "OMPI_MCA_hwloc_base_binding_policy=core" + report, stderr: "is bound"},
		"Hydra's":        {line: "HYDRA_BINDING=none" + report, stderr: "is not bound"},
		"harmless":       {line: "OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_pml=ob1 mpirun echo", stdout: "\n"},
		"refused":        {line: "OMPI_MCA_rmaps_base_mapping_policy=seq mpirun true", code: 2, stderr: "OMPI_MCA_rmaps_base_mapping_policy: it is not supported"},
		"no counterpart": {line: "OMPI_MCA_hwloc_base_cpu_set=0 mpirun true", stderr: "^tutti: ignoring OMPI_MCA_hwloc_base_cpu_set,"},
	})
}

func TestFlagsOfCores(t *testing.T) {
	type binding = launch.Binding
	for line, want := range map[string]binding{
		"--map-by core": {Across: launch.BindCore},
		"--map-by socket --bind-to core --rank-by core":    {To: launch.BindCore, Across: launch.BindSocket, InOrder: true},
		"--bind-to socket --report-bindings":               {To: launch.BindSocket, Report: true},
		"--bind-to hwthread":                               {To: launch.BindThread},
		"--bind-to core:overload-allowed":                  {To: launch.BindCore},
		"-bind-to core:4":                                  {To: launch.BindCore, Width: 4},
		"--use-hwthread-cpus --map-by node:PE=2":           {Width: 2, Threads: true},
		"--map-by ppr:2:package:PE=3,HWTCPUS":              {Across: launch.BindSocket, InOrder: true, PerUnit: 2, Width: 3, Threads: true},
		"--mca hwloc_base_binding_policy none":             {To: launch.BindNone},
		"--bind-to none true : -n 1 --bind-to none":        {To: launch.BindNone},
		"--bind-to core --bind-to numa --display bindings": {To: launch.BindNUMA, Report: true},
	} {
		if l, err := parseCommandLine(strings.Fields("-n 1 " + line + " true")); err != nil {
			t.Errorf("%s: %v", line, err)
		} else if l.job.Binding.String() != want.String() {
			t.Errorf("%s: got %v, want %v", line, l.job.Binding, want)
		}
	}
}

func TestReportedBindingsHold(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"thread": {
			line:   "mpirun --bind-to hwthread --report-bindings grep Cpus_allowed_list /proc/self/status 2>&1 | awk '{ print $NF }' | uniq -c | awk '{ print $1 }'",
			stdout: "2\n",
		},
		"none":     {line: "mpirun --bind-to none --report-bindings true", stderr: "^tutti: rank 0 on .* is not bound\n$"},
		"too wide": {line: "mpirun -n 1 --map-by slot:PE=99999 true", code: 1, stderr: "99999 cores each do not fit"},
	})
}

func TestFlagsThatWouldChangeTheJobAreRefused(t *testing.T) {
	lines := []string{
		"--map-by seq", "--map-by core:span", "--map-by ppr:1:l2cache", "--bind-to user:0,1", "--bind-to socket:2", "--rank-by span",
		"--mca rmaps seq", "--mca hwloc_base_cpu_set 0", "--stdin 1", "--output file=x", "-launcher manual", "-arch vax",
		"-initial-errhandler mpi_errors_return",
	}
	for _, f := range foreignFlags {
		if errors.As(f.outcome, new(refusal)) {
			for name := range strings.FieldsSeq(f.names) {
				lines = append(lines, "--"+name+strings.Repeat(" x", f.values))
			}
		}
	}
	for _, line := range lines {
		if _, err := parseCommandLine(strings.Fields(line + " true")); err == nil || !strings.HasPrefix(err.Error(), line+": it is not supported: ") {
			t.Errorf("%s: got %v", line, err)
		}
	}
	for line, want := range map[string]string{
		"--bind-to core true : --bind-to none true": "holds for the whole job",
		"-N 1 true : -N 2 true":                     "holds for the whole job",
		"-N 2 true : true":                          "give each its -n",
		"-genv A":                                   "needs a value",
		"-N 0 true":                                 "at least 1",
		"-H a -n 2 --nooversubscribe true":          "too many",
		"-hosts a -H b true":                        "not in the hostfile",
	} {
		if _, err := parseCommandLine(strings.Fields(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestTheManualsFlagsExist(t *testing.T) {
	page, err := os.ReadFile("../../docs/running.md")
	_, table, _ := strings.Cut(string(page), "## Other launchers' flags")
	table, _, _ = strings.Cut(table, "\n## ")
	flags := regexp.MustCompile("`--?([a-zA-Z][-a-z]*)").FindAllStringSubmatch(table, -1)
	if len(flags) < 50 {
		t.Fatalf("found %d flags: %v", len(flags), err)
	}
	for _, match := range flags {
		if _, ok := options[match[1]]; !ok {
			t.Errorf("there is no flag %s", match[1])
		}
	}
}

func TestConfigFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{
		"# two\n-n 2 a x\n\n-n 3 b":                     `2 a ["x"]; 3 b []`,
		"\ufeff-n 2 \\\r\n# why\r\n  a x # note\r\n":    `2 a ["x"]`,
		"-genv A b\n-np 2 a 'x # y' z#1 : b :\n// note": `2 a ["x # y" "z#1"]; 7 b []`,
		"a \\":                 `7 a []`,
		"-n 2\na\n":            "file:1: no program follows",
		"a\n-n x b\n":          `file:2: invalid value "x"`,
		"a 'x\n":               "file:1: a quote",
		"a\rb\r":               "file:1: want plain text",
		"\xff\xfea\x00\n\x00":  "file:1: want plain text",
		"# none\n":             "file names no program",
		"-configfile file a\n": "file:1: invalid value",
	} {
		if err := os.WriteFile("file", []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, flag := range []string{"-configfile", "--app"} {
			l, err := parseCommandLine([]string{"-n", "7", flag, "file"})
			if err != nil {
				if !strings.HasPrefix(err.Error(), want) {
					t.Errorf("%q: got %v, want %s", text, err, want)
				}
				continue
			}
			var got []string
			for _, p := range l.job.Programs {
				got = append(got, fmt.Sprintf("%d %s %q", p.Ranks, p.Path, p.Args))
			}
			if strings.Join(got, "; ") != want {
				t.Errorf("%q: got %s, want %s", text, got, want)
			}
		}
	}
}

// inSlurm has a stand-in for srun, which refuses a task's shape. The real one runs in package clustertest.
const inSlurm = `cd $TMPDIR; cat >srun <<'END'
#!/bin/sh
[ -z "$SLURM_NTASKS" ] || exit 1
for word; do case $word in --nodelist=*) export ON=${word#*=} SLURMD_NODENAME=${word#*=};; esac; done
exec sh -c "$word"
END
chmod +x srun; export PATH=$PWD:$PATH SLURM_JOB_ID=1 SLURM_JOB_NODELIST='n[1-2]' SLURM_TASKS_PER_NODE=2,1 SLURM_NTASKS=3 SLURMD_NODENAME=n1
`

func TestAllocations(t *testing.T) {
	const noStarter = `cd $TMPDIR; mkdir bin; ln -s $(command -v mpiexec standin sh) bin; printf 'a\nb\na\n' >f; export PATH=$PWD/bin PBS_EXEC=/absent; `
	checkOverSSH(t, map[string]scenario{
		"Slurm":             {line: inSlurm + "mpiexec" + where, stdout: "0n1\n1n1\n2n2\n"},
		"its variables":     {line: inSlurm + "mpiexec sh -c 'echo $SLURMD_NODENAME $SLURM_LOCALID $SLURM_NTASKS'", stdout: "n1 0 3\nn1 1 3\nn2 0 3\n"},
		"a part":            {line: inSlurm + "mpiexec -H N2.example:2 sh -c 'echo $SLURMD_NODENAME'", stdout: "n2\nn2\n"},
		"a hostfile":        {line: inSlurm + "echo n2 >f; HYDRA_HOST_FILE=f mpiexec printenv SLURMD_NODENAME", stdout: "n2\n"},
		"another host":      {line: inSlurm + "mpiexec -H a" + where, stdout: "0a\n", stderr: "^tutti: a is not in Slurm's allocation, so ssh is used\n$"},
		"ssh on request":    {line: inSlurm + "mpiexec -launcher ssh -n 1 printenv OPTIONS", stdout: "[]\n"},
		"not Slurm":         {line: inSlurm + "mpirun --mca plm ^slurm -n 1 printenv OPTIONS", stdout: "[]\n"},
		"an idle agent":     {line: inSlurm + "mpirun --mca plm_rsh_agent false" + where, stdout: "0n1\n1n1\n2n2\n"},
		"in a rank":         {line: noStarter + "LSB_JOBID=1 LSB_MCPU_HOSTS='a 2 localhost 1' mpiexec -H localhost mpiexec" + where, stdout: "0\n"},
		"a rank's next job": {line: noStarter + "LSB_JOBID=1 LSB_MCPU_HOSTS='localhost 1' mpiexec sh -c \"LSB_JOBID=2 LSB_MCPU_HOSTS='a 1' mpiexec sh -c 'echo \\$ON'\"", stdout: "a\n"},
		"stale":             {line: "PBS_NODEFILE=/absent mpiexec true || PBS_NODEFILE=/absent mpiexec -rmk user echo", stdout: "\n", stderr: "PBS_NODEFILE.*-rmk user"},
		"wide ranks":        {line: inSlurm + "SLURM_JOB_CPUS_PER_NODE='2(x2)' mpiexec --map-by slot:PE=2 --bind-to none" + where, stdout: "0n1\n1n2\n"},
		"damaged":           {line: inSlurm + "SLURM_JOB_NODELIST='n[1' mpiexec true", code: 2, stderr: "Slurm's allocation: SLURM_JOB_NODELIST"},
		"PBS without tm":    {line: noStarter + "PBS_NODEFILE=f mpiexec" + where, stdout: "0a\n1a\n2b\n"},
		"LSF in an image":   {line: noStarter + "LSB_JOBID=1 LSB_MCPU_HOSTS='localhost 1 b 1' mpiexec" + where, stdout: "0\n1b\n"},
	})
}

func TestRanksKeepToTheCoresThatWereGiven(t *testing.T) {
	if launch.CountHere(launch.BindCore) < 2 || runtime.GOMAXPROCS(0) < runtime.NumCPU() {
		t.Skip("needs two cores and no CPU limit")
	}
	status, _ := os.ReadFile("/proc/self/status")
	ids := regexp.MustCompile(`\d+`).FindAllString(regexp.MustCompile(`Cpus_allowed_list:.*`).FindString(string(status)), -1)
	first, last := ids[0], ids[len(ids)-1]
	const lsf, cpus = "export LSB_JOBID=1 LSB_MCPU_HOSTS='localhost 1'; ", " awk '/Cpus_allowed_list/ { print $2 }' /proc/self/status"
	named := lsf + "cd $TMPDIR; echo localhost " + last + " >f; LSB_AFFINITY_HOSTFILE=f "
	checkScenarios(t, map[string]scenario{
		"counted":         {line: lsf + "mpiexec printenv GOMAXPROCS", stdout: "1\n"},
		"named":           {line: named + "mpiexec" + cpus, stdout: last + "\n"},
		"not bound":       {line: named + "mpiexec --bind-to none -n 2" + cpus, stdout: last + "\n" + last + "\n"},
		"bound elsewhere": {line: named + "taskset -c " + first + " mpiexec" + cpus, stdout: last + "\n"},
	})
}

func TestKubeflowsOtherForms(t *testing.T) {
	checkOverSSH(t, map[string]scenario{
		"the launcher as a worker": {
			line:   `cd $TMPDIR; printf '%s.job.default.svc slots=1\na slots=1\n' $(hostname | cut -d. -f1) >f; OMPI_MCA_orte_default_hostfile=f mpirun` + where,
			stdout: "0\n1a\n",
		},
		"Intel's variables": {
			line:   `cd $TMPDIR; echo a:2 >f; I_MPI_HYDRA_HOST_FILE=f I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS=-4 mpirun sh -c 'echo $ON $OPTIONS'`,
			stdout: `a ["-4"]` + "\n" + `a ["-4"]` + "\n",
		},
	})
}
