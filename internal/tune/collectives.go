package tune

import (
	"strings"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/mpi"
)

const (
	itemSize  = 8        // of a float64
	maxBuffer = 16 << 20 // bytes
)

// lengths are the bytes at which collectives are measured, as rules count them.
var lengths = []int{8, 64, 256, 512, 1 << 10, 2 << 10, 4 << 10, 8 << 10, 16 << 10, 32 << 10, 64 << 10,
	128 << 10, 256 << 10, 512 << 10, 1 << 20, 2 << 20, 4 << 20, 8 << 20}

// A shape says how a collective's length in a rule relates to its buffers.
type shape int

const (
	noData     shape = iota
	oneVector        // the length is that of each buffer
	perBlock         // it is that of a rank's block
	wholeOfAll       // it is that of all ranks' blocks
)

// A collective is one with several algorithms, and a length that all its ranks know.
type collective struct {
	kind   coll.Kind
	twins  []coll.Kind // they run the same algorithms, and take the same rules
	shape  shape
	byHost bool // on a mixed team it is made of steps on the other two spreads
	// call has blocks of n items, and buffers of one for each rank if the shape needs that.
	call func(c *mpi.Comm, send, recv []float64, n, root int) error
}

var collectives = []collective{
	{kind: coll.Barrier, byHost: true, call: func(c *mpi.Comm, _, _ []float64, _, _ int) error { return c.Barrier() }},
	{kind: coll.Bcast, shape: oneVector, byHost: true, call: func(c *mpi.Comm, _, recv []float64, _, root int) error {
		return mpi.Bcast(c, recv, root)
	}},
	{kind: coll.Gather, shape: perBlock, call: func(c *mpi.Comm, send, recv []float64, n, root int) error {
		return mpi.Gather(c, send[:n], recv, root)
	}},
	{kind: coll.Scatter, shape: perBlock, call: func(c *mpi.Comm, send, recv []float64, n, root int) error {
		return mpi.Scatter(c, send, recv[:n], root)
	}},
	{kind: coll.Allgather, twins: []coll.Kind{coll.Allgatherv}, shape: wholeOfAll, call: func(c *mpi.Comm, send, recv []float64, n, _ int) error {
		return mpi.Allgather(c, send[:n], recv)
	}},
	{kind: coll.Alltoall, shape: perBlock, call: func(c *mpi.Comm, send, recv []float64, _, _ int) error {
		return mpi.Alltoall(c, send, recv)
	}},
	{kind: coll.Reduce, shape: oneVector, byHost: true, call: func(c *mpi.Comm, send, recv []float64, _, root int) error {
		return mpi.Reduce(c, send, recv, mpi.Sum, root)
	}},
	{kind: coll.Allreduce, shape: oneVector, byHost: true, call: func(c *mpi.Comm, send, recv []float64, _, _ int) error {
		return mpi.Allreduce(c, send, recv, mpi.Sum)
	}},
	{kind: coll.ReduceScatterBlock, twins: []coll.Kind{coll.ReduceScatter}, shape: wholeOfAll, call: func(c *mpi.Comm, send, recv []float64, n, _ int) error {
		return mpi.ReduceScatterBlock(c, send, recv[:n], mpi.Sum)
	}},
}

// A point is one length of a series.
type point struct {
	bytes        int // as rules count them
	block, whole int // the items in a block, and in a buffer
	algorithm    string
	contest      *contest // nil unless a rival looks better
	rival        string
}

// points lists the lengths that suit so many ranks.
func (c *collective) points(ranks int) (points []point) {
	if c.shape == noData {
		return []point{{}}
	}
	for _, bytes := range lengths {
		p := point{bytes: bytes, block: bytes / itemSize, whole: bytes / itemSize}
		switch c.shape {
		case perBlock:
			p.whole = p.block * ranks
		case wholeOfAll:
			p.block /= ranks
			p.whole = p.block * ranks
			p.bytes = p.whole * itemSize
		default:
		}
		if p.block > 0 && p.whole*itemSize <= maxBuffer {
			points = append(points, p)
		}
	}
	return points
}

