//go:build unix

package launch

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

func run(ctx context.Context, job Job) *Failure {
	watchdog := startWatchdog()
	defer watchdog.close()

	b := &builder{job: job, watchdog: watchdog, built: map[string]string{}}
	programs, f := b.resolvePrograms(ctx)
	if f != nil {
		return f
	}
	processes := describeRanks(job, programs)
	if f := chooseLibraries(job, processes); f != nil {
		return f
	}
	c := newCoordinator(job, processes)
	hosts, f := openCluster(ctx, job, processes, c.reports, watchdog)
	if f != nil {
		return f
	}
	defer hosts.close()
	c.nursery = newNursery(ctx, b, hosts)
	defer c.nursery.close(hosts)
	return c.locate(c.run(ctx, hosts))
}

// describeRanks lists the processes of a job, whose programs are resolved.
func describeRanks(job Job, programs []Program) []process {
	size := 0
	for _, p := range programs {
		size += p.Ranks
	}
	var processes []process
	for appNum, p := range programs {
		for range p.Ranks {
			rank := len(processes)
			place := []string{fmt.Sprint("PMI_RANK=", rank), fmt.Sprint("PMI_SIZE=", size)}
			processes = append(processes, process{
				id: rankID{rank: rank}, appNum: appNum, readsStdin: rank == 0,
				path: p.Path, args: p.Args, dir: p.Dir,
				env: slices.Concat(job.Env, p.Env, place),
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
