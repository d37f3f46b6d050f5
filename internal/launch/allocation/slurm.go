package allocation

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
)

// firstSpecialStep is where the numbers of the batch, extern and interactive steps begin.
const firstSpecialStep = 0xfffffff0

func readSlurm() (*Allocation, error) {
	if inTask() {
		return nil, nil
	}
	a := &Allocation{
		// Slurm has put --external-launcher in this variable since it has had that flag.
		Starter: findStarter("", "srun", strings.Fields(os.Getenv("OMPI_MCA_plm_slurm_args"))...),
		// What the batch script starts is killed as soon as the script ends, as it does on SIGTERM. A step has KillWait.
		Everywhere: true,
		Nests:      len(components()) == 1,
		Grants:     map[string]Grant{}, RankVariable: "SLURM_PROCID", LocalRankVariable: "SLURM_LOCALID",
	}
	var all hostfile.Roster
	for _, c := range components() {
		if err := c.addTo(&all, a.Grants); err != nil {
			return nil, err
		}
	}
	if a.Hosts = all.Hosts; a.Hosts == nil { // as after ssh to a node, where pam_slurm_adopt names only the job
		return nil, nil
	}
	return a, nil
}

// inTask reports whether srun started this process as a task, which must keep
// to its own cores. A shell on a terminal stands for the whole job. A batch
// script may have inherited the number of the step that submitted it.
func inTask() bool {
	step, err := strconv.ParseUint(os.Getenv("SLURM_STEP_ID"), 10, 32)
	return err == nil && step < firstSpecialStep && os.Getenv("SLURM_PTY_PORT") == "" &&
		!isBatchScript("/proc/"+os.Getenv("SLURM_TASK_PID"))
}

// A component is a job, or a part of a heterogeneous one. It is the ending of that part's variables.
type component string

func components() (all []component) {
	size, _ := strconv.Atoi(os.Getenv("SLURM_HET_SIZE"))
	for i := range min(size, maxNodes) {
		all = append(all, component(fmt.Sprint("_HET_GROUP_", i)))
	}
	if len(all) < 2 {
		return []component{""}
	}
	return all
}

func (c component) get(variable string) string { return os.Getenv(variable + string(c)) }

func (c component) nodes() ([]string, error) {
	list := cmp.Or(c.get("SLURM_JOB_NODELIST"), c.get("SLURM_NODELIST"))
	if list == "" {
		return nil, nil
	}
	names, err := expandNodes(list)
	if err != nil {
		return nil, fmt.Errorf("SLURM_JOB_NODELIST%s: %w", c, err)
	}
	return names, nil
}

// counts returns a variable's number for each of so many nodes, or nil if it is about others.
func (c component) counts(variable string, nodes int) ([]int, error) {
	if c.get(variable) == "" {
		return nil, nil
	}
	counts, err := expandCounts(c.get(variable))
	if err != nil {
		return nil, fmt.Errorf("%s%s: %w", variable, c, err)
	}
	if len(counts) != nodes {
		return nil, nil
	}
	return counts, nil
}

func (c component) addTo(all *hostfile.Roster, grants map[string]Grant) error {
	names, err := c.nodes()
	if names == nil {
		return err
	}
	tasks, tasksErr := c.counts("SLURM_TASKS_PER_NODE", len(names)) // in a step, it is about the step's nodes
	cpus, cpusErr := c.counts("SLURM_JOB_CPUS_PER_NODE", len(names))
	if err := cmp.Or(tasksErr, cpusErr); err != nil {
		return err
	}
	if tasks == nil && cpus == nil {
		return fmt.Errorf("neither SLURM_TASKS_PER_NODE%s nor SLURM_JOB_CPUS_PER_NODE%[1]s has a count for each of the %d nodes", c, len(names))
	}
	if tasks == nil {
		cpusPerTask, _ := strconv.Atoi(c.get("SLURM_CPUS_PER_TASK"))
		for _, count := range cpus {
			tasks = append(tasks, max(1, count/max(1, cpusPerTask)))
		}
	}
	for i, name := range names {
		if tasks[i] == 0 {
			continue
		}
		if err := all.AddCounted(name, strconv.Itoa(tasks[i])); err != nil {
			return fmt.Errorf("SLURM_JOB_NODELIST%s: %w", c, err)
		}
		if _, known := grants[name]; cpus != nil && !known { // its step is in the first component that has it
			grants[name] = Grant{Count: cpus[i]}
		}
	}
	return nil
}

// stepVariables would give a step the shape of the job's tasks, or change its streams. A final * stands for any ending.
var stepVariables = strings.Fields(`SLURM_NTASKS* SLURM_NPROCS* SLURM_NNODES* SLURM_JOB_NUM_NODES* SLURM_TASKS_PER_NODE*
	SLURM_CPUS_PER_* SRUN_CPUS_PER_TASK* SLURM_TRES_* SLURM_GPUS* SLURM_GPU_BIND* SLURM_MEM_PER_* SLURM_CPU_BIND* SLURM_MEM_BIND*
	SLURM_HINT* SLURM_DISTRIBUTION* SLURM_DIST_* SLURM_HOSTFILE SLURM_ARBITRARY_NODELIST SLURM_EXACT SLURM_EXCLUSIVE
	SLURM_LABELIO SLURM_STD*MODE SLURM_BCAST SLURM_PTY_* HOSTNAME`)

// srunCommand returns the arguments and variables for a step of one task that has all the job's part of a host.
func srunCommand(starter []string, host, line string) (args, env []string) {
	args = slices.Concat(starter, []string{
		"--nodes=1", "--ntasks=1", "--nodelist=" + host, "--job-name=tutti", "--mpi=none", "--export=ALL",
		"--cpu-bind=none", // which still keeps to the job's cores
		"--unbuffered",    // or else the output is held until a newline
	})
	if all := components(); len(all) > 1 {
		args = append(args, fmt.Sprint("--het-group=", slices.IndexFunc(all, func(c component) bool {
			names, _ := c.nodes()
			return slices.Contains(names, host)
		})))
	}
	env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return Matches(stepVariables, entry) })
	// As variables, since a Slurm before 20.11 needs neither and would refuse the flags.
	return append(args, "/bin/sh", "-c", line), append(env, "SLURM_OVERLAP=1", "SLURM_WHOLE=1")
}

// Matches reports whether the name in NAME=VALUE fits one of the patterns.
func Matches(patterns []string, entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := filepath.Match(pattern, name)
		return matched
	})
}
