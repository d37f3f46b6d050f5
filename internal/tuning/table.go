// Package tuning reads and writes the table that "tutti tune" makes: rules that
// choose collective algorithms, and eager limits. docs/algorithms.md has the format.
package tuning

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/coll"
)

const (
	format  = "tutti-tuning"
	version = "1"
	// Header is the first line of a table.
	Header = format + " " + version

	// SharedMemory names the transport within a host.
	SharedMemory = "shm"
)

// networks names the transports between hosts.
var networks = []string{"tcp", "ofi"}

// Table is what a file says. In both lists the first that fits wins.
type Table struct {
	Limits []Limit
	Rules  []coll.Rule
}

// Limit is a transport's eager limit.
type Limit struct {
	Transport          string
	Bytes              int
	MinRanks, MaxRanks int // on the sender's host; zero does not apply
}

// EagerLimits returns the limits, by transport, on a host with so many ranks.
func (t *Table) EagerLimits(ranks int) map[string]int {
	limits := map[string]int{}
	for _, l := range t.Limits {
		_, known := limits[l.Transport]
		if !known && ranks >= l.MinRanks && (l.MaxRanks == 0 || ranks <= l.MaxRanks) {
			limits[l.Transport] = l.Bytes
		}
	}
	return limits
}

// String returns a text from which [Parse] makes the same table.
func (t *Table) String() string {
	lines := []string{Header}
	for _, l := range t.Limits {
		lines = append(lines, l.String())
	}
	for _, r := range t.Rules {
		lines = append(lines, FormatRule(r))
	}
	return strings.Join(lines, "\n") + "\n"
}

// String returns the limit's line.
func (l Limit) String() string {
	return fmt.Sprint("eager ", l.Transport, " ", FormatSize(l.Bytes), formatRange("ranks", l.MinRanks, l.MaxRanks, strconv.Itoa))
}

// FormatRule returns a rule's line.
func FormatRule(r coll.Rule) string {
	choice := r.Choice()
	line := choice.Collective + " " + choice.Algorithm + formatRange("ranks", r.MinRanks, r.MaxRanks, strconv.Itoa) +
		formatRange("bytes", r.MinBytes, r.MaxBytes, FormatSize) + formatRange("share", r.MinShare, 0, FormatSize)
	if r.Spread != 0 {
		line += " over=" + FormatSpread(r.Spread, r.Network)
	}
	return line + map[coll.Crowding]string{coll.Crowded: " crowded=yes", coll.Uncrowded: " crowded=no"}[r.Crowding]
}

// FormatSpread names the transports that join some ranks.
func FormatSpread(s coll.Spread, network string) string {
	return map[coll.Spread]string{coll.OneHost: SharedMemory, coll.OneAHost: network, coll.Mixed: SharedMemory + "+" + network}[s]
}

func formatRange(name string, low, high int, number func(int) string) string {
	switch {
	case low == 0 && high == 0:
		return ""
	case high == 0:
		return " " + name + "=" + number(low) + "-"
	case low == high:
		return " " + name + "=" + number(low)
	}
	return " " + name + "=" + number(low) + "-" + number(high)
}

// FormatSize writes bytes in the largest unit that keeps them exact.
func FormatSize(bytes int) string {
	switch {
	case bytes > 0 && bytes%(1<<20) == 0:
		return fmt.Sprint(bytes>>20, "MiB")
	case bytes > 0 && bytes%(1<<10) == 0:
		return fmt.Sprint(bytes>>10, "KiB")
	}
	return strconv.Itoa(bytes)
}
