package rank

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/observe/trace"
	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/progress"
	"github.com/tutti-mpi/tutti/internal/session"
	"github.com/tutti-mpi/tutti/internal/transport"
	"github.com/tutti-mpi/tutti/internal/transport/shm"
	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// localJob is a job whose ranks are goroutines.
type localJob struct {
	ranks    []*session.Process    // complete before any runs
	once     sync.Once             // sets failure
	failure  error                 // the first that ended the job
	lost     atomic.Int32          // how many ranks the job has outlived
	outlived atomic.Pointer[error] // the first error or panic among those
	killed   sync.Map              // has the ranks on which kill was called
}

// Stage takes charge of how the ranks of a local job run.
type Stage interface {
	// Configure is called for each rank in turn. It supplies the transports.
	Configure(config *engine.Config)
	// Begin is called before any rank runs, and its result once all have returned.
	Begin(ranks []*comm.Process) (end func())
	// Play calls run, which is the whole life of a rank.
	Play(rank int, run func())
}

// plainStage connects ranks as their settings say, and lets them run.
type plainStage [][]transport.Transport

func (s plainStage) Configure(config *engine.Config) { config.Transports = s[config.Self] }
func (plainStage) Begin([]*comm.Process) func()      { return func() {} }
func (plainStage) Play(_ int, run func())            { run() }

// Local runs f as n ranks of this process, and returns the first failure once all have returned.
func Local(n int, info map[string]string, f func(world *comm.Comm) error) error {
	return LocalOn(nil, n, info, f)
}

// LocalOn is Local on a stage, unless that is nil.
func LocalOn(stage Stage, n int, info map[string]string, f func(world *comm.Comm) error) error {
	return LocalMortal(stage, nil, n, info, f)
}

// LocalMortal is LocalOn that calls prepare, unless that is nil, for each rank before any runs. In a job that
// outlives its ranks, kill then makes that rank dead at any time. Its calls fail, and how it ends is ignored.
func LocalMortal(stage Stage, prepare func(p *comm.Process, kill func()), n int, info map[string]string, f func(world *comm.Comm) error) error {
	if n < 1 || n > shm.MaxRanks {
		return errs.In("Local", -1, errs.New(errs.Arg, "%d ranks; want from 1 to %d", n, shm.MaxRanks))
	}
	recipe, err := loadRecipe(info)
	if err == nil {
		err = recipe.readTuning()
	}
	if err != nil {
		return errs.In("Local", -1, err)
	}
	crowding := progress.Alone
	if n > runtime.GOMAXPROCS(0) {
		crowding = progress.Goroutines
	}
	job, world := new(localJob), worldOf(n)
	var hosts []int
	if stage == nil {
		d, transports, err := recipe.connectLocal(n, job.end)
		if err != nil {
			return errs.In("Local", -1, errs.New(errs.Other, "%w", ulimit.Explain(err)))
		}
		stage, hosts = plainStage(transports), d.hostsForCollectives()
	}
	for i := range n {
		config := engine.Config{Self: i, Crowding: crowding}
		stage.Configure(&config)
		job.ranks = append(job.ranks, recipe.assemble(config, world, hosts, localLauncher{job, i}))
		job.ranks[i].Touches = job.touches
	}
	id, names := newJob(), new(pmi.Table)
	var tracers []*trace.Tracer
	for _, p := range job.ranks {
		recipe.lookOutside(p, id, ownHost(n), false, names, job.end)
		recipe.observe(p, job.end)
		if recipe.Trace != "" {
			tracers = append(tracers, recipe.trace(p, nil))
		}
	}
	defer recipe.monitorLocal(job).Stop()
	end := stage.Begin(job.processes())
	for i := 0; i < n && prepare != nil; i++ {
		prepare(job.ranks[i].Process, func() { job.kill(i) })
	}
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() { stage.Play(i, func() { job.run(i, f) }) })
	}
	running.Wait()
	over := errs.New(errs.Session, "the job is over")
	job.stop(over)
	end()
	for _, p := range job.ranks {
		err = errors.Join(err, p.Engine.Close(over))
		p.Dynamic.ClosePorts()
		p.Dynamic.Spawner.Wait() // what a failed rank has spawned is being stopped
	}
	err = cmp.Or(job.failure, err)
	if outlived := job.outlived.Load(); outlived != nil {
		err = errors.Join(*outlived, job.failure)
	}
	if unsaved := trace.SaveOwn(err, tracers...); unsaved != nil {
		return errors.Join(err, unsaved)
	}
	return err
}

func (j *localJob) run(rank int, f func(world *comm.Comm) error) {
	err := errGoexit
	defer func() {
		if p := recover(); p != nil {
			err = panicError(p)
		}
		if err != nil && !j.isKilled(rank) && !j.lose(rank, err) {
			j.fail(rank, err)
		}
	}()
	err = RunSession(j.ranks[rank], f)
}

func panicError(p any) error {
	cause, ok := p.(error)
	if !ok {
		cause = fmt.Errorf("%v", p)
	}
	return fmt.Errorf("panic: %w\n\n%s", cause, debug.Stack())
}

// RunSession calls f in a session of its own, which it finalizes unless f fails or has done so.
func RunSession(p *session.Process, f func(world *comm.Comm) error) error {
	s, err := p.Open()
	if err != nil {
		return err
	}
	if err := f(s.TakeWorld()); err != nil || s.Finalized() {
		return err
	}
	return s.Finalize("Finalize")
}

func (j *localJob) fail(rank int, err error) {
	j.once.Do(func() {
		j.failure = fmt.Errorf("rank %d: %w", rank, err)
		j.stop(errs.New(errs.ProcAborted, "rank %d failed, which ends the job", rank))
	})
}

// processes returns the ranks as their observers see them.
func (j *localJob) processes() (all []*comm.Process) {
	for _, p := range j.ranks {
		all = append(all, p.Process)
	}
	return all
}

func (j *localJob) touches(mem []byte) bool {
	return slices.ContainsFunc(j.ranks, func(p *session.Process) bool { return p.Engine.Touches(mem) })
}

// stop halts all ranks before it fails any operation, whose buffer a peer could still be copying.
func (j *localJob) stop(cause error) {
	for _, p := range j.ranks {
		p.Engine.Halt(cause)
	}
	for _, p := range j.ranks {
		p.Engine.FailAll()
	}
}

type localLauncher struct {
	job  *localJob
	rank int
}

func (localLauncher) Resume() error   { return nil }
func (localLauncher) Failing()        {}
func (localLauncher) Leaving()        {}
func (localLauncher) Finalize() error { return nil }

// Abort ends the job and the calling goroutine, and spares the process.
func (l localLauncher) Abort(code int) {
	if !l.job.isKilled(l.rank) {
		l.job.fail(l.rank, errs.New(errs.ProcAborted, "it called Abort with code %d", code))
	}
	runtime.Goexit()
}
