package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"strings"
)

//go:embed page.html
var pageSource string

var pageTemplate = template.Must(template.New("page").Parse(pageSource))

// WritePage writes the summary as a page that needs no other file and no script.
func (s *Summary) WritePage(w io.Writer, title string) error {
	const mostRows = 10
	t := s.totals()
	return pageTemplate.Execute(w, struct {
		Title                                   string
		Ranks, Time, Waiting, Messages, Payload string
		PerRow                                  int
		Timeline                                timeline
		Matrix                                  matrix
		Lines                                   []pageLine
		Failure                                 string
		Unfinished                              []unfinishedRow
		Kinds                                   []trafficRow
		Path                                    *pathTable
	}{
		title, count(float64(s.ranks)) + s.deaths(), duration(float64(s.end)), percent(t.waiting), count(t.messages), size(t.bytes),
		s.perRow, s.timeline(), s.matrix(), s.pageLines(),
		printable(s.failure), s.unfinishedRows(mostRows), s.trafficRows(), s.pathTable(mostRows),
	})
}

// axisLabel names every row of a few, and up to 16 of many.
func (s *Summary) axisLabel(row int) string {
	if every := (len(s.rows) + 15) / 16; row%every != 0 {
		return ""
	}
	return s.rowName(row)
}

type timeline struct {
	Width      float64 // in columns
	Levels     int
	RowHeight  int // in pixels
	Dense      bool
	Resolution string
	Legend     []area
	Rows       []timelineRow
	Ticks      []tick
}

type timelineRow struct {
	Label, Title, Waiting string
	Critical              string // the SVG path of its part in the critical path
	Areas                 []area
	Dead                  bool
}

type area struct{ Class, Title, Path string }

type tick struct {
	Percent float64
	Label   string
}

// levels is the number of steps in the height of a row.
const levels = 40

func (s *Summary) timeline() timeline {
	t := timeline{
		Width: float64(s.end) / float64(s.columnWidth), Levels: levels, Resolution: duration(float64(s.columnWidth)),
		RowHeight: min(44, max(8, 320/len(s.rows))), Dense: len(s.rows) > 24, Ticks: ticks(float64(s.end)),
	}
	var used [len(kinds)]bool
	for i := range s.rows {
		r := timelineRow{Label: s.axisLabel(i), Title: s.rowTitle(i), Waiting: percent(s.waiting(i)), Dead: s.living(i) == 0}
		r.Critical = s.criticalRuns(i)
		// Each area reaches down to the floor, so the highest is drawn first.
		for kind := len(kinds) - 1; kind >= 0; kind-- {
			if path := s.outline(i, kind); path != "" {
				r.Areas, used[kind] = append(r.Areas, area{kinds[kind].Class, kinds[kind].Title, path}), true
			}
		}
		t.Rows = append(t.Rows, r)
	}
	for i, kind := range kinds {
		if used[i] {
			t.Legend = append(t.Legend, area{Class: kind.Class, Title: kind.Title})
		}
	}
	return t
}

// outline is the SVG path around a row's waiting for the kinds up to this one, or "" if this one adds nothing.
func (s *Summary) outline(row, kind int) string {
	var path strings.Builder
	fmt.Fprintf(&path, "M0 %d", levels)
	previous, shows := 0, false
	for column := range s.columns() {
		shares := s.shares(row, column)
		height := int(math.Round(levels * sum(shares[:kind+1])))
		shows = shows || height > int(math.Round(levels*sum(shares[:kind])))
		if height != previous {
			fmt.Fprintf(&path, "H%dV%d", column, levels-height)
			previous = height
		}
	}
	if !shows {
		return ""
	}
	return fmt.Sprintf("%sH%dV%dZ", &path, s.columns(), levels)
}

// criticalRuns is the SVG path through the columns in which no other row has more of the critical path.
func (s *Summary) criticalRuns(row int) string {
	leads := func(column int) bool {
		own := s.rows[row].critical[column]
		for i := range s.rows {
			if s.rows[i].critical[column] > own {
				return false
			}
		}
		return own > 0
	}
	var path strings.Builder
	for column := 0; column < s.columns(); column++ {
		first := column
		for column < s.columns() && leads(column) {
			column++
		}
		if column > first {
			fmt.Fprintf(&path, "M%d %dH%d", first, levels/2, column)
		}
	}
	return path.String()
}

// ticks marks round times.
func ticks(end float64) (all []tick) {
	const most = 10
	step := 1.0
	for i := 0; end > most*step; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	for at := 0.0; at < end*0.97; at += step {
		all = append(all, tick{math.Round(1e4*at/end) / 100, duration(at)})
	}
	if len(all) > 0 {
		all[0].Label = "0"
	}
	return all
}

type matrix struct {
	Size  int
	Most  string // "" if there is no message
	Dense bool
	Rows  []matrixRow
}

type matrixRow struct {
	Label, Head string // beside the row, and above the column
	Cells       []matrixCell
}

type matrixCell struct {
	Title, Text string
	Shade       int // in percent
	Dark        bool
}

func (s *Summary) matrix() matrix {
	m, most := matrix{Size: len(s.rows), Dense: len(s.rows) > 6}, 0.0
	for i := range s.rows {
		for _, t := range s.rows[i].sent {
			if t.messages > 0 && t.bytes >= most {
				most, m.Most = t.bytes, size(t.bytes)
			}
		}
	}
	for from := range s.rows {
		r := matrixRow{Label: s.axisLabel(from), Cells: make([]matrixCell, len(s.rows))}
		if first, _ := s.ranksOf(from); r.Label != "" {
			r.Head = fmt.Sprint(first)
		}
		for to := range r.Cells {
			if t := s.rows[from].sent[to]; t.messages > 0 {
				const palest = 15 // which still shows beside an empty cell
				shade := palest + int((100-palest)*t.bytes/max(most, 1))
				title := fmt.Sprintf("%s to %s: %s, messages: %s", s.rowTitle(from), s.rowTitle(to), size(t.bytes), count(t.messages))
				r.Cells[to] = matrixCell{title, size(t.bytes), shade, shade > 65}
			}
		}
		m.Rows = append(m.Rows, r)
	}
	return m
}

type pageLine struct {
	Where, Call, Comm, Class string
	Waited, Longest, Calls   string
	LongestOn                int
	Percent                  float64 // of the first line's time
}

func (s *Summary) pageLines() (all []pageLine) {
	const mostLines = 20
	lines := s.longestWaits(mostLines)
	for _, l := range lines {
		all = append(all, pageLine{
			printable(l.where), printable(l.call), printable(l.comm), kinds[l.kind].Class,
			duration(l.waited), duration(l.longest), l.callCount(), l.longestOn, math.Ceil(100 * l.waited / lines[0].waited),
		})
	}
	return all
}
