package tune

import (
	"math"

	"github.com/tutti-mpi/tutti/internal/bench"
)

// A rival replaces a default only if, in each of several passes, it takes at most
// winning of the default's time in all rounds but one. Noise alone rarely does that.
const (
	winning = 0.9
	keeping = 1.05 // the same bar for a rival that only must not lose
	passes  = 3
	rounds  = 5

	screeningRounds = 3
	hopeless        = 3 // times the default's
)

// An entrant runs an operation so many times, and returns the seconds for one. All ranks get the same answer.
type entrant func(steps int) float64

// A referee knows what all ranks know of the conditions.
type referee struct {
	late      func() bool
	disturbed func() int // how many samples other processes have spoiled so far
}

// A contest compares a rival with the default.
type contest struct {
	usual, rival entrant
	steps        int
	seconds      float64   // of a sample
	ratios       []float64 // of the rival's time to the default's, a round each
	lost         bool
}

// newContest warms up the default, and finds how many steps fill a sample of about so many seconds.
func newContest(usual entrant, sample float64) contest {
	usual(1)
	for steps := 1; ; steps *= 4 {
		each := max(usual(steps), 1e-9)
		if each*float64(steps) >= sample/8 {
			steps = max(int(sample/each), 1)
			return contest{usual: usual, steps: steps, seconds: each * float64(steps)}
		}
	}
}

// round times both. They take turns to go first, since the second finds other caches.
func (c *contest) round(number int) (ratio float64) {
	if number%2 == 0 {
		usual := c.usual(c.steps)
		return c.rival(c.steps) / usual
	}
	rival := c.rival(c.steps)
	return rival / c.usual(c.steps)
}

// screen makes the most promising of the rivals the contest's, and returns its index, or -1 if none promises a win.
// These rounds count for nothing later, as the best of several noisy figures flatters.
func (c *contest) screen(rivals []entrant) (best int) {
	best, bar := -1, winning
	for i, rival := range rivals {
		c.rival = rival
		rival(1)
		if few := 1 + c.steps/8; rival(few) > hopeless*c.usual(few) {
			continue
		}
		var ratios [screeningRounds]float64
		for k := range ratios {
			ratios[k] = c.round(k)
		}
		if ratio := bench.Median(ratios[:]); ratio <= bar {
			best, bar = i, ratio
		}
	}
	if best >= 0 {
		c.rival = rivals[best]
	}
	return best
}

// pass plays the next pass, unless the rival has lost. It loses too if the time runs out.
func (c *contest) pass(bar float64, r referee) {
	for k, misses := 0, 0; k < rounds && !c.lost; k++ {
		if c.lost = r.late(); c.lost {
			return
		}
		before := r.disturbed()
		ratio := c.round(len(c.ratios))
		if r.disturbed() != before || math.IsNaN(ratio) { // as from a clock that saw nothing
			ratio = math.Inf(1)
		}
		if ratio > bar {
			misses++
		}
		c.ratios, c.lost = append(c.ratios, ratio), misses > 1
	}
}

func (c *contest) won() bool { return !c.lost && len(c.ratios) == passes*rounds }

// cost is the seconds that all passes would take.
func (c *contest) cost() float64 { return 2 * passes * rounds * c.seconds }

// gain is how many times as fast the rival was.
func (c *contest) gain() float64 { return 1 / bench.Median(c.ratios) }
