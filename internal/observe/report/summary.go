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
	version       int
	ranks, perRow int
	dead          map[int]bool // the ranks that died; true while the trace has none of their calls
	absent        int          // how many are true
	failure       string       // why the job has ended, unless that went well
	finalized     bool         // some rank has come through Finalize
	end           int64
	columnWidth   int64
	rows          []row
	byKind        [trace.Kinds + 1]flow // the last is of no kind
	lines         map[lineKey]*line
	byNumber      []*line
	unfinished    map[*line]*portion // with the longest time
	blocked       int                // the rank of the last unfinished slice, or -1
	steps         stepSorter
	path          path
}

// row is a rank, or perRow ranks in sequence.
type row struct {
	columns  [maxColumns][len(kinds)]float64 // time spent waiting
	critical [maxColumns]float64             // and on the critical path
	sent     [maxRows]traffic
	absent   int
}

// flow is a kind of traffic, and the time that ranks waited for it.
type flow struct {
	traffic
	waited float64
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
	number          int32 // its index in Summary.byNumber
	calls, marks    int64 // the marks are of constructors, which may have a slice as well
	receives        int64 // apart from the calls, as a Sendrecv has a slice for each half
	waited, longest float64
	longestOn       int // a rank
}

func (l *line) callCount() string {
	return count(float64(cmp.Or(max(l.calls, l.receives), l.marks)))
}

func newSummary(h trace.Header) *Summary {
	perRow := (h.Ranks + maxRows - 1) / maxRows
	return &Summary{
		version: h.Version, ranks: h.Ranks, perRow: perRow, columnWidth: 1, blocked: -1, steps: stepSorter{runLength: defaultRunLength},
		rows: make([]row, (h.Ranks+perRow-1)/perRow), lines: map[lineKey]*line{}, dead: map[int]bool{}, unfinished: map[*line]*portion{},
	}
}

func nanoseconds(microseconds float64) int64 { return int64(math.Round(microseconds * 1e3)) }

func (s *Summary) extendTo(end int64) {
	for s.end = max(s.end, end); s.end > s.columnWidth*maxColumns; {
		s.widenColumns()
	}
}

func (s *Summary) addSlice(e *event) {
	kind, phase := kindOf(e.Cat), e.Args.Phase
	if kind < 0 {
		return
	}
	start, length := nanoseconds(e.Ts), nanoseconds(e.Dur)
	s.extendTo(start + length)
	flow := &s.byKind[trace.KindOf(e.Cat, e.Args.On)]
	s.addTraffic(e, flow)
	if phase == trace.Continued {
		return
	}
	l := s.lineOf(e, kind)
	switch {
	case phase == trace.Waited:
	case e.Cat == trace.Setup && phase == trace.Started:
		l.marks++
	case e.Cat == trace.Receive:
		l.receives, l.kind = l.receives+1, kind // the half of a Sendrecv that mostly waits
	default:
		l.calls++
	}
	if phase == trace.Waited || phase == trace.Blocked || phase == trace.Unfinished {
		if l.waited += float64(length); float64(length) > l.longest {
			l.longest, l.longestOn = float64(length), e.Pid
		}
		flow.waited += float64(length)
		s.addWait(&s.rows[e.Pid/s.perRow], kind, start, start+length)
	}
	if phase == trace.Unfinished {
		s.addUnfinished(l, e.Pid, float64(length))
	}
	s.finalized = s.finalized || e.Cat == trace.Finalize && phase == trace.Blocked
	if s.version > 1 {
		s.addSteps(e, l, start, start+length)
	}
}

// addTraffic counts a message where it is received, as a send may yet be cancelled.
func (s *Summary) addTraffic(e *event, kind *flow) {
	moved := func(from, to int64, t traffic) {
		s.rows[int(from)/s.perRow].sent[int(to)/s.perRow].add(t)
		kind.add(t)
	}
	switch self := int64(e.Pid); {
	case e.Args.Phase == trace.Unfinished:
	case e.Cat == trace.Receive && e.Args.Peer >= 0:
		moved(e.Args.Peer, self, traffic{1, float64(e.Args.Bytes)})
	case e.Args.On == trace.File && e.Args.Bytes > 0:
		kind.add(traffic{1, float64(e.Args.Bytes)})
	default:
		for _, l := range e.Args.From {
			moved(l.peer(), self, l.traffic())
		}
		for _, l := range e.Args.To {
			moved(self, l.peer(), l.traffic())
		}
	}
}

func (s *Summary) addUnfinished(l *line, rank int, length float64) {
	if s.unfinished[l] == nil {
		s.unfinished[l] = &portion{byRank: map[int]float64{}}
	}
	u := s.unfinished[l]
	u.time, u.byRank[rank], s.blocked = max(u.time, length), length, rank
}

func (s *Summary) addInstant(e *event) {
	at, row := nanoseconds(e.Ts), &s.rows[e.Pid/s.perRow]
	absent, died := s.dead[e.Pid]
	switch {
	case e.Name == trace.Failed && s.failure == "":
		s.failure = shorten(e.Args.Reason)
	case e.Name == trace.Died && !died && s.absent < s.ranks-1: // or the trace is damaged
		s.dead[e.Pid] = true
		row.absent++
		s.absent++
	case e.Name == trace.Stopped:
		s.extendTo(at)
		if absent {
			s.dead[e.Pid] = false
			row.absent--
			s.absent--
		}
		if s.blocked != e.Pid && s.version > 1 {
			s.steps.add(step{at: at, rank: int32(e.Pid), peer: -1, line: noLine, kind: stops})
		}
	}
}

// living returns how many of a row's ranks have left their events.
func (s *Summary) living(row int) int {
	_, ranks := s.ranksOf(row)
	return ranks - s.rows[row].absent
}

func (s *Summary) addWait(r *row, kind int, start, end int64) {
	s.spread(start, end, func(column int64, time float64) { r.columns[column][kind] += time })
}

// spread deals a stretch of time to its columns.
func (s *Summary) spread(start, end int64, add func(column int64, time float64)) {
	for start < end {
		column := start / s.columnWidth
		until := min(end, (column+1)*s.columnWidth)
		add(column, float64(until-start))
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
		l = &line{lineKey: key, kind: kind, number: int32(len(s.byNumber))}
		s.lines[key], s.byNumber = l, append(s.byNumber, l)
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
		t.waiting += share * float64(ranks) / float64(s.ranks-s.absent)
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
