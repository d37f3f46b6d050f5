package tune

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/mpi"
)

// A layout has the host of each rank. Ranks count as one host if they share memory.
type layout []int

// A league is teams of one size and spread, which are measured at the same time.
type league struct {
	spread coll.Spread
	teams  [][]int // their ranks in the world
}

func (l *league) size() int { return len(l.teams[0]) }

// pools returns the longest lists of ranks that may have the spread.
func (hostOf layout) pools(spread coll.Spread) [][]int {
	var hosts [][]int
	var leaders, all []int
	numbers := map[int]int{}
	for rank, host := range hostOf {
		if _, seen := numbers[host]; !seen {
			numbers[host], hosts, leaders = len(hosts), append(hosts, nil), append(leaders, rank)
		}
		hosts[numbers[host]], all = append(hosts[numbers[host]], rank), append(all, rank)
	}
	return map[coll.Spread][][]int{coll.OneHost: hosts, coll.OneAHost: {leaders}, coll.Mixed: {all}}[spread]
}

// most is the size of the largest pool.
func (hostOf layout) most(spread coll.Spread) (size int) {
	for _, pool := range hostOf.pools(spread) {
		size = max(size, len(pool))
	}
	return size
}

// league returns as many teams as there are ranks for, or nil.
func (hostOf layout) league(spread coll.Spread, size int) *league {
	l := &league{spread: spread}
	for _, pool := range hostOf.pools(spread) {
		for team := range slices.Chunk(pool, size) {
			host := func(member int) int { return hostOf[team[member]] }
			if len(team) == size && (spread != coll.Mixed || coll.NewHosts(0, size, host) != nil) {
				l.teams = append(l.teams, team)
			}
		}
	}
	if l.teams == nil {
		return nil
	}
	return l
}

// leagues lists, for each spread, the largest teams, their halves and their quarters.
func (hostOf layout) leagues() (all []*league) {
	for _, spread := range []coll.Spread{coll.OneHost, coll.OneAHost, coll.Mixed} {
		most := hostOf.most(spread)
		for size := most; size >= max(most/4, 2); size /= 2 {
			if l := hostOf.league(spread, size); l != nil {
				all = append(all, l)
			}
		}
	}
	return all
}

// join returns the communicator of this rank's team, or nil if it is in none.
func (l *league) join(world *mpi.Comm) (*mpi.Comm, error) {
	color := slices.IndexFunc(l.teams, func(team []int) bool { return slices.Contains(team, world.Rank()) })
	if color < 0 {
		color = mpi.Undefined
	}
	return world.Split(color, world.Rank())
}
