package comm

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// The keys that several kinds of object have.
const (
	// AllocKindsHint asks for kinds of memory, and tells which a session supports (MPI 5.0, section 11.4.3).
	AllocKindsHint = "mpi_memory_alloc_kinds"
	// AlignmentHint is the least alignment of allocated memory.
	AlignmentHint   = "mpi_minimum_memory_alignment"
	assertKindsHint = "mpi_assert_memory_alloc_kinds"
)

// Hint is a key that the program may set on an object at any time.
type Hint struct {
	// Default is empty for a key that is absent until it is set.
	Default string
	// Valid judges a value, less the spaces around it. Any other value is ignored.
	Valid func(value string) bool
}

// Hints is the keys of one kind of object.
type Hints map[string]Hint

// OneOf returns a Hint that takes these values, of which the first is its default.
func OneOf(values ...string) Hint {
	return Hint{values[0], func(value string) bool { return slices.Contains(values, value) }}
}

// AllOf reports whether every element of a comma-separated list is among the values.
func AllOf(list string, values ...string) bool {
	for element := range strings.SplitSeq(list, ",") {
		if !slices.Contains(values, strings.TrimSpace(element)) {
			return false
		}
	}
	return true
}

// commonHints is those of communicators and windows alike. Matching gains nothing from the
// assertions about wildcards, lengths and order, so a communicator has no others.
var commonHints = Hints{assertKindsHint: {Valid: func(list string) bool { return list == "" || AllOf(list, allocKinds...) }}}

// accept copies the entries of info that are valid.
func (h Hints) accept(into, info map[string]string) {
	for key, hint := range h {
		if value, given := info[key]; given && hint.Valid(strings.TrimSpace(value)) {
			into[key] = value
		}
	}
}

// inEffectLocked returns a copy of the hints.
func (l *labels) inEffectLocked() map[string]string {
	info := map[string]string{}
	for key, hint := range l.ownHints {
		if hint.Default != "" {
			info[key] = hint.Default
		}
	}
	l.accept(info, l.info)
	maps.Copy(info, l.fixedInfo)
	return info
}

func (l *labels) accept(into, info map[string]string) {
	commonHints.accept(into, info)
	l.ownHints.accept(into, info)
}

// Info returns the hints in effect on c.
func (c *Comm) Info(call string) (map[string]string, error) {
	info := map[string]string{}
	return info, c.withLabels(call, func(l *labels) {
		maps.Copy(info, l.inEffectLocked())
		info[AllocKindsHint] = c.session.owner.AllocKinds()
	})
}

// SetInfo changes the hints of c for which info has a valid value.
func (c *Comm) SetInfo(call string, info map[string]string) error {
	return c.withLabels(call, func(l *labels) {
		if l.info == nil {
			l.info = map[string]string{}
		}
		l.accept(l.info, info)
	})
}

// UseHints gives a window's new communicator the window's keys, and the values that cannot change.
func (p Private) UseHints(own Hints, fixed map[string]string) {
	p.state.labels.ownHints, p.state.labels.fixedInfo = own, fixed
}

// allocKinds is the kinds of memory that calls take. The first two cover the rest.
var allocKinds = []string{"mpi", "system", "mpi:alloc_mem", "mpi:win_allocate", "mpi:win_allocate_shared"}

// GrantAllocKinds answers a request for kinds of memory: the defaults, and each supported kind that it names.
func GrantAllocKinds(requested string) string {
	kinds := slices.Clone(allocKinds[:2])
	for kind := range strings.SplitSeq(requested, ",") {
		kind = strings.TrimSpace(kind)
		if slices.Contains(allocKinds, kind) && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return strings.Join(kinds, ",")
}

// Alignment returns the value of AlignmentHint, or 1 if there is none. A bad one
// is an error, since the program would go on to rely on it.
func Alignment(info map[string]string) (int, error) {
	text, given := info[AlignmentHint]
	if !given {
		return 1, nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < 0 || n&(n-1) != 0 {
		return 1, errs.New(errs.InfoValue, "%s is %.40q, and not a power of two", AlignmentHint, text)
	}
	return max(n, 1), nil
}
