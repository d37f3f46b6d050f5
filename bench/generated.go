package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/tutti-mpi/tutti/bench/program"
)

// programKernel is the kernel of the rows that run a generated program.
const programKernel = "program"

func programRows(firstSeed, count, ranks int) []row {
	var rows []row
	for seed := firstSeed; seed < firstSeed+count; seed++ {
		rows = append(rows, row{
			title:  fmt.Sprintf("Seed %d", seed),
			kernel: programKernel,
			seed:   seed,
			setup:  setup{ranks: ranks, transport: sharedMemory},
			group:  "generated",
		})
	}
	return rows
}

// writePrograms puts the descriptions where the ranks of every library read them.
func writePrograms(dir string, rows []row) error {
	for _, r := range rows {
		if r.kernel != programKernel {
			continue
		}
		if err := os.WriteFile(program.Path(dir, r.seed), program.Generate(r.seed, r.ranks).Describe(), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// reportSteps prints the time that each kind of step takes in a round of all the programs, our longest first.
func reportSteps(w io.Writer, libraries []library, rows []row, all results) {
	libraries = slices.DeleteFunc(slices.Clone(libraries), func(lib library) bool { return lib.kernel(rows[0]) == "" })
	seconds := map[string][]float64{} // by kind, then by library
	totals := make([]float64, len(libraries))
	for _, r := range rows {
		for i, step := range program.Generate(r.seed, r.ranks).Steps {
			if seconds[step.Kind] == nil {
				seconds[step.Kind] = make([]float64, len(libraries))
			}
			for j, lib := range libraries {
				took := all[cell{lib, r}].detail(i)
				seconds[step.Kind][j] += took
				totals[j] += took
			}
		}
	}
	kinds := slices.Sorted(maps.Keys(seconds))
	slices.SortStableFunc(kinds, func(a, b string) int { return cmp.Compare(seconds[b][0], seconds[a][0]) })

	header := []string{"Kind of step"}
	for _, lib := range libraries {
		header = append(header, lib.name(), "Share")
	}
	fmt.Fprintln(w)
	printHeader(w, append(header, "Ratio"))
	for _, kind := range kinds {
		cells := []string{kind}
		for j, took := range seconds[kind] {
			cells = append(cells, row{}.format(took), fmt.Sprintf("%.0f%%", 100*took/totals[j]))
		}
		ratio := blank
		if len(libraries) > 1 {
			ratio = digits(seconds[kind][0]/slices.Min(seconds[kind][1:]), 3)
		}
		printLine(w, append(cells, ratio))
	}
}
