package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// jobTimeout ends a job that hangs.
const jobTimeout = 5 * time.Minute

// A cell is one library's place in one row.
type cell struct {
	library library
	row     row
}

// samples holds a cell's figures, one for each turn.
type samples struct {
	values  []float64   // seconds, or bytes in the memory row
	allocs  []float64   // only Tutti reports these
	details [][]float64 // for each turn, the seconds of a program's steps, or the ratios under the conditions
}

type results map[cell]samples

// race measures every row so many times. The libraries take turns job by job,
// and a different one leads each turn.
func race(ctx context.Context, dir string, libraries []library, rows []row, turns int) (results, error) {
	if err := buildBusy(ctx, dir, rows); err != nil {
		return nil, err
	}
	if err := writePrograms(dir, rows); err != nil {
		return nil, err
	}
	all := results{}
	for turn := range turns {
		fmt.Fprintf(os.Stderr, "turn %d of %d\n", turn+1, turns)
		for _, job := range groupIntoJobs(rows) {
			for i := range libraries {
				lib := libraries[(turn+i)%len(libraries)]
				if err := all.runJob(ctx, dir, lib, job); err != nil {
					return nil, fmt.Errorf("%s: %w", lib.name(), err)
				}
			}
		}
	}
	return all, nil
}

// groupIntoJobs gathers neighbouring rows that one job can measure. Jobs stay
// short, so that the figures compared in a row are taken close together.
func groupIntoJobs(rows []row) [][]row {
	const mostRows = 8
	// A condition may leave its mark on the rest of a job.
	alone := func(r row) bool { return r.kernel == startKernel || r.kernel == memoryKernel || r.conditions }
	var jobs [][]row
	for i, r := range rows {
		if i == 0 || r.setup != rows[i-1].setup || alone(r) || alone(rows[i-1]) || len(jobs[len(jobs)-1]) == mostRows {
			jobs = append(jobs, nil)
		}
		jobs[len(jobs)-1] = append(jobs[len(jobs)-1], r)
	}
	return jobs
}

// runJob adds one sample to each of the rows that lib takes part in.
func (all results) runJob(ctx context.Context, dir string, lib library, rows []row) error {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return lib.kernel(r) == "" })
	if len(rows) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, jobTimeout)
	defer cancel()
	busy, err := startBusy(dir, rows[0].busy)
	if err != nil {
		return err
	}
	defer busy.stop()
	cmd := lib.job(ctx, dir, rows[0].setup)
	cmd.Env = append(cmd.Environ(), "TMPDIR="+dir) // so that even a killed job's files are removed

	if rows[0].kernel == startKernel {
		start := time.Now()
		_, err := output(cmd)
		all.add(cell{lib, rows[0]}, []float64{time.Since(start).Seconds()})
		return err
	}

	var specs []string
	for _, r := range rows {
		specs = append(specs, r.spec(lib.kernel(r)))
	}
	cmd.Args = append(cmd.Args, specs...)
	out, err := output(cmd)
	if err != nil {
		return err
	}
	figures, err := parseFigures(out, specs)
	for i := range figures {
		all.add(cell{lib, rows[i]}, figures[i])
	}
	return err
}

// add records what a job printed for a cell.
func (all results) add(c cell, figures []float64) {
	s := all[c]
	switch {
	case c.row.conditions:
		s.details = append(s.details, figures)
	case c.row.kernel == programKernel:
		s.values = append(s.values, figures[0])
		s.details = append(s.details, figures[1:])
	default:
		s.values = append(s.values, figures[0])
		s.allocs = append(s.allocs, figures[1:]...)
	}
	all[c] = s
}

// detail returns the median over the turns of one of the details.
func (s samples) detail(i int) float64 {
	var turns []float64
	for _, figures := range s.details {
		turns = append(turns, figures[i])
	}
	return median(turns)
}

// parseFigures returns the numbers printed after each spec, in order. Other
// lines, such as a library's warnings, are skipped.
func parseFigures(out string, specs []string) ([][]float64, error) {
	var figures [][]float64
	for line := range strings.Lines(out) {
		fields := strings.Fields(line)
		if len(figures) == len(specs) || len(fields) < 2 || fields[0] != specs[len(figures)] {
			continue
		}
		var numbers []float64
		for _, field := range fields[1:] {
			number, err := strconv.ParseFloat(field, 64)
			if err != nil {
				return nil, fmt.Errorf("figure for %s: %w", fields[0], err)
			}
			numbers = append(numbers, number)
		}
		figures = append(figures, numbers)
	}
	if len(figures) < len(specs) {
		return nil, fmt.Errorf("no figure for %s in %q", specs[len(figures)], out)
	}
	return figures, nil
}
