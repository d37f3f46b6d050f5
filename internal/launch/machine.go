package launch

import (
	"os"
	"runtime"
	"slices"

	"github.com/tutti-mpi/tutti/internal/launch/allocation"
)

// A cpu is a hardware thread, with a number for each part of the host that holds it.
type cpu struct{ id, core, cache, numa, socket int }

// in returns the number of the CPU's unit of that kind.
func (c cpu) in(unit Unit) int {
	switch unit {
	case BindThread:
		return c.id
	case BindCore:
		return c.core
	case BindCache:
		return c.cache
	case BindNUMA:
		return c.numa
	case BindSocket:
		return c.socket
	}
	return 0
}

// divide groups CPUs by their unit, in the order of their first.
func divide(cpus []cpu, unit Unit) (groups [][]cpu) {
	index := map[int]int{}
	for _, c := range cpus {
		i, ok := index[c.in(unit)]
		if !ok {
			i, groups = len(groups), append(groups, nil)
			index[c.in(unit)] = i
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}

// machine is the part of a host that the launcher may use.
type machine struct {
	cpus     []cpu // neighbours together
	limit    int   // how many threads' worth of time the job may take
	unfenced bool  // the process's affinity is not cpus, so even an unbound rank needs a mask
}

func thisMachine(given allocation.Grant) (machine, error) {
	named := given.CPUs
	if given.Cores != nil {
		named = threadsOf(onlineCPUs(), given.Cores)
	}
	cpus, err := usableCPUs(named)
	m := machine{cpus: cpus, limit: len(cpus), unfenced: named != nil}
	// The runtime has read the cgroup's limit.
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) < runtime.NumCPU() {
		m.limit = runtime.GOMAXPROCS(0)
	}
	// A scheduler may count cores or threads. If it has confined the job, there are no more cores than it says.
	if named == nil && given.Count > 0 && given.Count < len(divide(cpus, BindCore)) {
		m.limit = min(m.limit, given.Count)
	}
	return m, err
}

// threadsOf returns the hardware threads of cores that are named by their place among a host's.
func threadsOf(all []cpu, cores []allocation.Core) (threads []int) {
	for s, socket := range divide(all, BindSocket) {
		for c, core := range divide(socket, BindCore) {
			if slices.Contains(cores, allocation.Core{Socket: s, Core: c}) {
				threads = append(threads, numbers(core)...)
			}
		}
	}
	return threads
}

func numbers(cpus []cpu) (ids []int) {
	for _, c := range cpus {
		ids = append(ids, c.id)
	}
	return ids
}

// CountHere returns how many units of a kind this process may use.
func CountHere(unit Unit) int {
	cpus, _ := usableCPUs(nil) // starting the job will report it
	return max(1, len(divide(cpus, unit)))
}
