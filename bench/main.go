// Bench races Tutti against Open MPI and MPICH, and prints a Markdown table of
// the medians:
//
//	TUTTI_OPENMPI=PREFIX TUTTI_MPICH=PREFIX go run ./bench [flags]
//
// It builds all three programs, then runs them in turns, so that a change in
// the machine's speed falls on all alike. It needs a C compiler for the peers.
//
// With -generated it races programs that are made from seeds, in place of the
// rows. With -conditions it measures what ordinary conditions, such as a pending
// receive, cost Tutti's short rows.
//
// With -values it races AlltoallValue against mpi4py on MPICH, both from the
// prefix in TUTTI_PACKAGES.
//
// With -ofi it races MPICH over libfabric's provider tcp. Both load MPICH's libfabric.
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
	"math"
	"math/rand/v2"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/tutti-mpi/tutti/bench/program"
)

type config struct {
	rows, group     string
	turns           int
	peers           string
	sweep, list     bool
	observers       bool
	conditions      bool
	values, ofi     bool
	generated       int // how many programs
	seed, ranks     int // the first one's, and each one's
	steps, describe bool
	plot            string
	openMPI, mpich  string // install prefixes
	libmpi, python  string // likewise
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
	flag.BoolVar(&c.conditions, "conditions", false, "measure what ordinary conditions cost Tutti's short rows, with no peer")
	flag.BoolVar(&c.values, "values", false, "measure Go values against mpi4py instead of the usual rows")
	flag.BoolVar(&c.ofi, "ofi", false, "measure libfabric's provider tcp against MPICH instead of the usual rows")
	flag.IntVar(&c.generated, "generated", 0, "measure `N` generated programs instead of the rows")
	flag.IntVar(&c.seed, "seed", 0, "the `seed` of the first generated program; the others count up (default: a fresh one)")
	flag.IntVar(&c.ranks, "ranks", 2, "how many ranks run a generated program")
	flag.BoolVar(&c.steps, "steps", false, "also print the time of each kind of step in the generated programs")
	flag.BoolVar(&c.describe, "describe", false, "only print the descriptions of the generated programs")
	flag.BoolVar(&c.list, "list", false, "only print the names of the rows")
	flag.StringVar(&c.openMPI, "openmpi", os.Getenv("TUTTI_OPENMPI"), "Open MPI's install `prefix`, or set TUTTI_OPENMPI")
	flag.StringVar(&c.mpich, "mpich", os.Getenv("TUTTI_MPICH"), "MPICH's install `prefix`, or set TUTTI_MPICH")
	flag.StringVar(&c.python, "python", os.Getenv("TUTTI_PACKAGES"), "the install `prefix` of Python, mpi4py and MPICH, or set TUTTI_PACKAGES")
	flag.StringVar(&c.libmpi, "libmpi", "", "run Tutti from C, with the library installed under this `prefix`")
	flag.Parse()
	if err := run(c); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// check refuses flags that make no sense together.
func (c config) check() error {
	generated := c.generated > 0
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; choose rows with -rows", flag.Arg(0))
	case c.turns < 1:
		return fmt.Errorf("-turns %d: want 1 or more", c.turns)
	case c.plot != "" && !c.sweep:
		return errors.New("-plot needs -sweep")
	case c.observers && (c.rows != "" || c.group != "" || c.peers != "" || c.sweep || c.list || c.conditions || generated):
		return errors.New("-observers takes only -turns")
	case c.generated < 0, c.seed < 0, c.seed > math.MaxInt32-c.generated:
		return fmt.Errorf("-generated %d -seed %d: want seeds from 1 to %d", c.generated, c.seed, math.MaxInt32-1)
	case !generated && (c.seed != 0 || c.steps || c.describe || c.ranks > 2):
		return errors.New("-seed, -ranks, -steps and -describe need -generated")
	case generated && c.ranks < 2:
		return fmt.Errorf("-ranks %d: want 2 or more", c.ranks)
	case generated && (c.sweep || c.conditions), c.sweep && c.conditions:
		return errors.New("choose one of -sweep, -generated and -conditions")
	case c.values && (generated || c.sweep || c.conditions || c.observers || c.libmpi != "" || c.peers != "" && c.peers != "none"):
		return errors.New("-values takes only -rows, -list, -turns, -python and -peers none")
	case c.ofi && (generated || c.conditions || c.observers || c.values || c.mpich == ""):
		return errors.New("-ofi needs TUTTI_MPICH or -mpich, and goes only with -sweep")
	case c.conditions && c.libmpi != "":
		return errors.New("-conditions measures Tutti from Go, so it does not take -libmpi")
	}
	return nil
}

func run(c config) error {
	if err := c.check(); err != nil {
		return err
	}
	if c.generated > 0 && c.seed == 0 {
		c.seed = 1 + rand.IntN(1_000_000_000)
		fmt.Fprintf(os.Stderr, "-seed %d\n", c.seed)
	}
	if c.observers {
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
	if c.describe {
		for _, r := range rows {
			fmt.Printf("%s", program.Generate(r.seed, r.ranks).Describe())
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
		if c.conditions {
			reportConditions(os.Stdout, rows, results, c.turns)
			return nil
		}
		report(os.Stdout, libraries, rows, results, c.turns)
		if c.steps {
			reportSteps(os.Stdout, libraries, rows, results)
		}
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
	switch {
	case c.ofi:
		rows = fabricRows(c.mpich, c.sweep)
	case c.sweep:
		rows = sweepRows()
	case c.values:
		rows = valueRows()
	case c.conditions:
		rows = conditionRows()
	case c.generated > 0:
		rows = programRows(c.seed, c.generated, c.ranks)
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
	libraries := []library{tutti{ofi: c.ofi}}
	if c.libmpi != "" {
		libraries[0] = libmpi{peer(c.libmpi)}
	}
	if c.peers == "none" || c.conditions {
		return libraries, nil
	}
	if c.values && c.python == "" {
		return nil, errors.New("set TUTTI_PACKAGES or -python to a prefix with mpi4py, or pass -peers none")
	}
	if c.values {
		return append(libraries, mpi4py{mpich{peer(c.python)}}), nil
	}
	if c.ofi {
		return append(libraries, mpich{peer(c.mpich)}), nil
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
