package tune

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

var calm = referee{late: func() bool { return false }, disturbed: func() int { return 0 }}

// noisy takes so many seconds, times a factor of which the logarithm has that deviation.
func noisy(random *rand.Rand, seconds, deviation float64) entrant {
	return func(int) float64 { return seconds * math.Exp(deviation*random.NormFloat64()) }
}

// winsOf counts in how many of 1,000 contests the best of three rivals, which take ratio of the default's time, wins.
func winsOf(ratio, deviation float64) (wins int) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		c, rival := newContest(noisy(random, 1e-4, deviation), 1e-3), noisy(random, ratio*1e-4, deviation)
		if c.screen([]entrant{rival, rival, rival}) < 0 {
			continue
		}
		for range passes {
			c.pass(winning, calm)
		}
		if c.won() {
			wins++
		}
	}
	return wins
}

func TestOnlyAClearWinCounts(t *testing.T) {
	for _, c := range []struct {
		ratio, deviation float64
		least, most      int
	}{
		{0.95, 0, 0, 0}, {1, 0.1, 0, 0}, {1, 1, 0, 5}, {1.2, 0.3, 0, 0}, {1.5, 1, 0, 1},
		{0.85, 0, 1000, 1000}, {0.7, 0.1, 900, 1000},
	} {
		if wins := winsOf(c.ratio, c.deviation); wins < c.least || wins > c.most {
			t.Errorf("%+v: %d wins", c, wins)
		}
	}
}

func TestAnUnfinishedOrDisturbedContestIsNoWin(t *testing.T) {
	var c contest
	samples := 0
	for name, r := range map[string]referee{
		"calm":       calm,
		"unfinished": {late: func() bool { return len(c.ratios) == passes*rounds-1 }, disturbed: calm.disturbed},
		"disturbed":  {late: calm.late, disturbed: func() int { return samples / 2 }},
	} {
		c = contest{usual: func(int) float64 { return 2 }, rival: func(int) float64 { samples++; return 1 }}
		for range passes {
			c.pass(winning, r)
		}
		if c.won() != (name == "calm") {
			t.Errorf("%s: won is %t", name, c.won())
		}
	}
}

func TestStretches(t *testing.T) {
	// A letter for each length from 1 on: the default, or in upper case a rival that has won.
	for winners, want := range map[string]string{
		"aaaa": "", "aBaa": "", "aBCa": "", "aBBa": "b2-3 ", "BBaa": "b0-2 ", "aBbb": "b2-3 ", "aaAb": "a2-3 ", "aBBCC": "b2-3 c4-5 ", "aBbbB": "b2-3 b4-5 ",
	} {
		var points []point
		for i, letter := range winners {
			p := point{bytes: i + 1, algorithm: string(letter)}
			if letter < 'a' {
				p.algorithm, p.rival, p.contest = "z", string(letter+'a'-'A'), &contest{ratios: make([]float64, passes*rounds)}
			}
			points = append(points, p)
		}
		got := ""
		for _, s := range stretches(points) {
			got += fmt.Sprintf("%s%d-%d ", s.algorithm, s.minBytes, s.maxBytes)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", winners, got, want)
		}
	}
}

func TestEagerSearch(t *testing.T) {
	// An eager message costs its bytes twice, and any other once and a handshake.
	for handshake, want := range map[int]int{0: minEagerLimit, 10 << 10: 16 << 10, 32 << 10: 32 << 10, 200 << 10: 128 << 10, 1 << 30: maxEagerLimit} {
		s := eagerSearch{sample: 1, referee: calm, entrant: func(_ pattern, bytes, limit int) entrant {
			return func(int) float64 {
				if bytes <= limit {
					return float64(2 * bytes)
				}
				return float64(bytes + handshake)
			}
		}}
		if got := s.from(32 << 10); got != want {
			t.Errorf("a handshake of %d: got %d, want %d", handshake, got, want)
		}
	}
}

func TestLeagues(t *testing.T) {
	var got []string
	for _, l := range (layout{7, 7, 7, 7, 3, 3, 5}).leagues() {
		got = append(got, fmt.Sprint(l.spread, l.teams))
	}
	want := []string{"1 [[0 1 2 3]]", "1 [[0 1] [2 3] [4 5]]", "2 [[0 4 6]]", "3 [[0 1 2 3 4 5 6]]", "3 [[3 4 5]]"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
