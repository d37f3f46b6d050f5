package launch

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const cpuFolder = "/sys/devices/system/cpu/cpu"

// usableCPUs returns those of the named CPUs that the kernel lets us have, or
// else those of our affinity mask. A scheduler may have bound this process to
// one task's part of what it names.
func usableCPUs(named []int) ([]cpu, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	if err := withAffinity(named, func() error { return unix.SchedGetaffinity(0, &allowed) }); err != nil {
		return nil, os.NewSyscallError("sched_getaffinity", err)
	}
	var ids []int
	for id := 0; len(ids) < allowed.Count(); id++ {
		if allowed.IsSet(id) {
			ids = append(ids, id)
		}
	}
	return describeCPUs(ids), nil
}

func onlineCPUs() []cpu {
	var ids []int
	folders, _ := filepath.Glob(cpuFolder + "[0-9]*/topology")
	for _, folder := range folders {
		if id, err := strconv.Atoi(strings.TrimPrefix(filepath.Dir(folder), cpuFolder)); err == nil {
			ids = append(ids, id)
		}
	}
	return describeCPUs(ids)
}

func describeCPUs(ids []int) (cpus []cpu) {
	for _, id := range ids {
		c := cpu{id: id, core: cpuNumber(id, "topology/thread_siblings_list", id), socket: cpuNumber(id, "topology/physical_package_id", 0)}
		c.cache, c.numa = cpuNumber(id, "cache/index3/shared_cpu_list", c.socket), c.socket
		if nodes, _ := filepath.Glob(fmt.Sprint(cpuFolder, id, "/node[0-9]*")); nodes != nil {
			c.numa, _ = strconv.Atoi(strings.TrimPrefix(filepath.Base(nodes[0]), "node"))
		}
		cpus = append(cpus, c)
	}
	slices.SortFunc(cpus, func(a, b cpu) int { return cmp.Or(a.socket-b.socket, a.core-b.core, a.id-b.id) })
	return cpus
}

// cpuNumber returns the number that starts a file of sysfs, or otherwise if that is hidden.
func cpuNumber(id int, file string, otherwise int) int {
	text, _ := os.ReadFile(fmt.Sprint(cpuFolder, id, "/", file))
	var n int
	if _, err := fmt.Sscanf(string(text), "%d", &n); err != nil {
		return otherwise
	}
	return n
}
