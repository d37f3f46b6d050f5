package coll

import (
	"fmt"
	"slices"
	"strings"
)

// A Rule says when to use an algorithm. A condition of zero does not apply.
type Rule struct {
	kind               Kind // unset within builtIn
	use                algorithm
	Crowding           Crowding
	Spread             Spread
	MinRanks, MaxRanks int
	MinBytes, MaxBytes int
	MinShare           int    // of bytes for each rank
	Network            string // the transport between hosts
}

// Crowding is a rule's condition on [Group.Crowded].
type Crowding uint8

// The conditions.
const (
	Crowded Crowding = 1 + iota
	Uncrowded
)

// Spread says how some ranks reach each other.
type Spread uint8

// The spreads.
const (
	OneHost  Spread = 1 + iota // through shared memory
	OneAHost                   // through the network
	Mixed                      // through both
)

// NewRule returns a rule with no conditions. Letter case, spaces, hyphens and underscores in the names do not matter.
func NewRule(c Choice) (Rule, error) {
	index := indexOfName(kindNames[:], c.Collective)
	if index < 0 {
		return Rule{}, fmt.Errorf("%q is not a collective; choose from %s",
			c.Collective, strings.ToLower(strings.Join(kindNames[:], ", ")))
	}
	kind := Kind(index)
	if indexOfName(kind.algorithms(), c.Algorithm) < 0 {
		return Rule{}, fmt.Errorf("%s has no algorithm %q; choose from %s",
			kind.settingName(), c.Algorithm, strings.Join(kind.algorithms(), ", "))
	}
	return Rule{kind: kind, use: algorithm(indexOfName(algorithmNames[:], c.Algorithm))}, nil
}

func indexOfName(names []string, typed string) int {
	plain := strings.NewReplacer("_", "", "-", "", " ", "", "\t", "").Replace
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(plain(name), plain(typed)) })
}

// Choice returns what the rule chooses.
func (r *Rule) Choice() Choice { return Choice{r.kind.settingName(), algorithmNames[r.use]} }

// Check refuses a rule by which the ranks of one call could choose differently.
func (r *Rule) Check() error {
	if r.MinBytes+r.MaxBytes+r.MinShare == 0 {
		return nil
	}
	switch r.kind {
	case Bcast, Gather, Scatter, Allgather, Allgatherv, Alltoall, Reduce, Allreduce, ReduceScatter, ReduceScatterBlock, Scan, Exscan:
		return nil
	default:
		return fmt.Errorf("%s has no length that all its ranks know, so its algorithm cannot depend on one", r.kind.settingName())
	}
}

func (r *Rule) fits(t *team, bytes int) bool {
	return (r.Crowding == 0 || (r.Crowding == Crowded) == t.crowded) && (r.Spread == 0 || r.Spread == t.spread) &&
		t.size >= r.MinRanks && (r.MaxRanks == 0 || t.size <= r.MaxRanks) &&
		bytes >= r.MinBytes && (r.MaxBytes == 0 || bytes <= r.MaxBytes) && bytes >= r.MinShare*t.size
}
