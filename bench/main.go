// Bench races Tutti against Open MPI and MPICH, and prints a Markdown table of
// the medians:
//
//	TUTTI_OPENMPI=PREFIX TUTTI_MPICH=PREFIX go run ./bench [flags]
//
// It builds all three programs, then runs them in turns, so that a change in
// the machine's speed falls on all alike. It needs a C compiler for the peers.
//
// With -observers it instead times examples/heat plain, under the checker and
// under the tracer, which needs no peer.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

type config struct {
	rows, group    string
	turns          int
	peers          string
	sweep, list    bool
	observers      bool
	plot           string
	openMPI, mpich string // install prefixes
	libmpi         string // likewise
}

func main() {
	var c config
	flag.StringVar(&c.rows, "rows", "", "measure only the rows whose names match this `regexp`")
	flag.StringVar(&c.group, "group", "", "measure only the rows of this `group`: "+appsGroup)
	flag.IntVar(&c.turns, "turns", 9, "how many times to measure each row")
	flag.StringVar(&c.peers, "peers", "", "a `list` of openmpi and mpich, or none (default: those with a prefix)")
	flag.BoolVar(&c.sweep, "sweep", false, "measure round trips from 1 B to 64 MiB instead of the usual rows")
	flag.StringVar(&c.plot, "plot", "", "also draw the sweep in this SVG `file`")
	flag.BoolVar(&c.observers, "observers", false, "measure what --check and --trace cost examples/heat, instead of the rows")
	flag.BoolVar(&c.list, "list", false, "only print the names of the rows")
	flag.StringVar(&c.openMPI, "openmpi", os.Getenv("TUTTI_OPENMPI"), "Open MPI's install `prefix`, or set TUTTI_OPENMPI")
	flag.StringVar(&c.mpich, "mpich", os.Getenv("TUTTI_MPICH"), "MPICH's install `prefix`, or set TUTTI_MPICH")
	flag.StringVar(&c.libmpi, "libmpi", "", "run Tutti from C, with the library installed under this `prefix`")
	flag.Parse()
	if err := run(c); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(c config) error {
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; choose rows with -rows", flag.Arg(0))
	}
	if c.turns < 1 {
		return fmt.Errorf("-turns %d: want 1 or more", c.turns)
	}
	if c.plot != "" && !c.sweep {
		return errors.New("-plot needs -sweep")
	}
	if c.observers {
		if c.rows != "" || c.group != "" || c.peers != "" || c.sweep || c.list {
			return errors.New("-observers takes only -turns")
		}
		return inScratch(func(ctx context.Context, dir string) error {
			seconds, err := raceObservers(ctx, dir, c.turns)
			if err == nil {
				reportObservers(os.Stdout, seconds)
			}
			return err
		})
	}
	rows, err := c.chosenRows()
	if err != nil {
		return err
	}
	if c.list {
		for _, r := range rows {
			fmt.Printf("%-26s %-5s %s\n", r.name(), r.group, r.title)
		}
		return nil
	}
	libraries, err := c.chosenLibraries()
	if err != nil {
		return err
	}
	return inScratch(func(ctx context.Context, dir string) error {
		for _, lib := range libraries {
			if err := lib.build(ctx, dir); err != nil {
				return fmt.Errorf("building for %s: %w", lib.name(), err)
			}
		}
		results, err := race(ctx, dir, libraries, rows, c.turns)
		if err != nil {
			return err
		}
		report(os.Stdout, libraries, rows, results, c.turns)
		if c.plot == "" {
			return nil
		}
		return os.WriteFile(c.plot, plot(libraries, rows, results), 0o666)
	})
}

// inScratch gives f a temporary folder, which is removed also after an interrupt.
func inScratch(f func(ctx context.Context, dir string) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, err := os.MkdirTemp("", "tutti-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // only temporary files
	return f(ctx, dir)
}

func (c config) chosenRows() ([]row, error) {
	pattern, err := regexp.Compile(c.rows)
	if err != nil {
		return nil, fmt.Errorf("-rows: %w", err)
	}
	rows := usualRows()
	if c.sweep {
		rows = sweepRows()
	}
	if c.group != "" {
		rows = slices.DeleteFunc(rows, func(r row) bool { return r.group != c.group })
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("no row is in the group %q; -list prints the groups", c.group)
	}
	rows = slices.DeleteFunc(rows, func(r row) bool { return !pattern.MatchString(r.name()) })
	if len(rows) == 0 {
		return nil, fmt.Errorf("no row matches %q; -list prints their names", c.rows)
	}
	return rows, nil
}

// chosenLibraries returns Tutti, then the peers.
func (c config) chosenLibraries() ([]library, error) {
	libraries := []library{tutti{}}
	if c.libmpi != "" {
		libraries[0] = libmpi{peer(c.libmpi)}
	}
	if c.peers == "none" {
		return libraries, nil
	}
	known := map[string]library{"openmpi": openMPI{peer(c.openMPI)}, "mpich": mpich{peer(c.mpich)}}
	prefixes := map[string]string{"openmpi": c.openMPI, "mpich": c.mpich}
	for name := range strings.SplitSeq(cmp.Or(strings.ToLower(c.peers), "openmpi,mpich"), ",") {
		switch name = strings.TrimSpace(name); {
		case known[name] == nil:
			return nil, fmt.Errorf("-peers: unknown peer %q; want openmpi, mpich or none", name)
		case slices.Contains(libraries, known[name]):
		case prefixes[name] != "":
			libraries = append(libraries, known[name])
		case c.peers != "":
			return nil, fmt.Errorf("-peers: set -%s or TUTTI_%s to its install prefix", name, strings.ToUpper(name))
		}
	}
	if len(libraries) == 1 {
		return nil, errors.New("set TUTTI_OPENMPI or TUTTI_MPICH to an install prefix, or pass -peers none")
	}
	return libraries, nil
}
