//go:build !linux

package launch

import "runtime"

func usableCPUs([]int) ([]cpu, error) { return onlineCPUs(), nil }

func onlineCPUs() []cpu {
	cpus := make([]cpu, runtime.NumCPU())
	for id := range cpus {
		cpus[id] = cpu{id: id, core: id}
	}
	return cpus
}
