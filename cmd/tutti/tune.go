package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/settings"
	"github.com/tutti-mpi/tutti/internal/tune"
	"github.com/tutti-mpi/tutti/internal/tuning"
)

const tuneUsage = `Usage: tutti tune [-o FILE] [--time DURATION] [FLAG OF "tutti run"...]
       tutti tune --built-in

Measures the collective algorithms and the eager limits on your hosts, and writes
a table of what clearly beats the defaults. Place its ranks as those of your jobs.

  -o FILE            the table (default tutti.tuning), or - for standard output
  --time DURATION    the longest that it measures (default 1m)
  --built-in         print the built-in rules as a table, and measure nothing

Alone it starts the job, by default with a rank on each core or slot. Under a
launcher it is one of the ranks, and rank 0 writes the table:

  tutti tune --host a:8,b:8
  srun --mpi=pmi2 -N 2 -n 16 tutti tune
  tutti run --tuning tutti.tuning --host a:8,b:8 ./heat
`

func tuneCommand(args []string) int {
	if len(args) == 1 && (args[0] == "--built-in" || args[0] == "-built-in") {
		fmt.Print(&tuning.Table{Rules: coll.BuiltIn()})
		return 0
	}
	var o tune.Options
	var line *commandLine
	var err error
	if pmi.Launched() {
		if err = o.Parse(args); err == nil && settings.WantsFabric(os.Getenv("TUTTI_TRANSPORT")) {
			err = tuneOnFabric(args)
		} else if err == nil {
			o.Rank()
			return 0
		}
	} else {
		line, err = tuningJob(&o, args)
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(tuneUsage)
		return 0
	case err != nil:
		fmt.Fprintf(os.Stderr, "tutti: %v\nRun \"tutti help tune\" for usage.\n", err)
		return exitUsage
	}
	// The table comes here as output, since rank 0 may be on another host.
	var table strings.Builder
	if code := line.run(&table); code != 0 {
		return code
	}
	if err := o.Save(table.String()); err != nil {
		fmt.Fprintln(os.Stderr, "tutti:", err)
		return 1
	}
	return 0
}

// tuningJob reads the options, and returns the job that prints the table.
func tuningJob(o *tune.Options, args []string) (*commandLine, error) {
	own, launchers, err := splitFlags(o.Flags(), args)
	if err == nil {
		err = o.Parse(own)
	}
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	tune.ForgetSettings()
	program := append([]string{self, "tune"}, tune.Options{Output: tune.Stdout, Time: o.Time}.Args()...)
	line, err := parseCommandLine(slices.Concat(launchers, program))
	if err == nil && line.job.Hosts == nil && !line.has("n") && !line.cores.fillsHost() {
		line, err = parseCommandLine(slices.Concat([]string{"-n", strconv.Itoa(max(runtime.NumCPU(), 2))}, launchers, program))
	}
	if err != nil {
		return nil, err
	}
	line.noStdin, line.mergeStderr, line.job.TagOutput = true, false, false
	return line, o.CheckOutput()
}

// splitFlags parts the flags of a set, each of which takes a value, from those of "tutti run".
func splitFlags(set *flag.FlagSet, args []string) (own, launchers []string, err error) {
	for len(args) > 0 {
		name, _, joined := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
		if !strings.HasPrefix(args[0], "-") || name == "" {
			return nil, nil, fmt.Errorf("unexpected argument %q", args[0])
		}
		list, words := &launchers, 1+options[name].values
		if set.Lookup(name) != nil {
			list, words = &own, 2
		}
		if joined {
			words = max(words-1, 1)
		} else if options[name].assigns && len(args) > 1 && strings.Contains(args[1], "=") {
			words--
		}
		if words > len(args) {
			return nil, nil, fmt.Errorf("flag %s needs a value", args[0])
		}
		*list, args = append(*list, args[:words]...), args[words:]
	}
	return own, launchers, nil
}

// useTuning reads a table here, and hands it to the ranks.
func (l *commandLine) useTuning(name string) error {
	if name == "" {
		return errors.New("name a file")
	}
	table, err := tuning.Read(name)
	if err != nil {
		return err
	}
	path, err := filepath.Abs(name) // ranks may run in other directories
	l.job.Env = append(l.job.Env, table.Environment(path)...)
	return err
}

// defaultTuning takes the table from the environment, unless a flag has named one or only the ranks' hosts have the file.
func (l *commandLine) defaultTuning() error {
	name := strings.TrimSpace(os.Getenv(tuning.Variable))
	named := slices.ContainsFunc(l.job.Env, func(entry string) bool { return strings.HasPrefix(entry, tuning.Variable+"=") })
	if _, err := os.Stat(name); named || err != nil {
		return nil //nolint:nilerr // rank 0 will look for it
	}
	if err := l.useTuning(name); err != nil {
		return fmt.Errorf("%s: %w", tuning.Variable, err)
	}
	return nil
}
