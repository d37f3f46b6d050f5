// Package tune measures which collective algorithms and eager limits suit a job's hosts, and writes
// them as a table. It knows a transport only by its name, so it measures any that the program links.
package tune

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/session"
	"github.com/tutti-mpi/tutti/internal/tuning"
	"github.com/tutti-mpi/tutti/mpi"
)

// The bounds of a sample, in seconds. A shorter one times the barrier before it, and a longer one gains nothing.
const (
	minSample = 200e-6
	maxSample = 10e-3
)

// A table says so if other processes have spoiled busyPercent of the samples.
const (
	busyNote    = "# Other processes held the ranks' cores"
	busyPercent = 10
)

func sampleOf(seconds float64, samples int) float64 {
	return min(max(seconds/float64(samples), minSample), maxSample)
}

// A tuner is one rank's part in the measurements.
type tuner struct {
	meter
	limit      float64 // seconds
	engine     *engine.Engine
	hostOf     layout
	crowded    bool
	network    string // empty on one host
	send, recv []float64
}

func newTuner(world *mpi.Comm, limit time.Duration) *tuner {
	p := session.Of((*comm.Comm)(world)).Process()
	t := &tuner{meter: meter{world: world, start: time.Now(), sharesCores: p.SharesCores}, limit: limit.Seconds(), engine: p.Engine, hostOf: p.HostOf, crowded: p.Crowded}
	if t.hostOf == nil {
		t.hostOf = make(layout, world.Size())
	}
	if far := slices.IndexFunc(t.hostOf, func(host int) bool { return host != t.hostOf[world.Rank()] }); far >= 0 {
		_, t.network = t.engine.EagerLimit(far)
	}
	// Pages that were never written would all be one page of zeros, which stays in the cache.
	t.send, t.recv = slices.Repeat([]float64{1}, maxBuffer/itemSize), slices.Repeat([]float64{1}, maxBuffer/itemSize)
	return t
}

// Measure returns a table within about the limit. The job must run with the built-in
// algorithms and limits, and has other eager limits afterwards.
func Measure(world *mpi.Comm, limit time.Duration) (table string, err error) {
	if world.Size() < 2 {
		return "", fmt.Errorf("tuning needs at least 2 ranks, not %d", world.Size())
	}
	t := newTuner(world, limit)
	within, err := t.measureEager(coll.OneHost, tuning.SharedMemory)
	if err != nil {
		return "", err
	}
	between, err := t.measureEager(coll.OneAHost, t.network)
	if err != nil {
		return "", err
	}
	all, err := t.allSeries()
	if err != nil {
		return "", err
	}
	t.measureCollectives(all)
	lines := slices.Concat(t.heading(all), []string{""}, within, between)
	for _, s := range all {
		rules, err := s.lines(t.network)
		if err != nil {
			return "", err
		}
		lines = append(lines, rules...)
	}
	return strings.Join(lines, "\n") + "\n", t.err
}

// heading says what was measured, since a missing rule does not tell that from a default that held.
func (t *tuner) heading(all []*series) []string {
	var teams []string
	done, planned := 0, 0
	for _, s := range all {
		teams = append(teams, fmt.Sprintf("#   ranks=%d over=%s", s.group.Size, tuning.FormatSpread(s.group.Spread, t.network)))
		done, planned = done+s.screened, planned+len(s.collective.points(s.group.Size))
	}
	lines := []string{
		tuning.Header,
		fmt.Sprintf("# Made by tutti tune on %d ranks, in %.0f s. It measured these communicators:", t.world.Size(), t.spent),
	}
	lines = append(lines, slices.Compact(teams)...)
	if done < planned {
		lines = append(lines, fmt.Sprintf("# The longest %d of %d cases were left out; more --time reaches more of them.", planned-done, planned))
	}
	if percent := 100 * t.disturbed / max(t.samples, 1); percent >= busyPercent {
		lines = append(lines, fmt.Sprintf("%s in %d%% of the samples, which gave no wins; tune again on idle hosts.", busyNote, percent))
	}
	return append(lines, "# The first line that fits a call wins. Where none does, the built-in choice holds.")
}
