package launch

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
)

// Mapping says in which order ranks take the hosts' slots.
type Mapping int

// The mappings. The zero value is the default.
const (
	MapBySlot Mapping = iota // fill a host's slots, and go on to the next
	MapByHost                // one rank to each host in turn
)

// Ranking says how the ranks of a program are numbered, once each host has its count of them.
type Ranking int

// The rankings. The zero value is the default.
const (
	RankAsMapped Ranking = iota
	RankBySlot           // a host's ranks are neighbours
	RankByHost           // one of each host in turn
)

// Slots returns how many ranks fill hosts once.
func Slots(hosts []hostfile.Host) (slots int) {
	for _, h := range hosts {
		slots += h.Slots
	}
	return slots
}

// hostNames returns the name of each rank's host, which is empty if the job names none.
// Programs with hosts of their own come first, and the others share what is left of the job's.
// Programs that name the same hosts share their slots.
func (job Job) hostNames() (names []string, err error) {
	own := make([][]string, len(job.Programs))
	taken, takenOf, others := map[string]int{}, map[string]map[string]int{}, 0
	for i, p := range job.Programs {
		if p.Hosts == nil {
			others += p.Ranks
			continue
		}
		list := fmt.Sprint(p.Hosts)
		if takenOf[list] == nil {
			takenOf[list] = map[string]int{}
		}
		if own[i], err = mapRanks(p.Hosts, p.Ranks, job.Mapping, takenOf[list]); err != nil {
			return nil, err
		}
		for _, name := range own[i] {
			taken[name]++
			takenOf[list][name]++
		}
	}
	shared := make([]string, others)
	if len(job.Hosts) > 0 {
		if shared, err = mapRanks(job.Hosts, others, job.Mapping, taken); err != nil {
			return nil, err
		}
	}
	for i, p := range job.Programs {
		if p.Hosts == nil {
			own[i], shared = shared[:p.Ranks], shared[p.Ranks:]
		}
		names = append(names, job.Ranking.order(own[i])...)
	}
	return names, nil
}

// mapRanks returns the name of each rank's host, where some slots are used already. When all
// are taken it goes round again, passing over the hosts that have reached their maximum.
func mapRanks(hosts []hostfile.Host, ranks int, mapping Mapping, used map[string]int) ([]string, error) {
	names := make([]string, 0, ranks)
	taken := make([]int, len(hosts))
	for i, h := range hosts {
		taken[i] = used[h.Name]
	}
	for round := 1; len(names) < ranks; round++ {
		open := false
		for progress := true; progress; {
			progress = false
			for i, h := range hosts {
				free := min(round*h.Slots-taken[i], ranks-len(names))
				if h.MaxSlots > 0 {
					free = min(free, h.MaxSlots-taken[i])
				}
				if mapping == MapByHost {
					free = min(free, 1)
				}
				open = open || h.MaxSlots == 0 || taken[i] < h.MaxSlots
				if free > 0 {
					names = append(names, slices.Repeat([]string{h.Name}, free)...)
					taken[i] += free
					progress = true
				}
			}
		}
		if !open {
			return nil, errs.New(errs.Arg, "%d ranks are too many: the hosts' max_slots allow %d", ranks, len(names))
		}
	}
	return names, nil
}

// order returns the hosts of some ranks in the order of the ranking.
func (r Ranking) order(names []string) []string {
	if r == RankAsMapped {
		return names
	}
	type slot struct{ host, turn int }
	var hosts []string
	slots, last := make([]slot, len(names)), map[string]slot{}
	for i, name := range names {
		s, known := last[name]
		if known {
			s.turn++
		} else {
			s.host, hosts = len(hosts), append(hosts, name)
		}
		slots[i], last[name] = s, s
	}
	slices.SortFunc(slots, func(a, b slot) int {
		if r == RankByHost {
			return cmp.Or(a.turn-b.turn, a.host-b.host)
		}
		return a.host - b.host
	})
	ordered := make([]string, len(names))
	for i, s := range slots {
		ordered[i] = hosts[s.host]
	}
	return ordered
}
