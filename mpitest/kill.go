package mpitest

import (
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/observe/explore"
	"github.com/tutti-mpi/tutti/internal/testkit/testjob"
	"github.com/tutti-mpi/tutti/mpi"
)

// Killing runs a test in jobs that lose ranks, and go on as under tutti run --survive.
//
// Each of its methods runs f once with no kill, to count the operations that each rank starts,
// and then once for each seed, as [Explore] does. A seed picks the victims, and for each the
// operation at whose start it dies. One that never comes so far dies when its function returns.
// A kill may come too late to matter, so f should check its result, and not how many ranks are left.
//
// A victim does nothing more while the others run, not even what it has deferred, and what it reports is dropped.
type Killing struct{ victims int }

// Kill returns the ways to run a test in which so many ranks are killed. At least one must be left.
//
//	mpitest.Kill(1).Explore(t, 4, func(t testing.TB, world *mpi.Comm) {
//		if _, err := mpi.Resilient(world, solve); err != nil {
//			t.Fatal(err)
//		}
//	})
func Kill(victims int) Killing { return Killing{victims} }

// Explore is [Explore] with kills. A seed replays the whole run.
func (k Killing) Explore(t *testing.T, n int, f func(t testing.TB, world *mpi.Comm)) {
	t.Helper()
	var noted sync.Map
	k.runLocal(t, n, f, func(seed uint64) *explore.Director { return explore.New(seed, &noted) })
}

// Run is [Run] with kills. A seed replays who dies at which operation, but not how far the others have come by then.
func (k Killing) Run(t *testing.T, n int, f func(t testing.TB, world *mpi.Comm)) {
	t.Helper()
	k.runLocal(t, n, f, func(uint64) *explore.Director { return nil })
}

// Processes is [Processes] with kills, by SIGKILL. A seed replays as much as in [Killing.Run]. The seeds
// are 1 to 10, unless TUTTI_SEED gives others, and the first that fails ends the test as Fatal does.
func (k Killing) Processes(t *testing.T, n int, f func(t testing.TB, world *mpi.Comm)) {
	t.Helper()
	// A rank's process comes this way too, and must pass as many jobs as the test has run.
	k.eachSeed(t, n, true, func(seed uint64, p *plot) bool {
		run := runProcesses(t, n, p, f)
		if !testjob.InRank() && !run.conclude(t, p.verdict(t, seed), p.verbose) {
			t.FailNow()
		}
		return true
	})
}

func (k Killing) runLocal(t *testing.T, n int, f func(t testing.TB, world *mpi.Comm), direct func(seed uint64) *explore.Director) {
	t.Helper()
	if !testjob.InRank() {
		k.eachSeed(t, n, testing.Short(), func(seed uint64, p *plot) bool {
			return trySeed(t, n, seed, direct(seed), p, p.verbose, f)
		})
	}
}

// eachSeed calls try for the rehearsal, and then for each seed, until that returns false.
func (k Killing) eachSeed(t *testing.T, n int, few bool, try func(seed uint64, p *plot) bool) {
	t.Helper()
	if k.victims < 1 || k.victims >= n {
		t.Fatalf("mpitest.Kill(%d) of %d ranks: want at least one victim, and one rank that is left", k.victims, n)
	}
	first, last, err := parseSeeds(os.Getenv(seedVariable), few)
	if err != nil {
		t.Fatal(err)
	}
	rehearsal := newPlot(n)
	if !try(0, rehearsal) {
		return
	}
	for seed := first; ; seed++ {
		p := rehearsal.withVictims(k.victims, seed)
		p.verbose = first == last
		if !try(seed, p) || seed == last {
			return
		}
	}
}

// verdict is the last line of a run that has failed. The plot may be nil.
func (p *plot) verdict(t *testing.T, seed uint64) string {
	if p != nil && len(p.moments) == 0 {
		return "the run before the first seed failed, in which no rank is killed"
	}
	return fmt.Sprintf("seed %d failed. To replay it: %s", seed, replayCommand(t, seed))
}
