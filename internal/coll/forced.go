package coll

import (
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Forced holds the algorithms that a setting puts before the table. All ranks need the same.
type Forced struct{ use [kinds]algorithm }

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
	for _, r := range table[k] {
		names = append(names, algorithmNames[r.use])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ParseForced reads a setting such as "allreduce=ring,bcast=binomial". Letter
// case, spaces, hyphens and underscores do not matter. An empty setting gives nil.
func ParseForced(setting string) (*Forced, error) {
	var forced *Forced
	for entry := range strings.SplitSeq(setting, ",") {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		if forced == nil {
			forced = new(Forced)
		}
		if err := forced.add(entry); err != nil {
			return nil, err
		}
	}
	return forced, nil
}

func (f *Forced) add(entry string) error {
	collective, name, ok := strings.Cut(entry, "=")
	if !ok {
		return errs.New(errs.Arg, "%q is not of the form collective=algorithm, as in allreduce=ring", entry)
	}
	index := indexOfName(kindNames[:], collective)
	if index < 0 {
		return errs.New(errs.Arg, "%q is not a collective; choose from %s",
			collective, strings.ToLower(strings.Join(kindNames[:], ", ")))
	}
	kind := Kind(index)
	if indexOfName(kind.algorithms(), name) < 0 {
		return errs.New(errs.Arg, "%s has no algorithm %q; choose from %s",
			kind.settingName(), name, strings.Join(kind.algorithms(), ", "))
	}
	use := algorithm(indexOfName(algorithmNames[:], name))
	if earlier := f.use[kind]; earlier != automatic && earlier != use {
		return errs.New(errs.Arg, "%s is forced to both %s and %s", kind.settingName(), algorithmNames[earlier], algorithmNames[use])
	}
	f.use[kind] = use
	return nil
}

func indexOfName(names []string, typed string) int {
	plain := strings.NewReplacer("_", "", "-", "", " ", "", "\t", "").Replace
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(plain(name), plain(typed)) })
}
