//go:build unix

package launch

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

func run(ctx context.Context, job Job) *Failure {
	watchdog := startWatchdog()
	defer watchdog.close()
	return runAt(ctx, job, watchdog, thisSite(watchdog))
}

func runAt(ctx context.Context, job Job, watchdog *watchdog, here site) *Failure {
	if job.EvictAfter > 0 && !survives(job) {
		return failure(NoRank, codeUsage, "--evict-after needs --survive")
	}
	b := &builder{job: job, watchdog: watchdog, built: map[string]string{}}
	programs, f := b.resolvePrograms(ctx)
	if f != nil {
		return f
	}
	return (&attempts{builder: b, programs: programs, site: here}).run(ctx, job)
}

// describeRanks lists the processes of a job, whose programs are resolved. Hosts has a name for each.
func describeRanks(job Job, programs []Program, hosts []string) []process {
	places := job.placeVariables(hosts)
	var processes []process
	for appNum, p := range programs {
		for range p.Ranks {
			rank := len(processes)
			processes = append(processes, process{
				id: rankID{rank: rank}, appNum: appNum, readsStdin: rank == 0,
				path: p.Path, args: p.Args, dir: p.Dir,
				env: slices.Concat(job.Env, p.Env, places[rank]),
			})
		}
	}
	return processes
}

// inheritedEnv is the launcher's environment, less its own place in some other job.
func inheritedEnv() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "PMI_") || strings.HasPrefix(entry, "PMIX_") ||
			strings.HasPrefix(entry, pmi.TakenVariable+"=")
	})
}
