//go:build unix

package allocation

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// enter leaves only these variables, which are between semicolons, and writes the file called "file".
func enter(t *testing.T, variables, file string) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); regexp.MustCompile(`^(SLURM|PBS|LS[BF]|PE|SGE|OMPI)_`).MatchString(name) {
			t.Setenv(name, "")
		}
	}
	t.Chdir(t.TempDir())
	if err := os.WriteFile("file", []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	for entry := range strings.SplitSeq(variables, ";") {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
}

func describe(a *Allocation) string {
	if a == nil {
		return "none"
	}
	var words []string
	for _, h := range a.Hosts {
		word, grant := fmt.Sprint(h.Name, ":", h.Slots), a.Grants[h.Name]
		switch {
		case grant.CPUs != nil:
			word += fmt.Sprint(grant.CPUs)
		case grant.Cores != nil:
			word += fmt.Sprint(grant.Cores)
		case grant.Count > 0:
			word += fmt.Sprint("/", grant.Count)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

const (
	slurm = "SLURM_JOB_ID=1;SLURM_JOB_NODELIST=n[1-3];"
	pbs   = "PBS_NODEFILE=file"
	lsf   = "LSB_JOBID=1;"
	bound = lsf + "LSB_MCPU_HOSTS=a 2 b 1;LSB_AFFINITY_HOSTFILE=file"
	grid  = "PE_HOSTFILE=file"
	mixed = "SLURM_JOB_ID=1;SLURM_HET_SIZE=2;SLURM_JOB_NODELIST_HET_GROUP_0=a;SLURM_TASKS_PER_NODE_HET_GROUP_0=1;" +
		"SLURM_JOB_NODELIST_HET_GROUP_1=b[1-2];SLURM_TASKS_PER_NODE_HET_GROUP_1=4(x2)"
)

func TestFind(t *testing.T) {
	for _, c := range []struct{ variables, file, want string }{
		{"A=1", "", "none"},
		{slurm + "SLURM_TASKS_PER_NODE=2(x2),1;SLURM_JOB_CPUS_PER_NODE=8(x2),4", "", "n1:2/8 n2:2/8 n3:1/4"},
		{slurm + "SLURM_TASKS_PER_NODE=2,0,1", "", "n1:2 n3:1"},
		{slurm + "SLURM_TASKS_PER_NODE=1(x3);SLURM_STEP_ID=4294967290", "", "n1:1 n2:1 n3:1"},
		{slurm + "SLURM_TASKS_PER_NODE=1(x3);SLURM_STEP_ID=0", "", "none"},
		{slurm + "SLURM_TASKS_PER_NODE=1;SLURM_STEP_ID=0;SLURM_PTY_PORT=9;SLURM_JOB_CPUS_PER_NODE=8(x3);SLURM_CPUS_PER_TASK=4", "", "n1:2/8 n2:2/8 n3:2/8"},
		{slurm + "SLURM_TASKS_PER_NODE=1(x3);" + pbs, "other\n", "n1:1 n2:1 n3:1"},
		{"SLURM_JOB_ID=1", "", "none"},
		{mixed, "", "a:1 b1:4 b2:4"},
		{pbs, "a.example\nb.example\na.example\n", "a.example:2 b.example:1"},
		{pbs, "\ufeffa\r\n\r\na\r\n", "a:2"},
		{lsf + "LSB_MCPU_HOSTS=a 2 b 1 a 1 ", "", "a:3/3 b:1/1"},
		{lsf + "LSB_DJOB_HOSTFILE=file", "a\na\nb\n", "a:2/2 b:1/1"},
		{bound, "", "a:2/2 b:1/1"},
		{bound, "a 1,2 0 1\na 2,3 0 1\nb.example 8\n", "a:2[1 2 3] b:1[8]"},
		{"LSB_JOBID=1", "", "none"},
		{grid, "a 2 x.q@a UNDEFINED\nb 4 x.q@b <NULL>\na 1 y.q@a 0-3,5\n", "a:3/3 b:4/4"},
		{grid, "a 2 x.q@a 0,1:1,0\n", "a:2[{0 1} {1 0}]"},
	} {
		t.Run(c.want, func(t *testing.T) {
			enter(t, c.variables, c.file)
			if a, err := Find(); err != nil || describe(a) != c.want {
				t.Errorf("%s with %q: got %s, %v", c.variables, c.file, describe(a), err)
			}
		})
	}
}

func TestDamagedAllocations(t *testing.T) {
	for _, c := range []struct{ variables, file, want string }{
		{slurm + "SLURM_TASKS_PER_NODE=2(x2", "", "Slurm.*SLURM_TASKS_PER_NODE.*not a count"},
		{slurm + "SLURM_TASKS_PER_NODE=2(x2)", "", "each of the 3 nodes"},
		{slurm + "SLURM_TASKS_PER_NODE=2(x999999)", "", "more than 65536"},
		{"SLURM_JOB_ID=1;SLURM_JOB_NODELIST=-oX;SLURM_TASKS_PER_NODE=1", "", "not a host's name"},
		{"PBS_NODEFILE=absent", "", "PBS_NODEFILE: open absent"},
		{pbs, "\n", "names no host"},
		{pbs, "a\nb c\n", "file:2: "},
		{lsf + "LSB_MCPU_HOSTS=a 2 b", "", "b has no number"},
		{lsf + "LSB_MCPU_HOSTS=a b", "", `slots is "b"`},
		{bound, "c 1\n", `file:1: "c" is not one of`},
		{bound, "a 1;2\n", "not a list of CPUs"},
		{bound, "a\n", "want a host and its CPUs"},
		{grid, "a\n", "file:1: want a host"},
		{grid, "a 0 q\n", `slots is "0"`},
		{grid, "a 1 q 0,1:2\n", "not a list of sockets"},
	} {
		t.Run(c.want, func(t *testing.T) {
			enter(t, c.variables, c.file)
			if _, err := Find(); err == nil || !regexp.MustCompile(c.want).MatchString(err.Error()) {
				t.Errorf("%s with %q: got %v", c.variables, c.file, err)
			}
		})
	}
}

func TestExpandNodes(t *testing.T) {
	for list, want := range map[string]string{
		"a":                    "a",
		"a-1,b[08-10,7],c":     "a-1 b08 b09 b10 b7 c",
		"n[9-10]":              "n9 n10",
		"r[1-2]n[01-02]-ib,x1": "r1n01-ib r1n02-ib r2n01-ib r2n02-ib x1",
		"n[1-2":                "",
		"n[2-1]":               "",
		"n[]":                  "",
		"n[0-99999999999]":     "",
		"r[1-999]n[1-999]":     "",
	} {
		if got, err := expandNodes(list); strings.Join(got, " ") != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", list, got, err)
		}
	}
}

func TestAStepHasNotTheShapeOfTheJobsTasks(t *testing.T) {
	enter(t, mixed+";SLURM_NTASKS_PER_NODE=4;SLURM_CPUS_PER_TASK=2;SLURM_LABELIO=1", "")
	args, env := srunCommand([]string{"srun"}, "b2", "line")
	if text := strings.Join(args, " "); !regexp.MustCompile(`--nodelist=b2 .*--het-group=1 /bin/sh -c line$`).MatchString(text) {
		t.Error(text)
	}
	for entry, want := range map[string]bool{"SLURM_JOB_ID=1": true, "SLURM_NTASKS_PER_NODE=4": false, "SLURM_CPUS_PER_TASK=2": false, "SLURM_LABELIO=1": false} {
		if slices.Contains(env, entry) != want {
			t.Errorf("%s is passed on: %v", entry, !want)
		}
	}
}

func TestTheStarterIsFoundOffThePath(t *testing.T) {
	enter(t, grid+";PATH=/absent;ARC=lx-amd64", "a 1 q\n")
	root, _ := os.Getwd()
	t.Setenv("SGE_ROOT", root)
	if a, err := Find(); err != nil || a.Starter != nil {
		t.Fatalf("got %v, %v", a, err)
	}
	qrsh := filepath.Join(root, "bin", "lx-amd64", "qrsh")
	_ = os.MkdirAll(filepath.Dir(qrsh), 0o700)
	_ = os.WriteFile(qrsh, nil, 0o700)
	if a, err := Find(); err != nil || !slices.Equal(a.Starter, []string{qrsh, "-inherit"}) {
		t.Errorf("got %v, %v", a, err)
	}
}
