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
	"strings"
	"syscall"

	"github.com/tutti-mpi/tutti/internal/launch"
)

const runUsage = `Usage: tutti run [-n N] [FLAG...] PROGRAM [ARG...] [: [-n N] PROGRAM [ARG...]]...

PROGRAM is an executable, or a Go package or file, which is built once.

For one program:
  -n, -np N             how many ranks run it (default 1, or all the hosts' slots)
  -wdir DIR             their working directory
  --host LIST           their hosts and slots, as in a:4,b:4
  -x NAME[=VALUE]       set a variable; ranks inherit all others
The first program's --host and -x are the others' default.

For the whole job:
  -configfile FILE      take the programs from FILE, one a line
  --abi mpich           run programs that were built against MPICH on Tutti
  --timeout DURATION    end the job after 90, 90s or 1h30m (default $MPIEXEC_TIMEOUT)
  --grace DURATION      how long ranks have to save after a signal (default 30s)
  --tag-output          start each line with "[rank] "
  --bind-to HOW         share (default): divide the cores among the ranks
                        hwthread, core, l3cache, numa, socket: one each
                        none: do not bind
  --report-bindings     say where each rank runs
  --check[=strict]      look for mistakes in the program's use of MPI
  --trace FILE          record the ranks' operations in FILE
  --cpuprofile FILE     write one pprof profile of a Go job's CPU time, labelled by rank
  --memprofile FILE     the same of its heap
  --tuning FILE         use a table from "tutti tune" (default $TUTTI_TUNING)
  --survive             go on after a rank has died
  --evict-after DURATION
                        with --survive, kill a rank that is frozen for so long
  --restarts N          start a failed job again, up to N times
  --transport NAME      auto (default), shm, tcp, mixed, ofi or shm+ofi

Across hosts, which under Slurm, PBS, LSF or Grid Engine are the allocation's:
  --hostfile FILE       hosts and their slots, in Open MPI's or MPICH's format
  -ppn N                give each host N slots
  --map-by HOW          slot (default): fill one host after another
                        host or node: one rank to each host in turn
  --preload             copy tutti and the programs to the hosts
  --ssh COMMAND         ssh and its arguments (default $TUTTI_SSH, or ssh -T)
  --connect-timeout DURATION
                        how long to keep trying a host (default 10s)
  --tls                 encrypt the ranks' TCP
  --interface LIST      the network between hosts, as in eth0 or 10.0.0.0/8

The usual flags of Open MPI's and MPICH's launchers work too.
`

func runCommand(args []string) int {
	line, err := parseCommandLine(args)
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
	return line.run(os.Stdout)
}

// run runs the job to its end, and returns the exit code.
func (l *commandLine) run(stdout io.Writer) int {
	for _, notice := range l.notices {
		fmt.Fprintln(os.Stderr, "tutti:", notice)
	}
	job := l.job
	job.Stdin, job.Stdout, job.Stderr = os.Stdin, stdout, os.Stderr
	if l.noStdin {
		job.Stdin = nil
	}
	if l.mergeStderr {
		job.Stderr = stdout
	}
	job.Signals, job.ServesHosts, job.ABIOf = launch.Notify(), true, abiOf
	saveProfiles := gatherProfiles(&job, l.profiles)
	err := launch.Run(context.Background(), job)
	if unsaved := saveProfiles(); err == nil {
		err = unsaved
	} else if unsaved != nil {
		fmt.Fprintln(os.Stderr, "tutti:", unsaved)
	}
	if err != nil && !errors.Is(err, syscall.EPIPE) { // "| head" is nothing to complain of
		signal.Reset(os.Interrupt, syscall.SIGTERM) // in case nobody reads standard error
		fmt.Fprintln(os.Stderr, "tutti:", err)
	}
	return launch.ExitCode(err)
}

func parseCommandLine(args []string) (*commandLine, error) {
	l := &commandLine{job: launch.Job{Grace: launch.DefaultGrace, Timeout: -1}, used: map[string]use{}, profiles: map[string]string{}}
	l.cores.binding = &l.job.Binding
	if err := l.readPrograms(args); err != nil {
		return nil, err
	}
	if err := l.readPlacementVariables(); err != nil {
		return nil, err
	}
	if l.ignored != nil {
		l.notices = append(l.notices, "ignoring what only concerns another MPI library: "+strings.Join(l.ignored, ", "))
	}
	if err := l.chooseHosts(); err != nil {
		return nil, err
	}
	return l, cmp.Or(checkLibrary(l.job.Library), l.countRanks(), l.defaultTimeout(), l.defaultTuning())
}
