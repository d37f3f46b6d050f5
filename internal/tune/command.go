package tune

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/atomicfile"
	"github.com/tutti-mpi/tutti/internal/settings"
	"github.com/tutti-mpi/tutti/internal/tuning"
	"github.com/tutti-mpi/tutti/mpi"
)

// Stdout is the [Options.Output] that stands for standard output.
const Stdout = "-"

// Options is what a command line says of the measurements.
type Options struct {
	Output string
	Time   time.Duration
}

// Flags returns the flags that set the options, which get their defaults.
func (o *Options) Flags() *flag.FlagSet {
	flags := flag.NewFlagSet("tune", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.Output, "o", "tutti.tuning", "")
	o.Time = time.Minute
	flags.Func("time", "", func(text string) (err error) {
		if o.Time, err = settings.ParseDuration(text); err == nil && o.Time == 0 {
			err = errors.New("it must be more than 0")
		}
		return err
	})
	return flags
}

// Parse reads a command line that has only those flags.
func (o *Options) Parse(args []string) error {
	flags := o.Flags()
	if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
		return err
	}
	return fmt.Errorf("unexpected argument %q", flags.Arg(0))
}

// Args returns a command line from which Parse makes the same options.
func (o Options) Args() []string { return []string{"-o", o.Output, "-time", o.Time.String()} }

// ForgetSettings unsets the variables that would hide the defaults, or slow what is measured.
func ForgetSettings() {
	for _, name := range []string{tuning.Variable, "TUTTI_ALGORITHM", "TUTTI_EAGER_LIMIT", "TUTTI_CHECK", "TUTTI_TRACE"} {
		_ = os.Unsetenv(name) // it cannot fail on these names
	}
}

// Rank makes this process a rank of the job that measures. Rank 0 saves the table.
func (o Options) Rank() {
	ForgetSettings()
	mpi.Main(func(world *mpi.Comm) error {
		if world.Rank() == 0 && world.Size() > 1 {
			if err := o.CheckOutput(); err != nil {
				return err
			}
			fmt.Fprintf(os.Stderr, "tutti: measuring on %d ranks, for up to %v\n", world.Size(), o.Time)
		}
		table, err := Measure(world, o.Time)
		if err != nil || world.Rank() > 0 {
			return err
		}
		return o.Save(table)
	})
}

// CheckOutput says beforehand why Save would fail.
func (o Options) CheckOutput() error {
	if o.Output == Stdout {
		return nil
	}
	return atomicfile.Check(o.Output)
}

// Save writes a table, and says so. One that it cannot write goes to standard output.
func (o Options) Save(table string) error {
	parsed, err := tuning.Parse(table)
	if err == nil && o.Output != Stdout {
		if err = atomicfile.Write(o.Output, []byte(table)); err == nil {
			if strings.Contains(table, busyNote) {
				fmt.Fprintln(os.Stderr, "tutti: other processes held the ranks' cores, so the table may miss wins; tune again on idle hosts")
			}
			fmt.Fprintf(os.Stderr, "tutti: wrote %s, for --tuning or %s (eager limits: %d, rules: %d)\n",
				o.Output, tuning.Variable, len(parsed.Limits), len(parsed.Rules))
			return nil
		}
	}
	_, unprinted := io.WriteString(os.Stdout, table)
	return errors.Join(err, unprinted)
}
