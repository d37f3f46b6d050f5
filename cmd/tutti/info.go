package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"text/tabwriter"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/settings"
	"github.com/tutti-mpi/tutti/internal/transport/shm"
)

const infoUsage = `Usage: tutti info

Shows the version, what this machine offers, the settings in force, and the
collective algorithms that TUTTI_ALGORITHM can force.
`

func infoCommand(args []string) int {
	if code, done := takeNoArguments(args, infoUsage); done {
		return code
	}
	printVersion()
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	describeMachine(w)
	describeFabric(w)
	describeSettings(w)
	describeAlgorithms(w)
	_, badSetting := settings.Load(nil)
	if err := errors.Join(w.Flush(), badSetting); err != nil {
		fmt.Fprintln(os.Stderr, "tutti:", err)
		return 1
	}
	return 0
}

func describeMachine(w io.Writer) {
	crossCopies := "not available"
	if shm.CanCopyAcross() {
		crossCopies = "available"
	}
	fmt.Fprintf(w, "\nPlatform\t%s/%s, %s\n", runtime.GOOS, runtime.GOARCH, runtime.Version())
	fmt.Fprintf(w, "Cores\t%d\n", runtime.NumCPU())
	fmt.Fprintf(w, "Vector kernels\t%s\n", reduce.VectorSet())
	fmt.Fprintf(w, "Cross-process copies\t%s\n", crossCopies)
}

func describeSettings(w io.Writer) {
	fmt.Fprint(w, "\nSetting\tValue\tDefault\tMeaning\n")
	for _, s := range settings.Describe() {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", s.Name, cmp.Or(s.Value, "-"), cmp.Or(s.Default, "-"), s.Help)
	}
}

func describeAlgorithms(w io.Writer) {
	fmt.Fprint(w, "\nCollective\tAlgorithms, for TUTTI_ALGORITHM=collective=algorithm,...")
	previous := ""
	for _, choice := range coll.Algorithms() {
		if choice.Collective == previous {
			fmt.Fprintf(w, ", %s", choice.Algorithm)
		} else {
			fmt.Fprintf(w, "\n%s\t%s", choice.Collective, choice.Algorithm)
		}
		previous = choice.Collective
	}
	fmt.Fprintln(w)
}

// takeNoArguments answers a request for help, and refuses anything else.
func takeNoArguments(args []string, usage string) (exitCode int, done bool) {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
		return 0, true
	case len(args) > 0:
		fmt.Fprintf(os.Stderr, "tutti: unexpected argument %q\n\n%s", args[0], usage)
		return exitUsage, true
	}
	return 0, false
}
