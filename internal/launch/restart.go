//go:build unix

package launch

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// restartVariable tells each rank how often its job has been started before.
const restartVariable = "TUTTI_RESTART_COUNT"

// restartPause lets a scheduler's signal, which the ranks may have had first, reach the launcher too.
const restartPause = 200 * time.Millisecond

// attempts is the starts of one job, whose programs are built once.
type attempts struct {
	builder  *builder
	programs []Program
	site     site
	deadline time.Time // of all together; zero until the first ranks start
}

// run starts the job until it has succeeded, or may not be started again.
func (a *attempts) run(ctx context.Context, job Job) *Failure {
	if job.Restarts == 0 {
		f, _ := a.try(ctx, job.forAttempt(0))
		return f
	}
	input := newReplay(job.Stdin, a.site.scratch)
	defer input.close()
	job.Stdin = input.fromStart()
	for count := 0; ; count++ {
		f, mendable := a.try(ctx, job.forAttempt(count))
		if !mendable || count == job.Restarts {
			return f
		}
		if stopped := await(ctx, job.Signals, func() { time.Sleep(restartPause) }, func() {}); stopped != nil {
			return stopped
		}
		if job.Timeout > 0 && !time.Now().Before(a.deadline) {
			return failure(NoRank, codeTimeout, "the job timed out after %v, and is not started again: %w", job.Timeout, f)
		}
		job.Stdin = input.fromStart()
		if err := input.failure(); err != nil {
			f.Err = fmt.Errorf("%w; the job is not started again, since its input could not be kept: %w", f.Err, err)
			return f
		}
		if job.Stderr != nil {
			_, _ = fmt.Fprintf(job.Stderr, "tutti: %v; starting the job again (restart %d of %d)\n", f, count+1, job.Restarts)
		}
	}
}

func (job Job) forAttempt(count int) Job {
	if job.Parent == nil { // a spawned job has the count of its parent's
		job.Env = slices.Concat(job.Env, []string{fmt.Sprint(restartVariable, "=", count)})
	}
	return job
}

// try starts the job once, and returns when its ranks are gone. Mendable says that a new start may get past the failure.
func (a *attempts) try(ctx context.Context, job Job) (f *Failure, mendable bool) {
	names, err := job.hostNames()
	if err != nil {
		return failure(NoRank, codeUsage, "%w", err), false
	}
	processes := describeRanks(job, a.programs, names)
	if f := chooseLibraries(job, processes); f != nil {
		return f, false
	}
	c := newCoordinator(job, processes)
	hosts, f := openCluster(ctx, job, processes, names, c.reports, a.site)
	if f != nil {
		return f, false
	}
	defer hosts.close()
	c.nursery = newNursery(ctx, a.builder, hosts)
	defer c.nursery.close()
	if a.deadline.IsZero() {
		a.deadline = time.Now().Add(job.Timeout)
	}
	f = c.saveTraces(c.locate(c.run(ctx, hosts, a.deadline)))
	return f, c.isMendable(f)
}

// isMendable is true of a rank's failure, unless somebody wants the job to end or the rank's program cannot be run at all.
// A timeout while the failed job was ending is left to run, which then names both.
func (c *coordinator) isMendable(f *Failure) bool {
	if f == nil || f.Rank == NoRank || c.interrupted && !c.timedOut || c.graceGiven {
		return false
	}
	return f.Code != 0 && f.Code != codeCannotStart && f.Code != codeNotFound
}
