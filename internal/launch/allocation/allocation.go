// Package allocation learns from a batch scheduler's variables and files which
// hosts it has given to this job, and how to start a process on them.
package allocation

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
)

// An Allocation is what a scheduler has given to a job.
type Allocation struct {
	Scheduler string
	Hosts     []hostfile.Host
	Grants    map[string]Grant // by the name in Hosts

	// Starter is the scheduler's command for [Reach], or nil if it is not installed.
	Starter []string
	// Everywhere says that ranks on the job's first host should be started by it too.
	Everywhere bool
	// Nests says that what it starts may run it in turn.
	Nests bool
	// RankVariable and LocalRankVariable are where its tasks find their place, if anywhere.
	RankVariable, LocalRankVariable string
}

// A Grant is the job's part of one host, as far as the scheduler tells. The zero value is all that the process may use.
type Grant struct {
	Count int    // how many cores or hardware threads
	CPUs  []int  // which hardware threads, by the kernel's numbers
	Cores []Core // which cores
}

// A Core is named by its socket's place among the host's, and its own place on that socket.
type Core struct{ Socket, Core int }

// schedulers has the innermost first: Slurm's wrappers for other schedulers' scripts set their variables too.
var schedulers = []struct {
	name, variable string
	read           func() (*Allocation, error)
}{
	{"Slurm", "SLURM_JOB_ID", readSlurm},
	{"PBS", "PBS_NODEFILE", readPBS},
	{"LSF", "LSB_JOBID", readLSF},
	{"Grid Engine", "PE_HOSTFILE", readGridEngine},
}

// HostVariables are the schedulers' variables that hold on one host only. A final * stands for any ending.
var HostVariables = strings.Fields(`SLURMD_* SLURM_NODEID SLURM_PROCID SLURM_LOCALID SLURM_GTIDS SLURM_TASK_PID
	SLURM_CPUS_ON_NODE SLURM_GPUS_ON_NODE SLURM_JOB_GPUS SLURM_CPU_BIND* SLURM_MEM_BIND* SLURM_TOPOLOGY_ADDR*
	SLURM_STEP* SLURM_PTY_* SLURM_SRUN_COMM_* SLURM_LAUNCH_NODE_IPADDR
	PBS_NODENUM PBS_VNODENUM PBS_TASKNUM PBS_MOMPORT PBS_JOBDIR PBS_GPUFILE
	LSB_BIND_* RM_CPUTASK* RM_MEM_AFFINITY LSF_PM_TASKID LS_JOBPID CUDA_VISIBLE_DEVICES_ORIG
	SGE_BINDING SGE_HGR_* SGE_JOB_SPOOL_DIR`)

// Markers returns the variables that show a process to be in an allocation.
func Markers() (variables []string) {
	for _, s := range schedulers {
		variables = append(variables, s.variable)
	}
	return variables
}

// claimVariable names an allocation, since a job that a rank submits may inherit it.
const claimVariable = "TUTTI_ALLOCATION"

// Claim returns the variables for ranks that keep a launcher among them from taking the whole allocation again.
func Claim() []string {
	for _, s := range schedulers {
		if id := os.Getenv(s.variable); id != "" {
			return []string{claimVariable + "=" + id}
		}
	}
	return nil
}

// Find returns the allocation that this process may spread over, or nil if there is none.
func Find() (*Allocation, error) {
	for _, s := range schedulers {
		if os.Getenv(s.variable) == "" {
			continue
		}
		if os.Getenv(s.variable) == os.Getenv(claimVariable) {
			break
		}
		a, err := s.read()
		if err != nil {
			return nil, fmt.Errorf("cannot read %s's allocation: %w", s.name, err)
		}
		if a != nil {
			a.Scheduler = s.name
		}
		return a, nil
	}
	return nil, nil
}

// readFields calls use with the words of each line of the file that a variable names.
func readFields(variable string, use func(fields []string) error) error {
	name := os.Getenv(variable)
	file, err := os.Open(name)
	if err == nil {
		defer func() { _ = file.Close() }()
		err = hostfile.ReadLines(name, file, func(line string) error { return use(strings.Fields(line)) })
	}
	if err != nil {
		return fmt.Errorf("%s: %w", variable, err)
	}
	return nil
}

// readSlotFile reads a file that names a host once for each slot.
func readSlotFile(variable string) ([]hostfile.Host, error) {
	var all hostfile.Roster
	err := readFields(variable, func(fields []string) error { return all.AddEntry(strings.Join(fields, " ")) })
	if err == nil && all.Hosts == nil {
		err = fmt.Errorf("%s: %s names no host", variable, os.Getenv(variable))
	}
	return all.Hosts, err
}

// countSlots grants each host as many cores as it has slots.
func countSlots(hosts []hostfile.Host) map[string]Grant {
	grants := map[string]Grant{}
	for _, h := range hosts {
		grants[h.Name] = Grant{Count: h.Slots}
	}
	return grants
}

// findStarter looks for a command on the PATH, and then in the scheduler's own folder.
func findStarter(folder, command string, args ...string) []string {
	path, err := exec.LookPath(command)
	if err != nil && filepath.IsAbs(folder) {
		path, err = exec.LookPath(filepath.Join(folder, command))
	}
	if err != nil {
		return nil
	}
	return append([]string{path}, args...)
}
