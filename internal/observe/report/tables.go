package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/observe/trace"
)

// The tables that the text and the page share.

var trafficTitles = [trace.Kinds]string{"Point-to-point", "Collective", "One-sided", "File"}

type trafficRow struct{ Title, Messages, Bytes, Waited string }

// trafficRows has none for version 1, which leaves out most kinds.
func (s *Summary) trafficRows() (rows []trafficRow) {
	for kind, t := range s.byKind[:trace.Kinds] {
		if s.version > 1 && (t.messages > 0 || t.waited > 0) {
			rows = append(rows, trafficRow{trafficTitles[kind], count(t.messages), size(t.bytes), duration(t.waited)})
		}
	}
	return rows
}

type pathTable struct {
	Length, Split, Ranks string
	Rows                 []pathRow
}

type pathRow struct {
	Share, Time, Spent, Where, Comm, Ranks, Class string
	Percent                                       float64 // of the first row's time
}

// pathTable is nil if the trace shows no critical path.
func (s *Summary) pathTable(mostRows int) *pathTable {
	p := &s.path
	if p.whole.time == 0 {
		return nil
	}
	inCalls := math.Round(100*p.inCalls/p.whole.time) / 100
	t := &pathTable{
		Length: duration(p.whole.time), Split: fmt.Sprintf("%s in the program and %s in MPI", percent(1-inCalls), percent(inCalls)),
		Ranks: listRanks(p.whole.ranks(), func(rank int) string { return fmt.Sprintf("%d (%s)", rank, percent(p.whole.byRank[rank]/p.whole.time)) }),
	}
	parts := p.longest(mostRows)
	for _, part := range parts {
		r := pathRow{
			Share: percent(part.time / p.whole.time), Time: duration(part.time), Spent: "after the last call", Class: "program",
			Ranks: listRanks(part.ranks(), plainRank), Percent: math.Ceil(100 * part.time / parts[0].time),
		}
		if part.line != noLine {
			l := s.byNumber[part.line]
			r.Spent, r.Where, r.Comm = "before "+printable(l.call), printable(l.where), printable(l.comm)
			if part.inCall {
				r.Spent, r.Class = "in "+printable(l.call), kinds[l.kind].Class
			}
		}
		t.Rows = append(t.Rows, r)
	}
	return t
}

func plainRank(rank int) string { return fmt.Sprint(rank) }

func listRanks(ranks []int, name func(rank int) string) string {
	const most = 4
	var names []string
	for _, rank := range ranks[:min(most, len(ranks))] {
		names = append(names, name(rank))
	}
	if len(ranks) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(ranks)-most)
	}
	return strings.Join(names, ", ")
}

type unfinishedRow struct{ Longest, Call, Where, Comm, Ranks string }

// unfinishedRows has the calls from which ranks never returned, the earliest first.
func (s *Summary) unfinishedRows(most int) (rows []unfinishedRow) {
	lines := slices.SortedFunc(maps.Keys(s.unfinished), func(a, b *line) int {
		return cmp.Or(cmp.Compare(s.unfinished[b].time, s.unfinished[a].time), cmp.Compare(a.number, b.number))
	})
	for _, l := range lines[:min(most, len(lines))] {
		u := s.unfinished[l]
		rows = append(rows, unfinishedRow{
			duration(u.time), printable(l.call), printable(l.where), printable(l.comm), listRanks(slices.Sorted(maps.Keys(u.byRank)), plainRank),
		})
	}
	return rows
}
