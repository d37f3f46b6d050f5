package tuning

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/settings"
)

// maxBytes bounds a length in a rule, so that a share times the ranks cannot overflow.
const maxBytes = 1 << 40

// Parse reads a table. Its errors name the line. The header may repeat, so that tables can be joined.
func Parse(text string) (*Table, error) {
	if strings.ContainsRune(text, 0) {
		return nil, errors.New("it is not plain text; if it is UTF-16, save it as UTF-8")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "–", "-").Replace(text)
	var t *Table
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(strings.ToLower(line))
		var err error
		switch {
		case len(words) == 0:
		case words[0] == format:
			t = cmp.Or(t, new(Table))
			if got := strings.Join(words[1:], " "); got != version {
				err = fmt.Errorf("the table's version is %.20q, and this release reads version %s", got, version)
			}
		case t == nil:
			err = fmt.Errorf("a table begins with %q, not with %.40q", Header, strings.TrimSpace(line))
		default:
			err = t.add(strings.Join(words, " "))
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if t == nil {
		return nil, fmt.Errorf("it is empty; a table begins with %q", Header)
	}
	return t, nil
}

// A condition is NAME=VALUE.
type condition struct{ name, value string }

// splitLine finds the conditions by their equals signs, so that blanks may stand around those and within a value.
func splitLine(line string) (head []string, conditions []condition, err error) {
	for {
		sign := strings.LastIndexByte(line, '=')
		if sign < 0 {
			slices.Reverse(conditions)
			return strings.Fields(strings.TrimRight(line, " ,")), conditions, nil
		}
		before := strings.TrimSpace(line[:sign])
		start := strings.LastIndexByte(before, ' ') + 1
		c := condition{before[start:], strings.Trim(line[sign+1:], " ,")}
		if slices.ContainsFunc(conditions, func(later condition) bool { return later.name == c.name }) {
			return nil, nil, fmt.Errorf("%.40s is given twice", c.name)
		}
		line, conditions = before[:start], append(conditions, c)
	}
}

func (t *Table) add(line string) error {
	head, conditions, err := splitLine(line)
	switch {
	case err != nil:
		return err
	case len(head) >= 3 && head[0] == "eager":
		return t.addLimit(head[1], strings.Join(head[2:], " "), conditions)
	case len(head) == 2 && head[0] != "eager":
		return t.addRule(coll.Choice{Collective: head[0], Algorithm: head[1]}, conditions)
	}
	return fmt.Errorf(`%.80q is neither like "allreduce ring ranks=4 bytes=64KiB-1MiB" nor like "eager tcp 256KiB"`, line)
}

func (t *Table) addLimit(transport, size string, conditions []condition) (err error) {
	if transport != SharedMemory && !slices.Contains(networks, transport) {
		return fmt.Errorf("%.40q is not a transport; choose from %s, %s", transport, SharedMemory, strings.Join(networks, ", "))
	}
	l := Limit{Transport: transport}
	if l.Bytes, err = settings.ParseSize(size, settings.MaxEagerLimit); err != nil {
		return fmt.Errorf("%.40q: %w", size, err)
	}
	for _, c := range conditions {
		if c.name != "ranks" {
			return fmt.Errorf("an eager limit has no condition %.40q, only ranks", c.name)
		}
		if l.MinRanks, l.MaxRanks, err = parseRange(c.value, parseRanks); err != nil {
			return fmt.Errorf("ranks=%.40s: %w", c.value, err)
		}
	}
	t.Limits = append(t.Limits, l)
	return nil
}

func (t *Table) addRule(choice coll.Choice, conditions []condition) error {
	r, err := coll.NewRule(choice)
	if err != nil {
		return err
	}
	for _, c := range conditions {
		if err := c.restrict(&r); err != nil {
			return fmt.Errorf("%.40s=%.40s: %w", c.name, c.value, err)
		}
	}
	t.Rules = append(t.Rules, r)
	return r.Check()
}

func (c condition) restrict(r *coll.Rule) (err error) {
	switch c.name {
	case "ranks":
		r.MinRanks, r.MaxRanks, err = parseRange(c.value, parseRanks)
	case "bytes":
		r.MinBytes, r.MaxBytes, err = parseRange(c.value, parseBytes)
	case "share":
		var high int
		if r.MinShare, high, err = parseRange(c.value, parseBytes); err == nil && high != 0 {
			err = errors.New("a share has only a lower end, as in 64KiB-")
		}
	case "over":
		r.Spread, r.Network, err = parseSpread(strings.ReplaceAll(c.value, " ", ""))
	case "crowded":
		r.Crowding = map[string]coll.Crowding{"yes": coll.Crowded, "true": coll.Crowded, "no": coll.Uncrowded, "false": coll.Uncrowded}[c.value]
		if r.Crowding == 0 {
			err = errors.New("want yes or no")
		}
	default:
		err = errors.New("the conditions are ranks, bytes, share, over and crowded")
	}
	return err
}

func parseSpread(text string) (spread coll.Spread, network string, err error) {
	if text == SharedMemory {
		return coll.OneHost, "", nil
	}
	known := []string{SharedMemory}
	for _, network := range networks {
		for _, spread := range []coll.Spread{coll.OneAHost, coll.Mixed} {
			name := FormatSpread(spread, network)
			if name == text {
				return spread, network, nil
			}
			known = append(known, name)
		}
	}
	return 0, "", fmt.Errorf("want one of %s", strings.Join(known, ", "))
}

// parseRange reads N, N-M or N-. An open end is 0. "-M" is refused, as it may be meant as a negative number.
func parseRange(text string, number func(string) (int, error)) (low, high int, err error) {
	from, to, isRange := strings.Cut(text, "-")
	from, to = strings.TrimSpace(from), strings.TrimSpace(to)
	if from == "" || strings.ContainsFunc(to, unicode.IsPunct) {
		return 0, 0, errors.New("want a whole number, or a range such as 2-8 or 2-")
	}
	if !isRange {
		to = from
	}
	if low, err = number(from); err != nil || to == "" {
		return low, 0, err
	}
	if high, err = number(to); err == nil && high < max(low, 1) {
		err = errors.New("a range must end above 0, and not before it begins")
	}
	return low, high, err
}

func parseRanks(text string) (int, error) {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, errors.New("want a number of ranks, or a range such as 2-8 or 2-")
	}
	return int(n), nil
}

func parseBytes(text string) (int, error) { return settings.ParseSize(text, maxBytes) }
