package rank

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/dynamic"
	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/session"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// locate applies the hints, as seen from this rank's directory and PATH.
func locate(programs []dynamic.Program) (located []pmi.Program) {
	here, _ := os.Getwd() // if it has none, the launcher's will do
	self, _ := os.Executable()
	for _, p := range programs {
		dir := here
		if wdir := p.Info["wdir"]; wdir != "" {
			dir, _ = filepath.Abs(wdir)
		}
		path := findCommand(p.Command, filepath.SplitList(p.Info["path"]), here, dir)
		located = append(located, pmi.Program{Ranks: p.Procs, Path: path, Args: p.Args, Dir: dir, Host: p.Info["host"], SameAsRank: path == self})
	}
	return located
}

// findCommand returns an absolute path, or else the command, which the launcher may yet find or build.
func findCommand(command string, path []string, dirs ...string) string {
	if filepath.IsAbs(command) {
		return command
	}
	if inPath, err := exec.LookPath(command); err == nil && !strings.Contains(command, "/") {
		path = append(path, filepath.Dir(inPath))
	}
	for _, dir := range slices.Concat(path, dirs) {
		candidate, _ := filepath.Abs(filepath.Join(dir, command))
		if _, err := os.Stat(candidate); err == nil {
			return candidate
		}
	}
	return command
}

// launcherSpawner leaves it all to tutti run.
type launcherSpawner struct{ client *pmi.Client }

func (s launcherSpawner) Spawn(programs []dynamic.Program, port string) error {
	located := locate(programs)
	for i := range located {
		located[i].Env = ownVariables()
	}
	return s.client.Spawn(pmi.Spawning{Programs: located, Port: port})
}

// ownVariables returns those that the program has set since its process started, where the system keeps what that had.
func ownVariables() []string {
	text, err := os.ReadFile("/proc/self/environ")
	if err != nil {
		return nil
	}
	given := strings.Split(string(text), "\x00")
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return slices.Contains(given, entry) || strings.HasPrefix(entry, pmi.TakenVariable+"=")
	})
}

func (launcherSpawner) Wait() {}

// AroundFork is that of launch.Parent. The C library sets it when it is loaded, since its threads block all signals.
var AroundFork func(fork func())

// ownSpawner makes the rank the launcher of what it spawns, on its own host.
type ownSpawner struct {
	stopped  <-chan struct{} // the rank's engine
	wide     bool
	names    pmi.Names
	end      func(error)
	running  sync.WaitGroup
	jobs     *offspring
	outlived atomic.Pointer[error] // the first failure after which a job went on; so does the rank, until Wait
}

// offspring is the jobs that the ranks of this process are the launchers of, each with what waits for its verdict.
type offspring struct{ verdicts sync.Map }

// lost holds back the news of a spawned rank's death until its launcher has
// ended the job. The program would fail on it first, and hide the true exit code.
func (o *offspring) lost(id tcp.Identity) {
	if await, ours := o.verdicts.Load(id.Job); ours {
		await.(func())()
	}
}

func (s *ownSpawner) Spawn(programs []dynamic.Program, port string) error {
	joined, ended := make(chan struct{}), make(chan error, 1)
	job := launch.Job{Stdout: os.Stdout, Stderr: os.Stderr, Binding: launch.Binding{To: launch.BindNone}}
	job.Parent = &launch.Parent{Port: port, Wide: s.wide, Names: s.names, AroundFork: AroundFork, Joined: sync.OnceFunc(func() { close(joined) })}
	for _, p := range locate(programs) {
		if !launch.IsThisHost(p.Host) {
			return fmt.Errorf("only tutti run can start ranks on host %q", p.Host)
		}
		job.Programs = append(job.Programs, launch.Program{Ranks: p.Ranks, Path: p.Path, Args: p.Args, Dir: p.Dir})
	}
	s.running.Add(1)
	go s.run(job, joined, ended) // not through the WaitGroup, which would hide that the goroutine is Tutti's
	select {
	case <-joined:
		return nil
	case err := <-ended:
		return fmt.Errorf("%s: %w", job.Programs[0].Path, cmp.Or(err, errors.New("it exited without calling Init")))
	}
}

// run reports the end of a job that has not joined, and ends the rank's own if a spawned one fails later.
func (s *ownSpawner) run(job launch.Job, joined <-chan struct{}, ended chan<- error) {
	defer s.running.Done()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	awaitVerdict := sync.OnceFunc(func() {
		select {
		case <-ctx.Done():
		case <-time.After(2 * lossGrace):
		}
	})
	job.Parent.Began = func(id uint64) {
		s.jobs.verdicts.Store(id, awaitVerdict)
		context.AfterFunc(ctx, func() { s.jobs.verdicts.Delete(id) })
	}
	go func() {
		select {
		case <-s.stopped:
			cancel()
		case <-ctx.Done():
		}
	}()
	err := launch.Run(ctx, job)
	select {
	case <-joined:
		if f, failed := errors.AsType[*launch.Failure](err); failed && f.Outlived {
			s.outlived.CompareAndSwap(nil, new(fmt.Errorf("in a spawned job, %w", err)))
		} else if failed && ctx.Err() == nil {
			s.end(fmt.Errorf("in a spawned job, %w", err))
		}
	default:
		ended <- err
	}
}

// Wait keeps the process alive, since its children would end with it.
func (s *ownSpawner) Wait() {
	s.running.Wait()
	if failure := s.outlived.Swap(nil); failure != nil {
		s.end(*failure)
	}
}

// endProcess returns what ends the job of a rank that is a process, with the exit code of a failure.
func endProcess(p *session.Process) func(error) {
	return func(failure error) {
		fmt.Fprintf(os.Stderr, "tutti: %v\n", failure)
		SaveTrace(failure)
		if _, alone := p.Launcher.(noLauncher); alone {
			os.Exit(launch.ExitCode(failure))
		}
		p.Launcher.Abort(launch.ExitCode(failure))
	}
}
