package rank

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/transport"
	"github.com/tutti-mpi/tutti/internal/tuning"
)

// choices are the settings by which a rank chooses algorithms. Ranks that differ in them would hang.
type choices struct{ Tuning, Algorithm string }

func (r *recipe) choices() choices {
	var forced []string
	for _, rule := range r.forced {
		forced = append(forced, rule.Choice().String())
	}
	return choices{r.Tuning, strings.Join(forced, ",")}
}

func (r *recipe) readTuning() (err error) {
	if r.Tuning == "" {
		return nil
	}
	if r.tuned, err = tuning.Load(r.Tuning); err != nil {
		return errs.New(errs.Arg, "%s: %w", tuning.Variable, err)
	}
	return nil
}

// meetWithTuning makes the directory. Rank 0 alone reads the table and the others
// take it from there, so that they need no shared files and cannot hold a stale copy.
func (r *recipe) meetWithTuning(client *pmi.Client, mine card) (*directory, error) {
	mine.Choices = r.choices()
	d, err := meet(client, "card", mine, func(cards []card) (*directory, error) {
		if err := checkChoices(cards); err != nil {
			return nil, err
		}
		if err := r.readTuning(); err != nil {
			return nil, fmt.Errorf("%w (on %s)", err, mine.Name)
		}
		d, err := newDirectory(cards)
		if err == nil && r.tuned != nil {
			d.Tuning = r.tuned.String()
		}
		return d, err
	})
	if err == nil && d.Tuning != "" {
		r.tuned, err = tuning.Parse(d.Tuning)
	}
	return d, err
}

func checkChoices(cards []card) error {
	first := cards[0].Choices
	rank := slices.IndexFunc(cards, func(c card) bool { return c.Choices != first })
	if rank < 0 {
		return nil
	}
	other := cards[rank].Choices
	variable, firstValue, otherValue := tuning.Variable, first.Tuning, other.Tuning
	if firstValue == otherValue {
		variable, firstValue, otherValue = "TUTTI_ALGORITHM", first.Algorithm, other.Algorithm
	}
	return errs.New(errs.Arg, "%s is %q on rank 0 and %q on rank %d on %s; all ranks need the same",
		variable, firstValue, otherValue, rank, cards[rank].Name)
}

// table returns the job's choice of algorithms, or nil for the built-in one.
// The last transport is the network, on all ranks if on any.
func (r *recipe) table(transports []transport.Transport) *coll.Table {
	rules := r.forced
	if r.tuned != nil {
		rules = slices.Concat(rules, r.tuned.Rules)
	}
	if len(rules) == 0 || len(transports) == 0 {
		return nil
	}
	return coll.NewTable(rules, transports[len(transports)-1].Name())
}

// eagerLimits returns the table's limits for one rank.
func (r *recipe) eagerLimits(self, size int, hostOf []int) map[string]int {
	if r.tuned == nil {
		return nil
	}
	neighbors := size
	for _, host := range hostOf {
		if host != hostOf[self] {
			neighbors--
		}
	}
	return r.tuned.EagerLimits(neighbors)
}
