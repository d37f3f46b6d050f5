package abi

import (
	"cmp"
	"os"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/session"
)

// The phases of the world model, as in enum phase.
const (
	initialized = iota + 1
	finalized
)

var world struct {
	session    atomic.Pointer[session.Session]
	level      int
	mainThread *thread
}

func worldSession() *session.Session { return session.Of(comms.get(mpiCommWorld).core) }

func (c *Call) initWorld() { c.initThread(mpiThreadSingle, ints{}) }

func (*Call) initThread(required int, provided ints) {
	if guest.phase.Load() != 0 {
		fail(errs.Other, "it has been called before; MPI_Session_init may be called again and again")
	}
	world.level, world.mainThread = threadLevel(required), callingThread()
	s := openSession((*session.Process).Open, nil, world.level)
	for h, core := range map[handle]*comm.Comm{mpiCommWorld: s.World(), mpiCommSelf: s.Self()} {
		comms.predefined[h] = &communicator{object: object{handle: h, kind: commKind}, core: core}
	}
	world.session.Store(s)
	guest.phase.Store(initialized)
	provided.set(world.level)
}

// threadLevel is the level that was asked for, since one below MPI_THREAD_MULTIPLE confines the callbacks.
func threadLevel(required int) int {
	for _, level := range []int{mpiThreadSingle, mpiThreadFunneled, mpiThreadSerialized} {
		if required <= level {
			return level
		}
	}
	return mpiThreadMultiple
}

func (c *Call) finalize() {
	s := worldSession()
	err := cmp.Or(comms.get(mpiCommSelf).deleteAttributes(), comms.get(mpiCommWorld).deleteAttributes())
	for _, t := range datatypes.predefined {
		if t != nil {
			err = cmp.Or(err, t.deleteAttributes())
		}
	}
	outcome := failure{cmp.Or(err, c.closeSession(s)), fallback()} // the session is over either way
	comms.predefined[mpiCommWorld], comms.predefined[mpiCommSelf] = nil, nil
	guest.answers.forget(mpiCommWorld)
	guest.answers.forget(mpiCommSelf)
	world.session.Store(nil)
	guest.phase.Store(finalized)
	outcome.check()
}

func (*Call) hasReached(phase uint64, result ints) { result.setFlag(guest.phase.Load() >= phase) }

func (*Call) queryThread(result ints) {
	anySession()
	result.set(int(joined.level.Load()))
	if world.session.Load() != nil {
		result.set(world.level)
	}
}

func (*Call) isThreadMain(result ints) {
	result.setFlag(callingThread() == world.mainThread)
}

func (*Call) abort(code int) {
	guest.flush.callDirectly()
	endJob(code)
}

func endJob(code int) {
	if p := joined.process.Load(); p != nil {
		p.Launcher.Abort(code)
	}
	os.Exit(code)
}
