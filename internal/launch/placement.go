//go:build unix

package launch

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
)

// placement is where one rank runs.
type placement struct {
	cpus     []int // nil means unbound
	maxProcs int   // 0 leaves GOMAXPROCS to the rank's runtime
	fence    []int // all the job's CPUs, if an unbound rank would have others
	reported bool
}

// placeHere divides this host among ranks.
func placeHere(ranks int, b Binding) ([]placement, error) {
	m, err := thisMachine(b.Given)
	if err != nil {
		return nil, fmt.Errorf("cannot tell which cores are allowed: %w", err)
	}
	return m.place(ranks, b)
}

// place divides the machine among ranks.
func (m machine) place(ranks int, b Binding) ([]placement, error) {
	// Under a limit, other jobs use the same cores, and each would bind to the first ones.
	limited := m.limit < len(m.cpus)
	crowded := ranks > len(m.cpus)
	if b.To == BindShare && b.Width == 0 {
		b.To = b.Across
		if limited || crowded {
			b.To = BindNone
		}
	}
	domains := [][]cpu{m.cpus}
	b.Across = cmp.Or(b.Across, b.To)
	if b.Across > BindCore || b.PerUnit > 0 {
		domains = divide(m.cpus, b.Across)
	}
	members, err := spread(ranks, domains, b)
	if err != nil {
		return nil, err
	}
	placements := make([]placement, ranks)
	for d, domain := range domains {
		for i, rank := range members[d] {
			cpus, err := m.bind(domain, i, len(members[d]), b)
			if err != nil {
				return nil, err
			}
			p := placement{cpus: numbers(cpus), reported: b.Report}
			if m.unfenced {
				p.fence = numbers(m.cpus)
			}
			if limited || crowded {
				p.maxProcs = max(1, min(m.limit, len(m.cpus))/ranks)
				if p.cpus != nil {
					p.maxProcs = min(p.maxProcs, len(p.cpus))
				}
			}
			placements[rank] = p
		}
	}
	return placements, nil
}

// spread returns the ranks of each domain.
func spread(ranks int, domains [][]cpu, b Binding) ([][]int, error) {
	counts, room := make([]int, len(domains)), make([]int, len(domains))
	for d, domain := range domains {
		room[d] = max(1, len(divide(domain, b.core()))/max(b.Width, 1))
	}
	var turns []int // the domain of each rank
	if b.PerUnit > 0 {
		if ranks > b.PerUnit*len(domains) {
			return nil, fmt.Errorf("%d ranks are too many for a host that has %d of the units that take %d each", ranks, len(domains), b.PerUnit)
		}
		for rank := range ranks {
			turns = append(turns, rank/b.PerUnit)
		}
	}
	// An allocation may hold more of one socket than of another, so a full domain waits for the rest to fill.
	for round := 1; len(turns) < ranks; round++ {
		for before := -1; before < len(turns); {
			before = len(turns)
			for d := range domains {
				if len(turns) < ranks && counts[d] < round*room[d] {
					turns = append(turns, d)
					counts[d]++
				}
			}
		}
	}
	if b.InOrder {
		slices.Sort(turns)
	}
	members := make([][]int, len(domains))
	for rank, d := range turns {
		members[d] = append(members[d], rank)
	}
	return members, nil
}

// core returns the unit that counts as a core.
func (b Binding) core() Unit {
	if b.Threads || b.Across == BindThread {
		return BindThread
	}
	return BindCore
}

// bind returns the CPUs of the ith of so many ranks in a domain.
func (m machine) bind(domain []cpu, i, ranks int, b Binding) ([]cpu, error) {
	cores := divide(domain, b.core())
	if ranks > len(cores) && b.Width == 0 {
		cores = divide(domain, BindThread)
	}
	own := cores[i%len(cores)]
	switch {
	case b.To == BindNone && m.unfenced:
		return m.cpus, nil
	case b.To == BindNone:
		return nil, nil
	case b.Width > len(cores)/ranks:
		return nil, fmt.Errorf("%d ranks of %d cores each do not fit on the %d cores that they may use", ranks, b.Width, len(cores))
	case b.Width > 0:
		return slices.Concat(cores[i*b.Width : (i+1)*b.Width]...), nil
	case b.To == BindShare:
		return slices.Concat(cores[i*len(cores)/ranks : (i+1)*len(cores)/ranks]...), nil
	case b.To == BindThread:
		return own[:1], nil
	case b.To == BindCore && b.core() == BindCore:
		return own, nil
	}
	return slices.DeleteFunc(slices.Clone(m.cpus), func(c cpu) bool { return c.in(b.To) != own[0].in(b.To) }), nil
}

func (p placement) env() []string {
	if p.maxProcs == 0 {
		return nil
	}
	return []string{fmt.Sprint("GOMAXPROCS=", p.maxProcs)}
}

// report tells where a rank of the first job runs, if the job asks for that.
func (p placement) report(r reporter, id rankID) {
	if !p.reported || id.job > 0 {
		return
	}
	host, _ := os.Hostname()
	where := "is not bound"
	if p.cpus != nil && canBind {
		where = "is bound to CPUs " + strings.ReplaceAll(strings.Trim(fmt.Sprint(slices.Sorted(slices.Values(p.cpus))), "[]"), " ", ",")
	}
	r.output(id, stderr, fmt.Appendf(nil, "tutti: rank %d on %s %s\n", id.rank, host, where))
}
