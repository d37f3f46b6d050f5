package report

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
)

// WriteText prints the summary for a terminal.
func (s *Summary) WriteText(w io.Writer) error {
	const mostLines = 10
	t, out := s.totals(), tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "Ranks\t%d%s\nTime\t%s\n", s.ranks, s.deaths(), duration(float64(s.end)))
	fmt.Fprintf(out, "Waiting\t%s", percent(t.waiting))
	if t.least != t.most {
		fmt.Fprintf(out, ", from %s on %s to %s on %s", percent(s.waiting(t.least)), s.rowTitle(t.least), percent(s.waiting(t.most)), s.rowTitle(t.most))
	}
	fmt.Fprintf(out, "\nMessages\t%s, with %s\n", count(t.messages), size(t.bytes))
	if s.failure != "" {
		fmt.Fprintf(out, "Failure\t%s\n", printable(s.failure))
	}
	writeTable(out, "Unfinished\tCall\tRanks\tLine", s.unfinishedRows(mostLines), func(r unfinishedRow) []string {
		return []string{r.Longest, r.Call, r.Ranks, lineOn(r.Where, r.Comm)}
	})
	writeTable(out, "Traffic\tCount\tBytes\tWaited", s.trafficRows(), func(r trafficRow) []string {
		return []string{r.Title, r.Messages, r.Bytes, r.Waited}
	})
	writeTable(out, "Waited\tLongest\tCalls\tCall\tLine", s.longestWaits(mostLines), func(l *line) []string {
		return []string{duration(l.waited), duration(l.longest), l.callCount(), printable(l.call), lineOn(printable(l.where), printable(l.comm))}
	})
	if p := s.pathTable(mostLines); p != nil {
		fmt.Fprintf(out, "\nCritical path\t%s, %s\nOn ranks\t%s\n", p.Length, p.Split, p.Ranks)
		writeTable(out, "Share\tTime\tSpent\tRanks\tLine", p.Rows, func(r pathRow) []string {
			return []string{r.Share, r.Time, r.Spent, r.Ranks, cmp.Or(lineOn(r.Where, r.Comm), "(no line)")}
		})
	}
	return out.Flush()
}

func writeTable[R any](out io.Writer, head string, rows []R, cells func(R) []string) {
	if len(rows) > 0 {
		fmt.Fprintf(out, "\n%s\n", head)
	}
	for _, r := range rows {
		fmt.Fprintln(out, strings.Join(cells(r), "\t"))
	}
}

func lineOn(where, comm string) string {
	if comm == "" {
		return where
	}
	return where + " on " + comm
}

// deaths follows the number of ranks. Where the ranks saved their own events, those without any may well have lived longest.
func (s *Summary) deaths() string {
	switch {
	case s.absent > 0 && s.failure != "":
		return fmt.Sprintf(", of which %d left no events", s.absent)
	case len(s.dead) > 0 && (s.failure == "" || s.finalized):
		return fmt.Sprintf(", of which %d died", len(s.dead))
	}
	return ""
}

// printable keeps a name from acting on a terminal.
func printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(name)
	}
	return name
}

// rowName is such as "3" or "8–11".
func (s *Summary) rowName(row int) string {
	first, n := s.ranksOf(row)
	if n == 1 {
		return strconv.Itoa(first)
	}
	return fmt.Sprintf("%d–%d", first, first+n-1)
}

func (s *Summary) rowTitle(row int) string {
	if _, n := s.ranksOf(row); n > 1 {
		return "ranks " + s.rowName(row)
	}
	return "rank " + s.rowName(row)
}

func duration(nanoseconds float64) string { return scaled(nanoseconds, 1000, "ns", "µs", "ms", "s") }
func size(bytes float64) string           { return scaled(bytes, 1024, "B", "KiB", "MiB", "GiB", "TiB") }
func percent(share float64) string        { return fmt.Sprintf("%.0f%%", 100*share) }

// scaled writes about three digits, in the largest unit that fits.
func scaled(x, step float64, units ...string) string {
	for ; x >= step && len(units) > 1; units = units[1:] {
		x /= step
	}
	if x >= 100 {
		return fmt.Sprintf("%.0f %s", x, units[0])
	}
	return fmt.Sprintf("%.3g %s", x, units[0])
}

// count groups the digits in threes.
func count(n float64) string {
	digits := fmt.Sprintf("%.0f", n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
