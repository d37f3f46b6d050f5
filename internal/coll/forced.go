package coll

import (
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Choice names an algorithm of a collective, as [ParseForced] takes them.
type Choice struct{ Collective, Algorithm string }

// String returns the setting that forces the choice.
func (c Choice) String() string { return c.Collective + "=" + c.Algorithm }

// Algorithms lists every algorithm of every collective, in the order of the kinds.
func Algorithms() []Choice {
	var all []Choice
	for kind := range kinds {
		for _, name := range kind.algorithms() {
			all = append(all, Choice{kind.settingName(), name})
		}
	}
	return all
}

func (k Kind) settingName() string { return strings.ToLower(k.String()) }

func (k Kind) algorithms() []string {
	var names []string
	for _, r := range builtIn[k] {
		names = append(names, algorithmNames[r.use])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ParseForced reads a setting such as "allreduce=ring,bcast=binomial" as rules with no conditions, in the order of the kinds.
func ParseForced(setting string) (rules []Rule, err error) {
	var forced [kinds]algorithm
	for entry := range strings.SplitSeq(setting, ",") {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		collective, name, ok := strings.Cut(entry, "=")
		if !ok {
			return nil, errs.New(errs.Arg, "%q is not of the form collective=algorithm, as in allreduce=ring", entry)
		}
		r, err := NewRule(Choice{collective, name})
		if err != nil {
			return nil, errs.New(errs.Arg, "%w", err)
		}
		if earlier := forced[r.kind]; earlier != automatic && earlier != r.use {
			return nil, errs.New(errs.Arg, "%s is forced to both %s and %s", r.kind.settingName(), algorithmNames[earlier], algorithmNames[r.use])
		}
		forced[r.kind] = r.use
	}
	for kind, use := range forced {
		if use != automatic {
			rules = append(rules, Rule{kind: Kind(kind), use: use})
		}
	}
	return rules, nil
}