// A series is one collective on one league, at every length.
type series struct {
	*collective
	group    coll.Group           // what the built-in table knows of a team
	team     *mpi.Comm            // nil on a rank that is in none
	forced   map[string]*mpi.Comm // duplicates of it, by algorithm
	points   []point
	screened int // how many of them
}

func newSeries(c *collective, group coll.Group, team *mpi.Comm) (*series, error) {
	s := &series{collective: c, group: group, team: team, forced: map[string]*mpi.Comm{}, points: c.points(group.Size)}
	if team == nil {
		return s, nil
	}
	for _, name := range s.algorithms() {
		rule, err := coll.NewRule(coll.Choice{Collective: c.kind.String(), Algorithm: name})
		if err != nil {
			return nil, err
		}
		if s.forced[name], err = team.Dup(); err != nil {
			return nil, err
		}
		(*comm.Comm)(s.forced[name]).Shape().Table = coll.NewTable([]coll.Rule{rule}, "") // it has no plans yet
	}
	return s, nil
}

func (s *series) algorithms() (names []string) {
	for _, choice := range coll.Algorithms() {
		if strings.EqualFold(choice.Collective, s.kind.String()) {
			names = append(names, choice.Algorithm)
		}
	}
	return names
}

// affords reports whether an algorithm keeps a rank's memory within bounds, which no timing shows.
func (s *series) affords(algorithm string, bytes int) bool {
	if algorithm != "linear" || !s.byHost {
		return true
	}
	return s.group.Size <= coll.MaxLinear && (s.kind != coll.Allreduce || s.group.Size*bytes <= maxBuffer)
}

func (t *tuner) collectiveEntrant(s *series, p *point, algorithm string) entrant {
	if s.team == nil {
		return t.entrant(nil)
	}
	c, send, recv := s.forced[algorithm], t.send[:p.whole], t.recv[:p.whole]
	// The root moves on, so that one call cannot overlap the next.
	return t.entrant(func(i int) error { return s.call(c, send, recv, p.block, i%s.group.Size) })
}

// screenNext looks for a rival at the series' next length, and returns the seconds that it will take to judge that.
func (t *tuner) screenNext(s *series, sample float64) (owed float64) {
	p := &s.points[s.screened]
	s.screened++
	p.algorithm = s.group.Chosen(s.kind, p.bytes)
	var names []string
	var rivals []entrant
	for _, name := range s.algorithms() {
		if name != p.algorithm && s.affords(name, p.bytes) {
			names, rivals = append(names, name), append(rivals, t.collectiveEntrant(s, p, name))
		}
	}
	c := newContest(t.collectiveEntrant(s, p, p.algorithm), sample)
	if best := c.screen(rivals); best >= 0 {
		p.contest, p.rival, owed = &c, names[best], c.cost()
	}
	if c.steps == 1 && c.seconds > t.limit*longestCall {
		s.points = s.points[:s.screened]
	}
	return owed
}

// longestCall is the part of the time limit past which a call ends its series.
const longestCall = 0.001

// allSeries lists what is to be measured.
func (t *tuner) allSeries() (all []*series, err error) {
	for _, l := range t.hostOf.leagues() {
		team, err := l.join(t.world)
		if err != nil {
			return nil, err
		}
		for i := range collectives {
			if collectives[i].byHost && l.spread == coll.Mixed {
				continue
			}
			s, err := newSeries(&collectives[i], coll.Group{Size: l.size(), Spread: l.spread, Crowded: t.crowded}, team)
			if err != nil {
				return nil, err
			}
			all = append(all, s)
		}
	}
	return all, nil
}

// measureCollectives screens all series from the short lengths up, while there is time to judge what it has found.
// Each pass then goes over all contests, so that a rival must win at several moments.
func (t *tuner) measureCollectives(all []*series) {
	const samplesAPoint = 30 // about
	points := 0
	for _, s := range all {
		points += len(s.points)
	}
	sample, owed := sampleOf(t.limit-t.spent, points*samplesAPoint), 0.0
	for range lengths {
		for _, s := range all {
			if s.screened < len(s.points) && t.spent+owed < t.limit {
				owed += t.screenNext(s, sample)
			}
		}
	}
	for range passes {
		for _, s := range all {
			for _, p := range s.points {
				if p.contest != nil {
					p.contest.pass(winning, t.until(t.limit))
				}
			}
		}
	}
}
