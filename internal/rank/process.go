package rank

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/observe/trace"
	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/progress"
	"github.com/tutti-mpi/tutti/internal/session"
)

// process is the rank that this process is. It lives until the process exits,
// so that a session can open after the last has closed.
var process struct {
	sync.Mutex
	rank *session.Process
	err  error // the launcher's connection cannot be taken twice

	unsaved atomic.Pointer[trace.Tracer] // its tracer, if no launcher would save the records
}

// Process returns this process's rank. The first call joins the job, with
// info as its settings, and waits for the other ranks to do so.
func Process(info map[string]string) (*session.Process, error) {
	process.Lock()
	defer process.Unlock()
	if process.rank == nil && process.err == nil {
		recipe, err := loadRecipe(info)
		if err != nil {
			return nil, err
		}
		if process.rank, err = recipe.join(); err != nil {
			process.err = errs.New(errs.Other, "joining the job: %w", err)
		}
	}
	return process.rank, process.err
}

// Client returns the connection of a rank to its launcher, or nil.
func Client(p *session.Process) *pmi.Client {
	if launcher, launched := p.Launcher.(*pmiLauncher); launched {
		return launcher.client
	}
	return nil
}

func (r *recipe) join() (*session.Process, error) {
	client, err := pmi.Connect()
	if err != nil {
		return nil, err
	}
	if client == nil {
		if err := r.readTuning(); err != nil {
			return nil, err
		}
		p := r.assemble(engine.Config{}, worldOf(1), nil, noLauncher{})
		r.lookOutside(p, newJob(), ownHost(1), false, new(pmi.Table), endProcess(p))
		return r.observeProcess(p), nil
	}
	client.OnHangup(func() {
		if client.Survives() {
			os.Exit(pmi.EvictedCode) // the launcher says why, if it lives
		}
		fmt.Fprintf(os.Stderr, "tutti: rank %d: the launcher has gone away\n", client.Rank())
		os.Exit(1)
	})
	if r.Survive && !client.Survives() {
		return nil, errs.New(errs.Arg, "TUTTI_SURVIVE needs a launcher that reports deaths: use tutti run --survive")
	}
	r.Survive = client.Survives()
	links, err := r.connect(client)
	if err != nil {
		return nil, failToJoin(client, err)
	}
	d := links.directory
	launcher := &pmiLauncher{client: client, directory: d, finalized: r.finalized}
	config := engine.Config{Self: client.Rank(), Transports: links.transports, OnLost: launcher.lost, Describe: d.describe}
	if host := d.Hosts[d.hostOf(client.Rank())]; host.Ranks > host.Cores {
		config.Crowding = progress.Processes
	}
	p := r.assemble(config, worldOf(client.Size()), d.hostsForCollectives(), launcher)
	p.Arena, p.AppNum = links.arena, client.AppNum()
	p.Crowded = len(d.Hosts) == 1 && d.Hosts[0].Ranks >= 2*d.Hosts[0].Cores
	p.Unwatched = !client.Watched() && len(d.Islands) > 1 // those of one island watch each other anyway
	if err := r.meetFamily(p, client, d); err != nil {
		return nil, failToJoin(client, err)
	}
	if r.Survive {
		err = client.Watch(func(peer int) { bury(p.Engine, peer) })
	}
	return r.observeProcess(p), err
}

type noLauncher struct{}

func (noLauncher) Resume() error   { return nil }
func (noLauncher) Failing()        {}
func (noLauncher) Leaving()        {}
func (noLauncher) Finalize() error { return nil }

func (noLauncher) Abort(code int) {
	fmt.Fprintf(os.Stderr, "tutti: rank 0 called Abort with code %d\n", code)
	saveTraceOfAbort(0, code)
	os.Exit(exitCode(code))
}

// exitCode keeps a code such as 256 from reading as success.
func exitCode(code int) int {
	if code != 0 && code&0xff == 0 {
		return 1
	}
	return code & 0xff
}
