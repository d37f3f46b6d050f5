// Package launch starts the ranks of a job, watches them, and stops them.
//
// A coordinator makes every decision: it serves PMI, judges exits and ends the
// job. A host only owns processes, and tells the coordinator what they do.
// Another machine is a host too: a helper there, started through ssh, owns its
// processes, answers their routine PMI requests, and may start further helpers.
// On one host [Run] needs no hook in the calling program, and many jobs may run at once.
package launch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/launch/allocation"
	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
	"github.com/tutti-mpi/tutti/internal/pmi"
)

// MaxRanks is the size of the largest job.
const MaxRanks = 65536

// DefaultGrace is the [Job.Grace] of a command line that gives none.
const DefaultGrace = 30 * time.Second

// Program is one part of a job. Ranks are numbered in the order of the programs.
type Program struct {
	Ranks int
	Path  string // an executable, or a Go package or file to build
	Args  []string
	Env   []string // NAME=VALUE, on top of the job's
	Dir   string   // the working directory; empty means the launcher's

	Hosts []hostfile.Host // none means the job's, which must then be set if any program has its own
}

// Job describes what to run. Only Programs must be set.
type Job struct {
	Programs []Program
	Env      []string // NAME=VALUE, on top of the launcher's own environment

	Stdin          io.Reader // goes to rank 0; nil is empty
	Stdout, Stderr io.Writer // get whole lines, one Write at a time; nil discards; may be the same
	TagOutput      bool      // start each line with "[rank] "

	Hosts   []hostfile.Host // none means this one
	Mapping Mapping
	Ranking Ranking
	Remote  Remote // must be set if any host is another

	Grants map[string]allocation.Grant // what a scheduler has given the job of each host, by its name
	// RankVariable and LocalRankVariable, if set, are a scheduler's names for a rank's place in the job and on its host.
	RankVariable, LocalRankVariable string

	// ServesHosts says that this program calls [ServeHost] on [HelperCommand]. Helpers then
	// take the ranks of this host for which the process has no descriptors.
	ServesHosts bool

	// Library, if set, is the absolute path on every host of the installed libmpi.so.12. Ranks load it
	// in place of MPICH, and the job fails if one of them turns out to run on another MPI.
	Library string
	// ABIOf, if set, tells what an executable was built against. It is the caller's, so that no rank carries a reader of ELF.
	ABIOf func(executable string) ABI

	Binding Binding
	Timeout time.Duration // counted from the start of the first ranks, over all restarts; 0 is none

	// Restarts is how often the job is started again after a rank has failed it.
	Restarts int
	// EvictAfter is how long a job that outlives its ranks waits for one that is frozen; 0 is for ever.
	EvictAfter time.Duration

	// Signals are passed on to the ranks. See [Notify].
	Signals <-chan os.Signal
	// Grace is how long ranks have between a signal that ends the job and SIGKILL.
	Grace time.Duration

	// Profiles are the kinds, such as [pmi.CPUProfile], that ranks are to send. OnProfile gets each, and must not dawdle.
	Profiles  []string
	OnProfile func(Profile)

	// Parent is set if the caller is a rank that spawns the job.
	Parent *Parent
}

// Profile is one that a rank has sent, in pprof's format.
type Profile struct {
	Kind      string
	Job, Rank int    // as in [Failure]
	Host      string // likewise
	Data      []byte
}

// ABI is the binary interface of an MPI library.
type ABI int

// The ABIs. A script has the unknown one, and so has a program that loads its MPI later or has none.
const (
	UnknownABI ABI = iota
	StandardABI
	MPICHABI
	OpenMPIABI
)

// Parent is a rank that is the launcher of a job, since its own cannot spawn.
type Parent struct {
	Port   string // where it waits for the job
	Wide   bool   // its job has other hosts
	Names  pmi.Names
	Joined func() // called when all ranks have joined, and are about to connect
	// Began is called with the identity of the job, and of each that descends from it, before its ranks start.
	Began func(job uint64)
	// AroundFork, if set, calls its argument, which starts a rank from a locked thread.
	AroundFork func(fork func())
}

// The exit codes that are not a rank's own, as shells and timeout(1) use them.
const (
	codeFailure     = 1
	codeUsage       = 2
	codeTimeout     = 124
	codeCannotStart = 126
	codeNotFound    = 127
	codeSignalBase  = 128
)

// NoRank stands in [Failure.Rank] when the job ended for a reason of the launcher's.
const NoRank = -1

// Failure says why a job ended badly.
type Failure struct {
	Rank int    // the rank to blame, or NoRank
	Job  int    // that rank's: 0, or from 1 on in the order in which jobs were spawned
	Host string // that rank's, if the job names its hosts
	Code int    // the launcher's exit code
	Err  error
	// Outlived says that the other ranks went on to their end.
	Outlived bool
}

func (f *Failure) Error() string {
	if f.Rank == NoRank {
		return f.Err.Error()
	}
	if f.Host != "" {
		return fmt.Sprintf("%s on %s %v", rankName(f.Job, f.Rank), f.Host, f.Err)
	}
	return fmt.Sprintf("%s %v", rankName(f.Job, f.Rank), f.Err)
}

func rankName(job, rank int) string {
	if job == 0 {
		return fmt.Sprint("rank ", rank)
	}
	return fmt.Sprintf("rank %d of spawned job %d", rank, job)
}

func (f *Failure) Unwrap() error { return f.Err }

func failure(rank, code int, format string, args ...any) *Failure {
	return &Failure{Rank: rank, Code: code, Err: fmt.Errorf(format, args...)}
}

// ExitCode returns the exit code that stands for a result of Run.
func ExitCode(err error) int {
	if err == nil {
		return 0
	}
	if f, ok := errors.AsType[*Failure](err); ok {
		return f.Code
	}
	return codeFailure
}

// Run runs job, and returns when its processes are gone and their output is
// written. Cancelling ctx stops the job. Any error is a [*Failure].
func Run(ctx context.Context, job Job) error {
	if err := job.check(); err != nil {
		return &Failure{Rank: NoRank, Code: codeUsage, Err: err}
	}
	if f := run(ctx, job); f != nil {
		return f
	}
	return nil
}

func (job Job) check() error {
	if len(job.Programs) == 0 {
		return errs.New(errs.Arg, "no program to run")
	}
	size := 0
	for _, p := range job.Programs {
		if p.Ranks < 1 {
			return errs.New(errs.Arg, "%d ranks of %s: the number of ranks must be at least 1", p.Ranks, p.Path)
		}
		if p.Ranks > MaxRanks-size {
			return errs.New(errs.Arg, "%d ranks of %s: a job has at most %d ranks", p.Ranks, p.Path, MaxRanks)
		}
		size += p.Ranks
		if p.Dir != "" && len(job.Hosts) == 0 && !isDirectory(p.Dir) {
			return errs.New(errs.Arg, "the working directory %s is not a directory", p.Dir)
		}
	}
	return nil
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
