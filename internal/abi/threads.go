package abi

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/comm"
)

// threads is what the checker knows of the program's.
var threads struct {
	main    sync.Map                  // has each *thread that has opened a session
	opening atomic.Pointer[comm.Deed] // of the session with the highest level
	inside  atomic.Pointer[visit]     // under MPI_THREAD_SERIALIZED
}

// visit is a thread's outermost call.
type visit struct {
	thread *thread
	site   *callsite.Site
}

// noteMainThread follows the opening of a session.
func noteMainThread(level int) {
	threads.main.Store(callingThread(), true)
	for name, value := range levelNames {
		if value == level && level == int(joined.level.Load()) {
			threads.opening.Store(new(here("sets the level to " + name)))
		}
	}
}

// anyThread has the starts of the names of the calls that no level confines (MPI 5.0, section 11.4.1), of those
// that C may answer without the core, and of MPI_Abort.
var anyThread = strings.Fields(`MPI_Initialized MPI_Finalized MPI_Query_thread MPI_Is_thread_main MPI_Get_version MPI_Get_library_version
	MPI_Abi_ MPI_Info_ MPI_Session_init MPI_Session_create_errhandler MPI_Session_call_errhandler MPI_Errhandler_free MPI_Error_
	MPI_Add_error_ MPI_Remove_error_ MPI_T_ MPI_Comm_rank MPI_Comm_size MPI_Type_size MPI_Abort`)

var isConfined = sync.OnceValue(func() (confined [len(functions)]bool) {
	for i, f := range functions {
		confined[i] = f.name != "" && !f.fortran
		for _, prefix := range anyThread {
			confined[i] = confined[i] && !strings.HasPrefix(f.name, prefix)
		}
	}
	return confined
})

// admitThread reports a call that the thread level forbids. If it returns true, the caller must dismissThread afterwards.
func (c *Call) admitThread() bool {
	t, level, opening := callingThread(), joined.level.Load(), threads.opening.Load()
	if c.name() == "MPI_Finalize" && level >= mpiThreadSerialized && joined.active.Load() && world.mainThread != nil && t != world.mainThread {
		report(comm.FinalizedElsewhere, here("is not on the thread that has called MPI_Init_thread"))
	}
	if level == mpiThreadMultiple || opening == nil || !joined.active.Load() || !isConfined()[c.function] {
		return false
	}
	if level < mpiThreadSerialized {
		if _, isMain := threads.main.Load(t); !isMain {
			report(comm.NotMainThread, *opening, here("is called on another thread"))
		}
		return false
	}
	if other := threads.inside.Load(); other != nil && other.thread == t { // from a callback
		return false
	}
	if other := threads.inside.Swap(&visit{t, callsite.Here()}); other != nil {
		report(comm.NotSerialized, *opening, comm.Deed{Site: other.site, Does: "has not returned"}, here("starts on another thread"))
	}
	return true
}

func dismissThread() { threads.inside.Store(nil) }
