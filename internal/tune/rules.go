package tune

import (
	"fmt"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/tuning"
)

func (p *point) changed() bool { return p.contest != nil && p.contest.won() }

func (p *point) best() string {
	if p.changed() {
		return p.rival
	}
	return p.algorithm
}

// A stretch is a range of lengths in which an algorithm beats the default.
type stretch struct {
	algorithm          string
	minBytes, maxBytes int
	gains              []float64
}

// stretches joins neighbouring points that have the same best algorithm, if that is a
// change at either. A lone win says nothing of any other length, and makes none.
func stretches(points []point) (all []stretch) {
	if len(points) == 1 && points[0].bytes == 0 && points[0].changed() { // a barrier
		return []stretch{{algorithm: points[0].rival, gains: []float64{points[0].contest.gain()}}}
	}
	for i := 1; i < len(points); i++ {
		low, high := &points[i-1], &points[i]
		if low.best() != high.best() || !low.changed() && !high.changed() {
			continue
		}
		if len(all) == 0 || all[len(all)-1].maxBytes != low.bytes {
			all = append(all, stretch{algorithm: low.best(), minBytes: low.bytes})
		}
		s := &all[len(all)-1]
		if s.maxBytes = high.bytes; i == 1 {
			s.minBytes = 0
		}
		for _, p := range []*point{low, high} {
			if p.changed() {
				s.gains = append(s.gains, p.contest.gain())
			}
		}
	}
	return all
}

// lines returns the series' part of the table. A rule holds only for teams like those that were measured.
func (s *series) lines(network string) (lines []string, err error) {
	for _, found := range stretches(s.points[:s.screened]) {
		for _, kind := range append([]coll.Kind{s.kind}, s.twins...) {
			r, err := coll.NewRule(coll.Choice{Collective: kind.String(), Algorithm: found.algorithm})
			if err != nil {
				return nil, err
			}
			r.MinRanks, r.MaxRanks, r.MinBytes, r.MaxBytes = s.group.Size, s.group.Size, found.minBytes, found.maxBytes
			r.Spread, r.Network, r.Crowding = s.group.Spread, network, coll.Uncrowded
			if s.group.Crowded {
				r.Crowding = coll.Crowded
			}
			lines = append(lines, withGains(tuning.FormatRule(r), found.gains))
		}
	}
	return lines, nil
}

func withGains(line string, gains []float64) string {
	gain, most := fmt.Sprintf("%.1f", slices.Min(gains)), fmt.Sprintf("%.1f", slices.Max(gains))
	if most != gain {
		gain += " to " + most
	}
	return fmt.Sprintf("%s  # %s times as fast", line, gain)
}
