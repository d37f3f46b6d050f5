package report

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/observe/trace"
)

const (
	maxRows    = 64   // more ranks than that share rows
	maxColumns = 1024 // of the timeline
	maxLines   = 1 << 13
)

// kinds are the reasons to wait that the timeline tells apart.
var kinds = [...]struct {
	Class, Title string
	categories   []trace.Category
}{
	{"receive", "Receive or probe", []trace.Category{trace.Receive, trace.Probe}},
	{"send", "Send", []trace.Category{trace.Send}},
	{"collective", "Collective", []trace.Category{trace.Collective, trace.Setup}},
	{"access", "File or window", []trace.Category{trace.Access}},
	{"finalize", "Finalize", []trace.Category{trace.Finalize}},
}

func kindOf(c trace.Category) int {
	for i := range kinds {
		if slices.Contains(kinds[i].categories, c) {
			return i
		}
	}
	return -1
}

// Summary is what a report shows of a trace. Its times are in nanoseconds.
type Summary struct {
	ranks, perRow int
	dead          int // ranks, whose calls the trace lacks
	end           int64
	columnWidth   int64
	rows          []row
	lines         map[lineKey]*line
}

// row is a rank, or perRow ranks in sequence.
type row struct {
	columns [maxColumns][len(kinds)]float64 // time spent waiting
	sent    [maxRows]traffic
	dead    int
}

type traffic struct{ messages, bytes float64 }

func (t *traffic) add(more traffic) {
	t.messages, t.bytes = t.messages+more.messages, t.bytes+more.bytes
}

type lineKey struct{ where, call, comm string }

// line is the operations that one line of the program started.
type line struct {
	lineKey
	kind            int
	calls           int64
	waited, longest float64
	longestOn       int // a rank
}

func newSummary(ranks int) *Summary {
	perRow := (ranks + maxRows - 1) / maxRows
	return &Summary{
		ranks: ranks, perRow: perRow, columnWidth: 1,
		rows: make([]row, (ranks+perRow-1)/perRow), lines: map[lineKey]*line{},
	}
}

func (s *Summary) add(e *event) {
	kind := kindOf(e.Cat)
	if kind < 0 {
		return
	}
	start, length := int64(math.Round(e.Ts*1e3)), int64(math.Round(e.Dur*1e3))
	for s.end = max(s.end, start+length); s.end > s.columnWidth*maxColumns; {
		s.widenColumns()
	}
	l := s.lineOf(e, kind)
	if e.Args.Phase != trace.Waited {
		l.calls++
	}
	if e.Args.Phase == trace.Waited || e.Args.Phase == trace.Blocked {
		if l.waited += float64(length); float64(length) > l.longest {
			l.longest, l.longestOn = float64(length), e.Pid
		}
		s.addWait(&s.rows[e.Pid/s.perRow], kind, start, start+length)
	}
	// Receives count, as a send may yet be cancelled.
	if e.Cat == trace.Receive && e.Args.Peer >= 0 {
		s.rows[int(e.Args.Peer)/s.perRow].sent[e.Pid/s.perRow].add(traffic{1, float64(e.Args.Bytes)})
	}
}

func (s *Summary) addDeath(rank int) {
	if row := rank / s.perRow; s.living(row) > 0 && s.dead < s.ranks-1 { // or the trace is damaged
		s.rows[row].dead++
		s.dead++
	}
}

// living returns how many of a row's ranks have come to the end.
func (s *Summary) living(row int) int {
	_, ranks := s.ranksOf(row)
	return ranks - s.rows[row].dead
}

func (s *Summary) addWait(r *row, kind int, start, end int64) {
	for start < end {
		column := start / s.columnWidth
		until := min(end, (column+1)*s.columnWidth)
		r.columns[column][kind] += float64(until - start)
		start = until
	}
}

// widenColumns merges them in pairs, so that one pass will do without knowing the trace's length.
func (s *Summary) widenColumns() {
	s.columnWidth *= 2
	for i := range s.rows {
		columns := &s.rows[i].columns
		for c := range maxColumns / 2 {
			for kind := range kinds {
				columns[c][kind] = columns[2*c][kind] + columns[2*c+1][kind]
			}
		}
		clear(columns[maxColumns/2:])
	}
}

// lineOf first stops telling communicators apart, and then lines, if there are too many.
func (s *Summary) lineOf(e *event, kind int) *line {
	key := lineKey{cmp.Or(e.Args.Line, "(no line)"), strings.TrimPrefix(e.Name, "wait: "), e.Args.Comm}
	key = lineKey{shorten(key.where), shorten(key.call), shorten(key.comm)}
	if s.lines[key] == nil && len(s.lines) >= maxLines/2 {
		key.comm = "others"
	}
	if s.lines[key] == nil && len(s.lines) >= maxLines {
		key = lineKey{where: "other lines"}
	}
	l := s.lines[key]
	if l == nil {
		l = &line{lineKey: key, kind: kind}
		s.lines[key] = l
	}
	return l
}

func shorten(name string) string {
	const most = 300
	if len(name) > most {
		return strings.ToValidUTF8(name[:most], "") + "…"
	}
	return name
}

// longestWaits returns up to n lines that waited, the longest first.
func (s *Summary) longestWaits(n int) []*line {
	lines := slices.SortedFunc(maps.Values(s.lines), func(a, b *line) int {
		return cmp.Or(cmp.Compare(b.waited, a.waited), cmp.Compare(a.where, b.where), cmp.Compare(a.call, b.call), cmp.Compare(a.comm, b.comm))
	})
	lines = slices.DeleteFunc(lines, func(l *line) bool { return l.waited == 0 })
	return lines[:min(n, len(lines))]
}

// ranksOf returns the first rank of a row, and how many it has.
func (s *Summary) ranksOf(row int) (first, n int) {
	return row * s.perRow, min(s.perRow, s.ranks-row*s.perRow)
}

// columnSpan is the time that a column covers, which is less for the last.
func (s *Summary) columnSpan(column int) float64 {
	return float64(min(s.columnWidth, s.end-int64(column)*s.columnWidth))
}

func (s *Summary) columns() int { return int((s.end + s.columnWidth - 1) / s.columnWidth) }

// shares returns the part of a column that a row waited for each kind. They
// are scaled to add up to at most 1, as several goroutines can wait at once.
func (s *Summary) shares(row, column int) (shares [len(kinds)]float64) {
	ranks := max(s.living(row), 1)
	shares = s.rows[row].columns[column]
	whole := max(sum(shares[:]), s.columnSpan(column)*float64(ranks))
	for kind := range shares {
		shares[kind] /= whole
	}
	return shares
}

// waiting returns the part of the whole time that a row waited.
func (s *Summary) waiting(row int) (share float64) {
	for column := range s.columns() {
		shares := s.shares(row, column)
		share += sum(shares[:]) * s.columnSpan(column) / float64(s.end)
	}
	return share
}

// totals is the figures of the whole job.
type totals struct {
	traffic
	waiting     float64
	least, most int // the rows that waited so
}

func (s *Summary) totals() (t totals) {
	least, most := math.Inf(1), math.Inf(-1)
	for i := range s.rows {
		share, ranks := s.waiting(i), s.living(i)
		t.waiting += share * float64(ranks) / float64(s.ranks-s.dead)
		if ranks > 0 && share < least {
			t.least, least = i, share
		}
		if ranks > 0 && share > most {
			t.most, most = i, share
		}
		for _, sent := range s.rows[i].sent {
			t.add(sent)
		}
	}
	return t
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}
