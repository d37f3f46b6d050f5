// Package rank assembles a rank from its parts, and takes it apart.
package rank

import (
	"cmp"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/progress"
	"github.com/tutti-mpi/tutti/internal/recovery"
	"github.com/tutti-mpi/tutti/internal/session"
	"github.com/tutti-mpi/tutti/internal/settings"
	"github.com/tutti-mpi/tutti/internal/tuning"
)

// recipe is the checked settings of a job.
type recipe struct {
	settings.Settings
	forced    []coll.Rule
	tuned     *tuning.Table // nil if the job names none
	inForce   map[string]string
	spawned   *offspring
	finalized *atomic.Bool // a rank that is a process has closed its last session
}

func loadRecipe(info map[string]string) (r recipe, err error) {
	r.inForce, r.spawned, r.finalized = settings.InForce(info), new(offspring), new(atomic.Bool)
	if r.Settings, err = settings.Load(info); err == nil {
		r.forced, err = coll.ParseForced(r.Algorithm)
	}
	return r, cmp.Or(err, r.checkFabric())
}

// assemble starts an engine, of which the caller has configured the rank's place. HostOf is that of comm.Process.
func (r *recipe) assemble(config engine.Config, world, hostOf []int, launcher session.Launcher) *session.Process {
	config.EagerLimit, config.Budget = r.EagerLimit, r.Budget
	config.EagerLimits = r.eagerLimits(config.Self, len(world), hostOf)
	p := &comm.Process{Table: r.table(config.Transports), World: world, HostOf: hostOf, Survives: r.Survive}
	p.SharesCores, p.Directed, p.CrossCopies = config.Crowding != progress.Alone, config.Director != nil, r.CrossCopies
	// A faster rank's request may come before New has returned, and the handler needs p.Engine.
	handle, assembled := recovery.Attach(p), make(chan struct{})
	defer close(assembled)
	config.Recovery = func(from int, request []byte) {
		<-assembled
		handle(from, request)
	}
	p.Engine = engine.New(config)
	p.Touches = p.Engine.Touches
	return &session.Process{Process: p, Settings: r.inForce, Launcher: launcher}
}

// worldOf returns the peer numbers of a job's ranks.
func worldOf(size int) []int {
	world := make([]int, size)
	for i := range world {
		world[i] = i
	}
	return world
}
