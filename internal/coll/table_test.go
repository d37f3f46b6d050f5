package coll

import (
	"math/rand/v2"
	"testing"

	"github.com/tutti-mpi/tutti/internal/sched"
)

// randomTable has rules of every algorithm, with switch points among the lengths that the scenarios have.
func randomTable(random *rand.Rand) *Table {
	var rules []Rule
	choices := Algorithms()
	for range 150 {
		r := must(NewRule(choices[random.IntN(len(choices))]))
		r.MinRanks, r.Spread = random.IntN(6), Spread(random.IntN(3))
		r.MinBytes, r.MaxBytes, r.MinShare = random.IntN(2)*random.IntN(40), random.IntN(2)*random.IntN(400), random.IntN(2)*random.IntN(8)
		if r.Check() == nil {
			rules = append(rules, r)
		}
	}
	return NewTable(rules, "")
}

func TestNoTableGivesAWrongResult(t *testing.T) {
	var s sched.Builder
	for seed := range uint64(lessIfShort(30, 5)) {
		random := rand.New(rand.NewPCG(seed, 0))
		table := randomTable(random)
		for kind := range Scan {
			sc := scenario{kind: kind, table: table, size: 1 + random.IntN(9), count: random.IntN(20)}
			switch seed % 3 {
			case 1:
				sc.remoteSize = 1 + random.IntN(5)
			case 2:
				sc.hostOf = placements[[]string{"by slot", "by host"}[seed%2]]
			}
			checkVariants(t, &s, sc, false)
		}
	}
}

func TestARuleHoldsOnlyWhereItSays(t *testing.T) {
	r := must(NewRule(Choice{"allreduce", "ring"}))
	r.MinRanks, r.MaxRanks, r.MinBytes, r.MaxBytes, r.Spread, r.Network, r.Crowding = 4, 5, 100, 200, OneAHost, "ofi", Uncrowded
	ofi, tcp := NewTable([]Rule{r}, "ofi"), NewTable([]Rule{r}, "tcp")
	for i, c := range []struct {
		g     Group
		bytes int
		ring  bool
	}{
		{Group{Size: 4, Table: ofi, Spread: OneAHost}, 100, true},
		{Group{Size: 5, Table: ofi, Spread: OneAHost}, 200, true},
		{Group{Size: 3, Table: ofi, Spread: OneAHost}, 100, false},
		{Group{Size: 6, Table: ofi, Spread: OneAHost}, 100, false},
		{Group{Size: 4, Table: ofi, Spread: OneAHost}, 99, false},
		{Group{Size: 4, Table: ofi, Spread: OneAHost}, 201, false},
		{Group{Size: 4, Table: ofi, Spread: Mixed}, 100, false},
		{Group{Size: 4, Table: tcp, Spread: OneAHost}, 100, false},
		{Group{Size: 4, Table: ofi, Spread: OneAHost, Crowded: true}, 100, false},
	} {
		builtIn := c.g
		builtIn.Table = nil
		want := builtIn.Chosen(Allreduce, c.bytes)
		if c.ring {
			want = "ring"
		}
		if got := c.g.Chosen(Allreduce, c.bytes); got != want {
			t.Errorf("case %d: got %s, want %s", i, got, want)
		}
	}
}
