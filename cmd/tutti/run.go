package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch"
)

const runUsage = `Usage: tutti run [-n N] [FLAG...] PROGRAM [ARG...] [: [-n N] PROGRAM [ARG...]]...

PROGRAM is an executable, or a Go package or file, which is built once.

For one program:
  -n, -np N             how many ranks run it (default 1, or all the hosts' slots)
  -wdir DIR             their working directory

For the whole job:
  -x NAME[=VALUE]       set a variable; ranks inherit all others
  --abi mpich           run programs that were built against MPICH on Tutti
  --timeout DURATION    end the job after 90, 90s or 1h30m (default $MPIEXEC_TIMEOUT)
  --tag-output          start each line with "[rank] "
  --bind-to HOW         share (default): divide the cores among the ranks
                        core: one core each; none: do not bind
  --check[=strict]      look for mistakes in the program's use of MPI
  --trace FILE          record the ranks' operations in FILE
  --survive             go on after a rank has died
  --transport NAME      auto (default), shm, tcp or mixed
  --oversubscribe, --allow-run-as-root
                        accepted, and not needed

Across hosts:
  --host LIST           hosts and their slots, as in a:4,b:4
  --hostfile FILE       the same, in Open MPI's or MPICH's format
  --map-by HOW          slot (default): fill one host after another
                        host or node: one rank to each host in turn
  --preload             copy tutti and the programs to the hosts
  --ssh COMMAND         ssh and its arguments (default $TUTTI_SSH, or ssh -T)
  --connect-timeout DURATION
                        how long to keep trying a host (default 10s)
  --tls                 encrypt the ranks' TCP
  --interface LIST      the network between hosts, as in eth0 or 10.0.0.0/8
`

var errVersion = errors.New("version requested")

func runCommand(args []string) int {
	job, err := parseJob(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(runUsage)
		return 0
	case errors.Is(err, errVersion):
		printVersion()
		return 0
	case err != nil:
		fmt.Fprintf(os.Stderr, "tutti: %v\nRun \"tutti help run\" for usage.\n", err)
		return exitUsage
	}
	job.Stdin, job.Stdout, job.Stderr = os.Stdin, os.Stdout, os.Stderr
	job.Signals, job.ServesHosts, job.ABIOf = launch.Notify(), true, abiOf
	err = launch.Run(context.Background(), job)
	if err != nil && !errors.Is(err, syscall.EPIPE) { // "| head" is nothing to complain of
		signal.Reset(os.Interrupt, syscall.SIGTERM) // in case nobody reads standard error
		fmt.Fprintln(os.Stderr, "tutti:", err)
	}
	return launch.ExitCode(err)
}

// parseJob reads a command line whose programs are separated by ":".
func parseJob(args []string) (launch.Job, error) {
	job := launch.Job{Timeout: -1}
	for more := true; more; {
		part := args
		colon := slices.Index(args, ":")
		if more = colon >= 0; more {
			part, args = args[:colon], args[colon+1:]
		}
		if err := parseProgram(&job, part); err != nil {
			return job, err
		}
	}
	if err := cmp.Or(checkLibrary(job.Library), defaultHosts(&job)); err != nil {
		return job, err
	}
	for i := range job.Programs {
		p := &job.Programs[i]
		if p.Ranks == 0 && len(job.Programs) == 1 {
			p.Ranks = launch.Slots(job.Hosts)
		}
		p.Ranks = max(p.Ranks, 1)
	}
	if job.Timeout >= 0 {
		return job, nil
	}
	// Other launchers take an MPIEXEC_TIMEOUT of -1 for none.
	job.Timeout = 0
	if text := strings.TrimSpace(os.Getenv("MPIEXEC_TIMEOUT")); text != "" && text != "-1" {
		if err := parseTimeout(&job.Timeout, text); err != nil {
			return job, fmt.Errorf("invalid value %q for MPIEXEC_TIMEOUT: %w", text, err)
		}
	}
	return job, nil
}

