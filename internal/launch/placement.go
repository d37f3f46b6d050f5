//go:build unix

package launch

import (
	"fmt"
	"os"
	"runtime"
	"slices"
)

// machine is the part of a host that the launcher may use.
type machine struct {
	cores [][]int // the hardware threads of each physical core, neighbours together
	limit int     // how many threads' worth of time the cgroup allows
}

// placement is where one rank runs.
type placement struct {
	cpus     []int // nil means unbound
	maxProcs int   // 0 leaves GOMAXPROCS to the rank's runtime
}

func thisMachine() (machine, error) {
	cores, err := allowedCores()
	m := machine{cores: cores, limit: runtime.NumCPU()}
	if os.Getenv("GOMAXPROCS") == "" {
		m.limit = runtime.GOMAXPROCS(0) // the runtime has read the cgroup's limit
	}
	return m, err
}

// place divides the machine among ranks.
func (m machine) place(ranks int, binding Binding) []placement {
	threads := slices.Concat(m.cores...)
	units := m.cores
	if ranks > len(units) {
		units = slices.Collect(slices.Chunk(threads, 1))
	}
	// Under a limit, other containers use the same cores, and each would bind to the first ones.
	limited := m.limit < len(threads)
	crowded := ranks > len(threads)

	placements := make([]placement, ranks)
	for i := range placements {
		p := &placements[i]
		switch {
		case binding == BindCore:
			p.cpus = units[i%len(units)]
		case binding == BindShare && !limited && !crowded:
			p.cpus = slices.Concat(units[i*len(units)/ranks : (i+1)*len(units)/ranks]...)
		}
		if limited || crowded {
			p.maxProcs = max(1, min(m.limit, len(threads))/ranks)
			if p.cpus != nil {
				p.maxProcs = min(p.maxProcs, len(p.cpus))
			}
		}
	}
	return placements
}

func (p placement) env() []string {
	if p.maxProcs == 0 {
		return nil
	}
	return []string{fmt.Sprint("GOMAXPROCS=", p.maxProcs)}
}
