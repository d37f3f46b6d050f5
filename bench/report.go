package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/bench"
)

const blank = "–"

// report prints the table. The first library is ours.
func report(w io.Writer, libraries []library, rows []row, all results, turns int) {
	header := []string{"Work"}
	for _, lib := range libraries {
		header = append(header, lib.name())
	}
	header = append(header, "Ratio", "By turn", "Allocations")
	printHeader(w, header)

	groups := map[string][]float64{}
	for _, r := range rows {
		cells := []string{r.title}
		var faster []float64
		for i, lib := range libraries {
			values := all[cell{lib, r}].values
			if len(values) == 0 {
				cells = append(cells, blank)
				continue
			}
			cells = append(cells, r.format(median(values)))
			if i > 0 && (faster == nil || median(values) < median(faster)) {
				faster = values
			}
		}
		ours, ratio, byTurn, allocs := all[cell{libraries[0], r}], blank, blank, blank
		if len(ours.values) > 0 && faster != nil {
			ratio = digits(median(ours.values)/median(faster), 3)
			byTurn = digits(ratioByTurn(ours.values, faster), 3)
			if r.group != "" {
				groups[r.group] = append(groups[r.group], median(ours.values)/median(faster))
			}
		}
		if len(ours.allocs) > 0 {
			allocs = fmt.Sprintf("%.1f", median(ours.allocs))
		}
		printLine(w, append(cells, ratio, byTurn, allocs))
	}
	reportMeans(w, groups)
	fmt.Fprintf(w, "\nTurns: %d, on %s/%s with %d cores. Figures are medians. The ratio is Tutti's time over the faster peer's.\n"+
		"By turn is the median of the ratios within a turn. Allocations are Tutti's, for one operation on one rank.\n", turns, runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
}

func printLine(w io.Writer, cells []string) { fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | ")) }

func printHeader(w io.Writer, cells []string) {
	printLine(w, cells)
	fmt.Fprintf(w, "|---|%s\n", strings.Repeat("--:|", len(cells)-1))
}

// reportMeans prints the geometric mean of each group's ratios.
func reportMeans(w io.Writer, ratios map[string][]float64) {
	for _, group := range slices.Sorted(maps.Keys(ratios)) {
		logs := 0.0
		for _, ratio := range ratios[group] {
			logs += math.Log(ratio)
		}
		n := len(ratios[group])
		fmt.Fprintf(w, "\nGeometric mean of %d ratios in the group %q: %s\n", n, group, digits(math.Exp(logs/float64(n)), 3))
	}
}

func median(values []float64) float64 { return bench.Median(values) }

// ratioByTurn holds when the machine changes pace between turns, where two medians may come from different paces.
func ratioByTurn(times, baseline []float64) float64 {
	ratios := make([]float64, len(times))
	for turn := range times {
		ratios[turn] = times[turn] / baseline[turn]
	}
	return median(ratios)
}

func (r row) format(value float64) string {
	switch {
	case r.kernel == memoryKernel:
		return digits(value/mib, 3) + " MiB"
	case r.kernel == relativeKernel:
		return digits(value, 4) + " ×"
	case value < 1e-3:
		return digits(value*1e6, 3) + " µs"
	case value < 1:
		return digits(value*1e3, 3) + " ms"
	}
	return digits(value, 3) + " s"
}

// digits writes x with at least n significant digits, and no exponent.
func digits(x float64, n int) string {
	decimals := n - 1
	if x > 0 {
		decimals -= int(math.Floor(math.Log10(x)))
	}
	return fmt.Sprintf("%.*f", max(decimals, 0), x)
}
