package launch

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

func rankAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// allowedCores groups the CPUs of our affinity mask by physical core, socket by socket.
func allowedCores() ([][]int, error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return nil, os.NewSyscallError("sched_getaffinity", err)
	}
	var cores [][]int
	index := map[int]int{} // into cores, by a core's first thread
	for cpu, left := 0, allowed.Count(); left > 0; cpu++ {
		if !allowed.IsSet(cpu) {
			continue
		}
		left--
		first := topologyNumber(cpu, "thread_siblings_list", cpu)
		if _, ok := index[first]; !ok {
			index[first], cores = len(cores), append(cores, nil)
		}
		cores[index[first]] = append(cores[index[first]], cpu)
	}
	socket := map[int]int{}
	for _, core := range cores {
		socket[core[0]] = topologyNumber(core[0], "physical_package_id", 0)
	}
	slices.SortStableFunc(cores, func(a, b []int) int { return cmp.Compare(socket[a[0]], socket[b[0]]) })
	return cores, nil
}

// topologyNumber returns the number that starts a file of sysfs, or otherwise if that is hidden.
func topologyNumber(cpu int, file string, otherwise int) int {
	text, _ := os.ReadFile(fmt.Sprintf("/sys/devices/system/cpu/cpu%d/topology/%s", cpu, file))
	var n int
	if _, err := fmt.Sscanf(string(text), "%d", &n); err != nil {
		return otherwise
	}
	return n
}

// withAffinity calls fork with the calling thread, which must be locked, bound
// to cpus. The child is then bound before its runtime counts the cores.
func withAffinity(cpus []int, fork func() error) error {
	if cpus == nil {
		return fork()
	}
	var before, bound unix.CPUSet
	for _, cpu := range cpus {
		bound.Set(cpu)
	}
	// Binding is only for speed, so a sandbox that forbids it does not stop the job.
	if unix.SchedGetaffinity(0, &before) == nil && unix.SchedSetaffinity(0, &bound) == nil {
		defer func() { _ = unix.SchedSetaffinity(0, &before) }()
	}
	return fork()
}