// parseProgram adds one program to job, along with any flags for the whole job.
func parseProgram(job *launch.Job, args []string) error {
	var program launch.Program
	flags := flag.NewFlagSet("run", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	for _, name := range []string{"n", "np"} {
		flags.Func(name, "", func(text string) (err error) {
			if program.Ranks, err = strconv.Atoi(text); err != nil || program.Ranks < 1 {
				return errors.New("the number of ranks must be a whole number, at least 1")
			}
			return nil
		})
	}
	flags.StringVar(&program.Dir, "wdir", "", "")
	flags.Func("x", "", func(text string) error { return exportVariable(job, text) })
	flags.Func("abi", "", func(text string) error { return chooseABI(job, text) })
	flags.Func("timeout", "", func(text string) error { return parseTimeout(&job.Timeout, text) })
	flags.BoolVar(&job.TagOutput, "tag-output", job.TagOutput, "")
	flags.Func("bind-to", "", func(text string) (err error) {
		job.Binding, err = launch.ParseBinding(text)
		return err
	})
	addSettingFlags(flags, job)
	addHostFlags(flags, job)
	flags.Bool("oversubscribe", false, "")
	flags.Bool("allow-run-as-root", false, "")
	version := flags.Bool("version", false, "")

	switch err := flags.Parse(args); {
	case err != nil:
		return err
	case *version:
		return errVersion
	case flags.NArg() == 0:
		return errors.New("no program to run")
	}
	program.Path, program.Args = flags.Arg(0), flags.Args()[1:]
	job.Programs = append(job.Programs, program)
	return nil
}

// addSettingFlags defines the flags that only set a variable for all ranks.
func addSettingFlags(flags *flag.FlagSet, job *launch.Job) {
	oneOf := func(variable string, choices ...string) func(string) error {
		return func(text string) error {
			text = strings.ToLower(text)
			text = cmp.Or(map[string]string{"true": "on", "false": "off"}[text], text) // a bare flag is "true"
			if last := len(choices) - 1; !slices.Contains(choices, text) {
				return fmt.Errorf("use %s or %s", strings.Join(choices[:last], ", "), choices[last])
			}
			return exportVariable(job, variable+"="+text)
		}
	}
	flags.Func("transport", "", oneOf("TUTTI_TRANSPORT", "auto", "shm", "tcp", "mixed"))
	flags.BoolFunc("tls", "", oneOf("TUTTI_TLS", "on", "off"))
	flags.BoolFunc("survive", "", oneOf("TUTTI_SURVIVE", "on", "off"))
	flags.BoolFunc("check", "", oneOf("TUTTI_CHECK", "on", "strict", "off"))
	flags.Func("interface", "", func(text string) error { return exportVariable(job, "TUTTI_INTERFACE="+text) })
	flags.Func("trace", "", func(text string) error {
		if text == "" {
			return errors.New("name a file")
		}
		path, err := filepath.Abs(text) // ranks may run in other directories
		return cmp.Or(err, exportVariable(job, "TUTTI_TRACE="+path))
	})
}

func exportVariable(job *launch.Job, text string) error {
	name, value, ok := strings.Cut(text, "=")
	if name == "" {
		return errors.New("use NAME or NAME=VALUE")
	}
	if !ok {
		value, ok = os.LookupEnv(name)
	}
	if ok {
		job.Env = append(job.Env, name+"="+value)
	}
	return nil
}

// parseTimeout takes seconds, as other launchers do, or a Go duration.
func parseTimeout(timeout *time.Duration, text string) (err error) {
	if _, notNumber := strconv.ParseFloat(text, 64); notNumber == nil {
		text += "s"
	}
	if *timeout, err = time.ParseDuration(text); err != nil || *timeout < 0 {
		return errors.New("use seconds or a duration, such as 90 or 1m30s")
	}
	return nil
}
