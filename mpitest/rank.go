package mpitest

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/session"
	"github.com/tutti-mpi/tutti/mpi"
)

// abortCode is that of a job which a rank has ended through its testing.TB, having said why.
const abortCode = 99

// rankT is the testing.TB of one rank.
type rankT struct {
	testing.TB
	job     *job
	world   *mpi.Comm
	rank    int
	engine  *engine.Engine
	fate    *fate // may be nil
	ctx     context.Context
	helpers sync.Map // by function name

	mu       sync.Mutex
	cleanups []func()
}

// play runs f as one rank.
func (j *job) play(world *mpi.Comm, f func(t testing.TB, world *mpi.Comm)) {
	ctx, cancel := context.WithCancel(j.ctx)
	r := &rankT{TB: j.t, job: j, world: world, rank: world.Rank(), fate: j.fateOf(world.Rank()), ctx: ctx}
	r.engine = (*session.Session)(world.Session()).Process().Engine
	j.setPlaying(r.rank, true)
	defer j.setPlaying(r.rank, false)
	defer r.cleanUp()
	defer cancel()
	r.guard(func() { f(r, world) })
	r.fate.strike("killed when its function had returned")
}

// guard ends the job if f does not return, before any cleanup could wait for the other ranks.
func (r *rankT) guard(f func()) {
	trouble := "its goroutine exited without returning; is the rank using the outer test's t?"
	defer func() {
		if p := recover(); p != nil {
			trouble = fmt.Sprintf("panic: %v\n\n%s", p, debug.Stack())
		}
		switch {
		case r.fate.isDead():
			r.fate.hold()
		case trouble != "":
			r.say("", trouble, fatal)
		case r.engine.Halted():
			r.job.cancel()
		}
	}()
	f()
	trouble = ""
}

func (r *rankT) cleanUp() {
	r.mu.Lock()
	last := len(r.cleanups) - 1
	if last < 0 {
		r.mu.Unlock()
		return
	}
	f := r.cleanups[last]
	r.cleanups = r.cleanups[:last]
	r.mu.Unlock()
	defer r.cleanUp()
	r.guard(f)
}

// say reports a message in the form of the testing package. It does not return if that ends the job.
func (r *rankT) say(place, message string, o outcome) {
	if r.job.board == "" { // otherwise the launcher names the rank
		place += fmt.Sprintf("rank %d: ", r.rank)
	}
	r.report([]byte(place+strings.ReplaceAll(strings.TrimSuffix(message, "\n"), "\n", "\n    ")+"\n"), o)
	if !o.ended {
		return
	}
	if r.fate.isDead() {
		runtime.Goexit()
	}
	defer r.job.cancel() // only now, so that a rank that it wakes finds the job stopped
	r.world.Abort(abortCode)
}

// report drops what comes after the checker or Abort has stopped the job, which then has an error of its own.
func (r *rankT) report(text []byte, o outcome) {
	if !r.engine.Halted() {
		r.job.report(text, o)
	}
}

// log is say for a method that the test has called. It names the innermost line outside a helper.
func (r *rankT) log(message string, o outcome) {
	var callers [50]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	frame, more := frames.Next()
	for more {
		_, helper := r.helpers.Load(frame.Function)
		var caller runtime.Frame
		caller, more = frames.Next()
		if !helper || caller.Function == "runtime.goexit" || strings.HasPrefix(caller.Function, playFunction) {
			break
		}
		frame = caller
	}
	r.say(fmt.Sprintf("%s:%d: ", filepath.Base(frame.File), frame.Line), message, o)
}

const playFunction = "github.com/tutti-mpi/tutti/mpitest.(*job).play"

func (r *rankT) Helper() {
	var caller [1]uintptr
	runtime.Callers(2, caller[:])
	frame, _ := runtime.CallersFrames(caller[:]).Next()
	r.helpers.Store(frame.Function, nil)
}

var (
	failing  = outcome{failed: true}
	fatal    = outcome{failed: true, ended: true}
	skipping = outcome{skipped: true, ended: true}
)

func (r *rankT) Log(args ...any)                   { r.log(fmt.Sprintln(args...), outcome{}) }
func (r *rankT) Logf(format string, args ...any)   { r.log(fmt.Sprintf(format, args...), outcome{}) }
func (r *rankT) Error(args ...any)                 { r.log(fmt.Sprintln(args...), failing) }
func (r *rankT) Errorf(format string, args ...any) { r.log(fmt.Sprintf(format, args...), failing) }
func (r *rankT) Fail()                             { r.log("failed", failing) }
func (r *rankT) Fatal(args ...any)                 { r.log(fmt.Sprintln(args...), fatal) }
func (r *rankT) Fatalf(format string, args ...any) { r.log(fmt.Sprintf(format, args...), fatal) }
func (r *rankT) FailNow()                          { r.log("failed", fatal) }
func (r *rankT) Skip(args ...any)                  { r.log(fmt.Sprintln(args...), skipping) }
func (r *rankT) Skipf(format string, args ...any)  { r.log(fmt.Sprintf(format, args...), skipping) }
func (r *rankT) SkipNow()                          { r.log("skipped", skipping) }
func (r *rankT) Failed() bool                      { return r.job.outcome().failed || r.TB.Failed() }
func (r *rankT) Skipped() bool                     { return r.job.outcome().skipped }
func (r *rankT) Context() context.Context          { return r.ctx }
func (r *rankT) Output() io.Writer                 { return output{r} }

func (r *rankT) Cleanup(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cleanups = append(r.cleanups, f)
}

type output struct{ rank *rankT }

func (o output) Write(text []byte) (int, error) {
	o.rank.report(text, outcome{})
	return len(text), nil
}
