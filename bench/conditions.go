package main

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/tutti-mpi/tutti/internal/bench"
)

// slowKernels take too long for a short row, even with little data.
var slowKernels = []string{"reverse", "compute", "face", "subarray"}

// conditionRows returns the short rows of two ranks on one host, to measure under each condition.
func conditionRows() []row {
	var rows []row
	for _, r := range usualRows() {
		short := r.bytes <= kib && !slices.Contains(slowKernels, r.kernel)
		if short && r.setup == (setup{ranks: 2, transport: sharedMemory}) && bench.TakesConditions(r.kernel) {
			r.conditions = true
			rows = append(rows, r)
		}
	}
	return rows
}

func reportConditions(w io.Writer, rows []row, all results, turns int) {
	names := bench.Conditions()
	printHeader(w, append([]string{"Work"}, names...))
	worst, where := 0.0, ""
	for _, r := range rows {
		cells := []string{r.title}
		for i, name := range names {
			ratio := all[cell{tutti{}, r}].detail(i)
			if math.IsNaN(ratio) {
				cells = append(cells, blank)
				continue
			}
			cells = append(cells, fmt.Sprintf("%.2f", ratio))
			if ratio > worst {
				worst, where = ratio, r.name()+", "+name
			}
		}
		printLine(w, cells)
	}
	fmt.Fprintf(w, "\nThe worst is %.2f: %s.\n", worst, where)
	fmt.Fprintf(w, "\nTurns: %d. A figure is Tutti's time under the condition over its plain time: the median of paired slices in one job,\n"+
		"then of the turns. \"Here\" is the row's own communicator, with another tag. \"Nothing\" shows the noise.\n", turns)
}
