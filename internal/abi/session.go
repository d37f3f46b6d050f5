package abi

import (
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/rank"
	"github.com/tutti-mpi/tutti/internal/session"
)

// joined is the rank that this process is.
var joined struct {
	process atomic.Pointer[session.Process]
	level   atomic.Int32 // the highest thread level that a session has had
	active  atomic.Bool  // a session is open

	mu   sync.Mutex
	open []*session.Session
}

// A thread that polls never yields its processor to Tutti's goroutines, nor to other threads. So Go needs at least so many.
const (
	processorsForOne  = 2
	processorsForMany = 8
)

func openSession(open func(*session.Process) (*session.Session, error), hints map[string]string, level int) *session.Session {
	joined.mu.Lock()
	defer joined.mu.Unlock()
	readEnvironment()
	settings := toolSettings()
	maps.Copy(settings, hints)
	p := must(rank.Process(settings))
	if joined.process.Swap(p) == nil {
		p.Engine.ServeThreads()
		sent.round = p.Engine.Sent()
		guest.writeLines.callDirectly() // a rank writes to a pipe, and may be ended at any time
		startAudit(p)
		startCounting(false)
	}
	joined.level.Store(max(joined.level.Load(), int32(level)))
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), processorsForOne))
	if level == mpiThreadMultiple {
		runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), processorsForMany))
		p.HiddenThreads.Store(true)
	}
	s := must(open(p))
	s.RequestAllocKinds(hints)
	joined.open = append(joined.open, s)
	joined.active.Store(true)
	if audit.Load() != nil {
		noteMainThread(level)
	}
	for key, value := range map[int]int{
		mpiTagUb: comm.MaxTag, mpiIo: mpiAnySource, mpiHost: mpiProcNull, mpiAppnum: s.AppNum(), mpiUniverseSize: s.UniverseSize(),
	} {
		jobAttributes[key-mpiTagUb] = int32(value)
	}
	return s
}

func (c *Call) closeSession(s *session.Session) error {
	joined.mu.Lock()
	joined.open = slices.DeleteFunc(joined.open, func(other *session.Session) bool { return other == s })
	last := len(joined.open) == 0
	joined.mu.Unlock()
	if last {
		reportLeaks()
		defer joined.active.Store(false)
	}
	return s.Finalize(c.name())
}

// anySession serves the calls that belong to none.
func anySession() *session.Session {
	if s := world.session.Load(); s != nil {
		return s
	}
	joined.mu.Lock()
	defer joined.mu.Unlock()
	if len(joined.open) == 0 {
		fail(errs.Other, "it needs MPI_Init or an open session")
	}
	return joined.open[0]
}

// ownRank is negative until the process has joined its job.
func ownRank() int {
	if p := joined.process.Load(); p != nil {
		return p.Engine.Self()
	}
	return mpiUndefined
}

type sessionObject struct {
	object
	attachment
	core  *session.Session
	hints map[string]string
}

var sessions = table[sessionObject]{kind: sessionKind}

func (*Call) session(h handle) *sessionObject { return sessions.get(h) }

var levelNames = map[string]int{
	"MPI_THREAD_SINGLE": mpiThreadSingle, "MPI_THREAD_FUNNELED": mpiThreadFunneled,
	"MPI_THREAD_SERIALIZED": mpiThreadSerialized, "MPI_THREAD_MULTIPLE": mpiThreadMultiple,
}

func (*Call) initSession(hints map[string]string, handler *errhandler, result address) {
	s := &sessionObject{object: object{kind: sessionKind}, hints: map[string]string{}}
	s.handler.Store(handler.suiting(sessionKind))
	level := mpiThreadMultiple
	if name, given := hints["thread_level"]; given {
		name = strings.ToUpper(strings.TrimSpace(name))
		if level, given = levelNames[name]; !given {
			fail(errs.InfoValue, "thread_level is %q, and not the name of a level such as MPI_THREAD_SINGLE", name)
		}
		s.hints["thread_level"] = name
	}
	s.core = openSession((*session.Process).OpenAlone, hints, level)
	result.set(sessions.share(&s.handle, s))
}

func (c *Call) finalizeSession(p address) {
	check(c.closeSession(sessions.get(p.handle()).core))
	sessions.free(p, mpiSessionNull)
}

func (s *sessionObject) info(call string) map[string]string {
	all := must(s.core.Info(call))
	maps.Copy(all, s.hints)
	return all
}

func (c *Call) countPsets(s *sessionObject, result ints) {
	result.set(len(must(s.core.Psets(c.name()))))
}

func (c *Call) nthPset(s *sessionObject, n int, length ints, name address) {
	names := must(s.core.Psets(c.name()))
	if n < 0 || n >= len(names) {
		fail(errs.Arg, "process set %d is not from 0 to %d", n, len(names)-1)
	}
	if length.get() > 0 {
		need(uintptr(name))
	}
	label{name, length}.set(names[n])
}

func (c *Call) psetInfo(s *sessionObject, name string, result address) {
	result.set(newInfo(must(s.core.PsetInfo(c.name(), name))))
}

func (c *Call) groupFromPset(s *sessionObject, name string, result address) {
	result.set(newGroup(must(s.core.GroupFromPset(c.name(), name))))
}
